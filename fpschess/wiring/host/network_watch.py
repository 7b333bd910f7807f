"""Watches the hosting machine: keeps its addresses true on the screen and on the network, and notices
when the trouble with a guest is on our side."""

import asyncio
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from fpschess.match.referee.connection import Arrival
from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import Background
from fpschess.wiring.table import Table, Whereabouts
from signaling.addresses import is_loopback
from signaling.interfaces import live_addresses, shown_interfaces

if TYPE_CHECKING:
    from fpschess.wiring.links.maker import LinkMaker

_WATCH_S = 1.0
_SLEPT_S = 4.0


class NetworkWatch:
    def __init__(
        self, table: Table, runner: RefereeRunner, links: "LinkMaker", port: int, expected_port: int
    ) -> None:
        self._table, self._runner, self._links = table, runner, links
        self._port, self._expected_port = port, expected_port
        self._code = runner.referee.room.state.code
        self._whereabouts = table.whereabouts = self._look()

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(each.address for each in self._whereabouts.interfaces)

    async def watch_adapters(self, is_advertised: bool) -> None:
        """Until cancelled."""
        adverts, advertised = Background(), None
        try:
            while True:
                if is_advertised and advertised != self.addresses:
                    adverts.cancel()
                    adverts.start(self._advertise())
                    advertised = self.addresses
                before = time.time()  # unlike the program's clock, this one runs on while the machine sleeps
                await asyncio.sleep(_WATCH_S)
                self._whereabouts = self._table.whereabouts = await asyncio.to_thread(self._look)
                self._table.link_stats = self._runner.referee.link_stats(clock.now())
                await self._excuse_the_cut_off()
                if time.time() - before > _SLEPT_S:
                    self._excuse(lambda arrival: True)
        finally:
            adverts.cancel()  # it says goodbye on the network, while the table does on its links

    async def watch_relay(self) -> None:
        """Until cancelled. The TURN server is asked only while a player who came through one is missed."""
        while True:
            await asyncio.sleep(_WATCH_S)
            missed = self._runner.referee.missed_arrivals(clock.now())
            is_in_doubt = self._runner.referee.room.is_playing and any(
                each.route == "relay" for each in missed
            )
            if is_in_doubt and await self._links.is_relay_down():
                self._excuse(lambda arrival: arrival.route == "relay")

    async def _excuse_the_cut_off(self) -> None:
        """Only the adapter that a link uses counts: another's coming and going is nothing to it."""
        if self._runner.referee.missed_arrivals(clock.now()):
            live = await asyncio.to_thread(live_addresses)
            self._excuse(lambda arrival: not (arrival.via in live or is_loopback(arrival.via)))

    def _excuse(self, is_cut_off: Callable[[Arrival], bool]) -> None:
        self._runner.carry_out(self._runner.referee.excuse(is_cut_off, clock.now()))

    async def _advertise(self) -> None:
        from signaling.discovery import advertise  # slow to load, and `pair` has no use for it

        await advertise(self._code, self._port, self.addresses, self._links.bind)

    def _look(self) -> Whereabouts:
        bind = self._links.bind
        interfaces, remarks = tuple(shown_interfaces(bind)), []
        if is_loopback(interfaces[0].address):
            cause = "It listens on this computer alone" if bind else "This computer is not on a network"
            remarks.append(f"{cause}, so only a second window here can join.")
        if self._port != self._expected_port:
            remarks.append(f"Port {self._expected_port} is taken, so this game is on port {self._port}.")
        return Whereabouts(interfaces, self._port, self._code, " ".join(remarks))
