"""Memory played by the computer. The further a sequence is beyond its span, the likelier it is to slip."""

import math
import random

from battle.memory import tuning
from battle.memory.state import Recital
from battle.turns import Plan, hesitation_ms


class MemoryBot:
    def __init__(self, side: int, span: float, seed: int) -> None:
        self._side, self._span, self._seed = side, span, seed

    def plan(self, seen: Recital) -> Plan:
        (right, _, pressed_ms), sequence = seen.attempts[self._side], seen.sequence
        chance = random.Random(f"{self._seed} {seen.cue} {right}")  # one decision a square
        kept_whole = 1 / (1 + math.exp((len(sequence) / self._span - 1) / tuning.SPAN_BLUR))
        pad = sequence[right]
        if chance.random() > kept_whole ** (1 / len(sequence)):
            ruled_out = sequence[max(0, right - 1) : right + 1]
            pad = chance.choice([each for each in range(len(tuning.SQUARES)) if each not in ruled_out])
        after_ms = max(seen.showing_ms, pressed_ms) + hesitation_ms(chance, tuning.PRESS_MS, 0.2)
        return Plan(tuning.SQUARES[pad], after_ms)
