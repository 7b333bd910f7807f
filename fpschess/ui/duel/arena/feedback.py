"""Notices what changes from frame to frame in an arena duel, and answers with sound and effects."""

import math
from collections.abc import Iterator

from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point, ahead_of, angles_to
from battle.arena.ring import is_outside_ring
from battle.arena.sight import eye, trace_ray, trace_shot
from battle.arena.state import Fighter, World
from battle.arena.weapons import pellet_aims, shell_ray
from battle.duel import SIDES, TICKS_PER_S, Sighting, wrapped
from fpschess.render.camera import Camera
from fpschess.render.scene import Thing
from fpschess.render.things.effects import EFFECT_LIFE_S, Blast, Flight, ShotEffect, Wake
from fpschess.ui.app import App

_STRIDE_M = 2.3
_RING_BITE = 5  # outside the ring, less than this in one frame is not a shot's doing


def bearing(camera: Camera, point: Point) -> float:
    """Clockwise from straight ahead."""
    return wrapped(camera.yaw - angles_to(camera.position, point)[0])


class Feedback:
    """Its lists have the attacker first."""

    def __init__(self, duel: ArenaDuel) -> None:
        self.fired_at, self.hurt_at = [-math.inf] * 2, [-math.inf] * 2
        self.walked_m = [0.0, 0.0]
        self._duel = duel
        self._shots: list[tuple[int, ShotEffect]] = []
        self._effects: list[Blast | Wake] = []
        self._flights: dict[int, Flight] = {}
        self._before: tuple[tuple[Fighter, Fighter], World] | None = None

    def follow(self, app: App, scene: Sighting[Fighter, World], own_side: int, camera: Camera) -> None:
        fighters, world = scene.fighters(own_side), scene.world
        (before, world_before), self._before = self._before or (fighters, world), (fighters, world)
        self._shots = [each for each in self._shots if app.now - each[1].at < EFFECT_LIFE_S]
        self._effects = [each for each in self._effects if app.now - each.at < EFFECT_LIFE_S]
        for side in SIDES:
            fighter, kit = fighters[side], self._duel.setup.kits[side]
            if 0 < (fighter.shots - before[side].shots) % 256 < 128:
                self._fire(app, side, fighters, side == own_side)
                _play_from(app, kit.weapon.name, camera, eye(fighter))
            if (
                kit.ability
                and fighter.cooldown_ticks > before[side].cooldown_ticks + kit.ability.cooldown_ticks / 2
            ):
                self._effects.append(Wake(eye(before[side]), app.now))
                _play_from(app, kit.ability.name, camera, eye(fighter))
            if self._has_stepped(side, before[side], fighter):
                _play_from(app, "step", camera, eye(fighter), 0.4 if side == own_side else 1.0)
            is_ringed = is_outside_ring(self._duel.setup.arena, fighter, world.age_ticks)
            if world_before.health(side) - world.health(side) >= (_RING_BITE if is_ringed else 1):
                self.hurt_at[side] = app.now
                app.speaker.play("hurt" if side == own_side else "hit", "duel")
            self._fly(app, side, fighters[1 - side], camera)

    def glows(self, camera: Camera, muzzles: list[Point], now: float) -> Iterator[Thing]:
        for side, shot in self._shots:
            yield from shot.glows(camera, muzzles[side], now)
        for side, flight in self._flights.items():
            yield from flight.glows(camera, muzzles[side], now)
        for effect in self._effects:
            yield from effect.glows(camera, now)

    def _fire(self, app: App, side: int, fighters: tuple[Fighter, Fighter], is_own: bool) -> None:
        fighter, weapon, terrain = fighters[side], self._duel.setup.kits[side].weapon, self._duel.terrain
        self.fired_at[side], ends = app.now, []
        if not weapon.shell_m_s:
            aims = pellet_aims(weapon, fighter.yaw, fighter.pitch, fighter.shots)
            ends = [
                trace_shot(terrain, fighter, *aim, fighters[1 - side], weapon.pierces).end for aim in aims
            ]
        elif fighter.shell_ticks:
            range_m = fighter.shell_ticks * weapon.shell_m_s / TICKS_PER_S
            self._flights[side] = Flight(*shell_ray(weapon, fighter), weapon.shell_m_s, range_m, app.now)
        self._shots.append((side, ShotEffect(tuple(ends), app.now, is_own)))

    def _fly(self, app: App, side: int, target: Fighter, camera: Camera) -> None:
        """A shell bursts on what this screen shows in its way, as the referee will find for one's own."""
        if flight := self._flights.get(side):
            weapon, start = (
                self._duel.setup.kits[side].weapon,
                flight.place(max(flight.at, app.now - app.step_s)),
            )
            stride_m = math.dist(start, flight.place(app.now))
            trace = trace_ray(self._duel.terrain, start, flight.way, target, weapon.pierces, stride_m)
            if trace.length < stride_m or flight.has_landed(app.now):
                del self._flights[side]
                self._effects.append(Blast(ahead_of(trace.end, flight.way, -0.4), weapon.splash_m, app.now))
                _play_from(app, "burst", camera, trace.end)

    def _has_stepped(self, side: int, earlier: Fighter, later: Fighter) -> bool:
        before = self.walked_m[side]
        if later.vy == 0:
            self.walked_m[side] += math.hypot(later.x - earlier.x, later.z - earlier.z)
        return before // _STRIDE_M != self.walked_m[side] // _STRIDE_M


def _play_from(app: App, name: str, camera: Camera, source: Point, gain: float = 1.0) -> None:
    distance = math.dist(camera.position, source)
    angle = bearing(camera, source) if distance > 1 else 0.0
    behind = 0.75 if abs(angle) > math.pi / 2 else 1.0
    app.speaker.play(name, "duel", gain * behind / (1 + distance / 14), math.sin(angle))
