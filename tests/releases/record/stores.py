"""Records the data folders of the host and the guest of every evening, and one game as a file."""

import contextlib
import sys

from fpschess.match.recording.packed import Fight, Footage
from fpschess.store.files.game_file import game_file
from fpschess.store.replays import stored_replay
from fpschess.wiring.runners import saver
from signaling.addresses import Address
from tests.releases import fixtures, readings

ROLES = "host", "guest"
_SPACE_BYTES = 10**9


@contextlib.contextmanager
def written(folder):
    """A store for each role."""
    with contextlib.ExitStack() as stack:
        yield {role: stack.enter_context(readings.opened(folder / role, sys.exit)) for role in ROLES}


def keep(store, keeps, recorded):
    """As a program's two savers do."""
    saver.store(store.games, [saver.placed_at(Address("127.0.0.1", 8081), each) for each in keeps])
    for each in recorded:
        if isinstance(each, Footage):
            store.recordings.save_footage(each)
        else:
            store.recordings.save(each.packed() if isinstance(each, Fight) else each, _SPACE_BYTES)


def save(folder, release):
    path = fixtures.path_of("game.fpschess", release)
    with written(folder) as stores:
        games, recordings = stores["host"]
        (first,) = games.copies(games.history()[-1].id)
        recordings.star(recordings.of_game(first.game)[1], True)
        path.write_bytes(game_file(stored_replay(first, recordings.of_game(first.game))))
        read = {role: readings.of_store(store) for role, store in stores.items()}
    fixtures.save("readings", read | {"file": readings.of_file(path)}, release)
    for role in ROLES:
        fixtures.save_folder(folder / role, role, release)
