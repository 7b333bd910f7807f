"""The second half of `fpschess pair`: another copy of this program, which joins the first."""

import subprocess
from argparse import Namespace

from fpschess.failure import FailureError
from fpschess.match.events import Event, Listening
from fpschess.match.options import Color
from fpschess.packaged import own_command
from fpschess.store.folders import Folders
from signaling.interfaces import LOOPBACK

_GOODBYE_S = 4.0


class Partner:
    def __init__(self, call: Namespace, folders: Folders, color: Color) -> None:
        self._arguments = ["--paired", color, "--bind", LOOPBACK]
        if folders == Folders.within(folders.data):
            self._arguments += ["--data-dir", str(folders.data)]
        for flag in ("bot", "seed", "turn_config"):
            if (value := getattr(call, flag)) is not None:
                self._arguments.append(f"--{flag.replace('_', '-')}={value}")
        self._arguments += ["--headless"] if call.headless else []
        self._process: subprocess.Popen[bytes] | None = None

    def hear(self, event: Event) -> None:
        if isinstance(event, Listening) and self._process is None:
            command = [*own_command(), "join", f"{LOOPBACK}:{event.port}", *self._arguments]
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    @property
    def has_ended(self) -> bool:
        return self._process is not None and self._process.poll() is not None

    def check(self) -> None:
        if self._process and self._process.poll():
            raise FailureError("The second player's program has stopped.")

    def close(self) -> None:
        """It leaves by itself once the host has."""
        if self._process:
            try:
                self._process.wait(_GOODBYE_S)
            except subprocess.TimeoutExpired:
                self._process.terminate()
