"""A pair of chess clocks, as a value. The caller says what time it is."""

import re
from typing import NamedTuple

import chess

MAX_MINUTES = 180
MAX_INCREMENT_S = 180


class TimeControl(NamedTuple):
    base_s: int
    increment_s: int

    @classmethod
    def parse(cls, text: str) -> "TimeControl | None":
        """Reads `10+5` (minutes and increment), `10`, or `off` for no clocks."""
        text = text.replace(" ", "").replace(",", ".").lower()
        if text == "off":
            return None
        found = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]{1,4})?)(?:\+([0-9]{1,4}))?", text)
        if not found:
            raise ValueError("A clock is minutes+increment, such as 10+0 or 3+2, or off.")
        control = cls(round(float(found[1]) * 60), int(found[2] or 0))
        control.check()
        return control

    def check(self) -> None:
        if not (1 <= self.base_s <= MAX_MINUTES * 60 and 0 <= self.increment_s <= MAX_INCREMENT_S):
            raise ValueError(
                f"A clock holds from 1 second to {MAX_MINUTES} minutes, "
                f"with an increment of at most {MAX_INCREMENT_S} seconds."
            )

    def __str__(self) -> str:
        return f"{round(self.base_s / 60, 3):g}+{self.increment_s}"


class Clocks(NamedTuple):
    """What each side had left at the time `since`, from when `running` has been counting down."""

    white_ms: int
    black_ms: int
    running: chess.Color | None = None
    since: float = 0.0

    @classmethod
    def full(cls, control: TimeControl) -> "Clocks":
        return cls(control.base_s * 1000, control.base_s * 1000)

    def left_ms(self, color: chess.Color, now: float) -> int:
        left = self.white_ms if color == chess.WHITE else self.black_ms
        if color == self.running:
            left -= round(max(0.0, now - self.since) * 1000)
        return max(0, left)

    def has_flagged(self, now: float) -> bool:
        return self.running is not None and self.left_ms(self.running, now) == 0

    def switched(self, running: chess.Color | None, now: float) -> "Clocks":
        """Runs that side's clock from now on. None stops both."""
        left = self.left_ms(chess.WHITE, now), self.left_ms(chess.BLACK, now)
        return Clocks(*left, running, 0.0 if running is None else round(now, 3))

    def credited(self, color: chess.Color, seconds: int) -> "Clocks":
        if color == chess.WHITE:
            return self._replace(white_ms=self.white_ms + seconds * 1000)
        return self._replace(black_ms=self.black_ms + seconds * 1000)
