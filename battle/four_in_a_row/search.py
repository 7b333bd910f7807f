"""Alpha-beta search for Four in a row. A position is the discs of the side to move, and all the discs."""

from battle.four_in_a_row.bits import BOTTOM, COLUMN_BITS, landings, threats

WON = 1000
MIDDLE_FIRST = 3, 2, 4, 1, 5, 0, 6

_ORDERED_BITS = [COLUMN_BITS[column] for column in MIDDLE_FIRST]
_MIDDLE, _INNER = COLUMN_BITS[3], COLUMN_BITS[2] | COLUMN_BITS[3] | COLUMN_BITS[4]
_THREAT, _RIPE_THREAT = 2, 6
_OWN_ROWS = BOTTOM * 0b010101, BOTTOM * 0b101010
"""When the rack fills up, the odd rows fall to the side that began, and the even ones to the other."""


def worth_of(column: int, own: int, taken: int, plies: int) -> int:
    """Of a drop there, looking so many plies ahead. The sooner a win, the more it is worth."""
    landing = landings(taken) & COLUMN_BITS[column]
    if landing & threats(own, taken):
        return WON + plies
    return -_best(taken ^ own, taken | landing, plies - 1, -2 * WON, 2 * WON)


def _best(own: int, taken: int, plies: int, alpha: int, beta: int) -> int:
    free, own_threats, other = landings(taken), threats(own, taken), taken ^ own
    if not free:
        return 0
    if free & own_threats:
        return WON + plies
    other_threats = threats(other, taken)
    if not plies:
        side = taken.bit_count() % 2
        return _shape(side, own, own_threats) - _shape(1 - side, other, other_threats)
    free = free & other_threats or free  # any other drop loses at once
    for column_bits in _ORDERED_BITS:
        if landing := free & column_bits:
            alpha = max(alpha, -_best(other, taken | landing, plies - 1, -beta, -alpha))
            if alpha >= beta:
                break
    return alpha


def _shape(side: int, discs: int, its_threats: int) -> int:
    ripe = its_threats & _OWN_ROWS[side]
    centre = (discs & _MIDDLE).bit_count() + (discs & _INNER).bit_count()
    return _THREAT * its_threats.bit_count() + _RIPE_THREAT * ripe.bit_count() + centre
