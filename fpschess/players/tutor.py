"""The opponent of the lesson. Its moves are written out, and it fights only as hard as the lesson says."""

import math
import random
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from battle.arena.bot.legs import Legs
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point, ahead_of, direction
from battle.arena.sight import eye, see_each_other
from battle.arena.state import Fighter
from battle.arena.terrain import Terrain
from battle.arena.tuning import CHEST_HEIGHT_M
from battle.duel import FIRE, FORWARD, TACTIC, TICKS_PER_S, Command
from fpschess.match import messages as m
from fpschess.match.seat.intents import Intent
from fpschess.match.seat.view import View
from fpschess.players.duel_bot import DuelBot
from netcode.replica import Control
from netcode.samples import Samples

Stance = Literal["target", "sentry", "deadly"]
"""A target walks into view and never fires. A sentry does fire, stays once it has hit, and spares a life."""

_REPLY_S = 0.7
_DISTANCES_M = (13, 10, 16, 7)
_BEARINGS_RAD = sorted((step / 20 for step in range(-15, 16)), key=abs)  # within the narrowest usual view
_MARGIN_RAD = 0.08
_ARRIVED_M = 0.5
_LOOK_TICKS, _WALK_TICKS, _BURST_TICKS = TICKS_PER_S // 2, 8 * TICKS_PER_S, TICKS_PER_S // 3
_SPARED_HEALTH, _OVER_THE_HEAD_RAD = 70, 0.3


def arena_of(samples: Samples[Any, Any]) -> ArenaDuel:
    assert isinstance(samples.duel, ArenaDuel), "the lesson's duels are in an arena"
    return samples.duel


def are_in_sight(samples: Samples[Any, Any]) -> bool:
    return see_each_other(arena_of(samples).terrain, samples.own[-1], samples.other.states[-1])


def is_hurt(samples: Samples[Any, Any], side: int) -> bool:
    return bool(samples.world.health(side) < arena_of(samples).setup.kits[side].health)


class Tutor:
    def __init__(self, replies: Mapping[str, str]) -> None:
        """`replies` has its answer to each of the player's moves that gets one, in UCI."""
        self.stance: Stance = "target"
        """The window's thread sets it."""
        self._replies, self._bot = replies, DuelBot(level=4, seed=0)
        self._turn_came_at: float | None = None
        self._legs: Legs | None = None
        self._spot: Point | None = None
        self._looks_again_at = 0

    def play(self, view: View, now: float) -> Iterator[Intent]:
        yield from self._reply(view, now)
        for intent in self._bot.play(view, now):
            if isinstance(intent, Control) and view.timed_duel:
                yield intent._replace(command=self._held_back(view.timed_duel, intent.command))
            else:
                yield intent

    def _reply(self, view: View, now: float) -> Iterator[m.Move]:
        reply = self._replies.get(view.game.plies[-1].uci) if view.may_move and view.game.plies else None
        self._turn_came_at = (self._turn_came_at or now) if reply else None
        if reply and self._turn_came_at and now - self._turn_came_at >= _REPLY_S:
            yield m.Move(len(view.game.plies) + 1, reply)

    def _held_back(self, samples: Samples[Any, Any], command: Command) -> Command:
        """What is left of a bot's command. A tactic would bring advice that contradicts the lesson's."""
        if self.stance == "deadly":
            return command._replace(buttons=command.buttons & ~TACTIC)
        if (heading := self._way_into_view(samples)) is not None:
            return Command.of(FORWARD, heading, 0.0)
        world = samples.world
        is_burst = self.stance == "sentry" and world.age_ticks % TICKS_PER_S < _BURST_TICKS
        buttons = command.buttons & FIRE if is_burst else 0
        spares = buttons and world.health(1 - samples.side) <= _SPARED_HEALTH
        return Command.of(buttons, command.yaw, command.pitch + _OVER_THE_HEAD_RAD * bool(spares))

    def _way_into_view(self, samples: Samples[Any, Any]) -> float | None:
        """None while it is to stand."""
        own, terrain, tick = samples.own[-1], arena_of(samples).terrain, samples.own_tick
        legs = self._legs = self._legs or Legs(terrain, random.Random(0))
        if self._spot and math.dist(self._spot[::2], (own.x, own.z)) < _ARRIVED_M:
            self._spot, self._looks_again_at = None, tick
        if not 0 < self._looks_again_at - tick <= _WALK_TICKS:  # a pause starts the ticks again
            is_done = are_in_sight(samples) or is_hurt(samples, 1 - samples.side)
            self._spot = None if is_done else _spot_in_view(terrain, legs, samples.other.states[-1])
            self._looks_again_at = tick + (_WALK_TICKS if self._spot else _LOOK_TICKS)
        return legs.towards(own, self._spot) if self._spot else None


def _spot_in_view(terrain: Terrain, legs: Legs, player: Fighter) -> Point | None:
    """On the floor, clear of any edge, and as near as can be to where the player is looking."""

    def at(bearing: float, distance_m: float, height: float) -> Point:
        return ahead_of((player.x, height, player.z), direction(player.yaw + bearing, 0.0), distance_m)

    for bearing in _BEARINGS_RAD:
        for distance_m in _DISTANCES_M:
            sides = (
                at(bearing + aside, distance_m, CHEST_HEIGHT_M) for aside in (0, -_MARGIN_RAD, _MARGIN_RAD)
            )
            spot = at(bearing, distance_m, 0.0)
            if legs.routes.foothold(*spot) == 0 and all(
                terrain.is_clear(eye(player), each) for each in sides
            ):
                return spot
    return None
