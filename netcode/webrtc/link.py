"""The link between two programs: a WebRTC connection with the game's two data channels."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from aiortc import RTCConfiguration, RTCPeerConnection, RTCSessionDescription

from netcode.ice.servers import NO_SERVERS, IceConfig, Server
from netcode.link import Channel, Frame, PeerError, Route
from netcode.webrtc import aiortc_fixes, sdp
from netcode.webrtc.gathering import CandidateGathering

log = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 256 * 1024

_UNREAD_BYTES = 1024 * 1024  # a peer that asks and never reads must not fill our memory
_KNOCK_S = 3.0
_EARLY_FRAMES = 64
_STALE_BYTES = 600  # queued on the unreliable channel: more means an outage, and fresher packets will follow
_FLUSH_S = 1.5


class NoRelayError(Exception):
    """Only the relay may be used, and no TURN server gave one. The message says what each answered."""


class WebRtcLink:
    """The host calls `offer` and then `accept`, the guest `answer`; both then await `opened`."""

    def __init__(
        self, addresses: Sequence[str], ice: IceConfig = NO_SERVERS, tries_all: bool = False
    ) -> None:
        self.gathering = CandidateGathering(ice, tries_all)
        self._is_relay_only, self._is_patient = ice.is_relay_only, False
        self._addresses, self._remote_sdp = addresses, ""
        aiortc_fixes.shorten_retransmission()
        # An empty list, since None would mean a public STUN server. Ours are asked by the gathering.
        self._peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
        # Agreed ids spare the round trip in which channels are otherwise announced.
        create = partial(self._peer.createDataChannel, negotiated=True)
        self._channels = {
            Channel.STATE: create(Channel.STATE.value, id=0),
            Channel.BATTLE: create(Channel.BATTLE.value, id=1, ordered=False, maxRetransmits=0),
        }
        # With no socket of its own, a connection has only its relays to send from.
        aiortc_fixes.choose_addresses(self._peer, [] if ice.is_relay_only else addresses, self.gathering)
        aiortc_fixes.bound_reassembly(self._peer, MAX_MESSAGE_BYTES, self._end)
        self._early: deque[Frame] = deque(maxlen=_EARLY_FRAMES)
        self._on_frame: Callable[[Frame], None] = self._early.append
        self._on_close: Callable[[], None] | None = None
        self._has_ended = False
        self._settled = asyncio.Event()
        for channel, data_channel in self._channels.items():
            data_channel.on("message", partial(self._deliver, channel))
            data_channel.on("open", self._settled.set)
            data_channel.on("close", self._end)
        self._peer.on("connectionstatechange", self._watch_state)

    async def offer(self) -> str:
        await self._peer.setLocalDescription(await self._peer.createOffer())
        return self._local_sdp()

    async def answer(self, offer: str, is_patient: bool = False) -> str:
        """With `is_patient`, `opened` goes on trying for as long as the answer takes to reach the host."""
        self._is_patient = is_patient
        await self._set_remote(RTCSessionDescription(offer, "offer"))
        await self._peer.setLocalDescription(await self._peer.createAnswer())
        return self._local_sdp()

    async def accept(self, answer: str) -> None:
        await self._set_remote(RTCSessionDescription(answer, "answer"))

    async def opened(self) -> None:
        """Raises ConnectionError if no route is found. The caller sets the time limit."""
        while not self._settled.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._settled.wait(), _KNOCK_S)
            if self._is_patient and not self._settled.is_set():
                aiortc_fixes.knock_again(self._peer)
        if self._has_ended:
            raise ConnectionError("no route between the two programs")

    @property
    def route(self) -> Route:
        return "relay" if aiortc_fixes.is_relayed(self._peer) else "direct"

    @property
    def local_address(self) -> str:
        """Which of this machine's addresses the link depends on. A relay is reached from the first."""
        return aiortc_fixes.local_address(self._peer) or self._addresses[0]

    @property
    def binding(self) -> str:
        return sdp.binding(self._local_sdp(), self._remote_sdp)

    def complaints(self) -> list[str]:
        return self.gathering.complaints()

    def attach(self, on_frame: Callable[[Frame], None], on_close: Callable[[], None]) -> None:
        self._on_frame, self._on_close = on_frame, on_close
        while self._early:
            on_frame(self._early.popleft())
        if self._has_ended:
            on_close()

    def send(self, frame: Frame) -> None:
        channel = self._channels[frame.channel]
        if channel.readyState != "open":
            return
        if channel.bufferedAmount > _UNREAD_BYTES or len(frame.data) > MAX_MESSAGE_BYTES:
            asyncio.get_running_loop().call_soon(self._end)
        elif frame.channel is Channel.STATE:
            channel.send(frame.data.decode())
        elif channel.bufferedAmount < _STALE_BYTES:
            channel.send(frame.data)

    async def close(self) -> None:
        self._on_close = None
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_FLUSH_S):
                while not self._has_ended and not aiortc_fixes.is_all_acknowledged(self._peer):
                    await asyncio.sleep(0.005)
        try:
            await self._peer.close()
        except Exception:  # a link that is given up must not take the game with it
            log.warning("A link did not close cleanly", exc_info=True)

    def _local_sdp(self) -> str:
        description = self._peer.localDescription
        assert description is not None
        if self._is_relay_only and " typ relay" not in description.sdp:
            raise NoRelayError(" ".join(self.complaints()))
        return sdp.trimmed(description.sdp)

    async def _set_remote(self, description: RTCSessionDescription) -> None:
        description.sdp = self._remote_sdp = sdp.vetted(description.sdp, self._is_patient)
        try:
            await self._peer.setRemoteDescription(description)
        except Exception as error:  # aiortc's parser raises whatever it runs into, assertions too
            raise PeerError(f"an SDP {description.type} that cannot be used") from error

    def _deliver(self, channel: Channel, message: str | bytes) -> None:
        if self._has_ended:
            return
        try:
            self._on_frame(Frame(channel, message.encode() if isinstance(message, str) else message))
        except Exception as error:  # aiortc would close the connection, and tell nobody why
            _report(error)

    def _watch_state(self) -> None:
        if self._peer.connectionState in ("failed", "closed"):
            self._end()

    def _end(self) -> None:
        if not self._has_ended:
            self._has_ended = True
            self._settled.set()
            try:
                if self._on_close:
                    self._on_close()
            except Exception as error:
                _report(error)


def _report(error: Exception) -> None:
    asyncio.get_running_loop().call_exception_handler(
        {"message": "A link's handler failed", "exception": error}
    )


async def try_servers(addresses: Sequence[str], ice: IceConfig) -> dict[Server, str | None]:
    """For each server: what is wrong with it, or None if it works."""
    link = WebRtcLink(addresses, ice._replace(is_relay_only=False), tries_all=True)
    try:
        await link.offer()
    finally:
        await link.close()
    return link.gathering.faults
