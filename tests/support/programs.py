"""Shorthand for games between real programs."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path


def started(*programs):
    for program in programs:
        program.wait_for("started")
    return programs


def play(first, second, moves):
    for index, move in enumerate(moves.split()):
        counts = [len(program.named("move")) for program in (first, second)]
        (first, second)[index % 2].type(move)
        for program, count in zip((first, second), counts, strict=True):
            program.wait_for("move", count + 1)


def interrupted(command, delay_s):
    """Its errors and its status after a Ctrl+C, that long after Python itself has started. For Linux."""

    def has_handlers():
        caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{game.pid}/status").read_text())[1]
        return int(caught, 16) >> (signal.SIGTERM - 1) & 1

    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as game:
        assert any(has_handlers() or time.sleep(0.002) for _ in range(15_000))
        time.sleep(delay_s)
        os.killpg(game.pid, signal.SIGINT)
        return game.communicate(timeout=60)[1], game.returncode
