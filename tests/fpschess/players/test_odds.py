import chess
import pytest

from chess_rules.board import RegicideBoard
from fpschess.match.duels.practice import practice_capture
from fpschess.match.options import Options
from fpschess.players.odds import Odds
from tests.support.games import plies


def chance(attacker, defender, **options):
    fen, capture = practice_capture(attacker, defender)
    return Odds(Options(**options)).of(RegicideBoard(fen), capture)


def test_the_odds_follow_the_matchup_and_the_handicap():
    assert chance(chess.QUEEN, chess.PAWN) == chance(chess.ROOK, chess.ROOK, loadout="champions") == 0.5
    assert 0.75 < chance(chess.QUEEN, chess.PAWN, loadout="champions") < 0.85
    assert chance(chess.PAWN, chess.PAWN, handicap=(100, 150)) < 0.3


@pytest.mark.parametrize(("moves", "is_white_better"), [("e4d5+ d8d5-", True), ("e4d5- d8d6", False)])
def test_the_duels_so_far_tilt_the_odds_but_one_or_two_prove_little(moves, is_white_better):
    fen, capture = practice_capture(chess.PAWN, chess.PAWN)
    white_attacks = Odds(Options(), plies(f"e2e4 d7d5 {moves}")).of(RegicideBoard(fen), capture)
    assert 0.55 < (white_attacks if is_white_better else 1 - white_attacks) < 0.7
