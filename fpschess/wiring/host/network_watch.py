"""Watches the hosting machine: keeps its addresses true on the screen and on the network, and notices
when the trouble with a guest is on our side."""

import asyncio
import time

from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import Background
from fpschess.wiring.table import Table, Whereabouts
from signaling.addresses import is_loopback
from signaling.interfaces import shown_interfaces

_WATCH_S = 1.0
_SLEPT_S = 3.0


class NetworkWatch:
    def __init__(
        self, table: Table, runner: RefereeRunner, bind: str | None, port: int, expected_port: int
    ) -> None:
        self._table, self._runner, self._bind = table, runner, bind
        self._port, self._expected_port = port, expected_port
        self._code = runner.referee.match.state.code
        self._whereabouts = table.whereabouts = self._look()

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(each.address for each in self._whereabouts.interfaces)

    async def keep_watch(self, is_advertised: bool) -> None:
        """Until cancelled."""
        adverts, advert, advertised, usual = Background(), None, None, set(self.addresses)
        try:
            while True:
                if is_advertised and advertised != self.addresses:
                    if advert:
                        advert.cancel()
                    advert, advertised = adverts.start(self._advertise()), self.addresses
                before = time.time()  # unlike the program's clock, this one runs on while the machine sleeps
                await asyncio.sleep(_WATCH_S)
                self._whereabouts = self._table.whereabouts = await asyncio.to_thread(self._look)
                self._table.link_stats = self._runner.referee.guest_stats(clock.now())
                is_adrift = not usual <= set(self.addresses)
                if time.time() - before > _SLEPT_S or is_adrift:
                    self._runner.carry_out(self._runner.referee.excuse(clock.now()))
                if not (is_adrift and is_loopback(self.addresses[0])):  # with no network at all, it stays so
                    usual = set(self.addresses)
        finally:
            if advert:
                advert.cancel()  # it says goodbye on the network, while the table does on its links

    async def _advertise(self) -> None:
        from signaling.discovery import advertise  # slow to load, and `pair` has no use for it

        await advertise(self._code, self._port, self.addresses, self._bind)

    def _look(self) -> Whereabouts:
        interfaces, remarks = tuple(shown_interfaces(self._bind)), []
        if is_loopback(interfaces[0].address):
            cause = "It listens on this computer alone" if self._bind else "This computer is not on a network"
            remarks.append(f"{cause}, so only a second window here can join.")
        if self._port != self._expected_port:
            remarks.append(f"Port {self._expected_port} is taken, so this game is on port {self._port}.")
        return Whereabouts(interfaces, self._port, self._code, " ".join(remarks))
