"""Calls pairings to the free boards, and gives up those that can no longer be played.

Someone who is missing only has their games put off, for as long as there is anything else to play.
"""

from collections.abc import Collection

from msgspec.structs import replace

from fpschess.match.party import ratings
from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.state import MAX_GAMES, EntrantId, Fixture, Pairing, Party, Score
from fpschess.match.state import Lineup, MemberId

READY_S = 60
"""For how long a called pairing waits before its opponent may have someone passed over."""


def at_hand(party: Party, entrant: EntrantId, present: Collection[MemberId]) -> Lineup | None:
    """Those of it who could play now. A team of one does both."""
    members = party.entrants[entrant].lineup
    able = [each for each in members if each in present and party.contestant(each).presence == "in"]
    return Lineup(able[0], able[-1]) if able else None


def free_entrants(party: Party, present: Collection[MemberId]) -> set[EntrantId]:
    busy = {entrant for each in party.boards for entrant in each.entrants}
    return {each for each in range(len(party.entrants)) if each not in busy and at_hand(party, each, present)}


def with_calls(party: Party, present: Collection[MemberId], now: float) -> Party:
    """As far as it can go without waiting for anyone. That may be to its end."""
    while party.stage == "running" and (further := _step(party, present, now)):
        party = further
    return party


def decided(party: Party, fixture: Fixture, score: Score) -> Party:
    result = replace(fixture, score=score, ready=(), due_at=None)
    return ratings.after_game(replace(party.off_board(fixture), results=(*party.results, result)), result)


def forfeit_score(has_come: Collection[bool]) -> Score:
    """For White and Black, of whom at least one has not."""
    white, black = has_come
    return "1-0" if white else "0-1" if black else "0-0"


def _step(party: Party, present: Collection[MemberId], now: float) -> Party | None:
    format, free = format_of(party), free_entrants(party, present)
    has_room = len(party.fixtures) < MAX_GAMES
    for pairing in format.upcoming(party, free) if has_room else ():
        sides = pairing.white, pairing.black
        if any(party.presences(each) == {"removed"} for each in sides):
            return _forfeited(party, pairing)
        if free.issuperset(sides) and len(party.boards) < party.rules.boards:
            return _called(party, pairing, present, now)
    if party.boards:
        return _given_way(party, present, now)
    awaited = {"in", "resting"} if party.rules.games else {"in"}  # without a limit, nothing is owed
    expected = {each for each in range(len(party.entrants)) if awaited & party.presences(each)}
    for pairing in format.upcoming(party, expected) if has_room else ():
        is_hopeless = party.is_out(pairing.white) or party.is_out(pairing.black)
        return _forfeited(party, pairing) if is_hopeless else _called(party, pairing, present, now)
    return replace(party, stage="over") if format.is_finished(party) else None


def _given_way(party: Party, present: Collection[MemberId], now: float) -> Party | None:
    """A call to someone who has gone keeps its board only while nobody else could use that."""
    for fixture in party.boards:
        is_overdue = not fixture.game and fixture.is_overdue(now)
        if is_overdue and not all(at_hand(party, each, present) for each in fixture.entrants):
            freed = party.off_board(fixture)
            free = free_entrants(freed, present)
            if any(free >= {each.white, each.black} for each in format_of(party).upcoming(freed, free)):
                return freed
    return None


def _fixture(party: Party, pairing: Pairing, board: int, present: Collection[MemberId]) -> Fixture:
    def lineup(entrant: EntrantId) -> Lineup:
        awaited = [
            each for each in party.entrants[entrant].lineup if party.contestant(each).presence != "passed"
        ]
        return at_hand(party, entrant, present) or (
            Lineup(awaited[0], awaited[-1]) if awaited else party.entrants[entrant].lineup
        )

    sides = pairing.white, pairing.black
    return Fixture(
        party.calls + 1, pairing.round, board, sides, (lineup(sides[0]), lineup(sides[1])), pairing.is_decider
    )


def _called(party: Party, pairing: Pairing, present: Collection[MemberId], now: float) -> Party:
    unused = [
        each for each in range(1, party.rules.boards + 1) if all(each != one.board for one in party.boards)
    ]
    fixture = _fixture(party, pairing, pairing.board if pairing.board in unused else unused[0], present)
    fixture = replace(
        fixture, due_at=now + READY_S, handicap=ratings.suggested_handicap(party, fixture.lineups)
    )
    return replace(party.on_board(fixture), calls=fixture.number)


def _forfeited(party: Party, pairing: Pairing) -> Party:
    fixture = _fixture(party, pairing, 0, ())
    score = forfeit_score([not party.is_out(each) for each in fixture.entrants])
    return replace(decided(party, fixture, score), calls=fixture.number)
