"""What members ask of a party, apart from its games. Each raises RefusedError if it changes nothing."""

from msgspec.structs import replace

from fpschess.match.party import calls, ratings, roster
from fpschess.match.party.state import Fixture, Party, Score
from fpschess.match.refusals import RefusedError
from fpschess.match.state import HOST, MemberId


def fixture_numbered(party: Party, number: int, is_on_board: bool = True) -> Fixture:
    fixtures = party.boards if is_on_board else party.fixtures
    if found := next((each for each in fixtures if each.number == number), None):
        return found
    raise RefusedError("stale", "That pairing is no longer open.")


def may_give_handicap(fixture: Fixture, member: MemberId) -> bool:
    """Only the side that it would cost."""
    return (
        fixture.handicap is not None and member in fixture.lineups[fixture.handicap[0] > fixture.handicap[1]]
    )


def with_ready(party: Party, member: MemberId, number: int, gives_handicap: bool) -> Party:
    fixture = fixture_numbered(party, number)
    if member not in fixture.members:
        raise RefusedError("watching", "That is not your game.")
    if gives_handicap and not may_give_handicap(fixture, member):
        raise RefusedError("options", "Only the stronger side can give a handicap.")
    if fixture.game or member in fixture.ready:
        return party
    fixture = replace(
        fixture, ready=(*fixture.ready, member), has_handicap=fixture.has_handicap or gives_handicap
    )
    return party.with_presence(member, "in").on_board(fixture)


def with_rest(party: Party, member: MemberId, rests: bool) -> Party:
    """A game that has begun is played out first."""
    if party.stage != "running" or party.find(member) is None:
        raise RefusedError("phase", "Only a player in a running party can sit out.")
    if party.contestant(member).presence == ("resting" if rests else "in"):
        return party
    party, fixture = party.with_presence(member, "resting" if rests else "in"), party.fixture_of(member)
    return party.off_board(fixture) if rests and fixture and not fixture.game else party


def may_pass_over(fixture: Fixture, member: MemberId, now: float) -> bool:
    """Of a game that has yet to begin."""
    return member == HOST or (member in fixture.ready and now >= (fixture.due_at or now))


def with_unready_passed(party: Party, member: MemberId, fixture: Fixture, now: float) -> Party:
    if not may_pass_over(fixture, member, now):
        raise RefusedError("absent", "Say that you are ready, and give the others their time.")
    for each in fixture.unready:
        party = party.with_presence(each, "passed")
    return party.off_board(fixture)


def with_swap(party: Party, member: MemberId, one: MemberId, other: MemberId) -> Party:
    """Partners may change roles between their games. The host arranges the teams before the start."""
    are_partners = party.partner_of(one) == other
    if not (member == HOST or (are_partners and member in (one, other))):
        raise RefusedError("host", "Only the host can change the teams.")
    if None in (party.entrant_of(one), party.entrant_of(other)) or not party.rules.is_in_teams:
        raise RefusedError("stale", "They are not both in a team.")
    fixture = party.fixture_of(one) or party.fixture_of(other)
    if party.stage != "gathering" and (not are_partners or (fixture and fixture.game)):
        raise RefusedError("phase", "Now only partners can change roles, and only between their games.")
    return roster.swapped(party, one, other)


def with_ruling(party: Party, fixture: Fixture, score: Score) -> Party:
    """For a fixture with no game running. A party that was over may have a duel left to play after it."""
    ruled = replace(fixture, is_ruled=True)
    if fixture.score is None:
        return calls.decided(party, ruled, score)
    if party.rules.format == "knockout":
        later = [each for each in party.fixtures if each.number > fixture.number]
        for each in (each for each in later if set(each.entrants) & set(fixture.entrants)):
            if each.game or each.score:
                raise RefusedError("phase", "The next game of that bracket has begun, so the result stands.")
            party = party.off_board(each)
        party = replace(party, stage="running" if score == "1/2-1/2" else party.stage)
    results = tuple(replace(ruled, score=score) if each == fixture else each for each in party.results)
    return ratings.rated_again(replace(party, results=results))
