"""An arena duel, from one fighter's eyes or from a spectator's camera."""

import math
from typing import Any

from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point
from battle.arena.ring import ring_radius
from battle.arena.sight import eye, shows_through_cover
from battle.arena.state import Fighter, World
from battle.duel import SIDES, TICKS_PER_S, Sighting
from fpschess.render.camera import Camera
from fpschess.render.scene import Scene, Thing, glow
from fpschess.render.things import fighters as looks
from fpschess.render.things import guns
from fpschess.render.things.arena import ring_wall, setting_of
from fpschess.render.things.board import material_of
from fpschess.render.things.effects import shards
from fpschess.store.settings import Keys
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.duel.arena import hud
from fpschess.ui.duel.arena.camera import ArenaCamera
from fpschess.ui.duel.arena.controls import ArenaControls
from fpschess.ui.duel.arena.feedback import Feedback, bearing
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.crosshair import draw_crosshair
from fpschess.ui.duel.hud import draw_warning
from fpschess.wiring.table import Table
from netcode.samples import Glimpse

_RECOIL_S, _MARKER_S, _HURT_S, _FLASH_S = 0.22, 0.3, 0.7, 0.15
_ENTERING = 0.85  # how far the swoop has come when the camera is too near to show one's own piece


class ArenaView:
    advice = "Hold to keep firing. Use the cover, and stay inside the ring when it closes."
    is_first_person = True

    def __init__(self, duel: ArenaDuel, side: int, bout: Bout) -> None:
        self._duel, self._side, self._bout = duel, side, bout
        self._feedback, self._camera = Feedback(duel), ArenaCamera(duel, side)
        self._controls: ArenaControls | None = None

    def controls(self, keys: Keys) -> list[hints.Hint]:
        if self._bout.audience == "spectator":
            return self._camera.controls(keys)
        kit = self._duel.setup.kits[self._side]
        return [
            (hints.movement(keys), "move"),
            ("Mouse / Arrows", "aim"),
            (" / ".join(map(hints.label, keys.fire)), "fire"),
            (hints.named(keys.jump), "jump"),
            *([(" / ".join(map(hints.label, keys.ability)), kit.ability.name)] if kit.ability else []),
            (hints.named(keys.zoom), "zoom") if kit.weapon.zoom > 1 else ("Esc", "free the mouse"),
        ]

    def steer(self, app: App, table: Table, serial: int, glimpse: Glimpse[Any, Any], is_live: bool) -> bool:
        own = glimpse.scene.own
        hands = self._controls = self._controls or ArenaControls(own.yaw, own.pitch)
        if is_live and self._bout.audience != "spectator":
            is_zoomed = app.ui.inputs.is_down(app.settings.keys.zoom)
            hands.zoom = self._duel.setup.kits[self._side].weapon.zoom if is_zoomed else 1.0
            hands.play(app, table, serial, glimpse.sight)
            return hands.has_clicked
        hands.rest(own.yaw, own.pitch)
        if is_live:
            self._camera.steer(app, glimpse.scene)
        return False

    def frame(self, app: App, seen: Sighting[Fighter, World], arrival: float, fallen_s: float) -> Scene:
        if self._controls:  # the aim is this frame's, not the last tick's
            seen = seen._replace(own=replace(seen.own, yaw=self._controls.yaw, pitch=self._controls.pitch))
        fighters, side = seen.fighters(self._side), self._camera.side
        seen = Sighting(fighters[side], fighters[1 - side], seen.world)
        zoom = self._controls.zoom if self._controls and not fallen_s else 1.0
        camera = self._camera.follow(app, seen, zoom, arrival, fallen_s)
        self._feedback.follow(app, seen, side, camera)
        is_inside = arrival >= 1 and not (self._camera.is_free or self._has_lost(seen.world, side))
        actors, muzzles = [], []
        for each in SIDES:
            is_hidden = each == side and (is_inside or _ENTERING < arrival < 1)
            things, muzzle = self._fighter(app, seen.world, each, fighters[each], camera, is_hidden, fallen_s)
            actors += [] if is_hidden and (zoom > 1 or not is_inside) else things
            muzzles.append(muzzle)
        if is_inside and not fallen_s:
            self._draw_aiming(app, seen, side, camera, zoom)
        self._draw_health(app, seen.world, side)
        glows = (
            *self._glows(fighters, seen.world, side if is_inside else None),
            *self._feedback.glows(camera, muzzles, app.now),
        )
        hidden = () if fallen_s else self._silhouettes(seen, 1 - side)
        return Scene(
            camera, *setting_of(self._duel.setup.arena), tuple(actors), glows, hidden, is_moving=True
        )

    def _has_lost(self, world: World, side: int) -> bool:
        return self._duel.winner(world) == 1 - side

    def _fighter(
        self,
        app: App,
        world: World,
        side: int,
        fighter: Fighter,
        camera: Camera,
        is_inside: bool,
        fallen_s: float,
    ) -> tuple[list[Thing], Point]:
        """What is drawn of it, and where its muzzle is. From inside, that is only its gun."""
        piece, name, feedback = (
            self._bout.pieces[side],
            self._duel.setup.kits[side].weapon.name,
            self._feedback,
        )
        if is_inside:
            bob = 0.0 if app.settings.picture.reduced_motion else feedback.walked_m[side] * 1.4
            where = guns.own_gun_placement(camera, self._recoil(app, side), bob)
            return list(guns.gun(name, where)), guns.muzzle_of(name, where)
        if self._has_lost(world, side):
            return list(shards((fighter.x, fighter.y, fighter.z), material_of(piece.color), fallen_s)), eye(
                fighter
            )
        flash, where = (
            max(0.0, 1 - (app.now - feedback.hurt_at[side]) / _FLASH_S),
            guns.held_gun_placement(fighter),
        )
        body = looks.fighter_body(fighter, piece, flash, math.dist(camera.position, eye(fighter)))
        return [*body, *guns.gun(name, where)], guns.muzzle_of(name, where)

    def _recoil(self, app: App, side: int) -> float:
        """A harder hitter kicks harder."""
        kick = math.sqrt(self._duel.setup.kits[side].weapon.full_damage / tuning.CLASSIC.weapon.damage)
        return kick * max(0.0, 1 - (app.now - self._feedback.fired_at[side]) / _RECOIL_S / kick) ** 2

    def _glows(self, fighters: tuple[Fighter, Fighter], world: World, inside: int | None) -> list[Thing]:
        setup, glows = self._duel.setup, []
        for side, fighter in enumerate(fighters):
            if side != inside:
                glows.append(looks.blob_shadow(fighter.x, self._ground_under(fighter), fighter.z))
            if not self._has_lost(world, side):
                glows += looks.ability_glows(setup.kits[side], fighter, side == inside)
        is_closing = world.age_ticks > tuning.RING_STARTS_S * TICKS_PER_S
        if is_closing and (radius := ring_radius(setup.arena, world.age_ticks)):
            glows.append(ring_wall(setup.arena, radius))
        return glows

    def _ground_under(self, fighter: Fighter) -> float:
        above = fighter.x, fighter.y + 0.1, fighter.z
        return above[1] - self._duel.terrain.trace(above, (0, -1, 0)) if fighter.y else 0.0

    def _silhouettes(self, seen: Sighting[Fighter, World], other_side: int) -> tuple[Thing, ...]:
        if not shows_through_cover(seen.world):
            return ()
        name = self._bout.piece_name(other_side)
        return (glow(name, looks.body_placement(seen.other, name), (1.0, 0.25, 0.15, 0.6)),)

    def _draw_health(self, app: App, world: World, own_side: int) -> None:
        for side in SIDES:
            label, full = self._bout.label(side, self._side), self._duel.setup.kits[side].health
            hud.draw_health(
                app.ui, side == own_side, self._bout.pieces[side], label, world.health(side), full
            )
        if not (world.attacker_health or world.defender_health):
            draw_warning(app.ui, "Both fell at once, so the defender holds", theme.GOLD)

    def _draw_aiming(
        self, app: App, seen: Sighting[Fighter, World], side: int, camera: Camera, zoom: float
    ) -> None:
        ui, settings, kit, hurt_at = app.ui, app.settings, self._duel.setup.kits[side], self._feedback.hurt_at
        if (hurt := 1 - (app.now - hurt_at[side]) / _HURT_S) > 0:
            hud.draw_tint(ui, (0.7, 0.0, 0.0, (0.6 if settings.picture.reduced_motion else 1.1) * hurt**2))
            hud.draw_damage_arc(ui, bearing(camera, eye(seen.other)), hurt)
        hud.draw_sights(ui, kit.weapon, seen.own, camera.fov, zoom)
        draw_crosshair(ui.canvas, ui.screen.centre, settings.aim, self._recoil(app, side))
        if (hit := 1 - (app.now - hurt_at[1 - side]) / _MARKER_S) > 0:
            hud.draw_hit_marker(ui, hit)
        hud.draw_kit(ui, kit, seen.own, hints.named(settings.keys.ability))
        hud.draw_urgings(ui, self._duel.setup.arena, seen.own, seen.world)
