"""A fighter played by the computer, with a player's view and a player's commands."""

import math
import random

from battle.arena import tuning
from battle.arena.geometry import Point, Terrain, angles_to, direction
from battle.arena.ring import ring_radius
from battle.arena.setup import Arena
from battle.arena.sight import eye, see_each_other, shows_through_cover
from battle.arena.state import Fighter, World
from battle.duel import BACK, FIRE, FORWARD, JUMP, LEFT, RIGHT, TICKS_PER_S, Command, Scene, wrapped

_KEYS_BY_OCTANT = (FORWARD, FORWARD | LEFT, LEFT, BACK | LEFT, BACK, BACK | RIGHT, RIGHT, FORWARD | RIGHT)
_THINK_TICKS = 4
_AIM_HEIGHT_M = 1.25
_NEAR_M, _FAR_M = 6.0, 13.0
_RING_MARGIN_M = 2.5
_FEELER_M = 1.8
_WOBBLE_MEMORY = 0.92  # how much of its aim's error is still there a tick later
_TRIGGER_RAD = 0.06


class ArenaBot:
    def __init__(self, arena: Arena, terrain: Terrain, skill: tuning.Skill, seed: int) -> None:
        self._arena, self._terrain, self._skill = arena, terrain, skill
        self._chance = random.Random(seed)
        self._ticks = self._chance.randrange(_THINK_TICKS)
        self._hand = self._chance.choice((-1, 1))  # the side on which it passes obstacles
        self._strafe = self._chance.choice((-1, 1))
        self._seen_ticks = 0
        self._goal: Point | None = None
        self._heading: float | None = None
        self._aim: tuple[float, float] | None = None
        self._wobble = (0.0, 0.0)

    def command(self, scene: Scene[Fighter, World]) -> Command:
        own = scene.own
        self._ticks += 1
        if self._ticks % _THINK_TICKS == 0:
            self._watch(scene)
            self._heading = self._around_cover(own, self._wanted_heading(scene))
        has_reacted = self._seen_ticks >= self._skill.reaction_s * TICKS_PER_S
        yaw, pitch, on_target = self._turn(own, self._where_to_look(scene))
        buttons = FIRE if has_reacted and on_target else 0
        if self._heading is not None:
            buttons |= _KEYS_BY_OCTANT[round(wrapped(self._heading - yaw) / (math.tau / 8)) % 8]
            if self._chance.random() < (0.05 if math.hypot(own.vx, own.vz) < 0.5 else 0.004):
                buttons |= JUMP
        return Command.of(buttons, yaw, pitch)

    def _watch(self, scene: Scene[Fighter, World]) -> None:
        """Keeps its goal at where the other was last seen, and roams when that leads nowhere."""
        sees = see_each_other(self._terrain, scene.own, scene.other)
        self._seen_ticks = self._seen_ticks + _THINK_TICKS if sees else 0
        if sees or shows_through_cover(scene.world):
            self._goal = eye(scene.other)
        elif self._goal is None or math.dist(self._goal, eye(scene.own)) < 2:
            reach = self._arena.half_size * 0.6
            x, z = self._chance.uniform(-reach, reach), self._chance.uniform(-reach, reach)
            self._goal = x, tuning.EYE_HEIGHT_M, z

    def _wanted_heading(self, scene: Scene[Fighter, World]) -> float:
        here = eye(scene.own)
        centre = self._arena.ring_x, here[1], self._arena.ring_z
        if math.dist(here, centre) > ring_radius(self._arena, scene.world.age_ticks) - _RING_MARGIN_M:
            return angles_to(here, centre)[0]
        goal = self._goal or centre
        heading = angles_to(here, goal)[0]
        if not self._seen_ticks:
            return heading
        if self._chance.random() < 0.09:
            self._strafe = -self._strafe
        distance = math.dist(here, goal)
        eighths = 1 if distance > _FAR_M else 3 if distance < _NEAR_M else 2
        return heading + self._strafe * eighths * math.tau / 8

    def _around_cover(self, own: Fighter, heading: float) -> float:
        knee = own.x, own.y + tuning.STEP_HEIGHT_M + 0.1, own.z
        for eighths in range(4):
            turned = heading + self._hand * eighths * math.tau / 8
            if self._terrain.trace(knee, direction(turned, 0.0), _FEELER_M) >= _FEELER_M:
                return turned
        self._hand = -self._hand
        return heading + math.pi

    def _where_to_look(self, scene: Scene[Fighter, World]) -> Point | None:
        if self._seen_ticks:
            return scene.other.x, scene.other.y + _AIM_HEIGHT_M, scene.other.z
        return self._goal

    def _turn(self, own: Fighter, target: Point | None) -> tuple[float, float, bool]:
        """The new yaw and pitch, and whether the bot believes that they are on the target."""
        yaw, pitch = self._aim or (own.yaw, own.pitch)
        if target is None:
            return yaw, pitch, False
        wanted_yaw, wanted_pitch = angles_to(eye(own), target)
        off_yaw, off_pitch = wrapped(wanted_yaw - yaw), wanted_pitch - pitch
        yaw, pitch = self._aim = (
            yaw + off_yaw * self._skill.tracking,
            pitch + off_pitch * self._skill.tracking,
        )
        spread = self._skill.aim_error_rad * math.sqrt(1 - _WOBBLE_MEMORY**2)
        self._wobble = (
            self._wobble[0] * _WOBBLE_MEMORY + self._chance.gauss(0, spread),
            self._wobble[1] * _WOBBLE_MEMORY + self._chance.gauss(0, spread / 2),
        )
        on_target = abs(off_yaw) * self._skill.tracking < _TRIGGER_RAD
        return yaw + self._wobble[0], pitch + self._wobble[1], on_target
