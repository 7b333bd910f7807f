"""An arena duel, from one fighter's eyes or from a spectator's camera."""

from typing import Any

from msgspec.structs import replace

from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point
from battle.arena.ring import ring_age_s, ring_radius
from battle.arena.state import Fighter, World
from battle.duel import SIDES, Sighting
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene, Thing
from fpschess.render.things.arena import ring_wall, setting_of
from fpschess.render.things.effects import contested_square
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.layouts import Action
from fpschess.ui.duel.arena import bodies
from fpschess.ui.duel.arena.broadcast.bars import draw_bar
from fpschess.ui.duel.arena.camera import VANTAGES, ArenaCamera
from fpschess.ui.duel.arena.controls import ArenaControls
from fpschess.ui.duel.arena.cover import WastedFire
from fpschess.ui.duel.arena.feedback import Feedback
from fpschess.ui.duel.arena.hud import markers, panels, sights, urgings
from fpschess.ui.duel.arena.landing import Landing
from fpschess.ui.duel.arena.moment import ArenaMoment
from fpschess.ui.duel.arena.tells import Tells, through_cover
from fpschess.ui.duel.arena.wounds import Wounds
from fpschess.ui.duel.bout import Bout, Vantage
from fpschess.ui.duel.crosshair import draw_crosshair
from fpschess.ui.duel.hud import draw_warning
from fpschess.wiring.table import Table
from netcode.samples import Glimpse

_FLASH_S = 0.15
_ENTERING = 0.85  # how far the swoop has come when the camera is too near to show one's own piece
_ADVICE = "Step out from behind your cover, then hold to keep firing. Stay inside the ring when it closes."
_CLIMBERS_ADVICE = (
    "Step out from behind your cover, then hold to keep firing. Hold jump against a ledge or a piece to "
    "climb it."
)


class ArenaView:
    is_first_person, stands_aside = True, False
    vantages = VANTAGES

    def __init__(self, duel: ArenaDuel, side: int, bout: Bout) -> None:
        self.advice = _CLIMBERS_ADVICE if duel.setup.kits[side].climb_m_s else _ADVICE
        self._duel, self._side, self._bout = duel, side, bout
        self._camera = ArenaCamera(duel, side, bout)
        self._controls: ArenaControls | None = None
        self.forget()

    @property
    def vantage(self) -> Vantage:
        return self._camera.vantage

    def look_from(self, vantage: Vantage, seen: Sighting[Fighter, World]) -> None:
        self._camera.look_from(vantage, seen)

    def fly(self, app: App, actions: Actions) -> None:
        self._camera.fly(app, actions)

    def forget(self) -> None:
        self._camera.forget()
        self._feedback, self._wounds, self._tells = Feedback(), Wounds(), Tells()
        self._wasted_fire = WastedFire()
        self._landing: Landing | None = None
        self._before: ArenaMoment | None = None

    def controls(self, app: App) -> list[hints.Hint]:
        actions, kit = app.actions, self._duel.setup.kits[self._side]
        if self._bout.audience == "spectator":
            return self._camera.controls(actions)
        way_out = actions.name("menu"), "free the mouse" if actions.has_mouse and not actions.pad else "menu"
        return [
            (actions.walking_name, "move"),
            (actions.aiming_name, "aim"),
            (_either(actions, "fire"), "fire"),
            (actions.name("jump"), "jump, climb" if kit.climb_m_s else "jump"),
            *([(_either(actions, "ability"), kit.ability.name)] if kit.ability else []),
            *([(_either(actions, "tactic"), kit.tactic.name)] if kit.tactic else []),
            (actions.name("zoom"), "zoom") if kit.weapon.zoom > 1 else way_out,
        ]

    def steer(self, app: App, table: Table, seat: View, glimpse: Glimpse[Any, Any], is_live: bool) -> bool:
        hands = self._controls = self._controls or ArenaControls(self._duel, self._side, glimpse.scene.own)
        if is_live and self._bout.audience != "spectator":
            hands.play(app, table, seat, glimpse)
            return hands.has_clicked
        hands.rest(glimpse.scene.own)
        if is_live:
            self._camera.steer(app, glimpse.scene)
        return False

    def frame(self, app: App, seen: Sighting[Fighter, World], arrival: float, fallen_s: float) -> Scene:
        zoom = self._controls.zoom if self._controls and not fallen_s else 1.0
        moment = self._moment(app, seen, zoom, arrival, fallen_s)
        before, self._before = self._before or moment, moment
        self._feedback.follow(app, before, moment)
        self._wounds.follow(app, moment)
        self._wasted_fire.follow(before, moment)
        hides_own = zoom > 1 if moment.is_inside else _ENTERING < arrival < 1 and not moment.is_free
        actors, glows, muzzles = self._cast(moment, hides_own)
        self._tells.follow(app, before, moment, muzzles)
        self._draw_marks(app, moment)
        if moment.is_inside:
            self._draw_aiming(app, moment, zoom)
        self._draw_standing(app, moment)
        arena, age_ticks = self._duel.setup.arena, moment.world.age_ticks
        if ring_age_s(arena, age_ticks) > 0 and (radius := ring_radius(arena, age_ticks)):
            glows.append(ring_wall(arena, radius))
        glows += [*self._tells.glows(moment), *self._feedback.glows(moment, muzzles)]
        square = contested_square(arena, moment.opening) if moment.opening else ()
        unhidden = *square, *bodies.silhouettes(moment), *through_cover(moment, muzzles)
        return Scene(moment.camera, *setting_of(arena), tuple(actors), tuple(glows), unhidden, is_moving=True)

    def _moment(
        self, app: App, seen: Sighting[Fighter, World], zoom: float, arrival: float, fallen_s: float
    ) -> ArenaMoment:
        if self._controls:  # the aim is this frame's, not the last tick's
            seen = seen._replace(own=replace(seen.own, yaw=self._controls.yaw, pitch=self._controls.pitch))
        fighters, world = seen.fighters(self._side), seen.world
        side, is_free = self._camera.side, self._camera.is_free
        other = fighters[1 - side]
        if fallen_s and (winner := self._duel.winner(world)) is not None:
            self._landing = self._landing or Landing(self._duel, winner, fighters[winner])
            other = other if winner == side else self._landing.at_rest  # the loser's camera awaits it there
            fighters = self._landing.applied(fighters, fallen_s)
        camera = self._camera.follow(app, Sighting(fighters[side], other, world), zoom, arrival, fallen_s)
        is_inside = arrival >= 1 and not (is_free or self._duel.winner(world) == 1 - side)
        is_calm = app.settings.picture.reduced_motion
        return ArenaMoment(
            self._duel,
            self._bout,
            fighters,
            world,
            side,
            camera,
            is_inside,
            is_free,
            app.now,
            fallen_s,
            is_calm,
        )

    def _cast(self, moment: ArenaMoment, hides_own: bool) -> tuple[list[Thing], list[Thing], list[Point]]:
        """The solids and the glows of the fighters and their decoys, and the two muzzles."""
        actors, glows, muzzles, feedback = [], list(bodies.shadows_and_abilities(moment)), [], self._feedback
        for side in SIDES:
            if side == moment.side and moment.is_inside:
                things, muzzle = bodies.from_inside(
                    moment, feedback.recoil(moment, side), feedback.walked_m[side]
                )
            else:
                things, muzzle = bodies.from_outside(
                    moment, side, self._wounds.freshness(moment, side, _FLASH_S)
                )
            double, flicker = bodies.decoy(moment, side, feedback.double_shot_at[side])
            actors += [] if side == moment.side and hides_own else things + double
            glows += flicker
            muzzles.append(muzzle)
        return actors, glows, muzzles

    def _draw_marks(self, app: App, moment: ArenaMoment) -> None:
        markers.draw_square_marker(app.ui, moment)
        markers.draw_fighter_markers(app.ui, moment)
        for wound in self._wounds.recent:
            if wound.side != moment.side or moment.is_free:
                markers.draw_damage(app.ui, moment, wound)

    def _draw_aiming(self, app: App, moment: ArenaMoment, zoom: float) -> None:
        ui, side = app.ui, moment.side
        if not moment.fallen_s:
            sights.draw_edges(ui, moment, self._wounds, zoom)
            sights.draw_hurt_arc(ui, moment, self._wounds)
            sights.draw_sights(ui, moment, zoom)
            draw_crosshair(ui.canvas, ui.screen.centre, app.settings.aim, self._feedback.recoil(moment, side))
            urgings.draw_ring_words(ui, moment)
        if not (moment.fallen_s or self._bout.is_replayed):
            panels.draw_kit(ui, moment, app.actions)
        sights.draw_hit_marker(ui, moment, self._wounds)

    def _draw_standing(self, app: App, moment: ArenaMoment) -> None:
        ui, begun_at = app.ui, self._tells.begun_at
        # At the end of a split duel the card has the health, and the words across both halves need the room.
        for side in () if moment.fallen_s and self._bout.audience == "couch" else SIDES:
            if moment.is_watched:
                draw_bar(ui, moment, side, self._wounds)
            else:
                panels.draw_health(ui, moment, side, self._label(side), self._wounds)
            panels.draw_price(ui, moment, side, begun_at[side])
        if moment.is_free and not moment.is_over:
            urgings.draw_ring_words(ui, moment)
        if not moment.is_over:
            urgings.draw_advice(
                ui, moment, app.actions, begun_at[1 - moment.side], self._wasted_fire.is_persistent
            )
        elif not (moment.world.attacker_health or moment.world.defender_health):
            draw_warning(ui, "Both fell at once, so the defender holds", theme.GOLD)

    def _label(self, side: int) -> str:
        """On a split screen, a bare name at the top would be taken for that of the half's owner."""
        is_other = self._bout.audience == "couch" and side != self._side
        return "Against " * is_other + self._bout.label(side, self._side)


def _either(actions: Actions, action: Action) -> str:
    return " / ".join(actions.names(action))
