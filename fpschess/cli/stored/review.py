"""The command that reviews games, and prints what it finds as a table or as JSON."""

import contextlib
import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from fpschess.cli import console
from fpschess.cli.interrupts import stopping_in_order
from fpschess.cli.stored.sources import loaders_for
from fpschess.failure import FailureError
from fpschess.match.options import COLORS, Color
from fpschess.review.engines import Engine, choose_engine
from fpschess.review.findings import Review, ReviewedMove
from fpschess.review.process import ReviewProcess
from fpschess.store.folders import Folders
from fpschess.store.replays import Replay

_MOVE_ROW = "{:<18} {:>7}  {:<13} {:<11} {}"
_PLAYER_ROW = "{:<6} {:>8} {:>9} {:>9} {:>3} {:>3} {:>3}  {}"


def review(call: Namespace, folders: Folders) -> int:
    engine, status = choose_engine(call.engine), 0
    for load in loaders_for(call.source, folders):
        try:
            replay = load()
        except FailureError as error:
            console.warn(str(error))
            status = 1
            continue
        found = _reviewed(replay, engine)
        console.say(json.dumps(_fields(replay, found)) if call.json else "\n".join(_lines(replay, found)))
    return status


def _reviewed(replay: Replay, engine: Engine | None) -> Review:
    with stopping_in_order(), contextlib.closing(ReviewProcess(replay, engine)) as process:
        try:
            while not (found := process.wait()):
                _show_progress(f"Reviewing: {process.progress:.0%}")
        finally:
            _show_progress("")
    return found


def _show_progress(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        with contextlib.suppress(OSError):
            print(f"{text:<16}", end="\r", file=sys.stderr, flush=True)


def _fields(replay: Replay, found: Review) -> dict[str, object]:
    return {
        "white": _player_fields(replay.white, "white", found),
        "black": _player_fields(replay.black, "black", found),
        "result": replay.result,
        "analyst": found.analyst,
        "answer": found.answer,
        "notes": found.notes,
        "start_win_percent": _rounded(found.start),
        "moves": [_move_fields(ply, move) for ply, move in enumerate(found.moves, 1)],
    }


def _player_fields(name: str, color: Color, found: Review) -> dict[str, object]:
    return {
        "name": name,
        "accuracy": _rounded(found.accuracy(color)),
        "gains": {source: _rounded(points) for source, points in found.gains(color)._asdict().items()},
        "counts": found.counts(color),
    }


def _move_fields(ply: int, move: ReviewedMove) -> dict[str, object]:
    return {
        "ply": ply,
        "san": move.san,
        "win_percent": _rounded(move.made),
        "judgement": move.judgement,
        "loss": _rounded(move.loss),
        "better": move.better.san if move.better else None,
        "duel": move.duel,
        "win_percent_after_duel": _rounded(move.after) if move.duel else None,
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 1) + 0.0  # never -0.0


def _lines(replay: Replay, found: Review) -> Iterator[str]:
    yield f"{replay.white} - {replay.black}  {replay.result}"
    yield from (f"Reviewed by {found.analyst}. The chances are White's.", *found.notes, "")
    if found.moves:
        yield _MOVE_ROW.format("Move", "Chances", "After duel", "Judgement", "Better")
        yield from (*map(_move_line, found.moves), "")
        yield _PLAYER_ROW.format("", "Accuracy", "By moves", "By duels", "?!", "?", "??", "").rstrip()
        for color, name in zip(COLORS, replay[:2], strict=True):
            accuracy, gains = found.accuracy(color), (f"{each:+z.0f}" for each in found.gains(color))
            percent = "-" if accuracy is None else f"{accuracy:.0f}%"
            yield _PLAYER_ROW.format(color.title(), percent, *gains, *found.counts(color).values(), name)
    yield from (found.answer, "")


def _move_line(move: ReviewedMove) -> str:
    ending = move.duel_winner.title() if move.is_only_a_duel else move.duel
    duel = f"{ending:<4} {move.after:5.1f}%" if move.duel else ""
    better = move.better.san if move.better else ""
    return _MOVE_ROW.format(move.label, f"{move.made:.1f}%", duel, move.judgement or "", better).rstrip()
