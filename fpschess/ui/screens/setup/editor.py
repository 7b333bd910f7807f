"""The position editor: a flat board, with the pieces and the switches in the panel."""

from typing import Literal

import chess
import pygame

from chess_rules.board import DuelBoard
from chess_rules.draft import Draft
from chess_rules.notation.errors import NotationError
from chess_rules.notation.positions import why_unplayable
from fpschess.match.options import Options
from fpschess.match.text import clean
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.render.things.board import centre_of
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.board.cursor import draw_cursor, moved
from fpschess.ui.board.display import BoardDisplay
from fpschess.ui.board.panel import draw_status, foot_of, open_panel
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.inputs import LEFT_BUTTON, RIGHT_BUTTON
from fpschess.ui.dialogs import ask
from fpschess.ui.stack import Stack
from fpschess.ui.text.editing import is_shortcut
from fpschess.ui.widgets import Look, Ui
from fpschess.ui.window import copy_text, pasted_text

Tool = chess.Piece | Literal["Move", "Remove"]

_ROW, _LIFT = 32, 18


class Editor:
    def __init__(self, options: Options) -> None:
        self.draft = Draft(options.variant, options.fen)
        self.is_closed = False
        self.accepted: DuelBoard | None = None
        self._display = BoardDisplay(options.color != "black", is_always_flat=True)
        self._opened_with, self._is_asking = self.draft.text, False
        self._tool: Tool = "Move"
        self._carried: tuple[chess.Piece, chess.Square | None] | None = None  # with the square that it left
        self._cursor = chess.E4

    def frame(self, app: App, chess960_obstacle: str = "") -> Scene:
        ui, display = app.ui, self._display
        was_asking = ui.is_inert = self._is_asking
        display.fly(app, takes_input=not was_asking)
        if not was_asking:
            self._handle(app)
        shown = self.draft.board.copy()
        if self._carried and self._carried[1] is not None:
            shown.remove_piece_at(self._carried[1])
        display.motion.show(shown.piece_map(), app.now, is_instant=True)
        scene = display.draw(app, shown, ())
        if ui.pad.pad and not (ui.focus or was_asking):
            draw_cursor(ui, self._cursor, display.camera)
        objection = why_unplayable(self.draft.board).capitalize()
        objection = f"{objection}." if objection else chess960_obstacle * self.draft.board.chess960
        self._draw_verdict(ui, objection)
        self._draw_panel(app, is_playable=not objection)
        if self._carried:
            at = display.camera.project(centre_of(self._cursor), ui.screen[2:]) if ui.pad.pad else None
            ui.symbol(self._carried[0], (at[0] + _LIFT, at[1] - _LIFT) if at else ui.inputs.mouse, 64)
        if was_asking:
            self._ask_to_discard(ui)
        return scene

    def _handle(self, app: App) -> None:
        ui, inputs = app.ui, app.ui.inputs
        if not ui.focus:
            self._cursor = moved(self._cursor, ui.take_step(), self._display.camera)
        if ui.pad.pad:
            self._carried = None if ui.focus else self._carried
            square = None if ui.focus else self._cursor
            is_pressed, is_removing = not ui.focus and ui.pad.take("confirm"), ui.pad.begins("erase")
            is_dropping = is_pressed
        else:
            square = self._display.square_pointed(app, self.draft.board)
            is_pressed, is_removing = LEFT_BUTTON in inputs.pressed, RIGHT_BUTTON in inputs.pressed
            is_dropping = LEFT_BUTTON not in inputs.held
        if square is not None and is_removing:
            self.draft.put(square, None)
        if self._carried and is_dropping:
            self._drop(*self._carried, square)
        elif square is not None and is_pressed:
            self._use_tool(square)

    def _use_tool(self, square: chess.Square) -> None:
        there, tool = self.draft.board.piece_at(square), self._tool
        if tool == "Move":
            self._carried = (there, square) if there else None
        else:
            self.draft.put(square, tool if isinstance(tool, chess.Piece) and tool != there else None)

    def _drop(self, piece: chess.Piece, origin: chess.Square | None, square: chess.Square | None) -> None:
        self._carried = None
        if origin is not None and origin != square:
            self.draft.put(origin, None)
        if square is not None and square != origin:
            self.draft.put(square, piece)

    def _draw_verdict(self, ui: Ui, objection: str) -> None:
        board, foot = self.draft.board, foot_of(ui.screen)
        if objection:
            draw_status(ui, "Cannot be played", objection, theme.BAD)
        else:
            remark = ", and can attack the king at once" * bool(board.exposed_king_mask())
            draw_status(
                ui,
                "Ready to play",
                f"{chess.COLOR_NAMES[board.turn].title()} moves first{remark}.",
                theme.GOOD,
            )
        ui.hints_area = foot._replace(y=foot.y - 32)
        fen = ui.canvas.shortened(self.draft.text, theme.SMALL, foot.width - 24)
        ui.canvas.box(
            foot.centred(ui.canvas.width(fen, theme.SMALL) + 24, foot.height), theme.GLASS, theme.RADIUS
        )
        ui.canvas.text(fen, foot.centre, theme.SMALL, theme.TEXT, "centre")

    def _draw_panel(self, app: App, is_playable: bool) -> None:
        ui, layout = app.ui, open_panel(app.ui)
        rows = Stack(layout.far._replace(height=layout.buttons.y - layout.far.y - 8), gap=6)
        rows.heading(ui, "Set up a position", theme.HEADING)
        self._draw_tools(ui, rows)
        rows.y += 8
        self._draw_switches(ui, rows)
        rows.y += 8
        self._draw_actions(app, rows)
        ui.notice_area = rows.rest
        ui.paragraph(_how(app.actions), rows.rest, theme.SMALL, theme.QUIET)
        cancel, use = layout.buttons.columns(2, gap=6)
        is_escaped = ui.wants_back()
        if is_escaped and self._tool != "Move":
            self._tool = "Move"
        elif ui.button(cancel, "Cancel") | is_escaped:
            self._is_asking = self.draft.text != self._opened_with
            self.is_closed = not self._is_asking
        if ui.button(use, "Use this position", "primary", is_playable):
            self.accepted, self.is_closed = self.draft.board, True

    def _draw_tools(self, ui: Ui, rows: Stack) -> None:
        for color in (chess.BLACK, chess.WHITE):
            for kind, rect in zip(chess.PIECE_TYPES, rows.take(44).columns(6, gap=3), strict=True):
                piece = chess.Piece(kind, color)
                touch = ui.touch(f"{chess.COLOR_NAMES[color]} {chess.piece_name(kind)}", rect)
                ui.option_surface(rect, touch, piece == self._tool)
                ui.plated(piece, rect.centre, 36)
                if touch.is_held and LEFT_BUTTON in ui.inputs.pressed:
                    self._carried = piece, None
                if ui.is_activated(touch):
                    self._tool = "Move" if piece == self._tool else piece
        move, remove = rows.take(_ROW).columns(2, gap=3)
        if ui.option(move, "Move", self._tool == "Move"):
            self._tool = "Move"
        if ui.option(remove, "Remove", self._tool == "Remove"):
            self._tool = "Remove"

    def _draw_switches(self, ui: Ui, rows: Stack) -> None:
        draft = self.draft
        for color, rect in zip(chess.COLORS, _well(ui, rows, "To move").columns(2, gap=3), strict=True):
            if ui.option(rect, chess.COLOR_NAMES[color].title(), draft.board.turn == color):
                draft.give_turn(color)
        for color in chess.COLORS:
            name = chess.COLOR_NAMES[color].title()
            wings = _well(ui, rows, f"{name} castles").columns(2, gap=3)
            for is_kingside, label, rect in zip((False, True), ("O-O-O", "O-O"), wings, strict=True):
                may_castle, could = (
                    draft.may_castle(color, is_kingside),
                    draft.castling_rook(color, is_kingside),
                )
                if ui.option(rect, label, may_castle, bool(could), f"{name} {label}"):
                    draft.allow_castling(color, is_kingside, not may_castle)
        for is_chess960, rect in enumerate(_well(ui, rows, "Castling as in").columns(2, gap=3)):
            if ui.option(rect, "Chess960" if is_chess960 else "Chess", draft.board.chess960 == is_chess960):
                draft.board.chess960 = bool(is_chess960)

    def _draw_actions(self, app: App, rows: Stack) -> None:
        ui, draft = app.ui, self.draft
        actions = {"Usual": draft.reset, "Clear": draft.board.clear, "Flip": self._display.rig.flip}
        for (label, action), rect in zip(actions.items(), rows.take(_ROW).columns(3, gap=3), strict=True):
            if ui.button(rect, label):
                action()
        copy, paste = rows.take(_ROW).columns(2, gap=3)
        if ui.button(copy, "Copy FEN") or _has_shortcut(ui, pygame.K_c):
            copy_text(draft.text)
            app.toasts.add("The FEN is copied.", theme.GOOD)
        if ui.button(paste, "Paste FEN") or _has_shortcut(ui, pygame.K_v):
            self._paste(app, pasted_text())

    def _paste(self, app: App, text: str) -> None:
        app.toasts.clear()
        if not text.strip():
            app.toasts.add("There is no text to paste. Copy a FEN first.", theme.BAD)
            return
        try:
            self.draft.paste(text)
        except NotationError as error:
            app.toasts.add(clean(str(error), 200), theme.BAD)

    def _ask_to_discard(self, ui: Ui) -> None:
        answers: list[tuple[str, Look]] = [("Discard it", "danger"), ("Go on editing", "primary")]
        answer = ask(
            ui, "Discard this position?", "The game keeps the one that it had.", answers, "Go on editing"
        )
        self._is_asking, self.is_closed = answer is None, answer == "Discard it"


def _how(actions: Actions) -> str:
    if not actions.pad:
        return "Drag a piece to a square, or choose it and click squares. A right click removes one."
    put, remove, buttons = actions.name("confirm"), actions.name("erase"), actions.name("to_buttons")
    return f"{put} moves or places a piece, and {remove} removes one. Press {buttons} to reach this panel."


def _well(ui: Ui, rows: Stack, label: str) -> Rect:
    row = rows.take(28)
    ui.canvas.text(label, (row.x, row.centre[1]), theme.SMALL, theme.QUIET)
    return row._replace(x=row.x + 104, width=row.width - 104)


def _has_shortcut(ui: Ui, key: int) -> bool:
    return not ui.is_inert and any(is_shortcut(stroke, key) for stroke in ui.inputs.strokes)
