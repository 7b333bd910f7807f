"""Sea battle played by the computer, from its own side's view: at random, hunting round hits, or counting."""

import random
from collections import Counter

from battle.sea_battle import fleets, tuning
from battle.sea_battle.fleets import Square
from battle.sea_battle.state import Sea, SeaSetup
from battle.turns import Plan, hesitation_ms

_WOUND = 30  # how much likelier a berth is for each hit that it would explain


class SeaBot:
    def __init__(self, setup: SeaSetup, side: int, skill: tuning.Skill, seed: int) -> None:
        self._setup, self._side, self._skill, self._chance = setup, side, skill, random.Random(seed)
        self._aim: tuple[int, Plan] | None = None

    def plan(self, seen: Sea) -> Plan | None:
        """The other's aim changes the view, and is no reason to think again."""
        if self._aim and self._aim[0] == seen.cue:
            return self._aim[1]
        if seen.is_placing:
            self._aim = seen.cue, Plan("ready", hesitation_ms(self._chance, tuning.PLACING_MS))
        elif squares := self._best_squares(seen):
            aiming_ms = hesitation_ms(self._chance, tuning.AIMING_MS, 0.2)
            self._aim = seen.cue, Plan(str(self._chance.choice(squares)), aiming_ms)
        return self._aim[1] if self._aim and self._aim[0] == seen.cue else None

    def _best_squares(self, seen: Sea) -> list[Square]:
        other, tried = 1 - self._side, seen.tried_by(self._side)
        untried = seen.untried_by(self._side, self._setup.size)
        wounds = seen.hits_on(other) - fleets.covered(seen.sunk(other))
        if self._skill.counts:
            scores = self._counted(seen.afloat(other, self._setup.fleets[other]), tried - wounds, wounds)
        else:
            scores = Counter() if self._chance.random() < self._skill.lapses else _hunted(wounds)
        best = max((scores[each] for each in untried), default=0)
        return [each for each in untried if scores[each] == best]

    def _counted(self, lengths: list[int], ruled_out: set[Square], wounds: set[Square]) -> Counter[Square]:
        """In how many ways the ships afloat can lie over each square."""
        scores = Counter[Square]()
        for length in lengths:
            for squares in fleets.berths(length, self._setup.size).values():
                if squares.isdisjoint(ruled_out):
                    weight = _WOUND ** len(squares & wounds)
                    for square in squares:
                        scores[square] += weight
        return scores


def _hunted(wounds: set[Square]) -> Counter[Square]:
    """Beside a hit, and best of all in line with two."""
    scores = Counter[Square]()
    for file, rank in wounds:
        for across, along in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            is_in_line = Square(file - across, rank - along) in wounds
            scores[Square(file + across, rank + along)] += 4 if is_in_line else 1
    return scores
