"""A live game at the board: the player's hand on the pieces, and a look back through its moves."""

import math
from collections.abc import Callable, Iterable, Sequence

import chess

from chess_rules.board import DuelBoard
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.options import turn_of
from fpschess.match.seat.intents import Typed
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.render.things.board import Mark, square_at
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.board.command_box import CommandBox
from fpschess.ui.board.cursor import draw_cursor, moved
from fpschess.ui.board.display import BoardDisplay, Held, board_at, board_shown
from fpschess.ui.board.hand import Hand
from fpschess.ui.board.move_list import Duelists
from fpschess.ui.board.panel import foot_of
from fpschess.ui.board.promotion import pick_promotion
from fpschess.ui.board.stakes import Stakes
from fpschess.ui.board.stepper import Stepper
from fpschess.ui.devices.inputs import LEFT_BUTTON, RIGHT_BUTTON
from fpschess.wiring.table import Table

_DRAG_UNITS = 9
_TURN_AFTER_S = 0.4


class LiveBoard:
    def __init__(self, table: Table, view: View, intercepts: Callable[[chess.Move | str], bool]) -> None:
        """`intercepts` says whether the screen takes a move, or a typed line, in place of the seat."""
        self.display, self.stepper = BoardDisplay(view.color == "white"), Stepper(Duelists.of(view.game))
        self.hand = Hand(turn_of(view.color), board_at(view.options.variant, view.fen))
        self.stakes: Stakes | None = None
        """Of the capture that is pointed at."""
        self._table, self._intercepts, self._box = table, intercepts, CommandBox()
        self._present, self._news = 0, object()
        self._press: tuple[tuple[float, float], chess.Square | None] = (0, 0), None
        self._is_dragging = self._is_promoting = False
        self.cursors = {chess.WHITE: chess.E2, chess.BLACK: chess.E7}
        """A pad's, for each colour."""
        self._turns_at = math.inf
        self._shared: m.Shapes = ()
        self._sent: tuple[str, chess.Board] | None = None  # the FEN that a move left, and the board after it

    @property
    def is_looking_back(self) -> bool:
        return self.stepper.ply < self._present

    def put_away(self) -> None:
        """A duel has come between: a premove is dropped, and the command box keeps its draft."""
        self.hand.let_go()
        self.display.sketch.shapes.clear()
        self.stepper.jump_to(self._present)
        self._box.is_open = self.display.rig.is_free_look = False

    def cancel(self) -> bool:
        """What Esc does first. Says whether there was anything to cancel."""
        hand = self.hand
        had_any = (
            self._box.is_open
            or self.is_looking_back
            or self.display.rig.is_free_look
            or hand.premove
            or hand.promoting
            or hand.selected is not None
        )
        if self._box.is_open:
            self._box.discard()
        self.put_away()
        return bool(had_any)

    def frame(self, app: App, view: View) -> Scene:
        """Call it before the panel is drawn, and `prompt` after."""
        ui, board = app.ui, board_at(view.options.variant, view.fen)
        self._follow(app, view, board)
        takes_input = not (ui.is_inert or ui.focus or self.hand.promoting)
        if takes_input:
            self.stepper.follow_keys(app, self._present)
            color = self.hand.color
            self.cursors[color] = moved(self.cursors[color], ui.take_step(), self.display.camera)
        shown = view.entries[: self.stepper.ply]
        if self.is_looking_back:
            board = board_shown(view.options.variant, view.options.fen, shown)
        self._follow_right_button(app, board)
        self._share_sketch(view)
        self.display.fly(app, takes_input)
        self.stakes = None
        if self.is_looking_back:
            return self._show_past(app, view, board)
        may_handle = view.phase == "playing" and view.is_mover and not (ui.is_inert or self.hand.promoting)
        held = self._handle(app, view, board) if may_handle else None
        marks = [*self.hand.marks(), *(self._aim(app, view, board) if may_handle else ())]
        scene = self.display.draw(app, self._sent[1] if self._sent else board, shown, marks, held)
        if self.display.rig.is_looking:
            ui.canvas.disc(self.display.pointer(app), 5, theme.TEXT, outline=2)
        if may_handle and app.actions.pad and not ui.focus:
            draw_cursor(ui, self.cursors[self.hand.color], self.display.camera)
        self._is_promoting = bool(self.hand.promoting) and not ui.is_inert
        ui.is_inert |= self._is_promoting
        return scene

    def prompt(self, app: App, view: View, more_hints: Sequence[hints.Hint] = ()) -> None:
        """What stands over the board: the hints or the command box, and the question of a promotion."""
        ui, actions, foot = app.ui, app.actions, foot_of(app.ui.screen)
        line = self._box.draw(app, foot)
        if line and not self._intercepts(line.lower()):
            self._table.submit(Typed(line))
        if not (ui.is_inert or self._box.is_open):
            deed = "pick up" if self.hand.selected is None else "put down"
            is_on_pad = actions.pad is not None and view.is_mover
            own = [
                *[(actions.stepping_name, "point")] * (is_on_pad and self.hand.selected is None),
                *[(actions.name("confirm"), deed)] * is_on_pad,
                *[(actions.name("cancel"), "let go")] * (is_on_pad and self.hand.selected is not None),
                (actions.name("menu"), "menu"),
                *more_hints,
                (actions.name("command_box"), "type"),
                (actions.name("chat") * (not view.room.company), "chat"),
            ]
            hints.draw_hints(ui, foot, own + self.display.key_hints(app))
        if self.hand.promoting and self._is_promoting:
            self._promote(app, view, self.hand.promoting)

    def _follow(self, app: App, view: View, board: DuelBoard) -> None:
        """Whatever happens in the game brings the player back to its present."""
        news = view.fen, len(view.entries), view.game.duel is None, view.game.outcome
        if news != self._news:
            self._news, self._present = news, len(view.entries)
            self.stepper.jump_to(self._present)
        if view.room.is_couch:
            self._turn_to_mover(app, view, board)
        is_refused = any(isinstance(event, e.Rejected) and event.code != "busy" for event in app.events)
        if self._sent and (is_refused or view.is_paused or self._sent[0] != view.fen):
            self._sent = None
        self._play(app, view, self.hand.look(board, view.may_move and not self._sent))

    def _turn_to_mover(self, app: App, view: View, board: DuelBoard) -> None:
        """The board waits for the last move to land before it turns."""
        color = turn_of(view.color)
        if self.hand.color != color and (board.turn == color or view.game.outcome):
            self.hand, self._turns_at = Hand(color, board), app.now + _TURN_AFTER_S
        if app.now >= self._turns_at:
            self._turns_at = math.inf
            self.display.rig.turn_to(self.hand.color == chess.WHITE)

    def _follow_right_button(self, app: App, board: DuelBoard) -> None:
        """It draws only when there is no premove to drop, and no dragged piece to put back."""
        inputs, hand = app.ui.inputs, self.hand
        if RIGHT_BUTTON in inputs.pressed and (hand.premove or hand.is_holding) and not app.ui.is_inert:
            hand.let_go()
            inputs.pressed.discard(RIGHT_BUTTON)
            inputs.held.discard(RIGHT_BUTTON)
        self.display.annotate(app, board)

    def _share_sketch(self, view: View) -> None:
        sketch, is_shared = (
            self.display.sketch,
            view.has_partner and not (view.is_watching or self.is_looking_back),
        )
        sketch.partners = view.partner_shapes if is_shared else ()
        if is_shared and sketch.own != self._shared and not view.is_interrupted:
            self._shared = sketch.own
            self._table.submit(m.Draw(len(view.entries), self._shared))

    def _show_past(self, app: App, view: View, board: DuelBoard) -> Scene:
        """No piece can be touched there, so a click on the board leads back."""
        self.hand.put_down()
        scene = self.display.draw(app, board, view.entries[: self.stepper.ply])
        area = app.ui.screen._replace(width=app.ui.screen.width * (1 - scene.covered))
        app.ui.canvas.box(area, theme.faded(theme.PAST, 0.16))
        app.ui.canvas.box(area, theme.PAST, outline=5)
        is_clicked = LEFT_BUTTON in app.ui.inputs.pressed and not app.ui.is_inert
        is_confirmed = not (app.ui.is_inert or app.ui.focus) and app.actions.take("confirm")
        if is_confirmed or (is_clicked and self.display.is_pointed_at(app)):
            self.stepper.jump_to(self._present)
        return scene

    def _handle(self, app: App, view: View, board: DuelBoard) -> Held | None:
        inputs, hand, pointer = app.ui.inputs, self.hand, self.display.pointer(app)
        if not app.ui.focus and app.actions.take("confirm"):
            cursor = self.cursors[hand.color]
            self._play(app, view, hand.press(cursor) or hand.release(cursor))
        elif LEFT_BUTTON in inputs.pressed and self.display.is_pointed_at(app):
            # The second half of a double click on a tall piece is not meant for the square behind it.
            square = (
                self._press[1]
                if inputs.is_double_click and math.dist(self._press[0], pointer) <= _DRAG_UNITS
                else self._pointed(app, board)
            )
            self._press, self._is_dragging = (pointer, square), False
            self._play(app, view, hand.press(square))
        if not hand.is_holding or hand.selected is None:
            return None
        self._is_dragging |= math.dist(self._press[0], pointer) > _DRAG_UNITS
        if LEFT_BUTTON not in inputs.held:
            self._play(app, view, hand.release(self._pointed(app, board)), is_dropped=self._is_dragging)
            return None
        landing = self.display.landing(app)
        return (hand.selected, landing) if landing and self._is_dragging else None

    def _pointed(self, app: App, board: DuelBoard) -> chess.Square | None:
        hand = self.hand
        if app.actions.pad and not hand.is_holding:
            return self.cursors[hand.color]
        if hand.is_holding:
            return square_at(self.display.landing(app)) if self._is_dragging else hand.selected
        return self.display.square_pointed(app, board, hand.color, hand.targets)

    def _aim(self, app: App, view: View, board: DuelBoard) -> Iterable[Mark]:
        """Marks the move that a click or a drop would make, and weighs it if it is a duel."""
        if self.hand.selected is None or not view.may_move:
            return ()
        square = self._pointed(app, board)
        if square is None or (move := self.hand.move_to(square)) is None:
            return ()
        if board.is_capture(move) and view.options.duel != "off":
            self.stakes = Stakes.of(view, move)
        return ("hover", square), *(
            ("support", each) for each in (self.stakes.supporters if self.stakes else ())
        )

    def _play(self, app: App, view: View, move: chess.Move | None, is_dropped: bool = False) -> None:
        """Sends a move, and shows it at once unless a duel must decide it."""
        if move is None or self._intercepts(move):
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
