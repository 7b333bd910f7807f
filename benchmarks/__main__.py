"""python3 run.py bench [NAME] [--json] [--check] [--duels N] [--kind KIND]"""

import argparse
import importlib
import json
import os
import sys

import msgspec

from fpschess.match.kinds.registry import KINDS

NAMES = (
    "connect",
    "move",
    "duel",
    "bytes",
    "writes",
    "recording",
    "fairness",
    "openings",
    "balance",
    "bots",
    "spectators",
    "party",
    "soak",
    "replay",
    "clip",
    "review",
    "history",
    "frame",
    "start",
    "package",
)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python3 run.py bench", description="Measures the game against its targets."
    )
    parser.add_argument(
        "name", nargs="?", choices=NAMES, metavar="NAME", help=f"one of {', '.join(NAMES)}; default all"
    )
    parser.add_argument("--json", action="store_true", help="print a list of figures as JSON")
    parser.add_argument("--check", action="store_true", help="exit with status 1 if a target is missed")
    parser.add_argument(
        "--duels", type=int, default=200, metavar="N", help="simulated duels for each figure (default 200)"
    )
    parser.add_argument(
        "--matches",
        type=int,
        default=1000,
        metavar="N",
        help="for soak, and a quarter for party (default 1000)",
    )
    parser.add_argument(
        "--jobs", type=int, default=None, metavar="N", help="processes that simulate (default: every core)"
    )
    parser.add_argument(
        "--kind", action="append", choices=list(KINDS), help="only this kind, in fairness, balance and bots"
    )
    call = parser.parse_args()
    call.kinds = call.kind or list(KINDS)
    if call.duels < 4 or call.matches < 1 or (call.jobs is not None and call.jobs < 1):
        parser.error("--duels is at least 4, and --matches and --jobs at least 1")
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # it would go before the JSON
    rows = []
    for name in [call.name] if call.name else NAMES:
        print(name, file=sys.stderr if call.json else sys.stdout, flush=True)
        for figure in importlib.import_module(f"benchmarks.measures.{name}").measure(call):
            rows.append(
                {
                    "benchmark": name,
                    **msgspec.structs.asdict(figure),
                    "ratio": figure.ratio,
                    "met": figure.is_met,
                }
            )
            print(figure, file=sys.stderr if call.json else sys.stdout, flush=True)
    if call.json:
        print(json.dumps(rows, indent=1))
    return int(call.check and not all(row["met"] for row in rows))


if __name__ == "__main__":
    sys.exit(main())
