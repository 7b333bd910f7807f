"""Quick draw played by the computer. By its level it reacts late, and falls for wrong colours."""

import random

from battle.quick_draw import tuning
from battle.quick_draw.state import FIRE, Color, Standoff
from battle.turns import Plan, hesitation_ms


class DrawBot:
    def __init__(self, wanted: Color, skill: tuning.Skill, seed: int) -> None:
        self._wanted, self._skill, self._seed = wanted, skill, seed

    def plan(self, seen: Standoff) -> Plan | None:
        chance = random.Random(f"{self._seed} {seen.cue}")  # one decision a cue, however often it is asked
        if seen.lamp == self._wanted or (seen.lamp != "dark" and chance.random() < self._skill.flinches):
            return Plan(FIRE, hesitation_ms(chance, self._skill.reaction_ms, tuning.REACTION_SPREAD))
        return None
