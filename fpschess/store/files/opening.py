"""Opens a file of games. Its first bytes tell its kind, whatever it is called."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from fpschess.failure import FailureError
from fpschess.store.files import pgn
from fpschess.store.files.game_file import MAX_BYTES, SIGNATURE, SUFFIX, read_game_file
from fpschess.store.replays import Loader

_HEAD_BYTES = 32


def loaders_in(path: Path, is_read_once: bool = False) -> Iterable[Loader]:
    """One for each game. Raises FailureError at once for a file that has none.

    A game that `is_read_once` need not be cut out of its file a second time.
    """
    data = pgn.beginning_of(path, max(MAX_BYTES, pgn.MAX_BYTES) + 1)
    if data.startswith(SIGNATURE) or (data and SIGNATURE.startswith(data)):
        replay = read_game_file(path, data)
        return [lambda: replay]
    # Release 0.1.0 exports PGN under any name.
    if path.suffix.lower() == SUFFIX and b'[Event "' not in data[:_HEAD_BYTES]:
        raise FailureError(f"{path} {_fault_of(data)}.")
    if is_read_once:
        games = enumerate(pgn.read_games(path, data), 1)
        return (partial(pgn.file_replay, game, number) for number, game in games)
    return pgn.read_loaders(path, data)


def _fault_of(data: bytes) -> str:
    if SIGNATURE[1:].strip() in data[:_HEAD_BYTES]:
        return "is damaged, as if it had been sent as text. Ask for it again"
    return "is damaged, or is no FPS Chess file" if data else "is empty"
