"""The games of an open file. A large one is counted between frames, so its first game shows at once."""

import time
from collections.abc import Iterable

from fpschess.store.replays import Loader
from fpschess.ui.window import wake

_SLICE_S = 0.01


class Shelf:
    def __init__(self, loaders: Iterable[Loader]) -> None:
        self.loaders: list[Loader] = []
        self.is_counted = False
        self._unread = iter(loaders)
        self.count_on()

    def count_on(self) -> None:
        """Takes at least one more game, if there is one."""
        until = time.perf_counter() + _SLICE_S
        for loader in self._unread:
            self.loaders.append(loader)
            if time.perf_counter() > until:
                wake()
                return
        self.is_counted = True

    def wrapped(self, index: int) -> int:
        """Before the first game comes the last, once that is known."""
        return index % len(self.loaders) if self.is_counted else max(0, min(index, len(self.loaders) - 1))

    def label(self, index: int) -> str:
        return f"Game {index + 1:,} of {len(self.loaders):,}{'' if self.is_counted else '+'}"
