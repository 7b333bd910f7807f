"""Real programs: against a bot, on a couch, and watching."""

import contextlib

import chess
import pytest

from fpschess.store.career import career_of
from fpschess.store.folders import Folders
from fpschess.store.games import Games

PAWNS = "4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1"


def test_solo_is_resumed_after_a_kill_and_the_bot_takes_its_mate(run):
    first = run(
        "solo",
        "--headless",
        "--level",
        4,
        "--aim",
        1,
        "--fen",
        "1r2k3/8/8/P7/8/8/5PPP/6K1 w - - 0 1",
        folder="here",
    )
    assert first.wait_for("connected")["peer"] == "Bot 4/1"
    game = first.wait_for("started")["id"]
    first.kill()
    assert run("host", "--headless", "--resume", folder="here").finish() == 1
    second = run("solo", "--headless", "--resume", folder="here")
    second.type("a6")  # before the bot has sat down
    assert second.wait_for("started")["id"] == game
    assert (second.finish(), second.wait_for("move", 2)["san"]) == (0, "Rb1#")


def test_a_couch_fights_in_the_arena_when_asked_to(run):
    couch = run(
        "couch", "--headless", "--duel", "arena", "--duels-only", 1, "--bot", 3, "--seed", 1, folder="here"
    )
    assert couch.finish() == 0
    assert [each["kind"] for each in couch.named("duel_started")] == ["arena"]
    assert couch.named("over")[0]["reason"] == "duels"


def test_two_on_a_couch_type_in_turn_and_the_game_is_stored_once(run, tmp_path):
    couch = run("couch", "--headless", "--name", "Left", "--other-name", "Right", folder="here")
    couch.type("f3\nc5\n/takeback\ne5\ne9\ng4\nQh4")
    assert couch.finish() == 0
    told = " ".join(event["event"] for event in couch.events[2:])
    assert told == "move move takeback move rejected move move over"
    with contextlib.closing(Games(Folders.within(tmp_path / "here").database, pytest.fail)) as games:
        (game,) = games.history()
    assert (game.black, game.outcome.result, career_of([game]).results) == (
        "Right",
        "0-1",
        {},
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("join", "localhost", "--watch", "--bot", 1), "no use for a bot"),
        (("solo", "--resume", "--level", 2), "keeps its own options"),
    ],
)
def test_a_call_that_makes_no_sense_says_why(run, call, cause):
    program = run(*call, "--headless", folder="here")
    assert (program.finish(), cause in program.errors) == (2, True)


def test_a_spectator_with_the_password_prints_the_game_and_a_killed_one_pauses_nothing(host, join):
    white = host("--spectators", "--password", "sesame", "--fen", PAWNS, "--duel", "pong")
    black = join(white.address, "--password", "sesame")
    stranger = join(white.address, "--watch", folder="stranger")
    fan, doomed = (
        join(white.address, "--watch", "--password", "sesame", folder=name) for name in ("fan", "doomed")
    )
    assert (stranger.finish(), "needs a password" in stranger.errors) == (1, True)
    assert (fan.wait_for("started")["color"], doomed.wait_for("started")["color"]) == (None, None)
    doomed.kill()
    white.type("exd5")
    black.wait_for("move")
    black.type("/resign")
    assert (white.finish(), black.finish(), fan.finish()) == (0, 0, 0)
    for name in ("duel_started", "duel_ended", "move", "over", "paused"):
        assert [each | {"t": 0} for each in fan.named(name)] == [
            each | {"t": 0} for each in black.named(name)
        ]
    assert white.named("paused") == []


def test_a_game_without_spectators_says_so(host, join):
    fan = join(host().address, "--watch")
    assert (fan.finish(), "does not allow spectators" in fan.errors) == (1, True)


def test_chess960_is_castled_over_the_network_and_again_after_a_resume(host, join):
    white = host("--chess960", 3, "--duel", "off")
    black = join(white.address)
    assert black.wait_for("started")["fen"] == "bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w KQkq - 0 1"
    white.type("O-O")
    assert black.wait_for("move")["uci"] == "f1g1"
    white.kill()
    black.kill()
    white = host("--resume", port=None)
    join(white.address).type("f8g8")
    white.wait_until(lambda: any(each["ply"] == 2 for each in white.named("move")), "Black's move")
    assert white.named("move")[-1]["fen"].startswith("bqnnrrkb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRRKB w - ")


def test_bots_play_a_random_chess960_position_to_its_end_and_a_seed_repeats_it(run):
    call = (
        "solo",
        "--headless",
        "--chess960",
        "random",
        "--seed",
        5,
        "--bot",
        2,
        "--level",
        1,
        "--duel",
        "off",
    )
    first, second = run(*call, folder="one"), run(*call, folder="two")
    assert (first.finish(120), second.finish(120)) == (0, 0)
    assert first.named("started")[0]["fen"] == second.named("started")[0]["fen"] != chess.STARTING_FEN


@pytest.mark.parametrize(
    ("arguments", "cause"), [((960,), "from 0 to 959"), ((1, "--fen", PAWNS), "not allowed with")]
)
def test_a_wrong_chess960_flag_is_explained(run, arguments, cause):
    program = run("solo", "--headless", "--chess960", *arguments, folder="here")
    assert program.finish() == 2
    assert cause in program.errors
