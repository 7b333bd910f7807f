"""How a position, a loadout and a handicap weigh the two pieces of a capture."""

import math
from collections.abc import Mapping

import chess

from battle.arena import tuning
from chess_rules.board import DuelBoard
from fpschess.match.kinds.kind import MIGHT, Contender, Matchup
from fpschess.match.options import Options


def matchup_of(board: DuelBoard, capture: chess.Move, options: Options, has_tactics: bool = True) -> Matchup:
    """A piece behind the attacker bears on the square once that has left."""
    squares = capture.from_square, board.defender_square(capture)
    others = board.occupied & ~chess.BB_SQUARES[squares[0]] & ~chess.BB_SQUARES[squares[1]]
    is_champions = options.loadout == "champions"

    def contender(square: chess.Square, color: chess.Color) -> Contender:
        piece = chess.Piece(board.piece_type_at(square) or chess.PAWN, color)
        handicap = options.handicap[0 if color == chess.WHITE else 1]
        if not is_champions:
            return Contender(piece, chess.BB_EMPTY, False, handicap)
        supporters = board.attackers_mask(color, capture.to_square, others) & others
        is_alone = not supporters and color != board.turn and piece.piece_type != chess.KING
        percent = tuning.ALONE_PERCENT if is_alone else 100 + tuning.SUPPORT_PERCENT * supporters.bit_count()
        return Contender(piece, supporters, is_alone, percent * handicap // 100)

    attacker, defender = contender(squares[0], board.turn), contender(squares[1], not board.turn)
    return Matchup(attacker, defender, is_champions, options.duels_only > 0, has_tactics)


def with_pieces(matchup: Matchup, chosen: Mapping[chess.Color, chess.PieceType]) -> Matchup:
    """Each gets the health that makes it as good as the piece that it replaces, or all would be queens."""

    def recast(contender: Contender) -> Contender:
        usual, color = contender.piece.piece_type, contender.piece.color
        kind = chosen.get(color, usual)
        factor = math.exp(MIGHT[usual] - MIGHT[kind]) if matchup.is_champions else 1
        return contender._replace(piece=chess.Piece(kind, color), percent=round(contender.percent * factor))

    return matchup._replace(attacker=recast(matchup.attacker), defender=recast(matchup.defender))
