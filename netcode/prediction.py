"""A seat's own fighter: moved at once by its commands, and corrected if the referee disagrees."""

from collections import deque
from typing import Generic

from battle.duel import Command, Duel, FighterT, WorldT
from netcode.packets import MAX_COMMANDS, Commands, Order, Sight
from netcode.samples import KEPT_TICKS
from netcode.schedule import Schedule

_SMOOTHING_TICKS = 6
_MEMORY_TICKS = 120


class Prediction(Generic[FighterT, WorldT]):
    def __init__(self, duel: Duel[FighterT, WorldT], schedule: Schedule, side: int, start: FighterT) -> None:
        self._duel, self._schedule, self._side = duel, schedule, side
        self.tick = 0
        self.acknowledged_tick = 0
        self.corrections = 0
        self.fighter = start
        self.shown: deque[FighterT] = deque([start], maxlen=KEPT_TICKS)
        """What to draw for the last few ticks: the prediction, eased after a correction."""
        self._unacknowledged: deque[tuple[Order, FighterT]] = deque(maxlen=_MEMORY_TICKS)
        self._ghost = start  # where the fighter would be without the last correction
        self._ghost_ticks = 0

    def step(self, command: Command, sight: Sight | None) -> bool:
        """Plays the next tick, and says whether it held an act."""
        self.tick += 1
        before, self.fighter = self.fighter, self._stepped(self.fighter, self.tick, command)
        has_acted = self._duel.has_acted(before, self.fighter)
        self._unacknowledged.append((Order(command, sight if has_acted else None), self.fighter))
        if self._ghost_ticks:
            self._ghost_ticks -= 1
            self._ghost = self._stepped(self._ghost, self.tick, command)
            self.shown.append(
                self._duel.blend(self._ghost, self.fighter, 1 - self._ghost_ticks / _SMOOTHING_TICKS)
            )
        else:
            self.shown.append(self.fighter)
        return has_acted

    def commands(self) -> Commands:
        """All that are not yet acknowledged, less any that are too old to count."""
        orders = tuple(order for order, _ in self._unacknowledged)[-MAX_COMMANDS:]
        return Commands(self._schedule.serial, self.tick - len(orders) + 1, orders)

    def reconcile(self, tick: int, truth: FighterT) -> None:
        if tick <= self.acknowledged_tick:
            return
        self.acknowledged_tick = tick
        predicted = self.fighter  # if the referee is ahead of us, where we stand is our guess
        while self._unacknowledged and self.tick - len(self._unacknowledged) < tick:
            predicted = self._unacknowledged.popleft()[1]
        self.tick = max(self.tick, tick)  # the referee has gone on without us
        if predicted != truth:
            self._replay(truth)

    def _replay(self, fighter: FighterT) -> None:
        self.corrections += 1
        self._ghost, self._ghost_ticks = self.shown[-1], _SMOOTHING_TICKS
        orders = [order for order, _ in self._unacknowledged]
        self._unacknowledged.clear()
        for tick, order in enumerate(orders, self.tick - len(orders) + 1):
            fighter = self._stepped(fighter, tick, order.command)
            self._unacknowledged.append((order, fighter))
        self.fighter = fighter

    def _stepped(self, fighter: FighterT, tick: int, command: Command) -> FighterT:
        return self._schedule.step(self._duel, self._side, fighter, tick, command)
