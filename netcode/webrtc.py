"""The link between two programs: a WebRTC connection with the game's two data channels."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from aiortc import RTCConfiguration, RTCPeerConnection, RTCSessionDescription

from netcode import aiortc_fixes
from netcode.link import Channel, Frame, PeerError, Route

log = logging.getLogger(__name__)

_EARLY_FRAMES = 64
_STALE_BYTES = 600  # queued on the unreliable channel: more means an outage, and fresher packets will follow
_FLUSH_S = 1.5


class WebRtcLink:
    """The host calls `offer` and then `accept`, the guest `answer`; both then await `opened`."""

    def __init__(self, addresses: Sequence[str]) -> None:
        aiortc_fixes.shorten_retransmission()
        # An empty list, since None would mean a public STUN server.
        self._peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
        # Agreed ids spare the round trip in which channels are otherwise announced.
        create = partial(self._peer.createDataChannel, negotiated=True)
        self._channels = {
            Channel.STATE: create(Channel.STATE.value, id=0),
            Channel.BATTLE: create(Channel.BATTLE.value, id=1, ordered=False, maxRetransmits=0),
        }
        aiortc_fixes.choose_addresses(self._peer, addresses)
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

    async def answer(self, offer: str) -> str:
        await self._set_remote(RTCSessionDescription(offer, "offer"))
        await self._peer.setLocalDescription(await self._peer.createAnswer())
        return self._local_sdp()

    async def accept(self, answer: str) -> None:
        await self._set_remote(RTCSessionDescription(answer, "answer"))

    async def opened(self) -> None:
        """Raises ConnectionError if no route is found. The caller sets the time limit."""
        await self._settled.wait()
        if self._has_ended:
            raise ConnectionError("no route between the two programs")

    @property
    def route(self) -> Route:
        return "relay" if aiortc_fixes.is_relayed(self._peer) else "direct"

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
        if frame.channel is Channel.STATE:
            channel.send(frame.data.decode())
        elif channel.bufferedAmount < _STALE_BYTES:
            channel.send(frame.data)

    async def close(self) -> None:
        self._on_close = None
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_FLUSH_S):
                while not self._has_ended and not aiortc_fixes.is_all_acknowledged(self._peer):
                    await asyncio.sleep(0.005)
        await self._peer.close()

    def _local_sdp(self) -> str:
        description = self._peer.localDescription
        assert description is not None
        return description.sdp

    async def _set_remote(self, description: RTCSessionDescription) -> None:
        try:
            await self._peer.setRemoteDescription(description)
        except Exception as error:  # aiortc's parser raises whatever it runs into, assertions too
            raise PeerError(f"an SDP {description.type} that cannot be used") from error

    def _deliver(self, channel: Channel, message: str | bytes) -> None:
        try:
            self._on_frame(Frame(channel, message.encode() if isinstance(message, str) else message))
        except Exception:  # aiortc would close the connection
            log.exception("A frame on %s could not be handled", channel.value)

    def _watch_state(self) -> None:
        if self._peer.connectionState in ("failed", "closed"):
            self._end()

    def _end(self) -> None:
        if not self._has_ended:
            self._has_ended = True
            self._settled.set()
            if self._on_close:
                self._on_close()
