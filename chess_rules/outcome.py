"""How a game ends on the board or by the clock. Draws by rule need no claim."""

from typing import Literal, NamedTuple

import chess

from chess_rules.board import DuelBoard

Result = Literal["1-0", "0-1", "1/2-1/2", "*"]


class Outcome(NamedTuple):
    result: Result
    reason: str

    @classmethod
    def win(cls, winner: chess.Color, reason: str) -> "Outcome":
        return cls("1-0" if winner == chess.WHITE else "0-1", reason)

    @classmethod
    def draw(cls, reason: str) -> "Outcome":
        return cls("1/2-1/2", reason)

    @property
    def winner(self) -> chess.Color | None:
        return {"1-0": chess.WHITE, "0-1": chess.BLACK}.get(self.result)


ABORTED = Outcome("*", "aborted")


def outcome_on(board: DuelBoard) -> Outcome | None:
    if board.is_variant_end():
        return Outcome.win(board.king(chess.WHITE) is not None, "king fell")
    if board.is_checkmate():
        return Outcome.win(not board.turn, "checkmate")
    if board.is_stalemate():
        return Outcome.draw("stalemate")
    if board.is_insufficient_material():
        return Outcome.draw("insufficient material")
    if board.is_repetition(3):
        return Outcome.draw("threefold repetition")
    if board.is_fifty_moves():
        return Outcome.draw("fifty moves")
    return None


def outcome_of_flag(board: DuelBoard, flagged: chess.Color) -> Outcome:
    if board.has_insufficient_material(not flagged):
        return Outcome.draw("timeout against insufficient material")
    return Outcome.win(not flagged, "timeout")
