"""Every place where we reach into aiortc and aioice. Each has a test that fails if they change."""

from collections.abc import Sequence

from aioice import Candidate, Connection
from aiortc import RTCPeerConnection, RTCSctpTransport, rtcsctptransport


def shorten_retransmission() -> None:
    """With the defaults, meant for the internet at large, one lost move waits 1 to 4 s."""
    vars(rtcsctptransport).update(SCTP_RTO_MIN=0.15, SCTP_RTO_MAX=0.5, SCTP_RTO_INITIAL=0.5)


def _sctp(peer: RTCPeerConnection) -> RTCSctpTransport:
    assert peer.sctp is not None, "the data channels are made first"
    return peer.sctp


def _ice(peer: RTCPeerConnection) -> Connection:
    return _sctp(peer).transport.transport._connection


def choose_addresses(peer: RTCPeerConnection, chosen: Sequence[str]) -> None:
    """Gathers candidates on these addresses, in this order.

    aioice has no option for it and never offers loopback, so a machine with no network could not
    connect to itself. The order matters too: each wrong address tried first costs a quarter second.
    """
    connection = _ice(peer)
    gather = connection.get_component_candidates

    async def gather_chosen(component: int, addresses: list[str], timeout: int = 5) -> list[Candidate]:
        return await gather(component, list(chosen), timeout)

    connection.get_component_candidates = gather_chosen  # type: ignore[method-assign]


def is_relayed(peer: RTCPeerConnection) -> bool:
    pairs = _ice(peer)._nominated.values()
    return any("relay" in (pair.local_candidate.type, pair.remote_candidate.type) for pair in pairs)


def is_all_acknowledged(peer: RTCPeerConnection) -> bool:
    """Closing a connection drops whatever is still on its way."""
    sctp = _sctp(peer)
    in_flight = (chunk for chunk in sctp._sent_queue if chunk._max_retransmits is None)
    return not (sctp._data_channel_queue or sctp._outbound_queue or any(in_flight))
