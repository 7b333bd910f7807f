import asyncio
import contextlib
import re

import pytest
from aiortc import rtcsctptransport

from netcode.link import Channel, Frame, PeerError
from netcode.webrtc import WebRtcLink


@contextlib.asynccontextmanager
async def linked():
    host, guest = WebRtcLink(["127.0.0.1"]), WebRtcLink(["127.0.0.1"])
    async with asyncio.timeout(30):
        await host.accept(await guest.answer(await host.offer()))
        await asyncio.gather(host.opened(), guest.opened())
        yield host, guest
        await asyncio.gather(host.close(), guest.close())


def inbox(link):
    frames = asyncio.Queue()
    link.attach(frames.put_nowait, lambda: frames.put_nowait("closed"))
    return frames


def run(test):
    """Runs an async test."""
    return lambda: asyncio.run(test())


@run
async def test_both_channels_carry_frames_also_those_sent_before_anyone_listened():
    async with linked() as (host, guest):
        frames = [Frame(Channel.STATE, '{"text": "héllo"}'.encode()), Frame(Channel.BATTLE, b"\x00\xff")]
        for frame in frames:
            guest.send(frame)
        await asyncio.sleep(0.05)
        received = inbox(host)
        assert [await received.get() for _ in frames] == frames
        assert host.route == guest.route == "direct"


@run
async def test_the_channels_have_their_names_and_their_reliability():
    link = WebRtcLink(["127.0.0.1"])
    made = {channel.label: (channel.ordered, channel.maxRetransmits) for channel in link._channels.values()}
    assert made == {"game-state": (True, None), "battle-updates": (False, 0)}
    await link.close()


@run
async def test_an_offer_holds_the_chosen_address_and_no_other():
    link = WebRtcLink(["127.0.0.1"])
    assert re.findall(r"a=candidate:(?:\S+ ){4}(\S+) \d+ typ (\w+)", await link.offer()) == [
        ("127.0.0.1", "host")
    ]
    await link.close()


@run
async def test_what_is_sent_just_before_closing_arrives_and_then_the_close():
    async with linked() as (host, guest):
        received, last_words = inbox(guest), Frame(Channel.STATE, b"x" * 20_000)
        host.send(last_words)
        await host.close()
        assert [await received.get(), await received.get()] == [last_words, "closed"]


@run
async def test_a_handler_that_raises_does_not_end_the_link():
    async with linked() as (host, guest):
        received = asyncio.Queue()
        host.attach(lambda frame: received.put_nowait(int(frame.data)), lambda: None)
        for data in (b"not a number", b"7"):
            guest.send(Frame(Channel.STATE, data))
        assert await received.get() == 7


@run
async def test_aiortc_takes_up_the_shorter_retransmission_times():
    async with linked() as (host, guest):
        received = inbox(guest)
        host.send(Frame(Channel.STATE, b"{}"))
        await received.get()
        assert host._peer.sctp._rto <= rtcsctptransport.SCTP_RTO_MAX == 0.5


@pytest.mark.parametrize("sdp", ["", "nonsense", "v=0\r\nm=application x", "v=0\r\nm=audio 9 RTP/AVP 0\r\n"])
def test_an_answer_that_is_no_sdp_is_the_peers_error(sdp):
    async def accept():
        link = WebRtcLink(["127.0.0.1"])
        await link.offer()
        try:
            await link.accept(sdp)
        finally:
            await link.close()

    with pytest.raises(PeerError):
        asyncio.run(accept())
