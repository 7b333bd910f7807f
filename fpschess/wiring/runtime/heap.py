"""Keeps the garbage collector's pauses out of play."""

import functools
import gc


@functools.cache
def settle_heap() -> None:
    """Leaves what has been loaded out of every later collection, the first of which would fall in a game.

    Only the first call counts, since what it sets apart is never freed if it lies in a cycle.
    """
    gc.freeze()
