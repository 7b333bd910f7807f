"""Gets a guest from an address, or a code, to an open link."""

import asyncio
from collections.abc import Callable

from fpschess import __version__
from fpschess.match.messages import PROTOCOL
from fpschess.match.protocol.proofs import TICKET, proof_of
from fpschess.wiring.links.maker import LinkMaker
from netcode.webrtc.link import WebRtcLink
from signaling.addresses import Address
from signaling.client import Client, calling
from signaling.codes import Code, spaced
from signaling.greeting import Description, Info, JoinError, OfferRequest

DIRECT_S, WITH_SERVERS_S = 4.0, 8.0
FIND_S = 4.0


async def find(code: Code, bind: str | None) -> Address:
    from signaling.discovery import search  # a typed address should not wait for this to load

    if games := await search(bind, FIND_S, code):
        return games[0].address
    raise JoinError(
        "code",
        f"No game with the code {spaced(code)} was found on this network. "
        "Check it, or type the host's address instead.",
    )


async def dial(
    address: Address,
    links: LinkMaker,
    secret_for: Callable[[Info], str],
    progress: Callable[[str], None],
    watches: bool = False,
) -> WebRtcLink:
    """Raises JoinError. `secret_for` gives our secret at the game found there, or an empty one."""
    async with calling(address, links.bind) as client:
        progress(f"Calling {address}")
        secret = secret_for(await client.info())
        progress("The host has answered. Opening the connection")
        # Under heavy loss, too, a second try is often quicker than the first one's retransmissions.
        for is_first in (True, False):
            asks_servers = links.config.is_relay_only or not is_first
            request = OfferRequest(PROTOCOL, __version__, proof_of(secret, TICKET), asks_servers, watches)
            link, is_open = await _try_link(client, request, links)
            if is_open:
                return link
    if links.config.is_relay_only:
        raise links.no_route(link)
    advice = (
        f"{address.host} answers on TCP port {address.port}, but the game itself does not get through. "
        "The firewalls on both computers must let FPS Chess use UDP as well. "
        "Two different networks may need a TURN server or a VPN."
    )
    raise JoinError("udp", " ".join([advice, *link.complaints()]))


async def _try_link(client: Client, request: OfferRequest, links: LinkMaker) -> tuple[WebRtcLink, bool]:
    offer = await client.offer(request)
    async with links.making(links.new(await client.local_address(), request.asks_servers)) as link:
        await client.answer(Description(offer.id, await link.answer(offer.sdp)))
        try:
            await asyncio.wait_for(link.opened(), WITH_SERVERS_S if request.asks_servers else DIRECT_S)
        except (TimeoutError, ConnectionError):
            await link.close()
            return link, False
    return link, True
