"""Finds the games that a command's FILE|ID names."""

import contextlib
from collections.abc import Iterable
from functools import partial

from fpschess.cli import console
from fpschess.failure import FailureError
from fpschess.match.record import Record
from fpschess.store.files.opening import loaders_in
from fpschess.store.folders import Folders, typed_path
from fpschess.store.games import Games
from fpschess.store.recordings import Recordings
from fpschess.store.replays import Loader, Replay, stored_replay


def opened_games(folders: Folders) -> contextlib.closing[Games]:
    return contextlib.closing(Games(folders.database, console.warn))


def find_record(start_of_id: str, folders: Folders) -> Record | None:
    with opened_games(folders) as games:
        found = games.find(start_of_id)
    if len(found) > 1:
        raise FailureError(f"More than one stored game starts with {start_of_id}. Give more of its id.")
    return found[0] if found else None


def with_recordings(record: Record, folders: Folders) -> Replay:
    with contextlib.closing(Recordings(folders.recordings, console.warn)) as store:
        return stored_replay(record, store.at_hand(record.game))


def loaders_for(source: str, folders: Folders, is_read_once: bool = True) -> Iterable[Loader]:
    """One for each game."""
    path = typed_path(source)
    if path.exists():
        return loaders_in(path, is_read_once)
    if record := find_record(source, folders):
        return [partial(with_recordings, record, folders)]
    raise FailureError(f"There is no file and no stored game called {source}.")
