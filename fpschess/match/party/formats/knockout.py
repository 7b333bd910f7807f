"""A bracket in which the best two seeds can meet only in the final, and the best have the byes."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from fpschess.match.party.formats.colors import balanced, played_sides
from fpschess.match.party.state import EntrantId, Fixture, Pairing, Party

Slot = EntrantId | Literal["bye", "open"]


class Tie(NamedTuple):
    round: int
    slots: tuple[Slot, Slot]
    winner: Slot


def seeds(size: int) -> list[int]:
    """From the top of the bracket down. `size` is a power of two."""
    return [0] if size == 1 else [each for seed in seeds(size // 2) for each in (seed, size - 1 - seed)]


def bracket(party: Party) -> list[Tie]:
    slots: list[Slot] = [each if each < len(party.entrants) else "bye" for each in seeds(_size(party))]
    ties: list[Tie] = []
    for number in range(1, _size(party).bit_length()):
        pairs = list(zip(slots[::2], slots[1::2], strict=True))
        slots = [_winner(party, *pair) for pair in pairs]
        ties += [Tie(number, pair, winner) for pair, winner in zip(pairs, slots, strict=True)]
    return ties


def upcoming(party: Party, free: Collection[EntrantId]) -> list[Pairing]:
    pairings = []
    for number, (one, other), winner in bracket(party):
        if winner != "open" or isinstance(one, str) or isinstance(other, str):
            continue
        met = _meetings(party, one, other)
        if not met:
            pairings.append(Pairing(number, *balanced(one, other, played_sides(party))))
        elif met[-1].score:
            black, white = met[-1].entrants
            pairings.append(Pairing(number, white, black, met[-1].board, is_decider=True))
    return sorted(pairings, key=lambda each: not each.is_decider)


def has_place(party: Party) -> bool:
    """A latecomer takes a bye's, unless the seed who had that has been called, or has stepped out."""
    seed = _size(party) - 1 - len(party.entrants)
    is_waiting = seed >= 0 and party.presences(seed) == {"in"}
    return is_waiting and not any(seed in each.entrants for each in party.fixtures)


def rounds_survived(party: Party, entrant: EntrantId) -> int:
    """One who is still in ranks above one who went out in that round."""
    last = [each for each in bracket(party) if entrant in each.slots][-1]
    return 2 * last.round + (2 if last.winner == entrant else last.winner == "open")


def is_beaten(party: Party, entrant: EntrantId) -> bool:
    return any(entrant in each.slots and each.winner not in (entrant, "open") for each in bracket(party))


def round_name(party: Party, number: int) -> str:
    return ("Final", "Semi-final", "Quarter-final")[max(0, min(2, _size(party).bit_length() - 1 - number))]


def _size(party: Party) -> int:
    return 1 << (party.founders - 1).bit_length()


def _meetings(party: Party, one: Slot, other: Slot) -> list[Fixture]:
    return [each for each in party.fixtures if set(each.entrants) == {one, other}]


def _winner(party: Party, one: Slot, other: Slot) -> Slot:
    """If neither came, the better seed goes on."""
    if "bye" in (one, other):
        return other if one == "bye" else one
    decided = next(
        (each for each in _meetings(party, one, other) if each.score not in (None, "1/2-1/2")), None
    )
    if decided is None:
        return "open"
    return min(decided.entrants) if decided.winner is None else decided.winner
