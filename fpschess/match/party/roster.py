"""Who is in a party, and in which team, as people come and go."""

import random
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from fpschess.match.options import COLORS
from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.ratings import first_ratings, strength
from fpschess.match.party.state import Contestant, Entrant, Party, Ratings
from fpschess.match.state import Lineup, Member, MemberId, Room


def following(party: Party, room: Room, known: Mapping[str, Ratings]) -> Party:
    """Until the start, it holds the players who are here. After it, one who is away keeps their place."""
    if party.stage == "over":
        return party
    before, here = party, {each.id: each for each in room.players}
    for contestant in party.contestants:
        if party.stage == "gathering" and contestant.id not in here:
            party = _without(party, contestant.id)
        elif contestant.presence != "removed" and room.find(contestant.id) is None:
            party = removed(party, contestant.id)
    for member in here.values():
        if party.find(member.id) is None:
            party = _placed(party.with_contestant(_contestant(member, known)), member.id)
        elif party.stage == "gathering":
            party = party.with_contestant(_contestant(member, known))
    return drawn(party) if party != before and party.stage == "gathering" and not party.is_arranged else party


def removed(party: Party, member: MemberId) -> Party:
    return _alone_or_gone(party.with_presence(member, "removed"), member)


def has_place(party: Party) -> bool:
    """For one more player. A knockout may have none left."""
    return _lone_entrant(party) is not None or party.stage != "running" or format_of(party).has_place(party)


def drawn(party: Party) -> Party:
    """Teams whose strengths lie as near together as they can. With no ratings, in the order of arrival."""
    members = sorted(each.id for each in party.contestants)
    lineups = [Lineup(each, each) for each in members]
    if party.rules.is_in_teams and len(members) > 2:
        ways = ([_cast(party, *pair) for pair in pairs] for pairs in _ways_to_pair(members))
        lineups = min(ways, key=lambda way: _unevenness([strength(party, each) for each in way]))
    return replace(party, entrants=tuple(map(Entrant, lineups)), is_arranged=False)


def swapped(party: Party, one: MemberId, other: MemberId) -> Party:
    """Each takes the other's place. Partners so change their roles."""
    places = {one: other, other: one}
    entrants = (
        each._replace(lineup=Lineup(*(places.get(member, member) for member in each.lineup)))
        for each in party.entrants
    )
    return replace(party, entrants=tuple(entrants), is_arranged=True)


def started(party: Party, room: Room, chance: random.Random) -> Party:
    """A single game gives the first team, which is the host's, the colour that the options name."""
    entrants, order = list(party.entrants), format_of(party).order
    if party.rules.format == "one-game":
        color = chance.choice(COLORS) if room.options.color == "random" else room.options.color
        entrants = entrants if color == "white" else entrants[::-1]
    if order != "arrival":
        chance.shuffle(entrants)
    if order == "rating":
        entrants.sort(key=lambda each: -strength(party, each.lineup))
    return replace(party, stage="running", entrants=tuple(entrants), founders=len(entrants))


def _contestant(member: Member, known: Mapping[str, Ratings]) -> Contestant:
    ratings = first_ratings(member, known)
    return Contestant(member.id, member.name, member.avatar, ratings, ratings, bool(member.bot_level))


def _lone_entrant(party: Party) -> int | None:
    """A team of one."""
    lone = (
        at for at, (lineup, _) in enumerate(party.entrants) if len({*lineup}) == 1 and not party.is_out(at)
    )
    return next(lone, None) if party.rules.is_in_teams else None


def _placed(party: Party, member: MemberId) -> Party:
    if (index := _lone_entrant(party)) is not None:
        return _with_lineup(party, index, _cast(party, party.entrants[index].lineup.mover, member))
    entrant = Entrant(Lineup(member, member), len(party.results))
    return replace(party, entrants=(*party.entrants, entrant)) if has_place(party) else party


def _without(party: Party, member: MemberId) -> Party:
    party = _alone_or_gone(party, member)
    return replace(
        party,
        contestants=tuple(each for each in party.contestants if each.id != member),
        entrants=tuple(each for each in party.entrants if member not in each.lineup),
    )


def _alone_or_gone(party: Party, leaver: MemberId) -> Party:
    index, partner = party.entrant_of(leaver), party.partner_of(leaver)
    return party if index is None or partner is None else _with_lineup(party, index, Lineup(partner, partner))


def _with_lineup(party: Party, index: int, lineup: Lineup) -> Party:
    entrants = list(party.entrants)
    entrants[index] = entrants[index]._replace(lineup=lineup)
    return replace(party, entrants=tuple(entrants))


def _cast(party: Party, one: MemberId, other: MemberId) -> Lineup:
    return max(Lineup(one, other), Lineup(other, one), key=lambda each: strength(party, each))


def _ways_to_pair(members: Sequence[MemberId]) -> Iterator[list[tuple[MemberId, MemberId]]]:
    """Of an odd number, one is paired with itself. Eight can be paired in 105 ways."""
    if not members:
        yield []
        return
    first, *rest = members
    for partner in (*rest, *[first] * (len(members) % 2)):
        for others in _ways_to_pair([each for each in rest if each != partner]):
            yield [(first, partner), *others]


def _unevenness(strengths: Sequence[float]) -> float:
    mean = sum(strengths) / len(strengths)
    return round(sum((each - mean) ** 2 for each in strengths), 6)
