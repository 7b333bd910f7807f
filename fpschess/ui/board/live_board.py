"""A live game at the board: the player's hand on the pieces, and everything round them."""

import math
from collections.abc import Callable

import chess

from battle.arena.geometry import Point
from chess_rules.board import DuelBoard
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.duels.arming import contenders
from fpschess.match.options import turn_of
from fpschess.match.protocol.features import TACTICS
from fpschess.match.seat.intents import Typed
from fpschess.match.seat.view import View
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.render.things.board import MarkKind, point_on_board, square_at, square_seen
from fpschess.store.keys import CODES
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.board.display import MARGIN, PANEL_WIDTH, Display, board_at
from fpschess.ui.board.hand import Hand
from fpschess.ui.board.prompts import draw_stakes, pick_promotion
from fpschess.ui.inputs import LEFT_BUTTON, RIGHT_BUTTON
from fpschess.ui.text_field import TextField
from fpschess.wiring.table import Table

_DRAG_UNITS = 9
_HELD_HEIGHT = 0.25
_TURN_AFTER_S = 0.4


class LiveBoard:
    def __init__(self, table: Table, view: View, intercepts: Callable[[str], bool]) -> None:
        """`intercepts` says whether a dialog takes a typed line in place of the seat."""
        self._intercepts = intercepts
        self.display = Display(view.color == "white")
        self.hand = Hand(turn_of(view.color), board_at(view.options.variant, view.fen))
        self.is_typing = False
        self._table = table
        self._box = TextField("command", "A move such as Nf3, or /help")
        self._pressed_at: tuple[float, float] | None = None
        self._is_dragging = False
        self._turns_at = math.inf
        self._sent: tuple[str, chess.Board] | None = None  # the FEN that a move left, and the board after it
        self._seen: tuple[object, chess.Square | None] = (None, None)

    def put_away(self) -> None:
        """A duel has come between: a premove is dropped, and the command box keeps its draft."""
        self.hand.let_go()
        self.is_typing = self.display.rig.is_free_look = False

    def cancel(self) -> bool:
        """What Esc does first. Says whether there was anything to cancel."""
        hand = self.hand
        had_any = (
            self.is_typing
            or self.display.rig.is_free_look
            or hand.premove
            or hand.promoting
            or hand.selected is not None
        )
        self.put_away()
        return bool(had_any)

    def frame(self, app: App, view: View) -> Scene:
        """Call it after the panel is drawn, so that it knows whether the mouse is over that."""
        ui, board = app.ui, board_at(view.options.variant, view.fen)
        if view.room.is_couch:
            self._turn_to_mover(app, view, board)
        if (
            any(isinstance(event, e.Rejected) and event.code != "busy" for event in app.events)
            or view.is_paused
        ):
            self._sent = None
        if self._sent and self._sent[0] != view.fen:
            self._sent = None
        self._play(app, view, self.hand.look(board, view.may_move and not self._sent))
        self._command_box(app, view)
        takes_input = not (ui.is_inert or self.is_typing or ui.focus or self.hand.promoting)
        self.display.fly(app, app.settings.keys if takes_input else None)
        marks: list[tuple[MarkKind, chess.Square]] = []
        held = None
        if self.hand.promoting and not ui.is_inert:
            self._promote(app, view, self.hand.promoting)
        elif not ui.is_inert and view.phase == "playing" and not view.is_watching:
            held = self._handle(app, view, board, marks)
        if self.display.rig.is_looking:
            ui.canvas.disc(self.display.pointer(app), 5, theme.TEXT, outline=2)
        shown = self._sent[1] if self._sent else board
        return self.display.scene(app, shown, view.entries, [*self.hand.marks(), *marks], held)

    def _turn_to_mover(self, app: App, view: View, board: DuelBoard) -> None:
        """The board waits for the last move to land before it turns."""
        color = turn_of(view.color)
        if self.hand.color != color and (board.turn == color or view.game.outcome):
            self.hand, self._turns_at = Hand(color, board), app.now + _TURN_AFTER_S
        if app.now >= self._turns_at:
            self._turns_at = math.inf
            self.display.rig.turn_to(self.hand.color == chess.WHITE)

    def _handle(
        self, app: App, view: View, board: DuelBoard, marks: list[tuple[MarkKind, chess.Square]]
    ) -> tuple[chess.Square, Point] | None:
        """Returns the piece being dragged, and where to."""
        inputs, hand, pointer = app.ui.inputs, self.hand, self.display.pointer(app)
        is_free = not app.ui.covers_mouse or self.display.rig.is_looking
        if RIGHT_BUTTON in inputs.pressed:
            hand.premove = None
        if LEFT_BUTTON in inputs.pressed and is_free:
            self._pressed_at, self._is_dragging = pointer, False
            self._play(app, view, hand.press(self._square_seen(app, board)))
        if hand.is_holding and self._pressed_at:
            self._is_dragging |= math.dist(self._pressed_at, pointer) > _DRAG_UNITS
        if hand.selected is None:
            return None
        under = point_on_board(*self.display.ray(app)) if hand.is_holding and self._is_dragging else None
        square = square_at(under) if under else self._square_seen(app, board) if is_free else None
        if hand.is_holding and LEFT_BUTTON not in inputs.held:
            self._play(app, view, hand.release(square), is_dropped=self._is_dragging)
            return None
        if (move := hand.move_to(square)) and view.may_move:
            marks.append(("hover", move.to_square))
            if board.is_capture(move) and view.options.duel != "off":
                pair = contenders(board, move, view.options)
                draw_stakes(app.ui, board, pair, view.options, not view.obstacle(TACTICS))
                marks += [
                    ("support", each) for each in chess.SquareSet(pair[0].supporters | pair[1].supporters)
                ]
        return under and (hand.selected, (max(-5, min(5, under[0])), _HELD_HEIGHT, max(-5, min(5, under[2]))))

    def _square_seen(self, app: App, board: chess.Board) -> chess.Square | None:
        ray = self.display.ray(app)
        if self._seen[0] != (ray, id(board)):
            self._seen = (ray, id(board)), square_seen(board.piece_map(), *ray)
        return self._seen[1]

    def _play(self, app: App, view: View, move: chess.Move | None, is_dropped: bool = False) -> None:
        """Sends a move, and shows it at once unless a duel must decide it."""
        if move is None:
            return
        self._table.submit(m.Move(len(view.game.plies) + 1, move.uci()))
        after = board_at(view.options.variant, view.fen).copy()
        if view.options.duel == "off" or not after.is_capture(move):
            after.push(move)
            self._sent = view.fen, after
            self.display.motion.show(
                after.piece_map(), app.now, is_dropped or app.settings.picture.reduced_motion
            )

    def _promote(self, app: App, view: View, move: chess.Move) -> None:
        choice = pick_promotion(app.ui, self.hand.color)
        if choice is not None:
            self.hand.let_go()
        if choice:
            self._play(app, view, chess.Move(move.from_square, move.to_square, choice))

    def _command_box(self, app: App, view: View) -> None:
        ui, keys = app.ui, app.settings.keys
        area = Rect(MARGIN, ui.screen.height - 40, ui.screen.width - PANEL_WIDTH - 3 * MARGIN, 30)
        if self.is_typing and not ui.is_inert and ui.focus == self._box.name:
            if self._box.draw(ui, area.centred(420, theme.ROW)._replace(y=area.y - 22)):
                if (line := self._box.text.strip().lower()) and not self._intercepts(line):
                    self._table.submit(Typed(self._box.text))
                self._box.set("")
                self.is_typing, ui.focus = False, None
            return
        self.is_typing = not (ui.is_inert or ui.focus or self.hand.promoting) and ui.inputs.was_pressed(
            keys.command_box
        )
        if self.is_typing:
            ui.focus, ui.inputs.strokes = self._box.name, ["/"] if CODES["Slash"] in ui.inputs.pressed else []
            self._box.draw(ui, area.centred(420, theme.ROW)._replace(y=area.y - 22))
        elif not ui.is_inert:
            hints.draw_hints(
                ui,
                area,
                [
                    (hints.movement(keys), "fly"),
                    (hints.named(keys.camera_up, keys.camera_down, joint=" / "), "up, down"),
                    (hints.named(keys.look_around), "look"),
                    (hints.named(keys.reset_camera), "reset"),
                    ("Esc", "menu"),
                    (hints.named(keys.flip_board), "flip"),
                    (hints.named(keys.top_view), "top"),
                    (hints.named(keys.command_box), "type"),
                    *([] if view.room.company else [(hints.named(keys.chat), "chat")]),
                ],
            )
