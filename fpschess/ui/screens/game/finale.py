"""The moment on the board between a game's end and its result. A click or a key cuts it short."""

import math
from typing import Literal

import chess
from pyglm import glm

from chess_rules.outcome import Outcome
from fpschess.match.options import color_of, turn_of
from fpschess.match.seat.view import View
from fpschess.match.verdicts import verdict
from fpschess.render.camera import Camera, eased
from fpschess.render.scene import Scene, Thing
from fpschess.render.things import finale as art
from fpschess.render.things.board import centre_of
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.board.display import MARGIN, board_at
from fpschess.ui.board.motion import GLIDE_S
from fpschess.ui.duel import hud

Mood = Literal["victory", "lost", "drawn", "aborted"]

_LENGTHS_S: dict[Mood, float] = {"victory": 3.4, "lost": 2.4, "drawn": 1.6, "aborted": 0.7}
_STILL_LENGTH_S = 1.4
_LANDED_S = 0.4  # the last move is seen first, and a click that was meant for it skips nothing
_TOPPLE_S, _LIGHT_S = 1.0, 0.6
_NEARNESS: dict[Mood, float] = {"victory": 1.0, "lost": 0.6}
_KNOCKED = 0.45  # how far a king is pushed by the piece that takes its square


def mood_of(view: View, outcome: Outcome) -> Mood:
    """Those who only look on, or share the screen, celebrate whoever wins."""
    if outcome.winner is None:
        return "aborted" if outcome.result == "*" else "drawn"
    is_glad = view.is_watching or view.room.is_couch or outcome.winner == turn_of(view.color)
    return "victory" if is_glad else "lost"


class Finale:
    def __init__(self, app: App, view: View, outcome: Outcome) -> None:
        self.outcome = outcome
        self._mood, self._is_still = mood_of(view, outcome), app.settings.picture.reduced_motion
        self._length_s = min(_LENGTHS_S[self._mood], _STILL_LENGTH_S if self._is_still else math.inf)
        self._began_at, self._age_s = app.now, 0.0
        self._has_sounded = self._mood == "aborted"
        self._board = board_at(view.options.variant, view.fen)
        self._kings = {color: _last_square_of_king(view, color) for color in chess.COLORS}
        self._way = art.way_to_fall(self._kings[not outcome.winner], self._board.piece_map())

    @property
    def is_over(self) -> bool:
        return self._age_s >= self._length_s

    @property
    def replaced_kings(self) -> list[chess.Color]:
        """The board must leave them out. The last move lands first, since it may be a king's.

        One that has fallen in a duel is taken over at once, or the board would clear it away.
        """
        if self.outcome.winner is None:
            return []
        return [each for each in chess.COLORS if self._age_s >= _LANDED_S or self._board.king(each) is None]

    def advance(self, app: App) -> None:
        """Every frame, before anything else reads the input: what skips it must do nothing more."""
        if app.actions.has_pressed and self._age_s >= _LANDED_S and not self.is_over:
            self._began_at = -math.inf
            app.actions.drop_presses()
        self._age_s = app.now - self._began_at
        if not self._has_sounded and self._age_s >= _LANDED_S:
            self._has_sounded = True
            app.speaker.play(self._mood)

    def dress(self, scene: Scene) -> Scene:
        """The board's scene, with all of this in it. The kings stay as they are left."""
        winner = self.outcome.winner
        if winner is None:
            return scene
        if self._age_s < _LANDED_S:
            fallen = (self._beaten_king(color, 0.0) for color in self.replaced_kings)
            return scene._replace(casters=(*fallen, *scene.casters), is_moving=True)
        age_s = math.inf if self._is_still else self._age_s - _LANDED_S
        light = eased(age_s / _LIGHT_S)
        kings = self._beaten_king(not winner, age_s), art.lit_king(winner, self._kings[winner], light)
        is_raining = self._mood == "victory" and age_s < art.CONFETTI_S
        return scene._replace(
            camera=scene.camera if self._is_still or self.is_over else self._camera(scene.camera),
            casters=(*kings, *scene.casters),
            actors=tuple(art.confetti(age_s)) if is_raining else (),
            glows=(*scene.glows, *art.halo(self._kings[winner], light)),
            is_moving=scene.is_moving or is_raining or not (self.is_over or self._is_still),
        )

    def _beaten_king(self, color: chess.Color, age_s: float) -> Thing:
        square, share = self._kings[color], min(1.0, age_s / _TOPPLE_S)
        x, _, z = centre_of(square)
        if self._board.color_at(square) == (not color):
            aside = _KNOCKED * (1.0 if self._is_still else eased(self._age_s / GLIDE_S))
        else:  # it slips back, to lie across its square
            aside = -0.3 * eased(share)
        return art.toppled_king(
            color, (x + self._way[0] * aside, 0, z + self._way[1] * aside), self._way, share
        )

    def _camera(self, home: Camera) -> Camera:
        """Comes down towards the kings, drifts round them, and is home again when the result opens."""
        share = (self._age_s - _LANDED_S) / (self._length_s - _LANDED_S)
        winners, losers = (
            glm.vec3(centre_of(self._kings[each == self.outcome.winner])) for each in (True, False)
        )
        middle = (winners + losers) / 2
        away = 8.5 + 0.55 * glm.distance(winners, losers)
        offset = glm.rotateY(glm.vec3(0, 0.55, 0.83) * away, home.yaw + 0.15 + 0.4 * share)
        near = Camera.looking((middle + offset).to_tuple(), (middle.x, 0.3, middle.z))
        nearness = _NEARNESS[self._mood] * eased(share / 0.4) * eased((1 - share) / 0.3)
        return home.towards(near._replace(fov=home.fov, shift=home.shift), nearness)

    def draw_title(self, app: App, view: View, scene: Scene) -> None:
        if self.is_over or self._mood == "aborted":
            return
        ui, winner = app.ui, self.outcome.winner
        title, color = {
            "victory": ("Victory!", theme.GOLD_BRIGHT),
            "lost": ("Defeat", theme.QUIET),
        }.get(self._mood, ("Honours even", theme.TEXT))
        if winner is not None and (view.is_watching or view.room.is_couch):
            title = f"Victory for {ui.canvas.shortened(view.game.name(color_of(winner)), theme.TITLE, 260)}"
        place = ui.screen.width * (1 - scene.covered) / 2, MARGIN
        hud.draw_banner(ui, title, verdict(self.outcome), color, place=place)


def _last_square_of_king(view: View, color: chess.Color) -> chess.Square:
    """One that has fallen in a duel stood on the board a ply earlier."""
    fens = [view.options.fen, *(entry.fen for entry in view.entries)][-2:]
    squares = (board_at(view.options.variant, fen).king(color) for fen in reversed(fens))
    return next(square for square in squares if square is not None)
