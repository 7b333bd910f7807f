"""A position on the 3D board, with its camera, gliding pieces and marks. Games and replays share it."""

import functools
from collections.abc import Iterable, Sequence

import chess

from battle.arena.geometry import Point
from chess_rules.board import DuelBoard, Variant
from fpschess.match.game.scoresheet import Entry
from fpschess.render.camera import Camera
from fpschess.render.scene import Scene
from fpschess.render.things.board import MarkKind, Placed, board_scene, lined_up
from fpschess.store.settings import Keys
from fpschess.ui.app import App
from fpschess.ui.board.motion import Motion
from fpschess.ui.board.rig import Rig

PANEL_WIDTH = 300
MARGIN = 16


@functools.lru_cache(maxsize=8)
def board_at(variant: Variant, fen: str) -> DuelBoard:
    """Shared, and for the window's thread only: leave it as it is."""
    return variant.board(fen)


class Display:
    def __init__(self, is_white_side: bool) -> None:
        self.rig = Rig(is_white_side)
        self.motion = Motion()
        self.camera = Camera((0, 1, 0), 0, 0)
        self.hidden_kings: Sequence[chess.Color] = ()
        """A game's finale draws those itself."""
        self._is_flying = False

    def fly(self, app: App, keys: Keys | None) -> None:
        """With no keys the player's input is for something else, and the camera only settles."""
        ui, settings = app.ui, app.settings
        inputs = self.rig.meant(ui.inputs)
        if keys:
            self.rig.steer(inputs, keys, settings.aim, app.step_s)
        else:
            self.rig.is_looking = False
        app.wants_mouse |= self.rig.is_looking
        home = self.rig.home(ui.screen.width / ui.screen.height, covered_share(app))
        self.camera, self._is_flying = self.rig.advance(home, app.step_s, settings.picture.reduced_motion)

    def pointer(self, app: App) -> tuple[float, float]:
        """Where the player points: with the mouse captured, the middle of the picture."""
        screen = app.ui.screen
        return (
            (screen.width * (1 + self.camera.shift) / 2, screen.height / 2)
            if self.rig.is_looking
            else app.ui.inputs.mouse
        )

    def ray(self, app: App) -> tuple[Point, Point]:
        return self.camera.position, self.camera.ray(self.pointer(app), app.ui.screen[2:])

    def scene(
        self,
        app: App,
        board: chess.Board,
        entries: Sequence[Entry],
        marks: Iterable[tuple[MarkKind, chess.Square]] = (),
        held: tuple[chess.Square, Point] | None = None,
    ) -> Scene:
        """`held` is the square of a piece in the hand, and where that is."""
        self.motion.show(board.piece_map(), app.now, app.settings.picture.reduced_motion)
        placed = self.motion.placed(app.now)
        if held and held[0] in placed:
            placed[held[0]] = Placed(placed[held[0]].piece, held[1])
        fallen = lined_up(entry.fallen for entry in entries if entry.fallen)
        is_moving = self._is_flying or self.motion.is_moving(app.now) or held is not None
        pieces = [*placed.values(), *fallen]
        for color in self.hidden_kings:
            pieces = [each for each in pieces if each.piece != chess.Piece(chess.KING, color)]
        scene = board_scene(self.camera, pieces, [*_told(board, entries), *marks], is_moving)
        return scene._replace(covered=covered_share(app))


def covered_share(app: App) -> float:
    """How much of the screen's width the panel takes."""
    return (PANEL_WIDTH + MARGIN) / app.ui.screen.width


def _told(board: chess.Board, entries: Sequence[Entry]) -> list[tuple[MarkKind, chess.Square]]:
    """The last move, and every king under attack."""
    marks: list[tuple[MarkKind, chess.Square]] = []
    if entries and (move := entries[-1].ply.move):
        marks += [("last", move.from_square), ("last", move.to_square)]
    for color in chess.COLORS:
        if (king := board.king(color)) is not None and board.is_attacked_by(not color, king):
            marks.append(("check", king))
    return marks
