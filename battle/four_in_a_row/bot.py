"""Four in a row played by the computer. It weighs one column a call, since it shares the network's thread."""

import random

from battle.four_in_a_row import bits, tuning
from battle.four_in_a_row.search import WON, worth_of
from battle.four_in_a_row.state import Rack
from battle.turns import Plan, hesitation_ms

_FORCED = WON / 2  # only a win or a loss that the search has seen is worth more
_LATEST = 0.85  # of its turn


class RackBot:
    def __init__(self, turn_ms: int, skill: tuning.Skill, seed: int) -> None:
        self._turn_ms, self._skill, self._chance = turn_ms, skill, random.Random(seed)
        self._weighed: Rack | None = None
        self._worths: dict[int, float] = {}

    def plan(self, seen: Rack) -> Plan | None:
        if seen != self._weighed:
            self._weighed, self._worths = seen, {}
        if left := [column for column in seen.open_columns if column not in self._worths]:
            discs = bits.discs_of(seen.columns)
            worth = worth_of(left[0], discs[seen.turn], discs[0] | discs[1], self._skill.plies)
            self._worths[left[0]] = worth + self._chance.random()
            return None
        thought_ms = min(hesitation_ms(self._chance, tuning.THOUGHT_MS), round(_LATEST * self._turn_ms))
        return Plan(str(self._choice(len(seen.drops) < tuning.OPENING_DROPS) + 1), thought_ms)

    def _choice(self, is_opening: bool) -> int:
        """Less time makes for more whims, as it does for a person. None costs what the search has seen."""
        best = max(self._worths, key=self._worths.__getitem__)
        haste = tuning.TURN_MS / self._turn_ms if self._turn_ms <= tuning.MOST_TURN_MS else 1
        if (
            is_opening
            or abs(self._worths[best]) > _FORCED
            or self._chance.random() >= self._skill.whims * haste
        ):
            return best
        return self._chance.choice([column for column, worth in self._worths.items() if worth > -_FORCED])
