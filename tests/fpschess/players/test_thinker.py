import os
from concurrent.futures import BrokenExecutor

import pytest

from fpschess.players.thinker import running_thinker


def test_a_search_process_that_died_is_replaced_for_the_next_game():
    with running_thinker(None, waits=True) as first:
        assert running_thinker(first, waits=False) is first
        with pytest.raises(BrokenExecutor):
            first.submit(os._exit, 1).result()
        with running_thinker(first, waits=False) as second:
            assert second.submit(abs, -2).result() == 2
