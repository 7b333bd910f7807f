"""Whether a packaged host gives the game away, and how much of the network that may take."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from fpschess.match.room.room import OpenRoom
from fpschess.packaged import Package
from fpschess.wiring.runtime.background import Background

if TYPE_CHECKING:
    from signaling.gift import Gift

log = logging.getLogger(__name__)

# A download at full speed would fill the Wi-Fi that the game's packets wait on.
IN_GAME_BYTES_PER_S = 3_000_000
IN_DUEL_BYTES_PER_S = 250_000
_QUICKEST_COMPRESSION = 1


class Sharing:
    """Lives on the table's thread. The window only reads `gift`."""

    def __init__(self, package: Package, room: OpenRoom, warn: Callable[[str], None]) -> None:
        self.gift: Gift | None = None
        self._package, self._room, self._warn = package, room, warn
        self._packing = Background()

    def start(self) -> None:
        from signaling.gift import Gift, Label  # the first frame should not wait for an HTTP server

        if self.gift is None:
            with self._stopping_on_error():
                package = self._package
                self.gift = Gift(
                    Label(package.archive_name, package.system, package.processor), self._allowance
                )
                self._packing.start(self._pack(self.gift))

    def stop(self) -> None:
        self._packing.cancel()
        if self.gift:
            self.gift.close()
        self.gift = None

    async def _pack(self, gift: "Gift") -> None:
        with self._stopping_on_error():
            await gift.pack(partial(self._package.write_archive, level=_QUICKEST_COMPRESSION))

    @contextlib.contextmanager
    def _stopping_on_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            log.info("Not packed", exc_info=True)
            self.stop()
            where = f" ({error.filename})" if error.filename else ""
            self._warn(f"The game cannot be packed for a friend: {error.strerror}{where}.")

    def _allowance(self) -> float | None:
        games = [each.state for each in tuple(self._room.games.values())]  # the packing's thread asks too
        if not (under_way := [game for game in games if game.phase == "playing"]):
            return None
        return IN_DUEL_BYTES_PER_S if any(game.duel for game in under_way) else IN_GAME_BYTES_PER_S
