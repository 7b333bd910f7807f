"""What an engine is sent, and what becomes of one that fails. Each is a real program."""

import contextlib

import chess
import psutil
import pytest

from fpschess.failure import FailureError
from fpschess.review.engines import Engine, choose_engine
from fpschess.review.process import ReviewProcess
from tests.support.needs import need_stockfish, posix_only
from tests.support.reviews import Dummy, put_on_path, replay_of, reviewed
from tests.support.window.desktop import eventually

KING_LEFT_IN_CHECK = "e2e4 f7f6 d2d4 g7g6 f1d3 e7e6 d1h5 g6h5+ c2c3 f8d6 a2a3 d6b4 h2h3 b4c3+ b2c3- c3e1+"


def test_an_engine_never_sees_an_invalid_position(tmp_path):
    dummy = Dummy("sound", tmp_path)
    review = reviewed(replay_of(KING_LEFT_IN_CHECK), dummy.engine())
    boards = [chess.Board(each.removeprefix("fen ")) for each in dummy.positions if each != "startpos"]
    assert len(boards) > 12
    assert all(board.is_valid() for board in boards)
    assert (review.analyst, review.moves[-1].after) == ("Dummy", 0)
    assert 0 < review.moves[-1].before < 50
    eventually(dummy.has_ended, "the engine's end")


def test_stockfish_outlives_a_null_move_in_check():
    review = reviewed(replay_of("e2e4 f7f6 d1h5 0000 h5e8", duel="off"), Engine((need_stockfish(),)))
    assert [(move.after, move.loss) for move in review.moves[-2:]] == [(100, None), (100, 0)]


@pytest.mark.parametrize(
    ("options", "variant"), [({"rules": "regicide"}, "Regicide"), ({"chess960": True}, "Chess960")]
)
def test_rules_that_an_engine_does_not_know_are_left_to_our_search(tmp_path, options, variant):
    dummy = Dummy("sound", tmp_path)
    review = reviewed(replay_of("e2e4", **options), dummy.engine())
    assert (review.analyst, dummy.positions) == ("FPS Chess's own search", [])
    assert review.notes == (f"{variant} is unknown to Dummy, so it was not used.",)


@pytest.mark.parametrize(
    ("manner", "cause"),
    [
        ("dies", "failed during the review: .* died .*exit code: 3"),
        ("hangs", "it gave no answer in 2 s"),
        ("mute", "did not start as a UCI engine: it gave no answer"),
        ("cheats", "failed during the review: illegal .*a1a8"),
        ("scoreless", "failed during the review: it gave no score"),
    ],
)
def test_an_engine_that_fails_is_named_with_the_cause_and_ended(tmp_path, manner, cause):
    dummy = Dummy(manner, tmp_path)
    with pytest.raises(FailureError, match=cause):
        reviewed(replay_of("e2e4 e7e5"), dummy.engine(patience_s=2 if manner in ("hangs", "mute") else 30))
    if dummy.heard:  # on a busy machine, it may have been ended before its first line
        eventually(dummy.has_ended, "the engine's end")


@posix_only
def test_our_search_takes_over_from_a_stockfish_that_was_only_found_on_the_path(tmp_path, monkeypatch):
    put_on_path(monkeypatch, Dummy("dies", tmp_path).installed(tmp_path / "bin"))
    assert choose_engine("own") is None
    review = reviewed(replay_of("e2e4 e7e5"), choose_engine())
    assert (review.analyst, len(review.moves)) == ("FPS Chess's own search", 2)
    assert "died" in review.notes[0]


def test_closing_a_review_ends_its_process_of_low_priority_and_a_hanging_engine(tmp_path):
    dummy = Dummy("hangs", tmp_path)
    with contextlib.closing(ReviewProcess(replay_of("e2e4"), dummy.engine(patience_s=200))):
        eventually(lambda: len(dummy.positions) == 2, "the engine hang")
        parents = psutil.Process(int(dummy.heard[0])).parents()
        worker = parents[parents.index(psutil.Process()) - 1]
        assert worker.nice() != psutil.Process().nice() or psutil.WINDOWS  # where it may be a venv's launcher
    eventually(lambda: dummy.has_ended() and not worker.is_running(), "the end of both")
