"""The baseline: aiortc between two processes on loopback, with nothing of the game's on top.

Run as a module it is the far end, which reads offers on standard input and echoes every message.
"""

import asyncio
import contextlib
import json
import sys
import time
from collections.abc import AsyncIterator
from typing import NamedTuple

from aiortc import RTCConfiguration, RTCDataChannel, RTCPeerConnection, RTCSessionDescription

from netcode.webrtc.aiortc_fixes import choose_addresses


class Baseline(NamedTuple):
    connects_ms: list[float]
    round_trips_ms: list[float]


def _peer() -> tuple[RTCPeerConnection, RTCDataChannel]:
    peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
    channel = peer.createDataChannel("bare", negotiated=True, id=0)
    choose_addresses(peer, ["127.0.0.1"])
    return peer, channel


def _described(peer: RTCPeerConnection) -> str:
    assert peer.localDescription
    return json.dumps(peer.localDescription.sdp) + "\n"


@contextlib.asynccontextmanager
async def _connected(far: asyncio.subprocess.Process) -> AsyncIterator[RTCDataChannel]:
    assert far.stdin
    assert far.stdout
    (peer, channel), opened = _peer(), asyncio.Event()
    channel.on("open", opened.set)
    await peer.setLocalDescription(await peer.createOffer())
    far.stdin.write(_described(peer).encode())
    await peer.setRemoteDescription(RTCSessionDescription(json.loads(await far.stdout.readline()), "answer"))
    await opened.wait()
    yield channel
    await peer.close()


async def _measure(connects: int, round_trips: int, pause_s: float) -> Baseline:
    pipe, baseline = asyncio.subprocess.PIPE, Baseline([], [])
    far = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "benchmarks.probes.bare_link", stdin=pipe, stdout=pipe
    )
    try:
        async with asyncio.timeout(60 + round_trips * pause_s * 2):
            async with _connected(far) as channel:  # the first also waits for the far end to start
                echoes: asyncio.Queue[str] = asyncio.Queue()
                channel.on("message", echoes.put_nowait)
                for _ in range(round_trips):
                    await asyncio.sleep(pause_s)
                    start = time.perf_counter()
                    channel.send("x" * 60)
                    await echoes.get()
                    baseline.round_trips_ms.append((time.perf_counter() - start) * 1000)
            for _ in range(connects):
                await asyncio.sleep(0.05)
                start = time.perf_counter()
                async with _connected(far):
                    baseline.connects_ms.append((time.perf_counter() - start) * 1000)
    finally:
        far.kill()
        await far.wait()
    return baseline


def measure_bare(connects: int = 0, round_trips: int = 0, pause_s: float = 0.02) -> Baseline:
    return asyncio.run(_measure(connects, round_trips, pause_s))


async def _echo() -> None:
    peers = []
    while line := await asyncio.to_thread(sys.stdin.readline):
        peer, channel = _peer()
        peers.append(peer)
        channel.on("message", channel.send)
        await peer.setRemoteDescription(RTCSessionDescription(json.loads(line), "offer"))
        await peer.setLocalDescription(await peer.createAnswer())
        print(_described(peer), end="", flush=True)


if __name__ == "__main__":
    asyncio.run(_echo())
