"""Real programs, over real WebRTC on loopback."""

import subprocess
import sys

import chess
import pytest

GAME_EVENTS = ("move", "duel_started", "shot", "hit", "duel_ended", "over")
SKIRMISH = ("--fen", "k7/8/8/3q4/4P3/8/1r6/KR6 w - - 0 1", "--handicap", "40:40", "--seed", 1)


def told(program):
    return [{**event, "t": 0} for event in program.events if event["event"] in GAME_EVENTS]


def test_two_bots_finish_a_game_with_duels_and_print_the_same(host, join):
    white = host("--bot", 3, *SKIRMISH)
    black = join(white.address, "--bot", 3)
    assert (white.finish(200), black.finish()) == (0, 0)
    assert told(white) == told(black)
    assert {event["event"] for event in told(white)} == set(GAME_EVENTS)
    assert told(white)[-1]["fen"] == white.named("move")[-1]["fen"]
    assert white.errors == black.errors == ""


def test_typed_moves_are_played_and_bad_ones_change_nothing(host, join):
    white = host()
    white.type("f3")  # before anyone has joined
    black = join(white.address)
    black.wait_for("move")
    white.type("e4")
    assert white.wait_for("rejected")["reason"] == "It is not your turn."
    for line in ("e4", "", "e7e5\r", "/say good luck"):
        black.type(line)
    assert "not a legal move" in black.wait_for("rejected")["reason"]
    assert white.wait_for("chat") | {"t": 0} == {
        "event": "chat",
        "t": 0,
        "name": "Guest",
        "text": "good luck",
    }
    white.type("g4")
    black.wait_for("move", 3)
    black.type("Qh4#")
    assert (white.finish(), black.finish()) == (0, 0)
    assert told(white) == told(black)
    assert [event.get("uci", event.get("result")) for event in told(white)] == [
        "f2f3",
        "e7e5",
        "g2g4",
        "d8h4",
        "0-1",
    ]


def test_the_events_have_their_promised_fields(host, join):
    white = host("--color", "black")
    black = join(white.address)
    black.type("/resign")
    assert (white.finish(), black.finish()) == (0, 0)
    listening, connected, started, over = white.events
    assert (listening["addresses"], len(listening["code"])) == (["127.0.0.1"], 6)
    assert (connected["route"], connected["peer"], black.events[0]["peer"]) == ("direct", "Guest", "Host")
    assert (started["id"], started["color"], started["fen"]) == (
        black.events[1]["id"],
        "black",
        chess.STARTING_FEN,
    )
    assert (over["result"], over["reason"], over["fen"]) == ("0-1", "resignation", chess.STARTING_FEN)
    assert 1.7e9 < listening["t"] <= connected["t"] <= started["t"] <= over["t"]


def test_a_headless_pair_tells_its_game_in_plain_lines():
    command = [
        sys.executable,
        "-m",
        "fpschess",
        "pair",
        "--headless",
        "--fen",
        "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    assert "White plays Ra8#.\n  8  R . . . . . k .\n" in done.stdout
    assert done.stdout.endswith("1-0  White wins by checkmate.\n")
    assert done.stderr == ""


def test_a_game_starts_from_a_position_in_a_lichess_address(host, join):
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 b Q - 0 30"
    white = host("--fen", f"https://lichess.org/analysis/standard/{fen.replace(' ', '_')}?color=black")
    black = join(white.address)
    assert [each.wait_for("started")["fen"] for each in (white, black)] == [fen, fen]


def test_with_no_network_at_all_the_host_shows_loopback_and_localhost_joins(run, lab):
    machine = lab.machine()
    with subprocess.Popen(
        [*machine.launch, "host", "--headless"], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as white:
        try:
            shown = "".join(white.stdout.readline() for _ in range(3))
            black = run("join", "localhost", "--headless", folder="guest", on=machine)
            black.type("/resign")
            assert (black.finish(), white.wait(20)) == (0, 0)
        finally:
            white.kill()
    assert "* 127.0.0.1  (this computer)" in shown
    assert "not on a network" in shown


def test_a_host_lists_its_real_adapter_first_and_moves_on_from_a_taken_port(run, lab):
    machine, neighbour = lab.machine(), lab.machine()
    addresses = [lab.cable(machine, neighbour, name) for name in ("docker0", "eth0", "wlan0")]
    machine.run("ip", "route", "add", "default", "via", addresses[2][1])
    first = run("host", "--headless", folder="one", on=machine).wait_for("listening")
    second = run("host", "--headless", folder="two", on=machine).wait_for("listening")
    order = (2, 1, 0) if sys.version_info < (3, 15) else (1, 2, 0)  # there no library knows the default route
    assert first["addresses"] == [addresses[index][0] for index in order]
    assert (first["port"], second["port"]) == (8080, 8081)


@pytest.mark.xdist_group("heavy")
def test_a_duel_and_the_move_after_it_get_through_20_percent_loss(run, lab):
    here, there = lab.machine(), lab.machine()
    address, _ = lab.cable(here, there)
    fen = "4k3/7p/8/3q4/4P3/8/7P/4K3 w - - 0 1"
    white = run("host", "--headless", "--fen", fen, "--bot", 3, "--seed", 1, folder="host", on=here)
    white.wait_for("listening")
    black = run("join", address, "--headless", "--bot", 3, folder="guest", on=there)
    black.wait_for("started")
    for machine in (here, there):
        machine.filter_input("numgen random mod 100 < 20 counter drop")
    for program in (white, black):
        program.wait_for("move", 2, timeout_s=150)
    shared = told(white)[: told(white).index(white.named("move")[1] | {"t": 0}) + 1]
    assert told(black)[: len(shared)] == shared
    assert white.named("move")[0]["duel"]
    assert white.named("hit")
    assert "packets 0 " not in there.run("nft", "list", "ruleset", capture_output=True).stdout
