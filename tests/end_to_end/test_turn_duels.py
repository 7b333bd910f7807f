"""Real programs in duels of turns, played by typed lines."""

import json

import pytest

from chess_rules import mates
from tests.support.programs import started

PAWNS = "4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1"


def test_four_in_a_row_is_typed_over_webrtc_and_goes_on_after_both_are_killed(host, join, ask):
    white = host("--duel", "four-in-a-row", "--duels-only", 1)
    white, black = started(white, join(white.address))
    assert white.wait_for("duel_started")["kind"] == "four-in-a-row"
    white.type("/play 4")  # during the countdown
    assert black.wait_for("duel_cue")["seconds"] == 30
    black.type("/play 8\n/play 1\n/play 1")
    assert [black.wait_for("rejected", count)["code"] for count in (1, 2)] == ["illegal", "turn"]
    white.kill()
    black.kill()
    white = host("--resume", port=None)
    black = join(white.address)
    for count in (1, 2, 3):
        for program, column in [(white, 4), (black, 1)][: 1 if count == 3 else 2]:
            program.wait_for("duel_cue", count)
            program.type(f"/play {column}")
    assert (white.finish(), black.finish()) == (0, 0)
    last = black.named("duel_action")[-1]
    assert (last["by"], last["action"], last["effect"]) == ("white", "4", "row 4")
    assert [black.named("over")[0][field] for field in ("result", "reason")] == ["1-0", "duels"]
    (duel,) = json.loads(ask("guest", "replay", black.named("started")[0]["id"], "--json").stdout)["duels"]
    assert (duel["kind"], duel["winner"]) == ("four-in-a-row", "white")


def test_a_typed_mate_wins_the_capture_against_a_bot(run):
    solo = run(
        "solo", "--headless", "--level", 1, "--duel", "mate-race", "--fen", PAWNS, "--seed", 1, folder="here"
    )
    solo.type("exd5")
    solo.type(f"/play {mates.answer(solo.wait_for('duel_cue')['value'])}")
    assert (solo.wait_for("move")["duel"], solo.named("duel_action")[-1]["effect"]) == ("won", "mate")


def test_on_a_couch_typed_actions_go_to_whoever_may_act_and_fleets_are_never_shown(run):
    couch = run("couch", "--headless", "--duel", "sea-battle", "--duels-only", 1, folder="here")
    couch.type("/play a1\n/play j10\n/play b2")
    couch.wait_for("duel_action", 3)
    told = [(each["by"], each["action"]) for each in couch.named("duel_action")]
    assert told == [("white", "a1"), ("black", "j10"), ("white", "b2")]
    assert {each["cue"] for each in couch.named("duel_cue")} == {"fire"}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("host", "--mix", "pong,chequers"), "out of arena, pong"),
        (("host", "--mix", "memory"), "at least two"),
        (("host", "--duel", "pong", "--mix", "pong,memory"), "only for --duel mixed"),
    ],
)
def test_a_mix_that_makes_no_sense_says_why(run, call, cause):
    program = run(*call, "--headless", folder="here")
    assert (program.finish(), cause in program.errors) == (2, True)
