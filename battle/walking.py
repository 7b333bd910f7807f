"""A stick's tilt, as bits of a command.

It is told as the nearest of the keys' eight ways, with a small turn from that and a slower pace on top.
With those two at zero it is a command of the keys, to the bit, and no tilt can ask for more than they do.
"""

import math

from battle.duel import BACK, FORWARD, LEFT, RIGHT

_WAYS = FORWARD, FORWARD | RIGHT, RIGHT, BACK | RIGHT, BACK, BACK | LEFT, LEFT, FORWARD | LEFT
_VEER_SHIFT, _VEERS = 9, 8
_SLOWNESS_SHIFT, _PACES = 12, 16
_VEER_RAD = math.tau / len(_WAYS) / _VEERS
_LEAST_COARSE_PACE = 0.1  # eight ways have only full speed, which a brush of the thumb must not bring


def coarse_walk(aside: float, ahead: float) -> int:
    """The keys that come nearest."""
    if math.hypot(aside, ahead) < _LEAST_COARSE_PACE:
        return 0
    return _WAYS[round(math.atan2(aside, ahead) / _VEER_RAD / _VEERS) % len(_WAYS)]


def fine_walk(aside: float, ahead: float) -> int:
    """A length of 1 or more is full speed."""
    if not (pace := min(_PACES, round(math.hypot(aside, ahead) * _PACES))):
        return 0
    steps = round(math.atan2(aside, ahead) / _VEER_RAD)
    way = _WAYS[(steps + _VEERS // 2) // _VEERS % len(_WAYS)]
    return way | steps % _VEERS << _VEER_SHIFT | _PACES - pace << _SLOWNESS_SHIFT


def veer_of(buttons: int) -> float:
    """Clockwise from the way that the keys point."""
    return (((buttons >> _VEER_SHIFT) + _VEERS // 2) % _VEERS - _VEERS // 2) * _VEER_RAD


def pace_of(buttons: int) -> float:
    """The share of full speed."""
    return 1 - (buttons >> _SLOWNESS_SHIFT) % _PACES / _PACES
