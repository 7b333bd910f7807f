"""What a bot wants, most urgent first: to dodge, to be inside the ring, cover, a fight, to find the other."""

import math
import random

from battle.arena import tuning
from battle.arena.bot.aim import Aim, where_to_shoot
from battle.arena.bot.legs import Legs, feet
from battle.arena.bot.senses import Senses
from battle.arena.bot.tactician import Tactician
from battle.arena.geometry import Point, angles_to
from battle.arena.ring import ring_radius
from battle.arena.setup import ArenaSetup
from battle.arena.sight import eye
from battle.arena.state import Fighter, World
from battle.arena.terrain import Terrain
from battle.duel import (
    ABILITY,
    BACK,
    FIRE,
    FORWARD,
    JUMP,
    LEFT,
    RIGHT,
    TACTIC,
    TICKS_PER_S,
    Command,
    Sighting,
    wrapped,
)

_KEYS_BY_OCTANT = (FORWARD, FORWARD | LEFT, LEFT, BACK | LEFT, BACK, BACK | RIGHT, RIGHT, FORWARD | RIGHT)
_THINK_TICKS = 4
_NEAR_M, _FAR_M = 6.0, 13.0
_SHOTGUN_M = (6.0, 10.0)
_RING_MARGIN_M = 3.0
_COVER_REACH_M, _COVER_TRIES = 5.0, 10
_COVER_TICKS = 70
_PATIENCE_TICKS = 50  # it watches the corner where it lost the other, and only then goes round it
_SLOW_RELOAD_TICKS = 40
_UNDER_FIRE_TICKS = 30
_ALERTNESS = 3  # times its cunning: the moment to use a tactic, or to answer one, soon passes
# Like a person it has good and bad duels, and its clicks come unevenly. Else two bots fire in step.
_FORM = 0.25
_CLICKED_RELOAD_TICKS, _CLICK_CHANCE = 30, 0.2


class ArenaBot:
    def __init__(
        self, setup: ArenaSetup, terrain: Terrain, side: int, skill: tuning.Skill, seed: int
    ) -> None:
        self._arena, self._kit, self._terrain = setup.arena, setup.kits[side], terrain
        self._chance = chance = random.Random(seed)
        form = chance.uniform(1 - _FORM, 1 + _FORM)
        skill = skill._replace(reaction_s=skill.reaction_s * form, aim_error_rad=skill.aim_error_rad * form)
        self._side, self._skill = side, skill
        self._senses = Senses(setup, terrain, side, skill, chance)
        self._aim, self._legs = Aim(skill, chance), Legs(terrain, chance)
        self._tactician = Tactician(setup, terrain, side, skill, self._senses)
        self._looks_at: Point | None = None
        self._ticks = chance.randrange(_THINK_TICKS)
        self._strafe = chance.choice((-1, 1))
        self._heading: float | None = None
        self._cover: Point | None = None
        self._cover_until, self._had_double, self._is_escaping = 0, False, False
        spawn, weapon = setup.arena.spawns[1 - side], self._kit.weapon
        self._senses.last_known = self._goal = spawn.x, tuning.EYE_HEIGHT_M, spawn.z  # it starts facing that
        self._range_m = _SHOTGUN_M if weapon.pellets > 1 else (_NEAR_M, _FAR_M)

    def command(self, scene: Sighting[Fighter, World]) -> Command:
        own, senses = scene.own, self._senses
        self._ticks += 1
        buttons = self._think(scene) if self._ticks % _THINK_TICKS == 0 else 0
        other = senses.in_sight(scene)
        target = where_to_shoot(self._kit.weapon, own, other) if other else self._looks_at or self._goal
        yaw, pitch, is_on_target = self._aim.turn(own, target)
        if senses.sees and is_on_target and senses.seen_ticks >= self._skill.reaction_s * TICKS_PER_S:
            is_held = self._kit.weapon.reload_ticks < _CLICKED_RELOAD_TICKS
            buttons |= FIRE if is_held or self._chance.random() < _CLICK_CHANCE else 0
        if self._heading is not None:
            buttons |= _KEYS_BY_OCTANT[round(wrapped(self._heading - yaw) / (math.tau / 8)) % 8]
            if self._chance.random() < (0.15 if math.hypot(own.vx, own.vz) < 1.5 else 0.004):
                buttons |= JUMP
        return Command.of(buttons, yaw, pitch)

    def wants_tactic(self, scene: Sighting[Fighter, World]) -> bool:
        return self._tactician.has_chance(scene, self._goal) and self._is_alert()

    def wants_cover(self, scene: Sighting[Fighter, World]) -> bool:
        """While a slow weapon reloads, when it is hit and not ahead, or while the other is ablaze."""
        is_not_ahead = scene.world.health(self._side) <= scene.world.health(1 - self._side)
        is_hurt = is_not_ahead and self._senses.hurt_ticks_ago < _UNDER_FIRE_TICKS
        has_reason = (
            is_hurt or scene.own.reload_ticks > _SLOW_RELOAD_TICKS or self._tactician.fears(scene.other)
        )
        return self._senses.sees and has_reason and self._chance.random() < self._skill.cunning

    def _think(self, scene: Sighting[Fighter, World]) -> int:
        """Settles where to go and look, and returns the buttons to tap."""
        own = scene.own
        self._senses.watch(scene, _THINK_TICKS)
        self._goal = self._next_goal(own)
        self._looks_at = None if self._senses.sees else self._tactician.way_past_cover(own, self._goal)
        heading = self._wanted_heading(scene)
        self._heading = None if heading is None else self._legs.unstuck(own, heading)
        if own.double_ticks and not self._had_double:  # it parts from its decoy
            self._strafe = -self._strafe
        self._had_double = own.double_ticks > 0
        return (ABILITY if self._wants_ability(own) else 0) | (TACTIC if self.wants_tactic(scene) else 0)

    def _is_alert(self) -> bool:
        return self._chance.random() < _ALERTNESS * self._skill.cunning

    def _next_goal(self, own: Fighter) -> Point:
        """Where the other was last known to be; once there is nobody there, anywhere near the middle."""
        news, self._senses.last_known = self._senses.last_known, None
        if news or math.dist(self._goal[::2], (own.x, own.z)) > 2:
            return news or self._goal
        arena, edge = self._arena, self._arena.half_size - 2
        x, z = (
            max(-edge, min(edge, at + self._chance.uniform(-9, 9))) for at in (arena.ring_x, arena.ring_z)
        )
        return x, tuning.EYE_HEIGHT_M, z

    def _wanted_heading(self, scene: Sighting[Fighter, World]) -> float | None:
        own, arena = scene.own, self._arena
        escape = self._tactician.escape(scene)
        self._is_escaping = escape is not None and (self._is_escaping or self._is_alert())
        if escape is not None and self._is_escaping and self._legs.is_open(own, escape):
            return escape
        out_m = math.hypot(own.x - arena.ring_x, own.z - arena.ring_z)
        if out_m > max(_RING_MARGIN_M, ring_radius(arena, scene.world.age_ticks) - _RING_MARGIN_M):
            return self._legs.towards(own, (arena.ring_x, own.y, arena.ring_z))
        if self._cover_until <= self._ticks and self.wants_cover(scene):
            self._cover = self._find_cover(own)
            self._cover_until = self._ticks + _COVER_TICKS if self._cover else 0
        if (
            self._cover
            and self._cover_until > self._ticks
            and not self._tactician.must_keep_moving(scene.other)
        ):
            is_there = math.dist(self._cover[::2], (own.x, own.z)) < 0.5
            return None if is_there else self._legs.towards(own, self._cover)
        if self._senses.sees or (self._senses.has_met and self._senses.lost_ticks < _PATIENCE_TICKS):
            return self._circling(own)
        return self._legs.towards(own, (self._goal[0], self._goal[1] - tuning.EYE_HEIGHT_M, self._goal[2]))

    def _circling(self, own: Fighter) -> float:
        """Sideways, now this way and now that, and towards the range that suits its weapon."""
        facing, distance = angles_to(eye(own), self._goal)[0], math.dist(eye(own), self._goal)
        eighths = 1 if distance > self._range_m[1] else 3 if distance < self._range_m[0] else 2
        aside = eighths * math.tau / 8
        if self._chance.random() < 0.09 or not self._legs.is_open(own, facing + self._strafe * aside):
            self._strafe = -self._strafe
        return facing + self._strafe * aside

    def _find_cover(self, own: Fighter) -> Point | None:
        """The first of a few places near by from which the other's eyes cannot be seen."""
        for attempt in range(_COVER_TRIES):
            heading, reach = (
                self._chance.uniform(0, math.tau),
                _COVER_REACH_M * (attempt + 2) / (_COVER_TRIES + 1),
            )
            x, z = own.x + reach * math.cos(heading), own.z + reach * math.sin(heading)
            y = self._legs.routes.foothold(x, own.y, z)
            if y is not None and not self._terrain.is_clear((x, y + tuning.EYE_HEIGHT_M, z), self._goal):
                return x, y, z
        return None

    def _wants_ability(self, own: Fighter) -> bool:
        ability, senses = self._kit.ability, self._senses
        if ability is None or own.cooldown_ticks or self._chance.random() > self._skill.cunning:
            return False
        is_under_fire = senses.sees and senses.hurt_ticks_ago < _UNDER_FIRE_TICKS
        closes_in = ability.name in ("dash", "leap", "blink")
        return is_under_fire or (closes_in and math.dist(feet(own), self._goal) > self._range_m[1] + 3)
