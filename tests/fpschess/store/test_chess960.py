"""Chess960 in the store, and in PGN both ways. python-chess's own reader and writer are the judges."""

import io
import random

import chess.pgn
import pytest
from msgspec.structs import replace

from chess_rules.board import Variant
from chess_rules.chess960 import start_fen
from chess_rules.pgn.splitting import split_games
from fpschess.match.state import Ply
from fpschess.store.career import career_of
from fpschess.store.files.pgn import file_replay, pgn_of
from fpschess.store.replays import stored_replay
from tests.support.games import WHITE_WINS, match, stored

OPEN_RANKS = "rk4r1/8/8/8/8/8/8/RK4R1 w KQkq - 0 1"


def read(text):
    return file_replay(next(split_games(text)), 1)


def castled_game(number):
    """Random moves on the back ranks and by pawns, until both sides have castled."""
    chance = random.Random(number)
    for _ in range(200):
        board, castlings = chess.Board.from_chess960_pos(number), 0
        while castlings < 2 and board.castling_rights and board.ply() < 80:
            castling = list(board.generate_castling_moves())
            quiet = list(board.generate_legal_moves(~(board.kings | board.rooks), ~board.occupied))
            if not (castling or quiet):
                break
            board.push(chance.choice(castling or quiet))
            castlings += bool(castling)
        if castlings == 2:
            return board
    raise AssertionError(f"nobody castled from position {number}")


@pytest.mark.parametrize("number", [0, 77, 404, 518, 700, 959])
def test_a_game_with_castling_goes_to_other_programs_and_comes_from_them(number):
    board = castled_game(number)
    game = match(" ".join(map(str, board.move_stack)), fen=start_fen(number), chess960=True, duel="off")
    exported = chess.pgn.read_game(io.StringIO(pgn_of(stored(game))))
    assert (exported.errors, exported.headers["Variant"]) == ([], "Chess960")
    assert exported.end().board() == board
    imported = read(str(chess.pgn.Game.from_board(board)))
    assert (imported.variant, imported.plies, imported.end) == (game.options.variant, game.plies, board.fen())


@pytest.mark.parametrize("tag", ["Chess960", "chess 960", "Fischerandom", "Fischer Random", "wild/fr"])
def test_the_variant_goes_by_many_names(tag):
    replay = read(f'[Variant "{tag}"]\n[FEN "rk4r1/6p1/8/8/8/8/8/RK4R1 w KQkq - 0 1"]\n\n1. O-O O-O-O *')
    assert replay.end.startswith("2kr2r1/6p1/8/8/8/8/8/R4RK1 w -")


def test_with_no_variant_tag_the_fen_shows_it():
    assert read(f'[FEN "{start_fen(3)}"]\n\n1. e4 *').variant == Variant(is_chess960=True)


@pytest.mark.parametrize(
    ("rules", "name"), [("standard", "FPS Chess 960"), ("regicide", "FPS Chess Regicide 960")]
)
def test_a_game_with_a_lost_duel_is_stored_exported_and_read_back(opened, rules, name):
    game = match("b1a1 b8b7 g1g8- g8g2", fen=OPEN_RANKS, chess960=True, rules=rules)
    opened().save(stored(game))
    (record,) = opened().copies(game.id)
    assert record.game == game
    assert f'[Variant "{name}"]' in pgn_of(record)
    replay = read(pgn_of(record))
    assert replay.plies == tuple(Ply(ply.uci, ply.duel) for ply in game.plies)
    assert (replay.variant, replay.end) == (Variant(rules, True), stored_replay(record).end)


def test_the_profile_knows_where_castling_has_put_the_king_and_the_rook(opened):
    game = match("b1a1 g8g2 d1d2 g2d2- c1b1 a8a1 b1a1+", fen=OPEN_RANKS, chess960=True)
    games = opened()
    games.save(stored(replace(game, outcome=WHITE_WINS)))
    duels = {piece: each.won for piece, each in career_of(games.history()).pieces.items()}
    assert duels == {chess.ROOK: 1, chess.KING: 1}
