"""Lichess's scales: winning chances for a lead, and a judgement and an accuracy for the chances lost."""

import math
import statistics
from collections.abc import Sequence
from typing import Literal

Judgement = Literal["inaccuracy", "mistake", "blunder"]
LEAST_LOSSES: dict[Judgement, float] = {"blunder": 15, "mistake": 10, "inaccuracy": 5}
MARKS: dict[Judgement, str] = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}

_PER_CENTIPAWN = 0.00368208


def win_percent(centipawns: float) -> float:
    """100 / (1 + e^(-0.00368208 cp)), in a form that no lead can overflow."""
    return 50 + 50 * math.tanh(_PER_CENTIPAWN * centipawns / 2)


def judgement_of(loss: float) -> Judgement | None:
    return next((name for name, least in LEAST_LOSSES.items() if loss >= least), None)


def accuracy_of(losses: Sequence[float]) -> float | None:
    """The harmonic mean's share keeps many easy moves from hiding one that threw the game away."""
    if not losses:
        return None
    each = [max(1.0, min(100.0, 103.1668 * math.exp(-0.04354 * loss) - 3.1669)) for loss in losses]
    return (statistics.fmean(each) + statistics.harmonic_mean(each)) / 2
