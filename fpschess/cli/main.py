"""The program's entry. It imports next to nothing, so that Ctrl+C is in hand before the loading begins."""

import os
import sys
from collections.abc import Sequence

from fpschess.cli import console, interrupts


def main(arguments: Sequence[str] | None = None) -> int:
    interrupts.stop_at_once()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would go to standard output
    # numpy's idle threads spin, for no sum that needs them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.setswitchinterval(0.001)  # so that a busy frame delays the network thread by 1 ms, not 5
    console.prepare()

    from fpschess.cli.commands import carry_out

    return carry_out(arguments)
