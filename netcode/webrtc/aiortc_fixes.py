"""Where we reach into the private parts of aiortc and aioice. Each has a test that fails if they change."""

from collections.abc import Callable, Sequence

from aioice import Candidate, Connection
from aiortc import RTCPeerConnection, RTCSctpTransport, rtcsctptransport

from netcode.webrtc.gathering import CandidateGathering

_MAX_PIECES = 600


def shorten_retransmission() -> None:
    """With the defaults, meant for the internet at large, one lost move waits 1 to 4 s."""
    vars(rtcsctptransport).update(SCTP_RTO_MIN=0.15, SCTP_RTO_MAX=0.5, SCTP_RTO_INITIAL=0.5)


def _sctp(peer: RTCPeerConnection) -> RTCSctpTransport:
    assert peer.sctp is not None, "the data channels are made first"
    return peer.sctp


def _ice(peer: RTCPeerConnection) -> Connection:
    return _sctp(peer).transport.transport._connection


def choose_addresses(
    peer: RTCPeerConnection, chosen: Sequence[str], gathering: CandidateGathering | None = None
) -> None:
    """Gathers candidates on these addresses, in this order, and then from the gathering's servers.

    aioice has no option for it and never offers loopback, so a machine with no network could not
    connect to itself. The order matters too: each wrong address tried first costs a quarter second.
    """
    connection = _ice(peer)
    gather = connection.get_component_candidates

    async def gather_chosen(component: int, addresses: list[str], timeout: int = 5) -> list[Candidate]:
        candidates = await gather(component, list(chosen), timeout)
        for candidate, relay in (
            await gathering.gather(connection, connection._protocols[:]) if gathering else ()
        ):
            candidates.append(candidate)
            connection._protocols += [relay] if relay else []
        return candidates

    connection.get_component_candidates = gather_chosen  # type: ignore[method-assign]


def knock_again(peer: RTCPeerConnection) -> None:
    """Starts each unanswered check anew.

    A check backs off to half a minute between tries and then gives up, which leaves our router shut
    to a host who was handed our answer late.
    """
    connection = _ice(peer)
    for pair in connection._check_list if not connection._check_list_done else ():
        if pair.state in (pair.State.IN_PROGRESS, pair.State.FAILED):
            if pair.task:
                pair.task.cancel()
            pair.task, pair.state = None, pair.State.WAITING


def bound_reassembly(peer: RTCPeerConnection, max_bytes: int, on_excess: Callable[[], None]) -> None:
    """aiortc would gather a message of any size, in any number of pieces, before we could refuse it."""
    sctp = _sctp(peer)
    receive, room = sctp._receive_data_chunk, sctp._advertised_rwnd

    async def receive_bounded(chunk: rtcsctptransport.DataChunk) -> None:
        pieces = sum(len(stream.reassembly) for stream in sctp._inbound_streams.values())
        if chunk.stream_id > 1 or pieces > _MAX_PIECES or room - sctp._advertised_rwnd > max_bytes:
            on_excess()
        else:
            await receive(chunk)

    sctp._receive_data_chunk = receive_bounded  # type: ignore[method-assign]


def is_relayed(peer: RTCPeerConnection) -> bool:
    pairs = _ice(peer)._nominated.values()
    return any("relay" in (pair.local_candidate.type, pair.remote_candidate.type) for pair in pairs)


def local_address(peer: RTCPeerConnection) -> str | None:
    """None where it sends through our relay."""
    candidates = (pair.local_candidate for pair in _ice(peer)._nominated.values())
    return next((each.host for each in candidates if each.type == "host"), None)


def is_all_acknowledged(peer: RTCPeerConnection) -> bool:
    """Closing a connection drops whatever is still on its way."""
    sctp = _sctp(peer)
    in_flight = (chunk for chunk in sctp._sent_queue if chunk._max_retransmits is None)
    return not (sctp._data_channel_queue or sctp._outbound_queue or any(in_flight))
