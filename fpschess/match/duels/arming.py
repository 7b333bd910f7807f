"""How a position, a loadout and a handicap arm the two pieces of a capture."""

import math
from typing import NamedTuple

import chess
from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.geometry import Point
from battle.arena.kit import Kit
from battle.pong import tuning as pong
from chess_rules.board import DuelBoard
from fpschess.match.duels.plain_champions import PLAIN_CHAMPIONS
from fpschess.match.options import Options


class Contender(NamedTuple):
    piece: chess.Piece
    supporters: chess.Bitboard
    """The pieces that lend it health."""
    is_alone: bool
    percent: int
    """Of its kind's health."""


def contenders(board: DuelBoard, capture: chess.Move, options: Options) -> tuple[Contender, Contender]:
    """The attacker and the defender. A piece behind the attacker bears on the square once that has left."""
    squares = capture.from_square, board.defender_square(capture)
    others = board.occupied & ~chess.BB_SQUARES[squares[0]] & ~chess.BB_SQUARES[squares[1]]

    def contender(square: chess.Square, color: chess.Color) -> Contender:
        piece = chess.Piece(board.piece_type_at(square) or chess.PAWN, color)
        handicap = options.handicap[0 if color == chess.WHITE else 1]
        if options.loadout == "classic":
            return Contender(piece, chess.BB_EMPTY, False, handicap)
        supporters = board.attackers_mask(color, capture.to_square, others) & others
        is_alone = not supporters and color != board.turn and piece.piece_type != chess.KING
        percent = tuning.ALONE_PERCENT if is_alone else 100 + tuning.SUPPORT_PERCENT * supporters.bit_count()
        return Contender(piece, supporters, is_alone, percent * handicap // 100)

    return contender(squares[0], board.turn), contender(squares[1], not board.turn)


def kits_for(
    pair: tuple[Contender, Contender], options: Options, has_tactics: bool = True
) -> tuple[Kit, Kit]:
    """However weak a champion is, it survives one shot."""
    is_classic, champions = options.loadout == "classic", tuning.CHAMPIONS if has_tactics else PLAIN_CHAMPIONS
    usual = [
        tuning.CLASSIC if is_classic else champions[chess.piece_name(each.piece.piece_type)] for each in pair
    ]

    def kit(side: int) -> Kit:
        least = 1 if is_classic else usual[1 - side].weapon.full_damage + 1
        return replace(usual[side], health=max(least, usual[side].health * pair[side].percent // 100))

    return kit(0), kit(1)


def with_tactic(kit: Kit, piece: chess.Piece, posts: tuple[Point, ...]) -> Kit:
    """And with head hits and climbing, which come and go together with it."""
    tactic = tuning.TACTICS[chess.piece_name(piece.piece_type)]
    tactic = replace(tactic, posts=posts) if tactic.name == "rally" else tactic
    return replace(kit, tactic=tactic, head_factor=tuning.HEAD_FACTOR, climb_m_s=tuning.CLIMB_M_S)


def plain(kit: Kit) -> Kit:
    return Kit(kit.health, kit.speed_m_s, kit.weapon, kit.ability)


def widths_for(pair: tuple[Contender, Contender], options: Options) -> tuple[float, float]:
    """In Pong, what would be health is a paddle's width. By its square root, it is worth about as much."""

    def width(contender: Contender) -> float:
        name = chess.piece_name(contender.piece.piece_type)
        usual = pong.CLASSIC_WIDTH if options.loadout == "classic" else pong.CHAMPION_WIDTHS[name]
        return round(
            max(pong.LEAST_WIDTH, min(pong.MOST_WIDTH, usual * math.sqrt(contender.percent / 100))), 2
        )

    return width(pair[0]), width(pair[1])
