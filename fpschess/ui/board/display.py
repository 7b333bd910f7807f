"""A position on the board, solid or flat, with its camera, gliding pieces and marks.

Games, the viewer and the editor share it. It is drawn before the panel, which so covers whatever strays.
"""

import functools
from collections.abc import Container, Iterable, Sequence

import chess

from battle.arena.geometry import Point
from chess_rules.board import DuelBoard, Variant
from fpschess.match.game.scoresheet import Entry
from fpschess.render.camera import Camera
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.render.things.board import (
    Mark,
    Placed,
    board_scene,
    lined_up,
    point_on_board,
    square_at,
    square_seen,
)
from fpschess.ui import hints
from fpschess.ui.app import App
from fpschess.ui.board.diagram import Diagram
from fpschess.ui.board.motion import Motion
from fpschess.ui.board.picking import square_meant
from fpschess.ui.board.rig import Rig, raised
from fpschess.ui.board.sketch import Sketch
from fpschess.ui.devices.inputs import LEFT_BUTTON, RIGHT_BUTTON
from fpschess.ui.window import wake

PANEL_WIDTH = 300
MARGIN = 16

Held = tuple[chess.Square, Point]
"""The square of a piece in the hand, and where that is."""

_HELD_HEIGHT, _HELD_REACH = 0.25, 5


@functools.lru_cache(maxsize=8)
def board_at(variant: Variant, fen: str) -> DuelBoard:
    """Shared, and for the window's thread only: leave it as it is."""
    return variant.board(fen)


def board_shown(variant: Variant, start: str, shown: Sequence[Entry]) -> DuelBoard:
    """After those of a game's moves."""
    return board_at(variant, shown[-1].fen if shown else start)


class BoardDisplay:
    def __init__(self, is_white_side: bool, is_always_flat: bool = False) -> None:
        self.rig = Rig(is_white_side)
        self.motion, self.sketch = Motion(), Sketch()
        self.camera = Camera((0, 1, 0), 0, 0)
        self.hidden_kings: Sequence[chess.Color] = ()
        """A game's finale draws those itself."""
        self.is_dived_into = False
        """While set, another camera looks at it, so even a flat board has solid pieces."""
        self.covered_foot = 0.0
        """The height of a card at the screen's foot, for which the board makes room."""
        self._is_always_flat, self._is_flying = is_always_flat, False
        self._seen: tuple[object, chess.Square | None] = (None, None)

    def annotate(self, app: App, board: chess.Board) -> None:
        """Before `fly`, which must know whether the right button is taken."""
        inputs = app.ui.inputs
        if self.sketch.is_drawing or inputs.pressed & {LEFT_BUTTON, RIGHT_BUTTON}:
            self.sketch.follow(inputs, None if app.ui.is_inert else self.square_pointed(app, board))

    def fly(self, app: App, takes_input: bool) -> None:
        """If the player's input is for something else, the camera only settles."""
        ui, settings, rig = app.ui, app.settings, self.rig
        actions = rig.meant(app.actions, {RIGHT_BUTTON} if self.sketch.is_drawing else set())
        if takes_input and actions.begins("top_view") and not self._is_always_flat:
            app.launcher.settings.change("picture", flat_board=not settings.picture.flat_board)
        rig.is_flat = self._is_always_flat or app.settings.picture.flat_board
        if takes_input:
            rig.steer(actions, app.step_s, self.is_pointed_at(app))
        else:
            rig.is_looking = False
        app.wants_mouse |= rig.is_looking
        home = rig.home(ui.screen.width / ui.screen.height, covered_share(app))
        if self.covered_foot:
            home = raised(home, self.covered_foot / ui.screen.height)
        self.camera, self._is_flying = rig.advance(home, app.step_s, settings.picture.reduced_motion)

    def key_hints(self, app: App) -> list[hints.Hint]:
        """The most needed first."""
        actions, is_flat = app.actions, self.rig.is_flat
        views = [
            (actions.name("flip_board"), "flip"),
            (actions.name("top_view"), "3D" if is_flat else "flat"),
        ]
        reset = actions.name("reset_camera"), "reset"
        if actions.pad:
            browsing = [(actions.name("to_buttons"), "buttons"), (actions.name("previous", "next"), "step")]
            return browsing + views + [(actions.aiming_name, "orbit"), reset] * (not is_flat)
        return [
            ("← →", "step"),
            *views,
            *[reset, (actions.walking_name, "fly")] * (not is_flat),
            ("Right Mouse", "draw"),
            *[(actions.name("free_look"), "look")] * (not is_flat),
        ]

    def pointer(self, app: App) -> tuple[float, float]:
        """Where the player points: with the mouse captured, the middle of the picture."""
        screen = app.ui.screen
        return (
            (screen.width * (1 + self.camera.shift) / 2, screen.height / 2)
            if self.rig.is_looking
            else app.ui.inputs.mouse
        )

    def is_pointed_at(self, app: App) -> bool:
        return self.pointer(app)[0] < app.ui.screen.width - PANEL_WIDTH - MARGIN

    def landing(self, app: App) -> Point | None:
        """Where the pointer meets the plane of the board."""
        return point_on_board(*self._ray(app))

    def square_pointed(
        self,
        app: App,
        board: chess.Board,
        own: chess.Color | None = None,
        targets: Container[chess.Square] = (),
    ) -> chess.Square | None:
        """`own` and `targets` are as for `square_meant`."""
        if not self.is_pointed_at(app):
            return None
        if self.rig.is_flat:
            return square_at(self.landing(app))
        ray, pieces = self._ray(app), board.piece_map()
        if self._seen[0] != (ray, pieces):
            self._seen = (ray, pieces), square_seen(pieces, *ray)
        return square_meant(pieces, self._seen[1], self.landing(app), own, targets)

    def draw(
        self,
        app: App,
        board: chess.Board,
        entries: Sequence[Entry],
        marks: Iterable[Mark] = (),
        held: Held | None = None,
    ) -> Scene:
        """Draws what is flat, and returns what is solid."""
        self.motion.show(pieces_now := board.piece_map(), app.now, app.settings.picture.reduced_motion)
        self.sketch.lie_on(pieces_now)
        placed, marks = self.motion.placed(app.now), [*_told(board, entries), *marks]
        if held and held[0] in placed:
            x, _, z = (max(-_HELD_REACH, min(_HELD_REACH, each)) for each in held[1])
            placed[held[0]] = Placed(placed[held[0]].piece, (x, _HELD_HEIGHT, z))
        is_moving = self.motion.is_moving(app.now) or held is not None
        if self.rig.is_flat and not self.is_dived_into:
            self._diagram(app).draw(app.ui, placed.values(), marks)
            scene = board_scene(self.camera, ())
            if is_moving:
                wake()  # as a moving scene, the room behind would be drawn again too
        else:
            fallen = lined_up((entry.fallen for entry in entries if entry.fallen), self.rig.is_white_side)
            hidden = [chess.Piece(chess.KING, color) for color in self.hidden_kings]
            pieces = [each for each in (*placed.values(), *fallen) if each.piece not in hidden]
            scene = board_scene(self.camera, pieces, marks, is_moving or self._is_flying)
        self.sketch.draw(app.ui, self.camera)
        return scene._replace(covered=covered_share(app))

    def _ray(self, app: App) -> tuple[Point, Point]:
        return self.camera.position, self.camera.ray(self.pointer(app), app.ui.screen[2:])

    def _diagram(self, app: App) -> Diagram:
        """Exactly over the solid board's squares, so that the same rays pick both."""
        middle, corner = (self.camera.project((at, 0, at), app.ui.screen[2:]) for at in (0, 4))
        assert middle
        assert corner, "a flat board's camera looks straight down at it"
        side = 2 * abs(corner[0] - middle[0])
        return Diagram(Rect(*middle, 0, 0).centred(side, side), self.rig.is_white_side)


def covered_share(app: App) -> float:
    """How much of the screen's width the panel takes."""
    return (PANEL_WIDTH + MARGIN) / app.ui.screen.width


def _told(board: chess.Board, entries: Sequence[Entry]) -> list[Mark]:
    """The last move, and every king under attack."""
    marks: list[Mark] = []
    if entries and (move := entries[-1].ply.move):
        marks += [("last", move.from_square), ("last", move.to_square)]
    for color in chess.COLORS:
        if (king := board.king(color)) is not None and board.is_attacked_by(not color, king):
            marks.append(("check", king))
    return marks
