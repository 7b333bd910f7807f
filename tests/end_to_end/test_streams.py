"""Output that cannot be written or is seen by nobody, and Ctrl+C at any moment."""

import contextlib
import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from fpschess.store.folders import Folders
from fpschess.store.games import Games
from tests.support.games import match, stored
from tests.support.programs import interrupted

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's shell, devices and signals")

GAME = (sys.executable, "-m", "fpschess")
PRINTING = [["--help"], ["history"], ["export", "aa11"], ["replay", "aa11", "--json"]]
NAME = "Łukasz Žůček Ωμέγα"


@pytest.fixture(autouse=True)
def one_game(private_data_dir):
    game = match("e2e4")
    game = replace(game, white=replace(game.white, name=NAME))
    with contextlib.closing(Games(Folders.find(None).database, pytest.fail)) as games:
        games.save(stored(game))


def in_shell(redirection, *arguments, **options):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *GAME, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False, **options)


def test_redirected_text_keeps_every_letter():
    assert NAME in subprocess.check_output([*GAME, "history"], timeout=60).decode()


@linux_only
@pytest.mark.parametrize("arguments", PRINTING, ids=lambda each: each[0])
def test_a_closed_or_full_output_is_named(arguments):
    closed, full = in_shell(">&-", *arguments), in_shell(">/dev/full", *arguments)
    assert (closed.returncode, closed.stderr) == (1, "Standard output is closed.\n")
    assert (full.returncode, full.stderr) == (
        1,
        "Standard output cannot be written: No space left on device.\n",
    )


@pytest.mark.parametrize("arguments", PRINTING, ids=lambda each: each[0])
def test_a_reader_that_has_gone_is_no_failure(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*GAME, *arguments], stdout=writing, stderr=subprocess.PIPE, timeout=60, check=False
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@linux_only
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_with_nowhere_to_complain_the_status_still_tells(redirection):
    failed = in_shell(redirection, "export", "nothing")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert in_shell(redirection, "--nonsense").returncode == 2


@linux_only
def test_a_game_whose_output_is_full_says_so_once_and_is_played_to_its_end():
    done = in_shell(
        ">/dev/full", "couch", "--headless", "--duel", "off", "--events", input="f3\ne5\ng4\nQh4\n"
    )
    assert (done.returncode, done.stderr.count("\n"), "No space left" in done.stderr) == (0, 1, True)


@linux_only
def test_ctrl_c_at_any_moment_of_the_start_ends_in_one_word():
    command = [*GAME, "solo", "--headless", "--bot", "1", "--level", "5"]
    for delay_s in (0, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.9, 1.3):
        assert interrupted(command, delay_s) == (b"Stopped.\n", 1), delay_s


STOPPED_AFTER = """
import os, pkgutil, signal, sys, time, unittest.mock
from fpschess.cli.main import main

original = pkgutil.resolve_name(sys.argv[1])

def then_stop(*arguments, **options):
    result = original(*arguments, **options)
    if "resource_tracker" not in str(arguments):
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(0.1)
    return result

with unittest.mock.patch(sys.argv[1], then_stop):
    sys.exit(main(["solo", "--headless", "--bot", "1"]))
"""


@linux_only
@pytest.mark.parametrize(
    "function",
    [
        "argparse.ArgumentParser.parse_args",  # standard error is redirected
        "socket.socketpair",  # the event loop is half made
        "multiprocessing.util.spawnv_passfds",  # the search process waits for its orders
    ],
)
def test_a_stop_at_an_awkward_moment_ends_in_one_word(function):
    command = [sys.executable, "-c", STOPPED_AFTER, function]
    done = subprocess.run(command, capture_output=True, timeout=60, check=False)
    assert (done.stderr, done.returncode) == (b"Stopped.\n", 1)


def test_the_entry_loads_nothing_slow_before_it_has_ctrl_c_in_hand():
    code = "import sys, fpschess.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).split()
    assert not {"argparse", "asyncio", "chess", "logging", "msgspec", "sqlite3"} & set(loaded)


@linux_only
def test_a_machine_with_no_sound_card_gets_no_noise_about_it():
    environment = os.environ | {
        "SDL_AUDIODRIVER": "alsa",
        "ALSA_CONFIG_PATH": os.devnull,
        "SDL_VIDEODRIVER": "dummy",
    }
    done = in_shell("", "doctor", "--bind", "127.0.0.1", env=environment)
    assert "There is no audio device" in done.stdout
    assert "ALSA" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["export", "aa11"], 1, "Name a file"),
        (["export", "nothing", "game.pgn"], 1, "No stored game"),
        (["history"], 1, "no console"),
        (["solo", "--headless"], 2, "no console"),
        (["--nonsense"], 2, "unrecognized arguments"),
    ],
)
def test_without_a_console_a_failure_comes_in_a_message_box(arguments, status, words):
    code = (
        "import pygame, sys; pygame.display.message_box = lambda title, text, **_: print('Box:', text);"
        "from fpschess.cli.main import main; sys.exit(main())"
    )
    environment = os.environ | {"FPSCHESS_NO_CONSOLE": "1"}
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments],
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert (done.returncode, done.stdout.startswith("Box: "), words in done.stdout) == (status, True, True)
