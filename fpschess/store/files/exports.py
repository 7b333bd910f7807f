"""Saves what a player exports, under a name that costs no other file."""

import itertools
import time
from pathlib import Path

from fpschess.failure import FailureError
from fpschess.match.record import Record
from fpschess.store.files.game_file import SIGNATURE
from fpschess.store.files.pgn import pgn_of


def stem_for(game_id: str, started_at: float) -> str:
    """By date and id alone: a player's name has no place in a path."""
    return f"{time.strftime('%Y-%m-%d', time.localtime(started_at))}-{game_id}"


def export_pgn(folder: Path, record: Record) -> Path:
    return export(folder / f"{stem_for(record.game.id, record.started_at)}.pgn", pgn_of(record).encode())


def export(path: Path, data: bytes) -> Path:
    """Returns where it went, which is beside a file of that name with anything else in it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stem, copies = path.stem, itertools.count(2)
        while path.exists() and not holds_only(path, data):  # it may have been annotated since
            path = path.with_stem(f"{stem}-{next(copies)}")
        path.write_bytes(data)
    except OSError as error:
        raise FailureError(f"{path} cannot be written: {error.strerror}.") from error
    return path


def holds_only(path: Path, export: bytes) -> bool:
    """Whether it is that export already. Release 0.1.0 ended its PGN with no empty line."""
    held = path.read_bytes()
    return held == export if export.startswith(SIGNATURE) else held.rstrip() == export.rstrip()
