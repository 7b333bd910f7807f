"""A measured figure beside its baseline and its target."""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Unit = Literal["ms", "s", "%", "bytes", "MB", "fps", "times", ""]


class Figure(Struct, frozen=True):
    name: str
    value: float
    unit: Unit
    at_least: float | None = None
    at_most: float | None = None
    baseline: float | None = None
    """The same measure of the bare library, in the same run."""

    @property
    def is_met(self) -> bool:
        is_high_enough = self.at_least is None or self.value >= self.at_least
        return is_high_enough and (self.at_most is None or self.value <= self.at_most)

    @property
    def ratio(self) -> float | None:
        return self.value / self.baseline if self.baseline else None

    def __str__(self) -> str:
        bounds = (("at least", self.at_least), ("at most", self.at_most))
        target = ", ".join(f"{words} {_rounded(bound, 4)}" for words, bound in bounds if bound is not None)
        bare = f"bare {_rounded(self.baseline, 3)}, ratio {self.ratio:.2f}" if self.baseline else ""
        verdict = "" if not target else "met" if self.is_met else "MISSED"
        measured = f"{round(self.value, 2):>8g} {self.unit:<5}"
        return f"  {self.name:<74} {measured} {bare:<24} {target:<30} {verdict}".rstrip()


def _rounded(value: float, digits: int) -> str:
    return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.{digits}g}"


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank."""
    return sorted(values)[max(0, math.ceil(len(values) * percent / 100) - 1)]
