"""Runs the real game as a child process, and reads its events. The tests use this too."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

Event = dict[str, Any]


def find_stockfish() -> str | None:
    """Debian puts it in a folder that root's path lacks."""
    return shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")


class Program:
    def __init__(
        self,
        arguments: Sequence[object],
        data_dir: Path,
        environment: Mapping[str, str] | None = None,
        launch: Sequence[str] = (sys.executable, "-m", "fpschess"),
        start: Callable[..., "subprocess.Popen[bytes]"] = subprocess.Popen,
    ) -> None:
        self.events: list[Event] = []
        self._changed = threading.Condition()
        self._has_output = True
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (closed by __exit__)
        self.process = start(
            [*launch, *map(str, arguments), "--events"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env={
                **os.environ,
                "FPSCHESS_DATA_DIR": str(data_dir),
                "SDL_AUDIODRIVER": "dummy",
                **(environment or {}),
            },
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._errors.close()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            pipe.close()

    @property
    def errors(self) -> str:
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace")

    def named(self, name: str) -> list[Event]:
        return [event for event in list(self.events) if event["event"] == name]

    def wait_for(self, name: str, count: int = 1, timeout_s: float = 40) -> Event:
        """The event of that name which is that many into the stream."""
        self.wait_until(lambda: len(self.named(name)) >= count, f"{name} number {count}", timeout_s)
        return self.named(name)[count - 1]

    def wait_until(self, condition: Callable[[], object], what: str, timeout_s: float = 40) -> None:
        with self._changed:
            self._changed.wait_for(lambda: condition() or not self._has_output, timeout_s)
        if not condition():
            raise TimeoutError(f"no {what}; the last events were {self.events[-5:]}; {self.errors}")

    def type(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def yield_processor(self) -> None:
        """It stands for a program on another machine, so here it gets only the time that the rest leave."""
        if sys.platform == "linux":
            for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
                with contextlib.suppress(ProcessLookupError):
                    os.sched_setscheduler(int(thread.name), os.SCHED_IDLE, os.sched_param(0))

    def finish(self, timeout_s: float = 40) -> int:
        status = self.process.wait(timeout_s)
        self._reader.join(timeout_s)
        return status

    def kill(self) -> None:
        self.process.kill()
        self.finish()

    def _read(self) -> None:
        assert self.process.stdout
        try:
            for line in self.process.stdout:
                with self._changed:
                    self.events.append(json.loads(line))
                    self._changed.notify_all()
        finally:
            with self._changed:
                self._has_output = False
                self._changed.notify_all()
