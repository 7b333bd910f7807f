import contextlib

import pytest

from fpschess.store.games import Games


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def opened(path):
    """Opens the same file again, as another window would."""
    with contextlib.ExitStack() as stack:
        yield lambda warn=pytest.fail: stack.enter_context(contextlib.closing(Games(path, warn)))
