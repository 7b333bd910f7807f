import asyncio
import contextlib
import re

import pytest
from aiortc import rtcsctptransport

from netcode.ice.config import parse_ice_config
from netcode.link import Channel, Frame, PeerError
from netcode.webrtc import aiortc_fixes
from netcode.webrtc.link import WebRtcLink, try_servers
from tests.support.network.coturn import config, coturn, free_port
from tests.support.network.event_loop import run_async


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
    return lambda: run_async(test())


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
async def test_a_handler_that_raises_is_reported_to_the_loop_and_does_not_end_the_link():
    async with linked() as (host, guest):
        received, faults = asyncio.Queue(), []
        asyncio.get_running_loop().set_exception_handler(
            lambda loop, context: faults.append(context["exception"])
        )
        host.attach(lambda frame: received.put_nowait(int(frame.data)), lambda: None)
        for data in (b"not a number", b"7"):
            guest.send(Frame(Channel.STATE, data))
        assert (await received.get(), [type(each) for each in faults]) == (7, [ValueError])
        assert host.local_address == "127.0.0.1"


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
        run_async(accept())


@pytest.mark.parametrize("abuse", ["one huge message", "another channel"])
def test_a_peer_that_oversteps_is_cut_off_before_anything_is_delivered(abuse):
    async def overstep():
        async with linked() as (host, guest):
            received, sctp = inbox(host), guest._peer.sctp
            await sctp._send(
                0 if abuse == "one huge message" else 7, 51, b"x" * (2_000_000 if "huge" in abuse else 5)
            )
            assert await received.get() == "closed"
            assert sum(len(each.reassembly) for each in host._peer.sctp._inbound_streams.values()) < 300

    run_async(overstep())


@run
async def test_a_patient_guest_keeps_knocking_and_connects_as_soon_as_its_answer_arrives():
    host, guest = WebRtcLink(["127.0.0.1"]), WebRtcLink(["127.0.0.1"])
    answer = await guest.answer(await host.offer(), is_patient=True)
    await asyncio.sleep(0.1)
    ice = guest._peer.sctp.transport.transport._connection
    (pair,) = ice._check_list
    pair.state, sent = pair.State.FAILED, pair.stats.requests_sent  # as after a minute of no answer
    aiortc_fixes.knock_again(guest._peer)
    await asyncio.sleep(0.1)
    assert pair.stats.requests_sent == sent + 1
    await host.accept(answer)
    await asyncio.wait_for(asyncio.gather(host.opened(), guest.opened()), 20)
    assert host.binding == guest.binding
    await asyncio.gather(host.close(), guest.close())


def test_each_server_is_tried_and_its_fault_named(tmp_path, monkeypatch):
    port, tls_port, dead = free_port(), free_port(), free_port()
    good = [f"stun:127.0.0.1:{port}", f"turn:127.0.0.1:{port}", f"turn:127.0.0.1:{port}?transport=tcp"]
    tls = f"turns:127.0.0.1:{tls_port}"

    def faults(*urls, **more):
        return list(run_async(try_servers(["127.0.0.1"], parse_ice_config(config(*urls, **more)))).values())

    with coturn(tmp_path, port=port, tls_port=tls_port) as certificate:
        assert faults(*good[1:], password="wrong") == ["refuses the username or password"] * 2
        assert "does not trust" in faults(tls)[0]
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert faults(f"turn:127.0.0.1:{dead}?transport=tcp", *good, tls) == [
            "does not answer",
            None,
            None,
            None,
            None,
        ]
