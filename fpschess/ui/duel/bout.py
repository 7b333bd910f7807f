"""Who is fighting, in the words of chess. A duel itself knows only sides."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import chess
from msgspec.structs import replace

from battle.duel import ATTACKER, DEFENDER, SIDES
from chess_rules.board import DuelBoard, LostAttack
from chess_rules.outcome import Outcome, outcome_on
from fpschess.match.game.moves import outcome_of_duels
from fpschess.match.game.scoresheet import board_after, duels_won
from fpschess.match.kinds.registry import USUAL, Setup, kind_of
from fpschess.match.options import COLORS, Color, color_of
from fpschess.match.seat.view import View
from fpschess.match.state import HOST, DuelResult, Game, MemberId, Ply
from fpschess.store.replays import Replay
from fpschess.ui.board.display import board_at

Audience = Literal["player", "couch", "spectator"]
Vantage = Literal["following", "attacker", "defender", "free"]
"""From where one who does not fight looks on."""
EYES: tuple[Vantage, Vantage] = "attacker", "defender"

_ENDINGS = {"king fell": "The king falls", "checkmate": "Checkmate", "duels": "That decides it"}
_RESULTS: tuple[DuelResult, ...] = "won", "lost"


class Bout(NamedTuple):
    """Each pair lists the attacker first."""

    pieces: tuple[chess.Piece, chess.Piece]
    names: tuple[str, str]
    squares: tuple[chess.Square, chess.Square]
    capture: chess.Move
    ply: int
    board: DuelBoard
    audience: Audience
    """Who is at this screen."""
    outcomes: tuple[Outcome | None, Outcome | None] = None, None
    """How the game ends if that side wins the duel."""
    score: tuple[int, int] | None = None
    """In a game that has no chess, the duels won so far."""
    is_replayed: bool = False
    title: str = ""
    """Of its kind, unless that is the usual one."""
    fighters: tuple[MemberId, MemberId] = (HOST, HOST)

    @classmethod
    def of(cls, view: View, uci: str) -> "Bout":
        names = {color: view.fighter_name(color) for color in COLORS}
        audience: Audience = (
            "spectator" if not view.is_fighter else "couch" if view.room.is_couch else "player"
        )
        bout = cls._over(uci, view.game, view.fen, names, audience)
        attacker, defender = (view.game.team(color_of(each.color)).fighter for each in bout.pieces)
        bout = bout._replace(fighters=(attacker, defender))
        return bout.staged_as(view.game.duel.setup) if view.game.duel else bout

    @classmethod
    def recalled(cls, replay: Replay, ply: int) -> "Bout":
        """That of a move which has been played, counted from 1."""
        game = replay.before(ply)
        fen, names = board_after(game.options, game.plies).fen(), {each: game.name(each) for each in COLORS}
        return cls._over(replay.plies[ply - 1].uci, game, fen, names, "spectator")

    @classmethod
    def past(cls, view: View, ply: int) -> "Bout":
        """The same, of the game that is being followed."""
        game = replace(view.game, plies=view.game.plies[: ply - 1])
        fen = board_after(game.options, game.plies).fen()
        names = {color: view.fighter_name(color) for color in COLORS}
        return cls._over(view.game.plies[ply - 1].uci, game, fen, names, "spectator")

    @classmethod
    def _over(
        cls, uci: str, game: Game, fen: str, fighters: Mapping[Color, str], audience: Audience
    ) -> "Bout":
        board, capture = board_at(game.options.variant, fen), chess.Move.from_uci(uci)
        pieces = board.piece_map()
        squares = capture.from_square, board.defender_square(capture)
        attacker, defender = pieces[squares[0]], pieces[squares[1]]
        names = fighters[color_of(attacker.color)], fighters[color_of(defender.color)]
        bout = cls((attacker, defender), names, squares, capture, len(game.plies), board, audience)
        if not game.options.duels_only:
            return bout._replace(
                outcomes=(_outcome_after(board, capture), _outcome_after(board, LostAttack.of(capture)))
            )
        won, lost = (
            outcome_of_duels(replace(game, plies=(*game.plies, Ply(uci, each)))) for each in _RESULTS
        )
        wins = duels_won(game)
        return bout._replace(
            outcomes=(won, lost), score=wins if attacker.color == chess.WHITE else wins[::-1]
        )

    def staged_as(self, setup: Setup) -> "Bout":
        """With its kind's title, and any pieces that the players have chosen."""
        kind, pieces = kind_of(setup), list(self.pieces)
        for side, name in enumerate(kind.pieces_in(setup)):
            pieces[side] = chess.Piece(chess.PIECE_NAMES.index(name), pieces[side].color)
        return self._replace(
            pieces=(pieces[0], pieces[1]), title="" if kind.name == USUAL else kind.words.title
        )

    @property
    def white_side(self) -> int:
        return ATTACKER if self.pieces[ATTACKER].color == chess.WHITE else DEFENDER

    @property
    def others(self) -> dict[chess.Square, chess.Piece]:
        """The pieces that do not fight."""
        return {at: piece for at, piece in self.board.piece_map().items() if at not in self.squares}

    @property
    def is_decisive(self) -> bool:
        return any(self.outcomes)

    def piece_name(self, side: int) -> str:
        return chess.piece_name(self.pieces[side].piece_type)

    def label(self, side: int, own_side: int) -> str:
        if side == own_side and self.audience == "player":
            return f"Your {chess.COLOR_NAMES[self.pieces[side].color]} {self.piece_name(side)}"
        return self.names[side]

    def part(self, own_side: int) -> str:
        part = f"You {'attack' if own_side == ATTACKER else 'defend'} with your {self.piece_name(own_side)}"
        part = part if self.audience == "player" else f"{self.names[ATTACKER]} against {self.names[DEFENDER]}"
        return f"{self.title}: {part}" if self.title else part

    def stakes(self, own_side: int) -> str:
        """What hangs on a duel that can end the game. Empty for any other."""
        deciders = [side for side in SIDES if self._wins_game(side)]
        if len(deciders) != 1:
            return "The winner takes the game" if deciders else "The game can end here" * self.is_decisive
        if self.audience != "player":
            return f"{chess.COLOR_NAMES[self.pieces[deciders[0]].color].title()} can win the game here"
        return "Win, and the game is yours" if deciders[0] == own_side else "Lose, and the game is lost"

    def consequence(self, winner: int) -> str:
        """What has come of a duel that could end the game. Empty for any other."""
        if outcome := self.outcomes[winner]:
            return _ENDINGS.get(outcome.reason, "The game is drawn")
        if self.pieces[winner].piece_type == chess.KING and self.is_decisive and not self.score:
            return "The king lives"
        return "The game goes on" * self.is_decisive

    def verdict(self, winner: int, own_side: int) -> tuple[str, str]:
        """A title, and a line below it."""
        deed = (
            f"takes {chess.square_name(self.capture.to_square)}" if winner == ATTACKER else "holds its square"
        )
        prize = "the duel and the game" if self._wins_game(winner) else "the duel"
        title, whose = (f"You win {prize}", "Your") if winner == own_side else (f"You lose {prize}", "Their")
        if self.audience != "player":
            title, whose = f"{self.names[winner]} wins {prize}", "The"
        return title, self._score_text(winner) if self.score else f"{whose} {self.piece_name(winner)} {deed}"

    @property
    def banner(self) -> str:
        if self.score:
            are_kings = all(each.piece_type == chess.KING for each in self.pieces)
            return self._score_text() if self.ply or not are_kings else "Duel of the kings"
        return f"{self.piece_name(0).title()} attacks {self.piece_name(1).title()}"

    def _score_text(self, winner: int | None = None) -> str:
        """White first."""
        wins = [count + (side == winner) for side, count in enumerate(self.score or ())]
        white, black = self.white_side, 1 - self.white_side
        return f"{self.names[white]}  {wins[white]} – {wins[black]}  {self.names[black]}"

    def _wins_game(self, winner: int) -> bool:
        """An ending need not be the winner's: it can be a draw, and a falling attacker can uncover mate."""
        outcome = self.outcomes[winner]
        return outcome is not None and outcome.winner == self.pieces[winner].color


def _outcome_after(board: DuelBoard, move: chess.Move) -> Outcome | None:
    after = board.copy()
    after.push(move)
    return outcome_on(after)
