"""One command of the real program, with its output thrown away."""

import contextlib
import json
import math
import os
import re
import sys
import time
from pathlib import Path

from fpschess.cli.main import main


def _peak_mb() -> float:
    """Not a number on a system other than Linux."""
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else math.nan


if __name__ == "__main__":
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        exit_status = main(sys.argv[1:])
    taken_s = time.time() - float(os.environ["BENCH_STARTED"])
    print(json.dumps({"s": taken_s, "mb": _peak_mb(), "status": exit_status}))
