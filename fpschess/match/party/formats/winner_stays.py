"""The winner keeps the board, and the loser goes to the back of the queue."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from fpschess.match.party.formats.colors import balanced, played_sides
from fpschess.match.party.state import MAX_GAMES, EntrantId, Fixture, Pairing, Party


class WaitingLine(NamedTuple):
    holders: dict[EntrantId, int]
    """Each with its board."""
    queue: list[EntrantId]


def line_of(party: Party) -> WaitingLine:
    """Of those who are not on a board."""
    holders: dict[EntrantId, int] = {}
    went_back = {index: (each.since, index) for index, each in enumerate(party.entrants)}
    sat, streaks = Counter[EntrantId](), Counter[EntrantId]()
    for count, fixture in enumerate(party.results, 1):
        sat.update(fixture.entrants)
        stayer = _stayer(fixture, sat)
        for entrant in fixture.entrants:
            streaks[entrant] += fixture.winner == entrant
            holders.pop(entrant, None)
            if entrant == stayer and not 0 < party.rules.streak <= streaks[entrant]:
                holders[entrant] = fixture.board
            else:
                went_back[entrant], sat[entrant], streaks[entrant] = (count, -1 - (entrant != stayer)), 0, 0
    busy = {entrant for each in party.boards for entrant in each.entrants}
    return WaitingLine(
        {entrant: board for entrant, board in holders.items() if entrant not in busy},
        [each for each in sorted(went_back, key=went_back.__getitem__) if each not in {*busy, *holders}],
    )


def upcoming(party: Party, free: Collection[EntrantId]) -> list[Pairing]:
    """Two who have just met wait for another board to finish, or with every board full nobody would move."""
    if is_played_out(party):
        return []
    holders, queue = line_of(party)
    seated, waiting = ([each for each in group if each in free] for group in (holders, queue))
    pairs = [(one, other) for one in (*seated, *waiting) for other in (*waiting, *seated) if one != other]
    fresh = [pair for pair in pairs if not _have_just_met(party, *pair)]
    return [
        Pairing(len(party.fixtures) + 1, *balanced(other, one, played_sides(party)), holders.get(one, 0))
        for one, other in (fresh if fresh or party.boards else pairs)[:1]
    ]


def is_played_out(party: Party) -> bool:
    return len(party.fixtures) >= (party.rules.games or MAX_GAMES)


def is_finished(party: Party) -> bool:
    """One with no limit waits for its host, however few are left."""
    left = sum(not party.is_out(each) for each in range(len(party.entrants)))
    return is_played_out(party) or (party.rules.games > 0 and left < 2)


def _stayer(fixture: Fixture, sat: Counter[EntrantId]) -> EntrantId | None:
    """After a draw, the one who has sat longer leaves, or else White."""
    white, black = fixture.entrants
    if fixture.score != "1/2-1/2":
        return fixture.winner
    return white if sat[black] > sat[white] else black


def _have_just_met(party: Party, one: EntrantId, other: EntrantId) -> bool:
    last = next((each for each in reversed(party.results) if {one, other} & set(each.entrants)), None)
    return last is not None and set(last.entrants) == {one, other}
