"""Each thing that can go wrong ends in its own plain message and status, never a traceback."""

import http.server
import os
import socket
import subprocess
import sys
import threading

import pytest

from tests.support.needs import posix_only
from tests.support.network.http import request


def fpschess(*arguments, **environment):
    clean = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("SDL_", "DISPLAY", "WAYLAND"))
    }
    command = [sys.executable, "-m", "fpschess", *arguments]
    return subprocess.run(
        command, env=clean | environment, capture_output=True, text=True, timeout=60, check=False
    )


def assert_fails(program, *causes):
    assert program.finish() == 1
    assert all(cause in program.errors for cause in causes), program.errors
    assert "Traceback" not in program.errors


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["host", "--fen", "nonsense"], "not a valid FEN"),
        (["pair", "--fen", "8/8/8/8/8/8/8/K7 w - - 0 1"], "needs a king"),
        (["host", "--clock", "soon"], "minutes+increment"),
        (["host", "--port", "70000"], "up to 65535"),
        (["host", "--handicap", "0:100"], "from 10 to 500"),
        (["host", "--bind", "here"], "not an IP address"),
        (["host", "--resume", "--rules", "regicide"], "keeps its own options"),
        (["join", "127.0.1"], "four numbers"),
        (["join", "localhost", "--bot", "6"], "invalid choice"),
        (["join"], "Say where the game is"),
        ([], "needs a command"),
    ],
)
def test_a_wrong_call_is_explained_with_status_2(run, arguments, cause):
    program = run(*arguments, "--headless", folder="data")
    assert (program.finish(), program.events) == (2, [])
    assert cause in program.errors


def test_version_and_help_need_no_display():
    assert fpschess("--version").stdout.startswith("fpschess 0.")
    assert "pair" in fpschess("--help").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs a system that can be without a display")
def test_no_display_points_to_headless():
    done = fpschess(XDG_RUNTIME_DIR="/nonexistent")
    assert done.returncode == 1
    assert "no display" in done.stderr
    assert "--headless" in done.stderr


def test_no_opengl_is_named():
    done = fpschess(SDL_VIDEODRIVER="dummy")
    assert done.returncode == 1
    assert "needs OpenGL 3.3" in done.stderr
    assert "Traceback" not in done.stderr


def test_nobody_at_that_address(join):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert_fails(join(f"127.0.0.1:{unused.getsockname()[1]}"), "Nobody is hosting")


def test_something_else_on_that_port(join):
    with http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert_fails(join(f"127.0.0.1:{server.server_port}"), "Something other than FPS Chess")


def test_a_port_that_was_asked_for_and_is_taken(host, run):
    port = host().address.rpartition(":")[2]
    assert_fails(
        run("host", "--headless", "--bind", "127.0.0.1", "--port", port, folder="two"),
        "another program uses it",
    )


def test_a_full_game(host, join):
    white = host()
    join(white.address).wait_for("started")
    assert_fails(join(white.address, folder="third"), "already has two players")
    assert request(white.address, "/info", None)[1]["free_seats"] == 0
    assert request(white.address, "/offer", b'{"protocol": 1}')[0] == 409


def test_another_version_is_told_and_so_is_the_host(host):
    white = host()
    status, refusal = request(white.address, "/offer", b'{"protocol": 99, "version": "9.0"}')
    assert (status, refusal["error"]) == (426, "version")
    assert "They need to update" in refusal["message"]
    assert "9.0. You need to update" in white.wait_for("notice")["text"]


@pytest.mark.parametrize(
    ("rule", "causes"),
    [
        ("tcp dport 8080 drop", ["No answer from", "firewall", "TCP port 8080 and on UDP"]),
        ("meta l4proto udp drop", ["answers on TCP port 8080", "UDP"]),
    ],
)
def test_a_firewall_is_named(run, lab, rule, causes):
    here, there = lab.machine(), lab.machine()
    address, _ = lab.cable(here, there)
    here.filter_input(rule)
    run("host", "--headless", folder="host", on=here).wait_for("listening")
    assert_fails(run("join", address, "--headless", folder="guest", on=there), *causes)


@posix_only
def test_a_host_that_leaves_says_so_and_both_keep_the_game(host, join):
    white = host()
    black = join(white.address)
    game = black.wait_for("started")["id"]
    white.wait_for("started")
    white.process.terminate()
    black.finish(60)  # it waits for the host to continue
    assert_fails(black, "host has left")
    assert_fails(white, "Stopped")
    assert [program.events[-1]["id"] for program in (white, black)] == [game, game]
    assert [program.events[-1]["event"] for program in (white, black)] == ["suspended"] * 2
