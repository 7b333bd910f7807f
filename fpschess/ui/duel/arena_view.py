"""An arena duel from one fighter's eyes."""

import math

import chess

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point
from battle.arena.ring import is_outside_ring, ring_radius
from battle.arena.sight import eye, shows_through_cover
from battle.arena.state import Fighter, World
from battle.duel import TICKS_PER_S
from battle.duel import Scene as Sighting
from fpschess.render import arena_scene as art
from fpschess.render.board_scene import material_of
from fpschess.render.camera import Camera, eased
from fpschess.render.effects import shards
from fpschess.render.scene import Scene, Thing, glow
from fpschess.store.settings import Aim
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.duel import hud
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.feedback import Feedback, bearing

_RECOIL_S, _MARKER_S, _HURT_S = 0.22, 0.3, 0.7
_STEP_EASING = 14.0
_RING_NOTICE_S = 3
_ENTERING = 0.85  # how far the swoop has come when the camera is too near to show one's own piece


def vertical_fov(aim: Aim) -> float:
    return 2 * math.atan(math.tan(math.radians(aim.field_of_view) / 2) * 3 / 4)


class ArenaView:
    def __init__(self, duel: ArenaDuel, side: int, bout: Bout) -> None:
        self._duel, self._side, self._bout = duel, side, bout
        self._feedback = Feedback(duel, side)
        self._eye_y: float | None = None

    def frame(
        self,
        app: App,
        seen: Sighting[Fighter, World],
        aim: tuple[float, float],
        arrival: float,
        fallen_s: float,
    ) -> Scene:
        """`arrival` runs from 0 to 1 as the camera swoops in; `fallen_s` is the time since the loser fell."""
        camera = self._camera(app, seen, aim, arrival, fallen_s)
        feedback, is_calm = self._feedback, app.settings.picture.reduced_motion
        recoil = max(0.0, 1 - (app.now - feedback.fired_at) / _RECOIL_S) ** 2
        own_gun = art.own_gun_placement(camera, recoil, 0.0 if is_calm else feedback.walked_m[0] * 1.4)
        other_gun = art.held_gun_placement(seen.other)
        muzzles = art.muzzle_of(own_gun), art.muzzle_of(other_gun)
        feedback.follow(app, seen, camera)
        is_inside = arrival >= 1 and not self._has_lost(seen.world, self._side)

        actors = self._body(
            seen, 1 - self._side, camera, max(0.0, 1 - (app.now - feedback.hit_at) / 0.15), fallen_s
        )
        if is_inside:
            actors += art.gun(own_gun)
        elif arrival < _ENTERING or fallen_s:
            actors += self._body(seen, self._side, camera, 0, fallen_s)
        if is_inside and not fallen_s:
            self._draw_aiming(app, seen, camera, recoil)
        elif not (seen.world.attacker_health or seen.world.defender_health):
            hud.draw_warning(app.ui, "Both fell at once, so the defender holds", theme.GOLD)
        for side in (self._side, 1 - self._side):
            piece = self._bout.pieces[side]
            own_name = f"Your {chess.COLOR_NAMES[piece.color]} {self._bout.piece_name(side)}"
            names = piece, own_name if side == self._side else self._bout.names[side]
            hud.draw_health(
                app.ui,
                side == self._side,
                *names,
                seen.world.health(side),
                self._duel.setup.kits[side].health,
            )
        floor, solids = art.arena_things(self._duel.setup.arena)
        glows, hidden = (
            self._glows(app, seen, camera, muzzles),
            self._silhouettes(seen) if not fallen_s else (),
        )
        return Scene(camera, art.EVENING, floor, solids, tuple(actors), glows, hidden, is_moving=True)

    def _has_lost(self, world: World, side: int) -> bool:
        return self._duel.winner(world) == 1 - side

    def _camera(
        self,
        app: App,
        seen: Sighting[Fighter, World],
        aim: tuple[float, float],
        arrival: float,
        fallen_s: float,
    ) -> Camera:
        x, y, z = eye(seen.own)
        if (
            self._eye_y is not None and seen.own.vy == 0 and y > self._eye_y
        ):  # a step up is eased, a jump is not
            y += (self._eye_y - y) * math.exp(-_STEP_EASING * app.step_s)
        self._eye_y = y
        camera = Camera((x, y, z), *aim, vertical_fov(app.settings.aim))
        if arrival < 1:
            return Camera.looking((x * 1.25 + 3, 17, z * 1.25), (0, 0, 0), 62).towards(camera, eased(arrival))
        if self._has_lost(seen.world, self._side) and not app.settings.picture.reduced_motion:
            ahead = camera._replace(pitch=0.0).forward
            behind = min(3.0, self._duel.terrain.trace((x, y, z), (-ahead[0], 0, -ahead[2])) - 0.3)
            above = Camera.looking(
                (x - ahead[0] * behind, y + 1.6, z - ahead[2] * behind), (x + ahead[0], y - 0.8, z + ahead[2])
            )
            return camera.towards(above._replace(fov=camera.fov), eased(fallen_s / 0.5))
        return camera

    def _body(
        self, seen: Sighting[Fighter, World], side: int, camera: Camera, flash: float, fallen_s: float
    ) -> list[Thing]:
        fighter, piece = seen.own if side == self._side else seen.other, self._bout.pieces[side]
        if self._has_lost(seen.world, side):
            return list(shards((fighter.x, fighter.y, fighter.z), material_of(piece.color), fallen_s))
        body = art.fighter_body(fighter, piece, flash, math.dist(camera.position, eye(fighter)))
        return [*body, *art.gun(art.held_gun_placement(fighter))]

    def _glows(
        self, app: App, seen: Sighting[Fighter, World], camera: Camera, muzzles: tuple[Point, Point]
    ) -> tuple[Thing, ...]:
        other, arena, age = seen.other, self._duel.setup.arena, seen.world.age_ticks
        drop = self._duel.terrain.trace((other.x, other.y + 0.1, other.z), (0, -1, 0)) - 0.1
        glows = [art.blob_shadow(other.x, other.y - drop, other.z)]
        if age > tuning.RING_STARTS_S * TICKS_PER_S and (radius := ring_radius(arena, age)):
            glows.append(art.ring_wall(arena, radius))
        for shot in self._feedback.shots:
            glows += shot.glows(camera, muzzles[0 if shot.is_own else 1], app.now)
        return tuple(glows)

    def _silhouettes(self, seen: Sighting[Fighter, World]) -> tuple[Thing, ...]:
        if not shows_through_cover(seen.world):
            return ()
        name = self._bout.piece_name(1 - self._side)
        return (glow(name, art.body_placement(seen.other, name), (1.0, 0.25, 0.15, 0.6)),)

    def _draw_aiming(self, app: App, seen: Sighting[Fighter, World], camera: Camera, recoil: float) -> None:
        ui, feedback = app.ui, self._feedback
        if (hurt := 1 - (app.now - feedback.hurt_at) / _HURT_S) > 0:
            hud.draw_tint(
                ui, (0.7, 0.0, 0.0, (0.6 if app.settings.picture.reduced_motion else 1.1) * hurt**2)
            )
            hud.draw_damage_arc(ui, bearing(camera, feedback.hurt_from), hurt)
        hud.draw_crosshair(ui, app.settings.aim.crosshair, recoil)
        if (hit := 1 - (app.now - feedback.hit_at) / _MARKER_S) > 0:
            hud.draw_hit_marker(ui, hit)
        until_ring_s = tuning.RING_STARTS_S - seen.world.age_ticks / TICKS_PER_S
        if until_ring_s < 0 and is_outside_ring(self._duel.setup.arena, seen.own, seen.world.age_ticks):
            hud.draw_tint(ui, (*art.RING_COLOR, 0.8))
            is_gone = not ring_radius(self._duel.setup.arena, seen.world.age_ticks)
            hud.draw_warning(
                ui,
                "The ring is gone. Finish it!" if is_gone else "Outside the ring! Get to the middle",
                theme.RING,
            )
        elif -_RING_NOTICE_S < until_ring_s < _RING_NOTICE_S:
            text = (
                f"The ring closes in {math.ceil(until_ring_s)}" if until_ring_s > 0 else "The ring is closing"
            )
            hud.draw_warning(ui, text, theme.RING)
        elif shows_through_cover(seen.world):
            hud.draw_warning(ui, "No more hiding: you both show through cover", theme.GOLD)
