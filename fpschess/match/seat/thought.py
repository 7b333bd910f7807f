"""Times a player's thought on its own program's clock, so that the referee can tell it from lag."""

from chess_rules.clocks import Clocks


class ThoughtTimer:
    def __init__(self) -> None:
        self._clocks: Clocks | None = None
        self._seen_at = 0.0

    def follow(self, clocks: Clocks | None, now: float) -> None:
        if clocks != self._clocks:
            self._clocks, self._seen_at = clocks, now

    def elapsed_ms(self, now: float, offset_s: float) -> int | None:
        """Since this seat saw the clock start. After a duel, it starts a little later than it is told."""
        if self._clocks is None or self._clocks.running is None:
            return None
        return max(0, round(1000 * (now - max(self._seen_at, self._clocks.since - offset_s))))
