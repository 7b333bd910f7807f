"""Records that are set aside while another program has the database locked."""

import contextlib
import os
import sqlite3
import stat
import threading

import pytest

from fpschess.store.database import LockedError, StoreError
from tests.support.games import WHITE_WINS, in_duel, match, records_in, stored


@contextlib.contextmanager
def locked(path):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def files(path):
    return sorted(path.with_name("unsaved").iterdir())


def test_a_result_outlasts_a_program_that_quits_while_the_lock_is_held(opened, path):
    games, over = opened(), stored(match("e2e4 e7e5", outcome=WHITE_WINS))
    games.save(stored(match("e2e4")))
    with locked(path):
        with pytest.raises(LockedError):
            games.save(over)
        games.set_aside(over)
        games.close()
        assert [game.outcome for game in opened().history()] == [None]
        (file,) = files(path)
        assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600
    assert [record.game for record in records_in(path)] == [over.game]
    assert files(path) == []


def test_setting_aside_waits_for_no_thread_that_is_using_the_database(opened, path):
    def warn(text):  # called while the save below holds the connection
        thread = threading.Thread(target=games.set_aside, args=(stored(match(game="other")),))
        thread.start()
        thread.join(10)
        seen.append(len(files(path)))

    games, seen = opened(warn), []
    games.save(stored(match("e2e4")))
    games.save(stored(match()))
    assert seen == [1]


def test_the_next_save_takes_in_what_any_program_set_aside(opened, path):
    games = opened()
    games.open()
    opened().set_aside(stored(duel := in_duel("other")))
    games.save(stored(match()))
    assert (games.copies("other")[0].game, files(path)) == (duel, [])


def test_a_save_that_was_overtaken_while_it_waited_loses_nothing(opened):
    games = opened()
    games.set_aside(stored(match("e2e4 e7e5")))
    games.save(stored(match("e2e4")))
    assert [game.plies for game in games.history()] == [2]


@pytest.mark.parametrize(
    ("there", "aside", "is_taken"),
    [
        (match("e2e4 e7e5"), match("e2e4"), False),
        (match("e2e4"), match("d2d4"), False),
        (match("e2e4", outcome=WHITE_WINS), match("e2e4"), False),
        (match("", takebacks=1), match("e2e4"), False),
        (match("e2e4"), match("", takebacks=1), True),
        (match("e2e4"), match("e2e4", outcome=WHITE_WINS), True),
    ],
)
def test_only_a_record_that_is_further_on_replaces_the_stored_one(opened, path, there, aside, is_taken):
    games = opened()
    games.save(stored(there))
    games.set_aside(stored(aside))
    assert [record.game for record in records_in(path)] == [aside if is_taken else there]
    assert files(path) == []


def test_a_long_lock_leaves_one_file_for_each_game(opened, path):
    games = opened()
    for game in (
        match("e2e4"),
        match("e2e4 e7e5"),
        match("d2d4", "rematch"),
        match("d2d4 d7d5 c2c4", "rematch"),
    ):
        games.set_aside(stored(game))
    assert len(files(path)) == 2
    assert [(game.id, game.plies) for game in opened().history()] == [("rematch", 3), ("aa11", 2)]


def test_a_damaged_file_is_reported_once_and_left_alone(opened, path):
    warnings = []
    games = opened(warnings.append)
    for game in ("bad", "good"):
        games.set_aside(stored(match(game=game)))
    bad, _ = files(path)
    bad.write_bytes(damaged := bad.read_bytes()[:50])
    games.open()
    games.save(stored(match()))
    assert [game.id for game in games.history()] == ["aa11", "good"]
    assert (files(path), bad.read_bytes()) == ([bad], damaged)
    assert [str(bad) in warning for warning in warnings] == [True]


def test_a_record_that_cannot_be_set_aside_says_so(opened, path):
    path.with_name("unsaved").touch()
    with pytest.raises(StoreError, match="unsaved cannot be written"):
        opened().set_aside(stored(match()))
