"""The opponent of the lesson. Its moves are written out, and it fights only as hard as the lesson says."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from battle.arena.duel import ArenaDuel
from battle.arena.sight import eye, see_each_other
from battle.duel import BACK, FIRE, FORWARD, JUMP, LEFT, RIGHT, TICKS_PER_S, Command
from fpschess.match import messages as m
from fpschess.match.seat.intents import Intent
from fpschess.match.seat.view import View
from fpschess.players.duel_bot import DuelBot
from netcode.replica import Control
from netcode.samples import Samples

Stance = Literal["target", "sentry", "deadly"]
"""A target walks into sight and never fires. A sentry stays where it first got a shot, and spares a life."""

_LEGS = FORWARD | BACK | LEFT | RIGHT | JUMP
_REPLY_S = 0.7
_INTO_THE_OPEN_TICKS = 25
_NEAREST_M = 12.0  # any nearer, and it would come round a newcomer's cover and stand behind them
_SPARED_HEALTH, _OVER_THE_HEAD_RAD = 70, 0.3
_BURST_TICKS = TICKS_PER_S // 3


def are_in_sight(samples: Samples[Any, Any]) -> bool:
    assert isinstance(samples.duel, ArenaDuel), "the lesson's duels are in an arena"
    return see_each_other(samples.duel.terrain, samples.own[-1], samples.other.states[-1])


class Tutor:
    def __init__(self, replies: Mapping[str, str]) -> None:
        """`replies` has its answer to each of the player's moves that gets one, in UCI."""
        self.stance: Stance = "target"
        """The window's thread sets it."""
        self._replies, self._bot = replies, DuelBot(level=4, seed=0)
        self._turn_came_at: float | None = None
        self._seen_ticks = 0

    def play(self, view: View, now: float) -> Iterator[Intent]:
        yield from self._reply(view, now)
        for intent in self._bot.play(view, now):
            if isinstance(intent, Control) and self.stance != "deadly":
                yield intent._replace(command=self._gentle(view, intent.command))
            else:
                yield intent

    def _reply(self, view: View, now: float) -> Iterator[m.Move]:
        reply = self._replies.get(view.game.plies[-1].uci) if view.may_move and view.game.plies else None
        self._turn_came_at = (self._turn_came_at or now) if reply else None
        if reply and self._turn_came_at and now - self._turn_came_at >= _REPLY_S:
            yield m.Move(len(view.game.plies) + 1, reply)

    def _gentle(self, view: View, command: Command) -> Command:
        assert view.duel, "a bot steers only in a duel"
        world = view.duel.world
        if are_in_sight(view.duel):
            self._seen_ticks += 1
        elif self.stance == "target" or self._seen_ticks < _INTO_THE_OPEN_TICKS:
            self._seen_ticks = 0
        own, other = view.duel.own[-1], view.duel.other.states[-1]
        is_there = self._seen_ticks >= _INTO_THE_OPEN_TICKS or math.dist(eye(own), eye(other)) < _NEAREST_M
        buttons = 0 if is_there else command.buttons & _LEGS
        if self.stance == "sentry" and world.age_ticks % TICKS_PER_S < _BURST_TICKS:
            buttons |= command.buttons & FIRE
        spares = buttons & FIRE and world.health(1 - view.duel.side) <= _SPARED_HEALTH
        return Command.of(buttons, command.yaw, command.pitch + _OVER_THE_HEAD_RAD * bool(spares))
