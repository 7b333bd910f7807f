"""Opens a file of games. Its first bytes tell its kind, whatever it is called."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from fpschess.failure import FailureError
from fpschess.store import pgn
from fpschess.store.files.game_file import MAX_BYTES, SIGNATURE, SUFFIX, read_game_file
from fpschess.store.replays import Loader


def loaders_in(path: Path, is_read_once: bool = False) -> Iterable[Loader]:
    """One for each game. Raises FailureError at once for a file that has none.

    A game that `is_read_once` need not be cut out of its file a second time.
    """
    data = pgn.beginning_of(path, max(MAX_BYTES, pgn.MAX_BYTES) + 1)
    if data.startswith(SIGNATURE) or (data and SIGNATURE.startswith(data)):
        replay = read_game_file(path, data)
        return [lambda: replay]
    if SIGNATURE[1:-2] in data[: 2 * len(SIGNATURE)] and path.suffix.lower() == SUFFIX:
        raise FailureError(f"{path} is damaged, as if it had been sent as text. Ask for it again.")
    try:  # also under our own suffix, under which release 0.1.0 exports PGN
        if is_read_once:
            games = enumerate(pgn.read_games(path, data), 1)
            return (partial(pgn.file_replay, game, number) for number, game in games)
        return pgn.read_loaders(path, data)
    except FailureError as error:
        if path.suffix.lower() != SUFFIX:
            raise
        cause = "is damaged, or is no FPS Chess file" if data else "is empty"
        raise FailureError(f"{path} {cause}.") from error
