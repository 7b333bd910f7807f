"""Steps through games on the 3D board."""

from collections.abc import Iterable, Sequence

import chess
import pygame
from msgspec.structs import replace

from chess_rules.board import Variant
from fpschess.failure import FailureError
from fpschess.match.game.scoresheet import Entry, Scoresheet
from fpschess.match.options import COLORS, color_of
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.store.pgn import Loader, Replay
from fpschess.ui import hints, theme
from fpschess.ui.app import App, Screen
from fpschess.ui.board.display import MARGIN, PANEL_WIDTH, Display, board_at
from fpschess.ui.board.move_list import MoveList
from fpschess.ui.board.panel import Card, draw_card, draw_status, open_panel
from fpschess.ui.screens.history.shelf import Shelf

_NOTHING = Replay("?", "?", "*", Variant(), chess.STARTING_FEN, (), chess.STARTING_FEN)
_STEPS = (
    ("first", (pygame.K_HOME, pygame.K_UP), -100_000),
    ("left", (pygame.K_LEFT,), -1),
    ("right", (pygame.K_RIGHT,), 1),
    ("last", (pygame.K_END, pygame.K_DOWN), 100_000),
)


class ReplayScreen:
    def __init__(self, loaders: Iterable[Loader], back: Screen | None) -> None:
        self.failures: dict[int, str] = {}
        self._shelf, self._back = Shelf(loaders), back
        self._display, self._moves = Display(is_white_side=True), MoveList()
        self._open(0)

    def _open(self, index: int) -> None:
        self._index, self.ply = self._shelf.wrapped(index), 0
        try:
            self._replay = self._shelf.loaders[self._index]()
        except FailureError as error:
            self._replay, self.failures[self._index] = _NOTHING, str(error)
        sheet = Scoresheet(self._replay.variant, self._replay.start)
        sheet.follow(self._replay.plies)
        self._entries, self._display.rig.is_white_side = sheet.entries, self._replay.is_white_side

    def frame(self, app: App) -> Scene:
        ui, layout = app.ui, open_panel(app.ui)
        moves = self._draw_games(app, layout.moves)
        if failure := self.failures.get(self._index):
            ui.paragraph(failure, moves.inset(8), theme.BODY, theme.BAD)
        else:
            self.ply = self._moves.draw(ui, moves, self._entries, self.ply) or self.ply
        self._step(app, layout.buttons)
        replay, shown = self._replay, self._entries[: self.ply]
        board = board_at(replay.variant, shown[-1].fen if shown else replay.start)
        places = (layout.near, layout.far) if self._display.rig.is_white_side else (layout.far, layout.near)
        for rect, color, name, avatar in zip(places, COLORS, replay[:2], replay.avatars, strict=True):
            draw_card(ui, rect, Card(name, avatar, color, color_of(board.turn) == color), shown)
        self._draw_status(app, shown)
        keys = app.settings.keys
        foot = Rect(MARGIN + 100, ui.screen.height - 44, ui.screen.width - PANEL_WIDTH - 3 * MARGIN - 100, 34)
        hints.draw_hints(
            ui,
            foot,
            [
                ("← →", "step"),
                (hints.movement(keys), "fly"),
                (hints.named(keys.flip_board), "flip"),
                (hints.named(keys.reset_camera), "reset"),
            ],
        )
        ui.canvas.box(back := foot._replace(x=MARGIN, width=90), theme.GLASS, theme.RADIUS)
        if ui.button(back, "Back") or ui.wants_back():
            self._leave(app)
        self._display.fly(app, replace(keys, turn_left=(), turn_right=(), look_up=(), look_down=()))
        return self._display.scene(app, board, shown)

    def _leave(self, app: App) -> None:
        if self._back:
            app.show(self._back)
        else:
            app.go_home()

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
        return Rect(area.x, area.y + 40, area.width, area.height - 40)

    def _step(self, app: App, row: Rect) -> None:
        for (icon, keys, step), rect in zip(_STEPS, row.columns(4, gap=6), strict=True):
            goal = max(0, min(len(self._entries), self.ply + step))
            is_clicked = app.ui.button(rect, icon, is_enabled=goal != self.ply, icon=icon)
            if (app.ui.inputs.take_key(*keys) or is_clicked) and goal != self.ply:
                self.ply = goal
                app.speaker.play("move")

    def _draw_status(self, app: App, shown: Sequence[Entry]) -> None:
        headline, detail = "Start", ""
        if shown:
            last = shown[-1]
            headline = f"{last.number}{'.' if last.mover.color else '…'} {last.san}"
            detail = (
                f"The {chess.piece_name(last.mover.piece_type)} {last.ply.duel} its duel"
                if last.ply.duel
                else ""
            )
        if len(shown) == len(self._entries) and self._index not in self.failures:
            detail = "No result" if self._replay.result == "*" else f"Result: {self._replay.result}"
        draw_status(app.ui, headline, detail, theme.GOLD)
