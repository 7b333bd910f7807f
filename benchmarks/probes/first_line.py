"""How long the real program takes to print its first line, with a reader that then has seen enough."""

import io
import json
import os
import sys
import time

from fpschess.cli.main import main


class _Head(io.StringIO):
    def flush(self) -> None:
        taken_s = time.time() - float(os.environ["BENCH_STARTED"])
        print(json.dumps({"s": taken_s, "line": self.getvalue()}), file=sys.__stdout__, flush=True)
        os._exit(0)


if __name__ == "__main__":
    sys.stdout = _Head()
    main(sys.argv[1:])
