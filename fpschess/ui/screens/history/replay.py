"""Steps through games on the board."""

from collections.abc import Iterable, Sequence

import chess
import pygame

from chess_rules.board import DuelBoard
from chess_rules.notation.positions import why_unplayable
from fpschess.failure import FailureError
from fpschess.match.game.scoresheet import Entry, Scoresheet
from fpschess.match.options import COLORS, Options, color_of
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.store.replays import Loader, Replay
from fpschess.ui import hints, theme
from fpschess.ui.app import App, Screen
from fpschess.ui.board.display import Display, board_shown
from fpschess.ui.board.panel import Card, draw_cards, draw_status, foot_of, open_panel
from fpschess.ui.board.stepper import Stepper, last_move_text
from fpschess.ui.review.reviewer import Reviewer
from fpschess.ui.screens.history.play_from import ask_whom_to_play
from fpschess.ui.screens.history.shelf import Shelf

_NOTHING = Replay("?", "?", "*", Options(), (), chess.STARTING_FEN)


class ReplayScreen:
    def __init__(self, loaders: Iterable[Loader], back: Screen | None) -> None:
        self.failures: dict[int, str] = {}
        self._shelf, self._back = Shelf(loaders), back
        self._display, self._stepper = Display(is_white_side=True), Stepper()
        self._is_asking = False
        self._reviewer = Reviewer(_NOTHING)
        self._open(0)

    def _open(self, index: int) -> None:
        self._index, self._stepper.ply = self._shelf.wrapped(index), 0
        try:
            self._replay = self._shelf.loaders[self._index]()
        except FailureError as error:
            self._replay, self.failures[self._index] = _NOTHING, str(error)
        self._reviewer.close()
        self._reviewer = Reviewer(self._replay)
        sheet = Scoresheet(self._replay.variant, self._replay.start)
        sheet.follow(self._replay.plies)
        self._entries = sheet.entries
        self._display.rig.turn_to(self._replay.is_white_side)

    def frame(self, app: App) -> Scene:
        ui, display, replay = app.ui, self._display, self._replay
        is_asking = ui.is_inert = self._is_asking
        if not (is_asking or ui.focus):
            self._stepper.follow_keys(app, len(self._entries))
        shown = self._entries[: self._stepper.ply]
        board = board_shown(replay.variant, replay.start, shown)
        display.annotate(app, board)
        display.fly(app, takes_input=not (is_asking or ui.focus))
        scene = display.draw(app, board, shown)
        self._reviewer.draw(app, display, self._stepper)
        self._draw_status(app, shown)
        hints.draw_hints(ui, foot_of(ui.screen), display.key_hints(app))
        self._draw_panel(app, board, shown)
        if is_asking:
            self._is_asking = not ask_whom_to_play(app, replay.variant, board, back=self)
        return scene

    def _draw_panel(self, app: App, board: DuelBoard, shown: Sequence[Entry]) -> None:
        ui, layout, replay = app.ui, open_panel(app.ui), self._replay
        failure, moves = self.failures.get(self._index), self._draw_games(app, layout.moves)
        if failure:
            ui.paragraph(failure, moves.inset(8), theme.BODY, theme.BAD)
        else:
            self._stepper.draw(app, moves, self._entries)
            players = zip(replay[:2], replay.avatars, COLORS, strict=True)
            cards = (
                Card(name, avatar, color, color_of(board.turn) == color) for name, avatar, color in players
            )
            draw_cards(ui, cards, self._display.rig.is_white_side, board, shown)
        back, play = layout.buttons.columns(2, gap=6)
        if ui.button(back, "Back") or ui.wants_back():
            app.go_back(self._back)
        if ui.button(play, "Play from here", is_enabled=not failure):
            app.toasts.clear()
            if objection := why_unplayable(board):
                app.toasts.add(f"Step back first: {objection}.", theme.BAD)
            self._is_asking = not objection

    def _draw_games(self, app: App, area: Rect) -> Rect:
        """Returns the room that is left."""
        self._shelf.count_on()
        if self._shelf.is_counted and len(self._shelf.loaders) == 1:
            return area
        ui, row = app.ui, area._replace(height=32)
        ui.canvas.text(self._shelf.label(self._index), row.centre, theme.SMALL, theme.TEXT, "centre")
        if ui.button(row._replace(width=44), "Game before", icon="left") or ui.inputs.take_key(
            pygame.K_PAGEUP
        ):
            self._open(self._index - 1)
        if ui.button(
            row._replace(x=row.right - 44, width=44), "Game after", icon="right"
        ) or ui.inputs.take_key(pygame.K_PAGEDOWN):
            self._open(self._index + 1)
        return area.below(area.y + 40)

    def _draw_status(self, app: App, shown: Sequence[Entry]) -> None:
        headline, detail = last_move_text(shown)
        if len(shown) == len(self._entries) and self._index not in self.failures:
            detail = "No result" if self._replay.result == "*" else f"Result: {self._replay.result}"
        draw_status(app.ui, headline, detail, theme.GOLD)
