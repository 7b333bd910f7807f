"""The viewer, for a stored game or for the games of a file."""

from collections.abc import Iterable

import chess
import pygame

from chess_rules.notation.positions import why_unplayable
from fpschess.failure import FailureError
from fpschess.match.options import Options
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.store.replays import Loader, Replay
from fpschess.ui import theme
from fpschess.ui.app import App, Screen
from fpschess.ui.board.display import BoardDisplay
from fpschess.ui.board.panel import open_panel
from fpschess.ui.screens.history.play_from import ask_whom_to_play
from fpschess.ui.screens.history.shelf import Shelf
from fpschess.ui.screens.viewer.game import GameViewer

_NOTHING = Replay("?", "?", "", Options(), (), chess.STARTING_FEN)


class ReplayScreen:
    def __init__(self, loaders: Iterable[Loader], back: Screen | None) -> None:
        self.failures: dict[int, str] = {}
        self._shelf, self._back = Shelf(loaders), back
        self._display = BoardDisplay(is_white_side=True)
        self._is_asking = False
        self._viewer = self._opened(0)

    def _turn_to(self, index: int) -> None:
        self._viewer.close()
        self._viewer = self._opened(index)

    def _opened(self, index: int) -> GameViewer:
        self._index = self._shelf.wrapped(index)
        try:
            replay = self._shelf.loaders[self._index]()
        except FailureError as error:
            replay, self.failures[self._index] = _NOTHING, str(error)
        return GameViewer(replay, self._display, may_leave=True)

    def frame(self, app: App) -> Scene:
        viewer = self._viewer
        if scene := viewer.duel_frame(app):
            return scene
        is_asking = app.ui.is_inert = self._is_asking
        scene = viewer.board_frame(app)
        self._draw_panel(app)
        if is_asking:
            self._is_asking = not ask_whom_to_play(app, viewer.replay.variant, viewer.board, back=self)
        return scene

    def _draw_panel(self, app: App) -> None:
        ui, layout = app.ui, open_panel(app.ui)
        moves = self._draw_games(app, layout.moves)
        if failure := self.failures.get(self._index):
            ui.paragraph(failure, moves.inset(8), theme.BODY, theme.BAD)
        else:
            self._viewer.draw_panel(app, moves)
        back, play = layout.buttons.columns(2, gap=6)
        if ui.button(back, "Back") or ui.wants_back():
            app.go_back(self._back)
        if ui.button(
            play, "Play from here", is_enabled=not (failure or self._viewer.replay.options.duels_only)
        ):
            app.toasts.clear()
            if objection := why_unplayable(self._viewer.board):
                app.toasts.add(f"Step back first: {objection}.", theme.BAD)
            self._is_asking = not objection

    def _draw_games(self, app: App, area: Rect) -> Rect:
        """Returns the room that is left."""
        self._shelf.count_on()
        if self._shelf.is_counted and len(self._shelf.loaders) == 1:
            return area
        ui, row = app.ui, area._replace(height=32)
        ui.canvas.text(self._shelf.label(self._index), row.centre, theme.SMALL, theme.TEXT, "centre")
        for name, icon, key, x, way in (
            ("Game before", "left", pygame.K_PAGEUP, row.x, -1),
            ("Game after", "right", pygame.K_PAGEDOWN, row.right - 44, 1),
        ):
            is_clicked = ui.button(row._replace(x=x, width=44), name, icon=icon)
            if is_clicked or (not ui.is_inert and ui.inputs.take_key(key)):
                self._turn_to(self._index + way)
        return area.below(area.y + 40)
