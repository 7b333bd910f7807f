"""The real program, stopped as soon as its menu, and then the room behind it, is on the screen."""

import json
import os
import time

from fpschess.cli.main import main
from fpschess.ui.window import Window

_shown_s: list[float] = []


def _note(window: Window) -> None:
    flip(window)
    _shown_s.append(time.time() - float(os.environ["BENCH_STARTED"]))
    if len(_shown_s) == 2:
        print(json.dumps({"start_s": _shown_s[0], "scene_s": _shown_s[1]}), flush=True)
        os._exit(0)


if __name__ == "__main__":
    flip, Window.flip = Window.flip, _note  # type: ignore[assignment, method-assign]
    main(["--bind", "127.0.0.1"])
