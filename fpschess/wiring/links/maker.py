"""Makes a table's WebRTC links, with the servers that its player has configured."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence

from fpschess.wiring.links.ice_source import IceSource
from fpschess.wiring.runtime.background import Background
from fpschess.wiring.runtime.heap import settle_heap
from netcode.ice.servers import NO_SERVERS
from netcode.link import PeerError
from netcode.webrtc.link import NoRelayError, WebRtcLink, try_servers
from signaling.greeting import JoinError
from signaling.interfaces import ice_addresses, shown_interfaces

_KEEP_S = 15.0


class LinkMaker:
    def __init__(self, source: IceSource, bind: str | None) -> None:
        """Raises FailureError for a configuration that cannot be used."""
        self.config, self.bind, self._source = source.load(), bind, source
        settle_heap()  # WebRTC is the last large thing that a program loads

    def new(self, used_address: str | None, asks_servers: bool) -> WebRtcLink:
        """A first try asks no server unless it must, so that a forgotten one never slows a LAN game."""
        addresses: Sequence[str] = ice_addresses(
            used_address or shown_interfaces(self.bind)[0].address, self.bind
        )
        return WebRtcLink(addresses, self.config if asks_servers or self.config.is_relay_only else NO_SERVERS)

    @contextlib.asynccontextmanager
    async def making(self, link: WebRtcLink) -> AsyncIterator[WebRtcLink]:
        """Closes the link if the block fails, and words its failures as JoinError."""
        try:
            yield link
        except BaseException as error:
            await asyncio.shield(link.close())
            if isinstance(error, NoRelayError):
                raise JoinError("turn", f"{error} {self._source.relay_advice}") from None
            if isinstance(error, PeerError):
                raise JoinError("refused", f"The other program sent {error}.") from error
            raise

    @contextlib.asynccontextmanager
    async def waiting(self, link: WebRtcLink) -> AsyncIterator[None]:
        """Keeps the link's outside addresses good while people pass texts about."""

        async def keep() -> None:
            while True:
                await asyncio.sleep(_KEEP_S)
                await link.gathering.keep_mappings()

        keeping = Background().start(keep())
        try:
            yield
        finally:
            keeping.cancel()

    async def is_relay_down(self) -> bool:
        """Whether there are TURN servers, and none of them gives us a relay."""
        config = self.config._replace(
            servers=tuple(each for each in self.config.servers if each.kind == "turn")
        )
        return bool(config.servers) and all(
            (await try_servers([shown_interfaces(self.bind)[0].address], config)).values()
        )

    def no_route(self, link: WebRtcLink) -> JoinError:
        if self.config.is_relay_only:
            return JoinError(
                "turn", f"The TURN server cannot reach the other player. {self._source.relay_advice}"
            )
        advice = "No route was found between your two networks. They need a TURN server or a VPN."
        return JoinError("route", " ".join([advice, *link.complaints()]))
