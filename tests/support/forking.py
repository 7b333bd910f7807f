"""Starts the game as a fork of a process that has already imported it.

Importing WebRTC is most of what a short-lived program costs, and the tests start a hundred. A fork is
still a process of its own, with its own pipes, signals and exit status. Programs with a window, and
those that a test runs by itself, are started from scratch, so that way is tested too.
"""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from multiprocessing.connection import Connection
from pathlib import Path

from fpschess.cli.main import main

_PRELOADED = [
    __name__,
    "fpschess.cli.commands",
    "fpschess.cli.playing",
    "fpschess.cli.stored.archive",
    "fpschess.cli.terminal",
    "fpschess.wiring.guest.dialing",
    "fpschess.wiring.host.pending_joins",
    "fpschess.wiring.links.inviting",
    "signaling.discovery",
]


def _enter(namespace):
    with Path("/run/netns", namespace).open() as file:
        if ctypes.CDLL(None, use_errno=True).setns(file.fileno(), 0):  # os.setns needs Python 3.12
            raise OSError(ctypes.get_errno(), f"cannot enter {namespace}")


def _play(arguments, environment, streams, namespace):
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
    os.environ.clear()
    os.environ.update(environment)
    if namespace:
        _enter(namespace)
    sys.exit(main(arguments))


class Fork:
    """As much of `subprocess.Popen` as the tests use. The command is the game's arguments alone."""

    def __init__(self, command, stdin, stdout, stderr, env, namespace=None):
        assert stdin == stdout == subprocess.PIPE
        (their_in, our_in), (our_out, their_out) = os.pipe(), os.pipe()
        streams = [Connection(each) for each in (their_in, their_out, os.dup(stderr.fileno()))]
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        self._process = context.Process(target=_play, args=(command, env, streams, namespace))
        self._process.start()
        for stream in streams:
            stream.close()
        self.stdin, self.stdout = os.fdopen(our_in, "wb"), os.fdopen(our_out, "rb")

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise TimeoutError(f"still running after {timeout} s")
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self._process.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def completed(*arguments):
    """As `subprocess.run`, for a command that ends by itself. Its output is text."""
    arguments = [*map(str, arguments)]
    if sys.platform != "linux":
        command = [sys.executable, "-m", "fpschess", *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200, check=False)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as errors:
        fork = Fork(arguments, subprocess.PIPE, subprocess.PIPE, errors, dict(os.environ))
        with fork.stdin, fork.stdout:
            output = fork.stdout.read().decode()
        status = fork.wait(200)
        errors.seek(0)
        return subprocess.CompletedProcess(arguments, status, output, errors.read())
