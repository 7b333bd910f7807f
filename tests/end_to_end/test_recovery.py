"""Real programs are killed, stopped and cut off, and no announced move is lost."""

import contextlib
import json
import signal
import socket
import sys
import time

import pytest

from fpschess.match.recording.playback import Playback
from tests.support.games import records_in
from tests.support.needs import need, need_root, posix_only
from tests.support.programs import play, started
from tests.support.recorded import recordings_in

PAWNS = "4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1"


def is_kept_by_wine(port):
    """Wine sometimes goes on listening on a killed program's port, for good."""
    with socket.socket() as probe:
        return sys.platform == "win32" and probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_guest_and_then_the_host_are_killed_in_chess(host, join, ask, tmp_path):
    white = host("--clock", "5+0")
    white, black = started(white, join(white.address))
    play(white, black, "f3 e5")
    black.kill()
    black = join(white.address)
    assert (
        black.wait_for("resumed")["fen"] == white.wait_for("resumed")["fen"] == white.named("move")[-1]["fen"]
    )
    play(white, black, "g4")

    white.kill()
    assert black.wait_for("paused")["grace_s"] == 30
    # The guest's patience is running, so nothing is started but the host.
    kept = [records_in(tmp_path / folder / "games.sqlite3")[0].game for folder in ("host", "guest")]
    assert [len(each.plies) for each in kept] == [3, 3]
    may_differ = {"t": 0, "port": 0} if is_kept_by_wine(white.events[0]["port"]) else {"t": 0}
    again = host("--resume", port=None)
    assert black.wait_for("resumed", 2)["fen"] == white.named("move")[-1]["fen"]
    assert again.events[0] | may_differ == white.events[0] | may_differ
    assert [
        json.loads(ask(folder, "history", "--json").stdout)[0]["plies"] for folder in ("host", "guest")
    ] == [3, 3]
    black.type("Qh4")
    assert (again.finish(), black.finish()) == (0, 0)

    game = white.named("started")[0]["id"]
    for folder in ("host", "guest"):
        summary = {
            "id": game,
            "white": "Host",
            "black": "Guest",
            "result": "0-1",
            "reason": "checkmate",
            "plies": 4,
        }
        assert json.loads(ask(folder, "history", "--json").stdout) == [summary]
        assert ask(folder, "export", game).stdout.endswith("\n1. f3 e5 2. g4 Qh4# 0-1\n\n")
    ask("host", "export", game[:4], tmp_path / "game.pgn")
    replayed = {
        "white": "Host",
        "black": "Guest",
        "result": "0-1",
        "plies": 4,
        "fen": black.events[-1]["fen"],
        "duels": [],
    }
    for source in (game, tmp_path / "game.pgn"):
        assert json.loads(ask("host", "replay", source, "--json").stdout) == replayed
    assert "no game to resume" in ask("host", "host", "--resume", "--headless", status=1).stderr


def test_the_guest_and_then_the_host_are_killed_in_a_duel_and_no_wound_heals(host, join, ask, tmp_path):
    white = host("--fen", PAWNS, "--handicap", "160:100")
    white, black = started(white, join(white.address, "--bot", 5))
    white.type("exd5")
    white.wait_for("hit")
    black.kill()
    black = join(white.address, "--bot", 5)
    black.wait_for("hit", 2)
    white.kill()
    again = host("--resume", port=None)
    assert black.wait_for("move", timeout_s=90)["duel"] == again.wait_for("move")["duel"] == "lost"
    healths = [hit["health"] for program in (white, again) for hit in program.named("hit")]
    assert healths == sorted(set(healths), reverse=True)
    for program, folder in ((again, "host"), (black, "guest")):
        assert "1. exd5 { [%duel lost] }" in ask(folder, "export", program.named("started")[0]["id"]).stdout
    again.type("/resign")
    assert (again.finish(), black.finish()) == (0, 0)
    of_host, of_guest = (recordings_in(tmp_path / folder) for folder in ("host", "guest"))
    assert of_host == of_guest
    recorded = [shot.health_left for _, shot in Playback.of(of_guest[1]).hits]
    told_after = [hit["health"] for hit in again.named("hit")]
    # The host may be killed in the moment between telling of a hit and storing its ticks.
    assert recorded in (healths, healths[: -len(told_after) - 1] + told_after)
    assert len(recorded) > len(told_after)


def test_two_windows_that_share_a_folder_are_two_players_and_a_third_is_nobody(host, join, run, ask):
    white = host(folder="shared")
    white, black = started(white, join(white.address, folder="shared"))
    play(white, black, "e4 e5")
    third, second_host = (
        join(white.address, folder="shared"),
        run("host", "--resume", "--headless", folder="shared"),
    )
    assert (third.finish(), second_host.finish()) == (1, 1)
    assert "already has two players" in third.errors
    play(white, black, "Nf3")
    assert [game["plies"] for game in json.loads(ask("shared", "history", "--json").stdout)] == [3]


def test_a_stranger_cannot_take_an_absent_guests_seat_and_the_host_claims_after_30_s(host, join):
    white = host()
    white, black = started(white, join(white.address))
    black.kill()
    paused = white.wait_for("paused")
    assert join(white.address, folder="stranger").finish() == 1
    assert white.finish(70) == 0
    assert (white.events[-1]["result"], white.events[-1]["reason"]) == ("1-0", "abandonment")
    assert white.events[-1]["t"] - paused["t"] > 29.5


def test_a_guest_that_lost_the_host_keeps_the_game_unfinished(host, join, ask):
    white = host()
    white, black = started(white, join(white.address))
    play(white, black, "e4")
    white.kill()
    assert black.finish(60) == 1
    assert [event["event"] for event in black.events[-2:]] == ["paused", "suspended"]
    assert [
        (game["result"], game["plies"]) for game in json.loads(ask("guest", "history", "--json").stdout)
    ] == [("*", 1)]
    assert ask("guest", "history").stdout.endswith("Host - Guest, 1 ply, unfinished\n")


@posix_only
@pytest.mark.parametrize("sleeper", [0, 1], ids=["host", "guest"])
def test_a_program_that_stands_still_for_5_s_loses_nothing_not_even_on_a_short_clock(host, join, sleeper):
    white = host("--clock", "0.075+0")
    programs = started(white, join(white.address))
    play(*programs, "e4 e5")
    programs[sleeper].process.send_signal(signal.SIGSTOP)
    time.sleep(5)
    programs[sleeper].process.send_signal(signal.SIGCONT)
    programs[1 - sleeper].wait_for("resumed")
    play(*programs, "Nf3")
    assert white.named("move")[-1]["ply"] == 3


def test_the_guest_comes_back_by_itself_from_a_new_address_and_its_move_is_played_once(run, lab):
    here, there = lab.machine(), lab.machine()
    address, old = lab.cable(here, there, "wlan0")
    white = run("host", "--headless", folder="host", on=here)
    white.wait_for("listening")
    white, black = started(white, run("join", address, "--headless", folder="guest", on=there))
    play(white, black, "e4")
    there.run("ip", "address", "delete", f"{old}/24", "dev", "wlan0")
    black.type("e5")  # into a link that has just died
    there.run("ip", "address", "add", f"{old}9/24", "dev", "wlan0")
    black.wait_for("resumed")
    assert white.wait_for("move", 2)["san"] == black.wait_for("move", 2)["san"] == "e5"
    play(white, black, "Nf3")
    assert black.named("rejected") == []
    assert len(white.named("connected")) == 2


@pytest.mark.parametrize("options", ["size=8k", "ro"], ids=["full", "read-only"])
def test_a_disk_that_takes_nothing_gives_a_warning_and_play_goes_on(run, join, tmp_path, options):
    need("unshare", "mount")
    need_root("mount a small disk")
    (tmp_path / "host").mkdir()
    script = f'mount -t tmpfs -o {options} none "$FPSCHESS_DATA_DIR" && exec "$@"'
    launch = ("unshare", "--mount", "sh", "-c", script, "sh", sys.executable, "-m", "fpschess")
    white = run("host", "--headless", "--bind", "127.0.0.1", "--port", 0, folder="host", launch=launch)
    white, black = started(white, join(f"127.0.0.1:{white.wait_for('listening')['port']}"))
    play(white, black, "f3 e5 g4 Qh4")
    assert (white.finish(), black.finish()) == (0, 0)
    assert white.errors.count("not being saved") == 1
    assert "Traceback" not in white.errors


def test_replay_reports_a_bad_game_and_still_opens_the_others(ask, tmp_path):
    (tmp_path / "three.pgn").write_text("1. e4 *\n\n1. e4 e4 *\n\n1. d4 d5 *\n")
    done = ask("data", "replay", tmp_path / "three.pgn", "--json", status=1)
    assert [json.loads(line)["plies"] for line in done.stdout.splitlines()] == [1, 2]
    assert done.stderr.startswith("Game 2 (? - ?): Move 1 for Black: e4 is not a legal move")


def test_the_guest_finds_a_host_that_came_back_on_another_port(host, join):
    white = host()
    white, black = started(white, join(white.address))
    play(white, black, "e4")
    white.kill()
    port = white.events[0]["port"]
    with contextlib.nullcontext() if is_kept_by_wine(port) else socket.create_server(("127.0.0.1", port)):
        again = host("--resume", port=0)
        black.wait_for("resumed")
    play(black, again, "e5")
    assert again.address != white.address


def test_an_adapter_that_goes_away_does_not_keep_the_countdown_from_ending(run, lab):
    here, elsewhere = lab.machine(), lab.machine()
    for name in ("eth0", "docker0"):
        lab.cable(here, elsewhere, name)
    white = run("host", "--headless", folder="host", on=here)
    white.wait_for("listening")
    _, black = started(white, run("join", "localhost", "--headless", folder="guest", on=here))
    black.kill()
    paused = white.wait_for("paused")
    time.sleep(2)
    here.run("ip", "link", "delete", "docker0")
    assert white.wait_for("over", timeout_s=60)["t"] - paused["t"] > 29.5
