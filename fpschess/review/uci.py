"""A UCI engine as the analyst. It knows plain chess only, and is shown nothing else."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator

import chess
import chess.engine

from fpschess.failure import FailureError
from fpschess.match.text import clean
from fpschess.review.analyst import Analyst, Loss, Opinion, OwnSearch
from fpschess.review.engines import Engine
from fpschess.review.position import Position
from fpschess.review.scales import win_percent

NODES, _NODES_WITH_DUELS = 30_000, 8_000
_MOST_S = 0.2  # for an engine whose nodes are slow
_MATE_CENTIPAWNS = 100_000
_MAX_NAME = 40
_MOST_SWAY = 5.0
"""With duels, how far an engine may stray from our search. It takes every capture for certain."""


class EngineFailureError(FailureError):
    pass


class UciAnalyst(Analyst):
    """Its engine runs until the review's process ends it."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._own = engine, OwnSearch()
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
        with self._explained(f"{engine.command[0]} did not start as a UCI engine"):
            self._uci = chess.engine.SimpleEngine.popen_uci(
                list(engine.command),
                timeout=engine.patience_s,
                stderr=subprocess.DEVNULL,
                creationflags=flags,
            )
            super().__init__(clean(self._uci.id.get("name", ""), _MAX_NAME) or "a UCI engine")
            self.knows_chess960 = "UCI_Chess960" in self._uci.options

    def loss(self, position: Position, move: chess.Move) -> Loss:
        """With duels, what the engine holds against a move may rest on captures that nobody would risk."""
        loss = super().loss(position, move)
        if position.odds and loss.points:
            return min(loss, self._own.loss(position, move), key=lambda each: each.points)
        return loss

    def _look_at(self, position: Position) -> Opinion:
        board = chess.Board(position.board.fen(), chess960=position.board.chess960)
        if not board.is_valid():  # Stockfish crashes on some of these
            return self._own.opinion(position)
        return self._with_duels(position, board) if position.odds else self._ask(position, board)

    def _with_duels(self, position: Position, board: chess.Board) -> Opinion:
        """The engine values the quiet moves, and our search adds what a capture is worth beyond them."""
        own, quiet = self._own.opinion(position), position.quiet_moves()
        if not quiet:
            return own
        chances, best = self._ask(position, board, quiet)
        if best not in quiet:  # not every engine obeys `searchmoves`
            return own
        if own.best not in quiet:
            chances, best = chances + own.chances - self._own.among(position, quiet).chances, own.best
        least, most = max(0.0, own.chances - _MOST_SWAY), min(100.0, own.chances + _MOST_SWAY)
        return Opinion(max(least, min(most, chances)), best)

    def _ask(self, position: Position, board: chess.Board, moves: list[chess.Move] | None = None) -> Opinion:
        """Each position is a new game to it, so that no opinion depends on what it has seen before."""
        limit = chess.engine.Limit(nodes=_NODES_WITH_DUELS if position.odds else NODES, time=_MOST_S)
        with self._explained(f"The engine {self._engine.command[0]} failed during the review"):
            answer = self._uci.play(
                board, limit, game=position, info=chess.engine.INFO_SCORE, root_moves=moves
            )
            if not (answer.move and "score" in answer.info):
                raise chess.engine.EngineError(f"it gave no {'score' if answer.move else 'move'}")
        return Opinion(
            win_percent(answer.info["score"].white().score(mate_score=_MATE_CENTIPAWNS)), answer.move
        )

    @contextlib.contextmanager
    def _explained(self, what: str) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise EngineFailureError(f"{what}: it gave no answer in {self._engine.patience_s:g} s.") from None
        except (OSError, chess.engine.EngineError) as error:
            cause = getattr(error, "strerror", None) or clean(str(error), 200)
            raise EngineFailureError(f"{what}: {cause}.") from None
