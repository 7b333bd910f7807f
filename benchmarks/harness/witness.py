"""A bot that fights from frames, as a person does, and remembers what its screen showed of each shot."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from battle.arena.duel import ArenaDuel
from battle.arena.sight import trace_shot
from battle.duel import TICKS_PER_S, Bot
from fpschess.match.seat.view import View
from netcode.replica import Control
from simulator.duels import LEVEL


class SeenShot(NamedTuple):
    tick: int
    time: float
    """Of its tick, on the referee's clock."""
    is_hit: bool


class Witness:
    def __init__(self, seed: int) -> None:
        self.shots: list[SeenShot] = []
        self._chance = random.Random(seed)
        self._bot: Bot[Any, Any] | None = None
        self._tick = 0
        self._count: int | None = None
        self._is_on_target = False

    def play(self, view: View, now: float) -> Iterator[Control]:
        samples, time = view.duel, view.referee_time(now)
        if samples is None:
            return
        assert isinstance(samples.duel, ArenaDuel)
        for tick, fighter in enumerate(samples.own, samples.own_tick - len(samples.own) + 1):
            if self._count is None:
                self._count = fighter.shots
            elif fighter.shots == (self._count + 1) % 256:
                self._count += 1
                self.shots.append(SeenShot(tick, samples.schedule.time_of(tick), self._is_on_target))
        if int(samples.schedule.tick_at(time)) > max(self._tick, samples.schedule.countdown_ticks):
            self._tick = int(samples.schedule.tick_at(time))
            self._bot = self._bot or samples.duel.bot(samples.side, LEVEL, self._chance.getrandbits(32))
            scene, sight, _ = samples.at(time - self._chance.random() / TICKS_PER_S)  # the last frame drawn
            command = self._bot.command(scene)
            self._is_on_target = trace_shot(
                samples.duel.terrain, scene.own, command.yaw, command.pitch, scene.other
            ).is_hit
            yield Control(samples.schedule.serial, command, sight)
