"""Finds the games that a command's FILE|ID names."""

import contextlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from fpschess.cli import console
from fpschess.failure import FailureError
from fpschess.match.record import Record
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.store.pgn import file_replay, read_games, read_loaders
from fpschess.store.replays import Loader, stored_replay


def opened_games(folders: Folders) -> contextlib.closing[Games]:
    return contextlib.closing(Games(folders.database, console.warn))


def find_record(start_of_id: str, folders: Folders) -> Record | None:
    with opened_games(folders) as games:
        found = games.find(start_of_id)
    if len(found) > 1:
        raise FailureError(f"More than one stored game starts with {start_of_id}. Give more of its id.")
    return found[0] if found else None


def loaders_for(source: str, folders: Folders, is_read_once: bool = True) -> Iterable[Loader]:
    """One for each game. A game that `is_read_once` need not be cut out of its file a second time."""
    path = Path(source).expanduser()
    if path.exists() and is_read_once:
        return (partial(file_replay, game, number) for number, game in enumerate(read_games(path), 1))
    if path.exists():
        return read_loaders(path)
    if record := find_record(source, folders):
        return [partial(stored_replay, record)]
    raise FailureError(f"There is no file and no stored game called {source}.")
