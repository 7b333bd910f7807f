"""Gets a guest from an address to an open link."""

import asyncio
from collections.abc import Callable

from fpschess import __version__
from fpschess.match.messages import PROTOCOL
from fpschess.match.referee import ticket_for
from netcode.link import PeerError
from netcode.webrtc import WebRtcLink
from signaling.addresses import Address
from signaling.client import Client, calling
from signaling.greeting import Description, Info, JoinError, OfferRequest
from signaling.interfaces import ice_addresses

LINK_S = 6.0
ATTEMPTS = 2  # under heavy loss a second try is often quicker than the first one's retransmissions


async def dial(
    address: Address, bind: str | None, secret_for: Callable[[Info], str], progress: Callable[[str], None]
) -> WebRtcLink:
    """Raises JoinError. `secret_for` gives our secret at the game found there, or an empty one."""
    async with calling(address, bind) as client:
        progress(f"Calling {address}")
        info = await client.info()
        secret = secret_for(info)
        request = OfferRequest(PROTOCOL, __version__, ticket_for(secret) if secret else "")
        progress("The host has answered. Opening the connection")
        for _ in range(ATTEMPTS):
            if link := await _try_link(client, request, bind):
                return link
    raise JoinError(
        "udp",
        f"{address.host} answers on TCP port {address.port}, but the game itself does not get through. "
        "The firewalls on both computers must let FPS Chess use UDP as well.",
    )


async def _try_link(client: Client, request: OfferRequest, bind: str | None) -> WebRtcLink | None:
    offer = await client.offer(request)
    link = WebRtcLink(ice_addresses(await client.local_address(), bind))
    try:
        await client.answer(Description(offer.id, await link.answer(offer.sdp)))
        async with asyncio.timeout(LINK_S):
            await link.opened()
    except BaseException as error:
        await link.close()
        if isinstance(error, PeerError):
            raise JoinError("refused", f"The host sent {error}.") from error
        if isinstance(error, TimeoutError | ConnectionError):
            return None
        raise
    return link
