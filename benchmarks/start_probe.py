"""The real program, stopped as soon as its menu is on the screen."""

import json
import os
import time

from fpschess.cli.main import main
from fpschess.ui.window import Window


def _report(window: Window) -> None:
    flip(window)
    print(json.dumps({"start_s": time.time() - float(os.environ["BENCH_STARTED"])}), flush=True)
    os._exit(0)


if __name__ == "__main__":
    flip, Window.flip = Window.flip, _report  # type: ignore[assignment, method-assign]
    main(["--bind", "127.0.0.1"])
