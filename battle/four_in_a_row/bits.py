"""One side's discs as the bits of a number: seven to a column, from the bottom, the last unused."""

from collections.abc import Iterable

from battle.four_in_a_row.tuning import COLUMNS, ROWS

STRIDE = ROWS + 1
BOTTOM = sum(1 << column * STRIDE for column in range(COLUMNS))
EVERYWHERE = BOTTOM * ((1 << ROWS) - 1)
COLUMN_BITS = [((1 << ROWS) - 1) << column * STRIDE for column in range(COLUMNS)]

_DIRECTIONS = 1, STRIDE, STRIDE - 1, STRIDE + 1


def discs_of(columns: Iterable[int]) -> tuple[int, int]:
    """The attacker's and the defender's."""
    discs = [0, 0]
    for number, column in enumerate(columns):
        discs[number % 2] |= landings(discs[0] | discs[1]) & COLUMN_BITS[column]
    return discs[0], discs[1]


def landings(taken: int) -> int:
    """Where a disc would come to rest in each column that is not full."""
    return (taken + BOTTOM) & EVERYWHERE


def lined_up(discs: int) -> int:
    """Those that stand in a line of four or more."""
    found = 0
    for step in _DIRECTIONS:
        pairs = discs & discs >> step
        starts = pairs & pairs >> 2 * step
        found |= starts | starts << step | starts << 2 * step | starts << 3 * step
    return found


def threats(discs: int, taken: int) -> int:
    """The free places that would complete a line, whether or not a disc can rest there yet."""
    found = discs << 1 & discs << 2 & discs << 3
    for step in _DIRECTIONS[1:]:
        before, after = discs << step, discs >> step
        found |= before & discs << 2 * step & (discs << 3 * step | after)
        found |= after & discs >> 2 * step & (discs >> 3 * step | before)
    return found & (EVERYWHERE ^ taken)


def has_bit(bits: int, column: int, row: int) -> bool:
    return bool(bits >> column * STRIDE + row & 1)
