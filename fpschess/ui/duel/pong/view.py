"""Pong on the board, under a camera that stands still: from one's own end, or from the side."""

import math
from collections import deque
from typing import Any

import chess

from battle.arena.geometry import Point
from battle.duel import ATTACKER, DEFENDER, SIDES, Sighting
from battle.pong import tuning
from battle.pong.ball import end_of, width_of
from battle.pong.duel import PongDuel
from battle.pong.state import Court, Paddle
from fpschess.match.seat.view import View
from fpschess.render.camera import Camera, eased
from fpschess.render.coordinates import board_texture
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene, Thing
from fpschess.render.things import pong as art
from fpschess.render.things import room
from fpschess.render.things.duellists import making_room, shattered
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.bout import EYES, Bout, Vantage
from fpschess.ui.duel.couch import actions_for, couch_hints
from fpschess.ui.duel.ending.card import room_for_card
from fpschess.ui.duel.ending.report import DuelReport, Evidence, ReportRow
from fpschess.ui.duel.hud import draw_nameplate, draw_score, side_color
from fpschess.ui.duel.pong.controls import PongControls
from fpschess.ui.widgets import Ui
from fpschess.wiring.table import Table
from netcode.samples import Glimpse

_FLASH_S, _TRAIL_S = 0.2, 0.16
_PART_GAP = 6
_RETURN_RUMBLE = 0.3, 0.06
_COURT_ASPECT = 1.45  # how much wider than tall the court looks


class PongView:
    advice = f"First to {tuning.POINTS_TO_WIN} points. The nearer a paddle’s edge, the wider the ball flies."
    is_first_person = False
    vantages: tuple[Vantage, ...] = "following", *EYES

    def __init__(self, duel: PongDuel, side: int, bout: Bout) -> None:
        self._duel, self._side, self._bout = duel, side, bout
        self._white_side = bout.white_side
        self._controls = PongControls(duel, bout)
        self._seats: dict[int, Glimpse[Any, Any]] = {}
        self.vantage: Vantage = EYES[side] if bout.audience == "player" else "following"
        self.stands_aside = bout.audience != "player"
        self.forget()

    def look_from(self, vantage: Vantage, seen: Sighting[Paddle, Court]) -> None:
        self.vantage = vantage

    def fly(self, app: App, actions: Actions) -> None:
        """No camera here is free."""

    def forget(self) -> None:
        self._before: Court | None = None
        self._returned_at = [-math.inf for _ in SIDES]
        self._trail: deque[tuple[float, Point]] = deque(maxlen=24)

    def controls(self, app: App) -> list[hints.Hint]:
        bout, actions = self._bout, app.actions
        if bout.audience == "couch":
            return couch_hints(app, bout, _paddle_keys)
        keys = f"{actions.name('left', 'right', joint=' / ')}, arrows or mouse"
        own = [(actions.walking_name if actions.pad else keys, "move")]
        return [*own * (bout.audience == "player"), (actions.name("menu"), "menu")]

    def steer(self, app: App, table: Table, seat: View, glimpse: Glimpse[Any, Any], is_live: bool) -> bool:
        self._seats = {}
        if not is_live or self._bout.audience == "spectator":
            self._controls.rest()
        elif self._bout.audience == "couch":
            self._seats = self._controls.play_together(app, table)
            return app.actions.has_pressed
        elif seat.duel:
            return self._controls.play_alone(app, table, seat.duel.schedule.serial, self._side, glimpse)
        return False

    def frame(self, app: App, seen: Sighting[Paddle, Court], arrival: float, fallen_s: float) -> Scene:
        paddles, court = seen.fighters(self._side), seen.world
        if (
            len(self._seats) == len(SIDES) and not fallen_s
        ):  # each of two people sees what their own seat does
            paddles = self._seats[ATTACKER].scene.own, self._seats[DEFENDER].scene.own
            court = self._seats[ATTACKER if court.z > 0 else DEFENDER].scene.world
        self._listen(app, court)
        if self._bout.audience != "spectator":
            first = self._side if self._bout.audience == "player" else self._white_side
            draw_score(app.ui, self._bout, self._side, first, [str(court.points(side)) for side in SIDES])
        elif not fallen_s:  # the verdict then takes their place, and the card has the points
            self._draw_nameplates(app.ui, court)
        actors = [
            thing for side in SIDES for thing in self._paddle(app, side, paddles[side], court, fallen_s)
        ]
        glows = [] if fallen_s else self._ball(app, court, actors)
        camera = self._camera(
            app.ui.screen, arrival, 0.0 if self.vantage in EYES else room_for_card(app, fallen_s)
        )
        actors += making_room(self._bout.others, arrival) if arrival < 1 else ()
        return Scene(
            camera,
            room.LAMPLIGHT,
            room.room(),
            art.court(board_texture(camera.yaw)),
            actors=tuple(actors),
            glows=tuple(glows),
            is_moving=True,
        )

    def _camera(self, screen: Rect, arrival: float, covered: float) -> Camera:
        aspect = screen.width * (1 - covered) / screen.height
        side = EYES.index(self.vantage) if self.vantage in EYES else self._side
        end = 1 if self._bout.pieces[side].color == chess.WHITE else -1
        fov = 2 * math.degrees(math.atan(0.385 * max(1.0, _COURT_ASPECT / aspect)))
        usual = Camera.looking((0, 11.3, end * 9.2), (0, 0, end * 0.62), fov)
        if self.vantage in EYES:
            return usual.towards(Camera.looking((0, 9.6, end * 9.4), (0, 0, end * 0.3), fov), eased(arrival))
        return usual.towards(Camera.looking((6.2, 12.6, 0), (0, 0, 0), fov, -covered), eased(arrival))

    def _paddle(self, app: App, side: int, paddle: Paddle, court: Court, fallen_s: float) -> list[Thing]:
        piece, x = self._bout.pieces[side], end_of(self._white_side) * paddle.x
        if fallen_s and self._duel.winner(court) != side:
            return list(shattered(piece, art.place_of(piece, x), fallen_s))
        flash = max(0.0, 1 - (app.now - self._returned_at[side]) / _FLASH_S)
        is_watched = self._bout.audience == "spectator"
        return list(art.paddle(piece, x, width_of(self._duel.setup, side, court), flash, is_watched))

    def _ball(self, app: App, court: Court, actors: list[Thing]) -> list[Thing]:
        """Adds it to the actors, and returns its glows."""
        turn = end_of(self._white_side)
        at = turn * court.x, tuning.BALL_RADIUS, turn * court.z
        actors.append(art.ball(at))
        if court.wait_ticks and court.vz:
            self._trail.clear()
            return [
                *art.trail([at]),
                *art.serve_mark(turn * court.vx / abs(court.vz), math.copysign(1, turn * court.vz)),
            ]
        self._trail.append((app.now, at))
        return list(art.trail([place for then, place in self._trail if app.now - then < _TRAIL_S]))

    def _listen(self, app: App, court: Court) -> None:
        before, self._before = self._before or court, court
        if any(court.points(side) > before.points(side) for side in SIDES):
            app.speaker.play("point", "duel")
        elif court.returns > before.returns:
            self._returned_at[side := ATTACKER if court.z > 0 else DEFENDER] = app.now
            if self._bout.audience == "couch" or (self._bout.audience, side) == ("player", self._side):
                actions_for(app, self._bout, side).rumble(*_RETURN_RUMBLE)
            app.speaker.play("return", "duel")
        elif court.vx * before.vx < 0 and not court.wait_ticks:
            app.speaker.play("bounce", "duel")

    def _draw_nameplates(self, ui: Ui, court: Court) -> None:
        """Each bar has a part for each point that wins."""
        for side, piece in enumerate(self._bout.pieces):
            bar = draw_nameplate(ui, piece, self._bout.label(side, self._side), str(court.points(side)))
            width = (bar.width + _PART_GAP) / tuning.POINTS_TO_WIN
            for point in range(tuning.POINTS_TO_WIN):
                place = point if side == self._white_side else tuning.POINTS_TO_WIN - 1 - point
                color = side_color(piece) if point < court.points(side) else theme.RAISED_HOVER
                ui.canvas.box(bar._replace(x=bar.x + place * width, width=width - _PART_GAP), color, 4)


def _paddle_keys(actions: Actions) -> str:
    if actions.pad:
        return actions.walking_name
    return actions.name("step_up", "step_down", joint=" / ") + " or mouse" * actions.has_mouse


def pong_report(duel: PongDuel, court: Court, evidence: Evidence) -> DuelReport:
    won, lost = court.points(evidence.winner), court.points(1 - evidence.winner)
    return DuelReport(
        f"Settled by {won} points to {lost}",
        [
            ReportRow("Points", [str(court.points(side)) for side in SIDES]),
            ReportRow("Paddle width", [f"{width:.1f}" for width in duel.setup.widths]),
        ],
    )
