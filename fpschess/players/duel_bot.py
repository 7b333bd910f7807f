"""Puts a duel's bot in a seat. It looks at the same samples as the window does."""

import random
from collections.abc import Iterator
from typing import Any

from battle.duel import Bot
from fpschess.match.messages import Brace
from fpschess.match.seat.view import View
from netcode.replica import Control
from netcode.schedule import Schedule


class DuelBot:
    def __init__(self, level: int, seed: int) -> None:
        self.is_active = True
        """Another thread may clear it, to hand the fighter to a person."""
        self._level = level
        self._chance = random.Random(seed)
        self._bot: Bot[Any, Any] | None = None
        self._schedule: Schedule | None = None
        self._braced: Schedule | None = None
        self._tick = 0

    def play(self, view: View, now: float) -> Iterator[Control | Brace]:
        samples = view.duel
        if samples is None or not (self.is_active and view.is_fighter):
            self._bot = None
            return
        if self._bot is None or samples.schedule != self._schedule:
            self._bot = samples.duel.bot(samples.side, self._level, self._chance.getrandbits(32))
            self._schedule, self._tick = samples.schedule, samples.schedule.countdown_ticks
        if view.game.duel and view.color in view.game.duel.unready and self._braced != samples.schedule:
            self._braced = samples.schedule
            yield Brace()
        time = view.referee_time(now)
        tick = int(samples.schedule.tick_at(time))
        if samples.schedule.countdown_ticks < tick != self._tick:
            self._tick = tick
            glimpse = samples.at(time)
            yield Control(samples.schedule.serial, self._bot.command(glimpse.scene), glimpse.sight)
