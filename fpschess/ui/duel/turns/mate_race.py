"""Mate race on the screen. Both play White, and the two pieces look on from beside the board."""

from collections.abc import Iterator
from typing import Any

import chess

from battle.duel import SIDES, Sighting
from battle.mate_race.duel import MateRace
from battle.mate_race.state import Race
from chess_rules import mates
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Pattern, Scene, Thing, glow, placement
from fpschess.render.things import room
from fpschess.render.things.board import (
    Mark,
    Placed,
    centre_of,
    in_drawing_order,
    mark,
    piece_thing,
    square_seen,
    standing,
)
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.board.cursor import stepped_square
from fpschess.ui.board.diagram import Diagram
from fpschess.ui.board.picking import square_meant
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.report import DuelReport, ReportRow
from fpschess.ui.duel.turns.view import Framing, PlayerTurn, Props, Status, TurnView
from netcode.turns import TurnMoment

_PLACES = (-5.35, room.TABLE_Y, 0.5), (5.35, room.TABLE_Y, 0.5)
_CURSORS = 0.5, 0.44  # half a width for each side, so that one does not hide the other
_SOLID = Framing((0, 13.5, 11.5), (0, 0, -0.25), 6.2, 5.05, _PLACES)
_FLAT = Framing((0, 26, -0.64), (0, 0, -0.65), 6.2, 5.75, _PLACES)


class RaceView(TurnView[MateRace, Race]):
    framing = _SOLID
    advice = "A new position appears, and you both play White in it. Only one move is checkmate."
    after_freeze = "After a break, there is a new position"
    deed, is_animated = "pick up, and put down", False

    def __init__(self, duel: MateRace, side: int, bout: Bout) -> None:
        super().__init__(duel, side, bout)
        self._cursors = [chess.D4 if each == self.white_side else chess.E4 for each in SIDES]
        self._selected: list[chess.Square | None] = [None for _ in SIDES]

    @staticmethod
    def report(duel: MateRace, race: Race) -> DuelReport:
        answer = mates.answer(race.position)
        san = mates.board_of(race.position).san(chess.Move.from_uci(answer)) if answer else "none"
        return DuelReport(
            f"The mate was {san}" if any(race.finds) else f"Nobody found {san}",
            [
                ReportRow(
                    "Found after", [f"{each.after_ms / 1000:.1f} s" if each else "–" for each in race.finds]
                ),
                ReportRow("Wrong tries", [str(len(race.tries_of(side))) for side in SIDES]),
                ReportRow(
                    "Head start", [f"{each / 1000:g} s" if each else "–" for each in duel.setup.head_start_ms]
                ),
            ],
        )

    def play(self, app: App, turn: PlayerTurn[Race]) -> None:
        side, gesture, board = turn.side, turn.gesture, mates.board_of(turn.state.position)
        targets, cursor = _targets(board, self._selected[side]), self._cursors[side]
        pointed = None if gesture.pointer is None else self._square_at(app, gesture.pointer, board, targets)
        cursor = self._cursors[side] = stepped_square(cursor, gesture.step) if pointed is None else pointed
        is_pressed = gesture.is_confirming or (gesture.is_clicking and pointed is not None)
        if not turn.may_act or turn.unanswered or self._barred_s(turn.state, side):
            return
        if (
            (selected := self._selected[side]) is not None
            and cursor in targets
            and (is_pressed or gesture.is_letting_go)
        ):
            self._selected[side] = None
            turn.act(chess.Move(selected, cursor).uci())
        elif is_pressed:
            self._selected[side] = cursor if board.color_at(cursor) == chess.WHITE else None

    def props(self, app: App, moment: TurnMoment[Race]) -> Props:
        race = moment.state
        board = mates.board_of(race.position if moment.is_running or race.winner is not None else "")
        players = [side for side in SIDES if board.occupied and self._is_at_work(race, side)]
        marks = [each for side in players for each in self._marks(board, side)]
        is_solved = race.winner is not None or (self.own_side is not None and race.finds[self.own_side])
        if is_solved and board.occupied and (answer := mates.answer(race.position)):
            marks = _played(board, chess.Move.from_uci(answer))
        pieces = standing(board.piece_map())
        if self.framing is _FLAT:
            self._draw_flat(app, pieces, marks, players)
            return Props()
        glows = [*(mark(*each) for each in in_drawing_order(marks)), *map(self._cursor_of, players)]
        return Props([*map(piece_thing, pieces)], (), glows)

    def frame(
        self, app: App, seen: Sighting[Any, TurnMoment[Race]], arrival: float, fallen_s: float
    ) -> Scene:
        """The board is flat for one who has it so in the game: a race is no time to learn the shapes."""
        if self.bout.audience != "spectator" and app.actions.begins("top_view"):
            app.launcher.settings.change("picture", flat_board=not app.settings.picture.flat_board)
        self.framing = _FLAT if app.settings.picture.flat_board else _SOLID
        return super().frame(app, seen, arrival, fallen_s)

    def own_controls(self, actions: Actions) -> list[hints.Hint]:
        return [*super().own_controls(actions), (actions.name("top_view"), "flat or 3D")]

    def status(self, state: Race) -> Status:
        if state.winner is not None:
            return Status(self.report(self.duel, state).cause, self.color_of(state.winner))
        if finder := next((each for each in state.finds if each), None):
            name = "You have" if finder.side == self.own_side else f"{self.bout.names[finder.side]} has"
            return Status(f"{name} found it!", self.color_of(finder.side))
        barred = [side for side in SIDES if self._barred_s(state, side) and self.own_side in (side, None)]
        if barred:
            waits = (
                f"{self.whose(side)} try was no mate: wait {self._barred_s(state, side)} s" for side in barred
            )
            return Status(".  ".join(waits), theme.BAD)
        return Status("White to move: find the mate in one", theme.GOLD_BRIGHT)

    def hear(self, app: App, before: Race, after: Race) -> None:
        if after.cue != before.cue:
            self._selected = [None for _ in SIDES]
            app.speaker.play("start", "duel")
        elif sum(map(bool, after.finds)) > sum(map(bool, before.finds)):
            app.speaker.play("check", "duel")
        for each in after.wrong_tries[len(before.wrong_tries) :]:
            app.speaker.play("slip", "duel", gain=1.0 if self.own_side in (each.side, None) else 0.3)

    def acted_ms(self, state: Race) -> int:
        return max((each.after_ms for side in SIDES for each in state.tries_of(side)), default=0)

    def _barred_s(self, race: Race, side: int) -> int:
        """Rounded up."""
        return max(0, -int((1000 * self.age_s - race.barred_until_ms(side)) // 1000))

    def _square_at(
        self, app: App, pointer: tuple[float, float], board: chess.Board, targets: set[chess.Square]
    ) -> chess.Square | None:
        pieces = {} if self.framing is _FLAT else board.piece_map()
        seen = square_seen(pieces, *self.ray(app, pointer))
        return square_meant(pieces, seen, self.pointed(app, pointer), chess.WHITE, targets)

    def _is_at_work(self, race: Race, side: int) -> bool:
        is_here = self.bout.audience == "couch" or side == self.own_side
        return is_here and self.duel.may_act(race, side) and not self._barred_s(race, side)

    def _marks(self, board: chess.Board, side: int) -> Iterator[Mark]:
        """On a couch a piece's moves are not shown: they would tell the other what is being tried."""
        if (selected := self._selected[side]) is not None:
            yield "selected", selected
            for each in _targets(board, selected) if side == self.own_side else ():
                yield "capture" if board.piece_at(each) else "move", each

    def _cursor_of(self, side: int) -> Thing:
        x, _, z = centre_of(self._cursors[side])
        return glow("square", placement((x, 0.012, z), _CURSORS[side]), self.color_of(side), Pattern.FRAME)

    def _draw_flat(self, app: App, pieces: list[Placed], marks: list[Mark], players: list[int]) -> None:
        (left, top), (right, _) = self.on_screen(app, (-4, 0, -4)), self.on_screen(app, (4, 0, -4))
        Diagram(Rect(left, top, right - left, right - left), True).draw(app.ui, pieces, marks)
        for side in players:
            width = _CURSORS[side] * (right - left) / 4
            cell = Rect(*self.on_screen(app, centre_of(self._cursors[side])), 0, 0).centred(width, width)
            app.ui.canvas.box(cell, self.color_of(side), outline=4)


def _targets(board: chess.Board, selected: chess.Square | None) -> set[chess.Square]:
    return {move.to_square for move in board.legal_moves if move.from_square == selected}


def _played(board: chess.Board, mate: chess.Move) -> list[Mark]:
    """Makes the move on that board, and returns its marks."""
    board.push(mate)
    checks: list[Mark] = [("check", square) for square in board.pieces(chess.KING, chess.BLACK)]
    return [("last", mate.from_square), ("last", mate.to_square), *checks]
