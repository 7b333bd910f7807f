"""How a stick's tilt becomes a speed and a turn. The figures are those of Yamagi Quake II."""

import math

Tilt = tuple[float, float]
"""To the right, and up."""

LEVEL: Tilt = (0.0, 0.0)

_ACROSS_RAD_S, _UP_RAD_S, _EXTRA_RAD_S = map(math.radians, (160, 120, 220))
_RAMP_S = 0.35
_RIM = 0.98  # a worn stick does not reach 1
_EDGE = 0.92  # of the response


def response(tilt: Tilt, dead_zone: float) -> Tilt:
    """The dead zone is round, so no direction is bent. What lies beyond it is squared."""
    length = math.hypot(*tilt)
    if length <= dead_zone:
        return LEVEL
    gain = min(1.0, (length - dead_zone) / (_RIM - dead_zone)) ** 2 / length
    return tilt[0] * gain, tilt[1] * gain


class Turning:
    """A stick that is held at its edge turns faster and faster across, for a quick look behind."""

    def __init__(self) -> None:
        self._edge_s = self._across = 0.0

    def turn(self, pushed: Tilt, step_s: float) -> tuple[float, float]:
        """Radians to the left, and up. The ramp is integrated, so the frame rate makes no difference."""
        across, up = pushed
        before_s = self._edge_s if across * self._across > 0 else 0.0
        self._across, self._edge_s = across, before_s + step_s if math.hypot(*pushed) >= _EDGE else 0.0
        extra_s = max(0.0, _ramped_s(self._edge_s) - _ramped_s(before_s))
        return -across * (_ACROSS_RAD_S * step_s + _EXTRA_RAD_S * extra_s), up * _UP_RAD_S * step_s


def _ramped_s(edge_s: float) -> float:
    """What so long at the edge is worth at the full extra speed."""
    return edge_s**2 / 2 / _RAMP_S if edge_s < _RAMP_S else edge_s - _RAMP_S / 2
