"""Mate race played by the computer. It takes as long as a person of its level, and may first guess wrong."""

import random

from battle.mate_race import tuning
from battle.mate_race.state import Race, Riddles
from battle.turns import Plan, hesitation_ms


class RaceBot:
    def __init__(self, riddles: Riddles, side: int, level: int, seed: int) -> None:
        self._riddles, self._side, self._level, self._seed = riddles, side, level, seed

    def plan(self, seen: Race) -> Plan:
        chance = random.Random(f"{self._seed} {seen.cue}")  # one decision a position
        found_ms = hesitation_ms(chance, tuning.FINDING_MS[self._level], tuning.FINDING_SPREAD)
        lures = [] if seen.tries_of(self._side) else self._riddles.lures(seen.position)
        if lures and chance.random() < tuning.GUESSES[self._level]:
            return Plan(chance.choice(lures), round(found_ms * chance.uniform(0.4, 1.0)))
        return Plan(self._riddles.answer(seen.position), max(found_ms, seen.barred_until_ms(self._side)))
