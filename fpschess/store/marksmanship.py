"""How one player's pieces did in the duels of a game. It is stored, so that the profile replays nothing.

The pieces are followed in a dictionary, which is many times as quick as a board and checks no rule.
"""

import functools
from collections.abc import Mapping, Sequence

import chess
import msgspec

from fpschess.match.options import Color
from fpschess.match.state import Ply

_ROOK_MOVES = {"g": ("h", "g", "f"), "h": ("h", "g", "f"), "c": ("a", "c", "d"), "a": ("a", "c", "d")}
"""By the file that a castling king is sent to: where its rook is, where it lands, and where the rook does."""

Squares = dict[str, chess.PieceType]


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
        _play(squares, moves[played:index])
        origin, target = ply.uci[:2], ply.uci[2:4]
        if ply.tallies:
            is_attacker = (index % 2 == 0) == (is_whites_turn == (color == "white"))
            piece = squares[origin] if is_attacker else squares.get(target, chess.PAWN)  # en passant
            fought = Marksmanship(1, int((ply.duel == "won") == is_attacker), *ply.tallies[not is_attacker])
            pieces.setdefault(piece, Marksmanship()).add(fought)
        played = index
        if ply.duel == "lost":
            del squares[origin]
            played += 1
    return pieces


def _play(squares: Squares, moves: Sequence[str]) -> None:
    for uci in moves:
        piece, target = squares.pop(uci[:2]), uci[2:4]
        if piece == chess.PAWN:
            if uci[4:]:
                piece = chess.PIECE_SYMBOLS.index(uci[4])
            elif uci[0] != uci[2] and target not in squares:
                del squares[uci[2] + uci[1]]
        elif piece == chess.KING and uci[0] == "e" and uci[2] in _ROOK_MOVES:
            corner, target, beside = (file + uci[1] for file in _ROOK_MOVES[uci[2]])
            squares[beside] = squares.pop(corner)
        squares[target] = piece


@functools.lru_cache(maxsize=16)
def _start(fen: str) -> tuple[Squares, chess.Color]:
    board = chess.Board(fen)
    return {chess.square_name(at): piece.piece_type for at, piece in board.piece_map().items()}, board.turn
