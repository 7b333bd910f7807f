"""How one player's pieces did in the duels of a game. It is stored, so that the profile replays nothing.

The pieces are followed in a dictionary, which is many times as quick as a board and checks no rule.
"""

import functools
from collections.abc import Mapping, Sequence

import chess
import msgspec

from chess_rules.board import KingsBoard
from fpschess.match.options import Color
from fpschess.match.state import Ply

Squares = dict[str, str]
"""A FEN's letter for each occupied square."""

_CORNERS = {"g": "h", "c": "a"}


class Marksmanship(msgspec.Struct, array_like=True, gc=False):
    duels: int = 0
    won: int = 0
    shots: int = 0
    hits: int = 0

    def add(self, other: "Marksmanship") -> None:
        self.duels += other.duels
        self.won += other.won
        self.shots += other.shots
        self.hits += other.hits


_DECODER = msgspec.json.Decoder(list[tuple[chess.PieceType, Marksmanship]])


def read_marksmanship(text: str) -> list[tuple[chess.PieceType, Marksmanship]]:
    try:
        return _DECODER.decode(text)
    except ValueError:
        return []


def marksmanship_json(fen: str, moves: Sequence[str], duels: Mapping[int, Ply], color: Color | None) -> str:
    """`duels` holds the plies that had one, by index. Moves that fit no board count for nothing."""
    try:
        pieces = _by_piece(fen, moves, duels, color) if duels and color else {}
    except (ValueError, LookupError):
        pieces = {}
    return msgspec.json.encode(sorted(pieces.items())).decode()


def _by_piece(
    fen: str, moves: Sequence[str], duels: Mapping[int, Ply], color: Color
) -> dict[chess.PieceType, Marksmanship]:
    start, is_whites_turn = _start(fen)
    squares, pieces, played = dict(start), dict[chess.PieceType, Marksmanship](), 0
    for index, ply in sorted(duels.items()):
        if fen == KingsBoard.FEN and ply.uci in ("e4e5", "e5e4"):  # both stand again
            squares, played = dict(start), index
        _play(squares, moves[played:index])
        origin, target = ply.uci[:2], ply.uci[2:4]
        if ply.tallies:
            is_attacker = (index % 2 == 0) == (is_whites_turn == (color == "white"))
            letter = squares[origin] if is_attacker else squares.get(target, "p")  # en passant
            fought = Marksmanship(1, int((ply.duel == "won") == is_attacker), *ply.tallies[not is_attacker])
            pieces.setdefault(chess.PIECE_SYMBOLS.index(letter.lower()), Marksmanship()).add(fought)
        played = index
        if ply.duel == "lost":
            del squares[origin]
            played += 1
    return pieces


def _play(squares: Squares, moves: Sequence[str]) -> None:
    for uci in moves:
        letter, target = squares.pop(uci[:2]), uci[2:4]
        if letter in "Pp":
            if uci[4:]:
                letter = uci[4].upper() if letter == "P" else uci[4]
            elif uci[0] != uci[2] and target not in squares:
                del squares[uci[2] + uci[1]]
        elif letter in "Kk" and (corner := _castling_rook(squares, letter, uci)):
            target, beside = (file + uci[1] for file in ("gf" if uci[2] > uci[0] else "cd"))
            squares[beside] = squares.pop(corner)
        squares[target] = letter


def _castling_rook(squares: Squares, king: str, uci: str) -> str | None:
    """Chess960 writes castling as the king's move to its own rook."""
    if squares.get(uci[2:4]) == ("R" if king == "K" else "r"):
        return uci[2:4]
    return _CORNERS[uci[2]] + uci[1] if uci[0] == "e" and uci[2] in _CORNERS else None


@functools.lru_cache(maxsize=16)
def _start(fen: str) -> tuple[Squares, chess.Color]:
    board = chess.Board(fen)
    return {chess.square_name(at): piece.symbol() for at, piece in board.piece_map().items()}, board.turn
