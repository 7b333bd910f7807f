"""What the review makes of a game, by our search and by the real Stockfish."""

import math

import pytest

from chess_rules.board import KingsBoard
from chess_rules.outcome import Outcome
from fpschess.review import game
from fpschess.review.engines import Engine
from fpschess.review.scales import accuracy_of, judgement_of, win_percent
from tests.support.needs import need_stockfish
from tests.support.reviews import QUEEN_TO_A_PAWN, replay_of, reviewed


@pytest.fixture(params=["own", "stockfish"])
def engine(request):
    return Engine((need_stockfish(),)) if request.param == "stockfish" else None


def test_the_scales_are_those_of_lichess():
    for lead in (-900, 0, 35, 300):
        assert win_percent(lead) == pytest.approx(100 / (1 + math.exp(-0.00368208 * lead)))
    assert win_percent(-1e9) == 0
    names = [judgement_of(loss) for loss in (4.9, 5, 9.9, 10, 14.9, 15)]
    assert names == [None, "inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"]
    assert [round(accuracy_of([loss] * 3)) for loss in (0, 10, 100)] == [100, 64, 1]


@pytest.mark.parametrize("duel", ["off", "arena"])
def test_a_planted_blunder_is_found_and_no_other(engine, duel):
    review = reviewed(replay_of(QUEEN_TO_A_PAWN, duel=duel), engine)
    assert review.analyst.startswith("Stockfish" if engine else "FPS Chess")
    assert [move.label for move in review.moves if move.judgement == "blunder"] == ["5... Qg5??"]
    assert review.moves[-1].better.san != "Qg5"
    assert review.moves[-1].made > 65
    assert review.accuracy("white") > review.accuracy("black")


def test_a_sound_capture_is_no_blunder_for_losing_its_duel(engine):
    review = reviewed(replay_of("e2e3 e7e5 h2h4 d8g5 h4g5-"), engine)
    capture = review.moves[-1]
    assert capture.judgement is None
    assert capture.after < capture.made - 15
    assert review.gains("black").duels == pytest.approx(capture.made - capture.after)


def test_a_foolish_capture_is_a_blunder_though_its_duel_is_won(engine):
    capture = reviewed(replay_of("e2e4 e7e5 d1h5 a7a6 h5e5+"), engine).moves[-1]
    assert capture.judgement == "blunder"
    assert capture.after > capture.made + 15


def test_a_piece_that_only_a_queen_attacks_is_not_hanging_when_she_must_fight_for_it(engine):
    moves = "g1f3 e7e6 f3g5"
    assert reviewed(replay_of(moves, duel="off"), engine).moves[-1].judgement == "blunder"
    assert reviewed(replay_of(moves), engine).moves[-1].judgement is None


def test_a_move_is_valued_alike_however_its_duel_went():
    won, lost = (reviewed(replay_of(f"e2e4 d7d5 e4d5{end}")).moves[-1] for end in "+-")
    assert won._replace(duel=None, after=0) == lost._replace(duel=None, after=0)
    assert won.made == pytest.approx((won.after + lost.after) / 2)


def test_the_odds_are_those_of_the_handicap():
    capture = reviewed(replay_of("e2e4 e7e5 d1h5 a7a6 h5e5+", handicap=(500, 100))).moves[-1]
    assert capture.judgement is None
    assert capture.after == pytest.approx(capture.made, abs=1)


def test_the_gains_lead_from_the_start_to_the_end_and_name_the_cause():
    by_aim = reviewed(replay_of("e2e4 e7e5 d1h5 a7a6 h5e5+ f8e7 g1f3 b8c6 b1c3 c6e5-"))
    assert by_aim.start + sum(by_aim.gains("white")) == pytest.approx(by_aim.moves[-1].after)
    assert by_aim.gains("black") == tuple(-each for each in by_aim.gains("white"))
    assert by_aim.answer.startswith("It was aim: White came out")
    by_chess = reviewed(replay_of("f2f3 e7e5 f3f4 e5f4+ g2g4 d8h4"))
    assert by_chess.answer.startswith("It was chess: Black came out")
    assert [move.judgement for move in by_chess.moves[-2:]] == ["blunder", None]
    assert by_chess.moves[-1].after == 0


def test_a_king_that_falls_ends_the_chances():
    review = reviewed(replay_of("e1e2-", fen="4k3/8/8/8/8/8/4p3/R3K3 w - - 0 1"))
    assert (review.moves[0].after, review.moves[0].judgement) == (0, "blunder")


def test_a_draw_by_repetition_counts_only_if_it_ended_the_game():
    moves, fen = "a1a2 e8e7 a2a1 e7e8 " * 2, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
    drawn = reviewed(replay_of(moves, fen=fen, outcome=Outcome.draw("threefold repetition")))
    assert drawn.moves[-1].after == 50
    assert reviewed(replay_of(moves, fen=fen)).moves[-1].after > 80


def test_castling_in_chess960_is_judged_like_any_move(engine):
    fen = "1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w KQkq - 0 1"
    review = reviewed(replay_of("g1h1 g8b8", fen=fen, chess960=True, duel="off"), engine)
    assert [move.san for move in review.moves] == ["O-O", "O-O-O"]
    assert 35 < review.moves[-1].after < 65
    assert not review.notes


def test_a_game_of_duels_only_has_chances_by_its_score_and_no_accuracy():
    fen = "r1b2b1r/pp4pp/8/1n2k3/1N2K3/8/PP4PP/R1B2B1R w - - 0 1"
    review = reviewed(replay_of("e4e5+ e5e4+ e4e5-", fen=fen, duels_only=2))
    assert [review.start, *(move.after for move in review.moves)] == [50, 75, 50, 0]
    assert (review.accuracy("white"), review.gains("black")) == (None, (0, 50))
    assert review.answer.startswith("It was all aim")
    assert [move.label for move in review.moves] == ["Duel 1", "Duel 2", "Duel 3"]


@pytest.mark.parametrize(("duel", "game"), [("pong", "aa11"), ("mixed", "aa11"), ("arena", "")])
def test_aim_is_not_blamed_in_a_kind_that_has_none_or_in_pgn_which_tells_no_kind(duel, game):
    fen = "4k3/8/8/3q4/4P3/8/8/3QK3 w - - 0 1"
    assert reviewed(replay_of("e4d5+", game=game, fen=fen, duel=duel)).answer.startswith("It was the duels:")
    duels_only = replay_of("e4e5+", game=game, fen=KingsBoard.FEN, duel=duel, duels_only=1)
    assert reviewed(duels_only).answer == "It was all duels: this game had no chess."


def test_an_empty_game_has_chances_and_nothing_else():
    review = reviewed(replay_of("", fen="4k3/8/8/8/8/8/8/3QK3 b - - 0 1"))
    assert (review.moves, review.accuracy("black"), review.answer) == ((), None, "No move was played.")
    assert review.start > 90


def test_only_the_start_of_a_very_long_game_is_reviewed(monkeypatch):
    monkeypatch.setattr(game, "MAX_PLIES", 4)
    shares = []
    review = game.review_game(replay_of("g1f3 g8f6 f3g1 f6g8 " * 500), None, shares.append)
    assert (shares, review.notes) == ([0.25, 0.5, 0.75, 1], ("Only the first 2 moves were reviewed.",))


def test_a_result_that_the_board_does_not_explain_is_called_so():
    game = replay_of(f"{QUEEN_TO_A_PAWN} h4g5", duel="off")
    assert reviewed(game._replace(result="1-0")).notes == ()
    assert "Black won with" in reviewed(game._replace(result="0-1")).notes[0]
    hopeless = replay_of("e4d5-", fen="3qk3/8/8/3p4/4P3/8/8/4K3 w - - 0 1", handicap=(10, 300))
    assert reviewed(hopeless).answer.startswith("It was the start: Black")
