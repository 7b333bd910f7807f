"""Notices what changes from frame to frame in an arena duel, and answers with sound and effects."""

import math

from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point, angles_to
from battle.arena.sight import eye, trace_shot
from battle.arena.state import Fighter, World
from battle.duel import Scene, wrapped
from fpschess.render.camera import Camera
from fpschess.render.effects import SHOT_LIFE_S, ShotEffect
from fpschess.ui.app import App

_STRIDE_M = 2.3
_RING_BITE = 5  # less than this in one frame is the ring's doing, not a shot's


def bearing(camera: Camera, point: Point) -> float:
    """Clockwise from straight ahead."""
    return wrapped(camera.yaw - angles_to(camera.position, point)[0])


class Feedback:
    def __init__(self, duel: ArenaDuel, side: int) -> None:
        self.shots: list[ShotEffect] = []
        self.fired_at = self.hit_at = self.hurt_at = -math.inf
        self.hurt_from: Point = (0.0, 0.0, 0.0)
        self.walked_m = [0.0, 0.0]
        """One's own and the other's."""
        self._duel, self._side = duel, side
        self._before: Scene[Fighter, World] | None = None

    def follow(self, app: App, scene: Scene[Fighter, World], camera: Camera) -> None:
        before, self._before = self._before or scene, scene
        self.shots = [shot for shot in self.shots if app.now - shot.at < SHOT_LIFE_S]
        own, other, terrain = scene.own, scene.other, self._duel.terrain
        if _has_fired(before.own, own):
            end = trace_shot(terrain, own, camera.yaw, camera.pitch, other).end
            self.shots.append(ShotEffect(end, app.now, is_own=True))
            self.fired_at = app.now
            app.speaker.play("shot", "duel")
        if _has_fired(before.other, other):
            end = trace_shot(terrain, other, other.yaw, other.pitch, own).end
            self.shots.append(ShotEffect(end, app.now, is_own=False))
            _play_from(app, "shot", camera, other)
        self._follow_health(app, before.world, scene)
        for index, (earlier, later) in enumerate(((before.own, own), (before.other, other))):
            if self._has_stepped(index, earlier, later):
                if later is own:
                    app.speaker.play("step", "duel", 0.4)
                else:
                    _play_from(app, "step", camera, later)

    def _follow_health(self, app: App, before: World, scene: Scene[Fighter, World]) -> None:
        own_loss, other_loss = (
            before.health(side) - scene.world.health(side) for side in (self._side, 1 - self._side)
        )
        if other_loss >= _RING_BITE:
            self.hit_at = app.now
            app.speaker.play("hit", "duel")
        if own_loss >= _RING_BITE:
            self.hurt_at, self.hurt_from = app.now, eye(scene.other)
            app.speaker.play("hurt", "duel")

    def _has_stepped(self, index: int, earlier: Fighter, later: Fighter) -> bool:
        before = self.walked_m[index]
        if later.vy == 0:
            self.walked_m[index] += math.hypot(later.x - earlier.x, later.z - earlier.z)
        return before // _STRIDE_M != self.walked_m[index] // _STRIDE_M


def _has_fired(earlier: Fighter, later: Fighter) -> bool:
    return 0 < (later.shots - earlier.shots) % 256 < 128


def _play_from(app: App, name: str, camera: Camera, source: Fighter) -> None:
    angle, distance = bearing(camera, eye(source)), math.dist(camera.position, eye(source))
    behind = 0.75 if abs(angle) > math.pi / 2 else 1.0
    app.speaker.play(name, "duel", behind / (1 + distance / 14), math.sin(angle))
