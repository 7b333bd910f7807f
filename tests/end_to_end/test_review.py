"""`fpschess review`, as the real program."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.forking import completed
from tests.support.needs import need_stockfish, posix_only
from tests.support.reviews import Dummy, put_on_path
from tests.support.window.desktop import eventually

REVIEW = (sys.executable, "-m", "fpschess", "review")
SCHOLARS_MATE = '[White "Zoë {0}"]\n[Black "Bob"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n'


def review(*arguments):
    return completed("review", *arguments)


@pytest.fixture
def pgn(tmp_path):
    (path := tmp_path / "games.pgn").write_text(SCHOLARS_MATE, encoding="utf-8")
    return path


def test_each_game_of_a_file_is_a_line_of_json_and_a_broken_one_is_named(pgn):
    pgn.write_text(
        f"{SCHOLARS_MATE}1. e4 Ke3 *\n\n1. e4 d5 2. exd5 {{ [%duel lost] }} Qd6 3. Qh5 Qxh2 *",
        encoding="utf-8",
    )
    done = review(pgn, "--json", "--engine", "own")
    mate, duels = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr[:6]) == (1, "Game 2")
    assert mate["white"]["accuracy"] > mate["black"]["accuracy"] > 0
    assert [(move["ply"], move["san"], move["judgement"]) for move in mate["moves"][-2:]] == [
        (6, "Nf6", "blunder"),
        (7, "Qxf7#", None),
    ]
    assert (mate["moves"][-1]["win_percent"], mate["black"]["counts"]["blunder"]) == (100, 1)
    assert duels["moves"][2]["win_percent"] > duels["moves"][2]["win_percent_after_duel"]
    assert (duels["moves"][-1]["duel"], duels["moves"][-1]["judgement"]) == ("won", "blunder")


def test_stockfish_on_the_path_is_used_and_named_in_the_table(pgn, monkeypatch):
    put_on_path(monkeypatch, need_stockfish())
    done = review(pgn)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Zoë {0} - Bob  1-0\nReviewed by Stockfish")
    assert next(line for line in done.stdout.splitlines() if "Nf6??" in line).split()[2:4] == [
        "100.0%",
        "blunder",
    ]


def test_games_stored_by_release_0_1_0_are_reviewed(tmp_path):
    (tmp_path / "data").mkdir()
    fixture = Path(__file__).parents[1] / "fpschess" / "store" / "format-1.sqlite3"
    shutil.copyfile(fixture, tmp_path / "data" / "games.sqlite3")
    mated, regicide = (
        json.loads(review(each, "--json", "--engine", "own").stdout) for each in ("dad6", "2877")
    )
    assert (mated["moves"][2]["san"], mated["moves"][2]["judgement"]) == ("g4", "blunder")
    assert regicide["white"]["name"] == 'Zoë "Z" O\'N'
    assert [(move["san"], move["duel"]) for move in regicide["moves"]] == [("exd5", "won")]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nothing", "There is no program called"), ("games.pgn", "did not start as a UCI engine")],
)
def test_a_path_that_is_no_engine_is_refused_with_the_cause(pgn, name, cause):
    done = review(pgn, "--engine", pgn.with_name(name))
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert cause in done.stderr
    assert name in done.stderr


@posix_only
@pytest.mark.parametrize(("ending", "status", "errors"), [("SIGINT", 1, b"Stopped.\n"), ("SIGKILL", -9, b"")])
def test_no_engine_is_left_however_the_command_is_ended(pgn, tmp_path, ending, status, errors):
    dummy = Dummy("hangs", tmp_path)
    with subprocess.Popen(
        [*REVIEW, pgn, "--engine", dummy.installed(tmp_path / "bin")],
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        eventually(lambda: len(dummy.positions) == 2, "the engine hang")
        os.killpg(command.pid, getattr(signal, ending))
        assert (command.communicate(timeout=60)[1], command.returncode) == (errors, status)
    eventually(dummy.has_ended, "the engine's end")
