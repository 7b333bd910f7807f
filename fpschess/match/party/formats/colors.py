"""Gives White to whoever has had it less."""

from collections.abc import Sequence

from fpschess.match.party.state import EntrantId, Party

Sides = tuple[EntrantId, EntrantId]
"""White and Black."""


def played_sides(party: Party) -> list[Sides]:
    return [each.entrants for each in party.fixtures if each.board and not each.is_decider]


def balanced(one: EntrantId, other: EntrantId, earlier: Sequence[Sides]) -> Sides:
    """If both have had it as much, to the one who last had Black. Failing that, to the first."""

    def whiteness(entrant: EntrantId) -> tuple[int, int]:
        colors = [1 if white == entrant else -1 for white, black in earlier if entrant in (white, black)]
        return sum(colors), colors[-1] if colors else 0

    return (one, other) if whiteness(one) <= whiteness(other) else (other, one)
