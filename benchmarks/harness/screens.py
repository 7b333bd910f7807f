"""Runs a window's probe in a process of its own, on this desktop or else on a virtual one."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import Any


def probe(module: str, *arguments: str, **environment: str) -> dict[str, Any]:
    """What the probe printed. BENCH_STARTED tells it when its process was asked for."""
    command = [sys.executable, "-m", f"benchmarks.probes.{module}", *arguments]
    with tempfile.TemporaryDirectory() as folder:
        environment |= {
            "FPSCHESS_DATA_DIR": folder,
            "SDL_AUDIODRIVER": "dummy",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            "PYTHONDONTWRITEBYTECODE": "",
        }
        done = subprocess.run(
            command,
            env={**os.environ, **environment, "BENCH_STARTED": str(time.time())},
            stdout=subprocess.PIPE,
            timeout=900,
            check=True,
        )
    return dict(json.loads(done.stdout))


@contextlib.contextmanager
def desktop() -> Iterator[None]:
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        yield
        return
    if not shutil.which("Xvfb"):
        raise SystemExit("This needs a desktop, or Xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        try:
            yield
        finally:
            del os.environ["DISPLAY"]
            server.terminate()
