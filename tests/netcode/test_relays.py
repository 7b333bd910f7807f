"""Relays that last: through a router that forgets, and on a server that keeps to the RFC's times."""

import asyncio
import ssl
import time
import types

import pytest
import truststore
from aioice import stun, turn

from netcode.ice.config import parse_ice_config
from netcode.link import Channel, Frame
from netcode.webrtc.link import WebRtcLink, try_servers
from tests.support.network.coturn import config, coturn, free_port
from tests.support.network.event_loop import run_async


class Router(asyncio.DatagramProtocol):
    """Passes one client's datagrams to the server and back, and notes which requests it has sent."""

    def __init__(self, server):
        self.server, self.client, self.methods = server, None, []

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, data, sender):
        if sender != self.server:
            self.client = sender
            self.methods += [] if turn.is_channel_data(data) else [stun.parse_message(data).message_method]
        self.transport.sendto(data, self.client if sender == self.server else self.server)


@pytest.fixture
def ports(tmp_path):
    port, tls_port = free_port(), free_port()
    with coturn(tmp_path, port=port, tls_port=tls_port):
        yield port, tls_port


async def behind_a_router(port):
    transport, router = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: Router(("127.0.0.1", port)), ("127.0.0.1", 0)
    )
    url = f"turn:127.0.0.1:{transport.get_extra_info('sockname')[1]}"
    return WebRtcLink(["127.0.0.1"], parse_ice_config(config(url))), router


def test_a_waiting_invite_keeps_its_relay_and_the_way_to_it_in_use(ports):
    async def wait_and_connect():
        (host, router), guest = await behind_a_router(ports[0]), WebRtcLink(["127.0.0.1"])
        offer = await host.offer()
        for _ in range(3):
            await host.gathering.keep_mappings()
        assert router.methods.count(stun.Method.REFRESH) >= 3
        await host.accept(await guest.answer(offer))
        await asyncio.wait_for(asyncio.gather(host.opened(), guest.opened()), 20)
        assert host.route == "relay"
        await asyncio.gather(host.close(), guest.close())

    run_async(wait_and_connect())


def test_a_relayed_game_renews_its_permission_before_five_minutes_are_up(ports, monkeypatch):
    async def play():
        (host, router), guest = await behind_a_router(ports[0]), WebRtcLink(["127.0.0.1"])
        await host.accept(await guest.answer(await host.offer()))
        await asyncio.wait_for(asyncio.gather(host.opened(), guest.opened()), 20)
        received, bound = asyncio.Queue(), router.methods.count(stun.Method.CHANNEL_BIND)
        guest.attach(received.put_nowait, lambda: None)
        later = time.time() + 270
        monkeypatch.setattr(turn, "time", types.SimpleNamespace(time=lambda: later))
        host.send(Frame(Channel.STATE, b"{}"))
        await asyncio.wait_for(received.get(), 20)
        assert router.methods.count(stun.Method.CHANNEL_BIND) > bound
        await asyncio.gather(host.close(), guest.close())

    run_async(play())


def test_tls_asks_the_system_whom_to_trust(ports, tmp_path, monkeypatch):
    """Python's own roots know nothing of this certificate, as on a Mac where they are empty."""
    system = ssl.create_default_context(cafile=tmp_path / "relay.pem")
    monkeypatch.setattr(truststore, "SSLContext", lambda protocol: system)
    faults = run_async(try_servers(["127.0.0.1"], parse_ice_config(config(f"turns:127.0.0.1:{ports[1]}"))))
    assert list(faults.values()) == [None]
