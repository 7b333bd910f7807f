"""Asks every STUN and TURN server for a candidate, and keeps what each answered.

aiortc would use only the first of each kind, and say nothing of a wrong password.
"""

import asyncio
import contextlib
import socket
import ssl
from collections.abc import Coroutine
from typing import Any

import truststore
from aioice import Candidate, Connection, stun, turn
from aioice.ice import StunProtocol, relayed_candidate, server_reflexive_candidate

from netcode.ice.servers import IceConfig, Server

SERVERS_S = 4.0

_STRAGGLERS_S = 0.3
_REBIND_S = 240  # a relay forgets a peer after 300 s (RFC 8656, section 9), and aioice would wait for 500
NO_ANSWER = "does not answer"
_Found = tuple[Candidate, StunProtocol | None]


class CandidateGathering:
    def __init__(self, config: IceConfig, waits_for_all: bool = False) -> None:
        self.faults: dict[Server, str | None] = {}
        """For each server that was tried: what is wrong with it, or None if it works."""
        self._config, self._waits_for_all = config, waits_for_all
        self._mapped: list[tuple[StunProtocol, Server]] = []
        self._relays: list[turn.TurnClientProtocol] = []

    def complaints(self) -> list[str]:
        return [f"The {server} {fault}." for server, fault in self.faults.items() if fault]

    async def gather(self, connection: Connection, sockets: list[StunProtocol]) -> list[_Found]:
        """`sockets` are the connection's own, whose outside addresses STUN finds."""
        tasks = {
            asyncio.ensure_future(work): server
            for server in self._config.servers
            for work in self._ask(connection, sockets, server)
        }
        try:
            await self._wait(set(tasks))
        finally:
            for task in tasks:
                task.cancel()
        found = {}
        for task, server in tasks.items():
            error = task.exception() if task.done() and not task.cancelled() else TimeoutError()
            if error is None:
                found[task.result()[0].host, task.result()[0].port] = task.result()
            if self.faults.get(server, NO_ANSWER) is not None:
                self.faults[server] = None if error is None else _fault(error)
        return list(found.values())

    async def keep_mappings(self) -> None:
        """A router forgets an idle port within a minute or so, and an invite may wait for longer."""
        queries = (
            *(server_reflexive_candidate(each, (server.host, server.port)) for each, server in self._mapped),
            *(_refresh(each) for each in self._relays if not each.transport.is_closing()),
        )
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*queries, return_exceptions=True), 1)

    def _ask(
        self, connection: Connection, sockets: list[StunProtocol], server: Server
    ) -> list[Coroutine[Any, Any, _Found]]:
        if server.kind == "stun":
            mapped = [(each, server) for each in sockets if ":" not in each.local_candidate.host]
            self._mapped += mapped
            return [server_reflexive_candidate(each, (server.host, server.port)) for each, _ in mapped]
        return [self._allocate(connection, server)]

    async def _allocate(self, connection: Connection, server: Server) -> _Found:
        # The system's own roots: the Python from python.org has none on a Mac.
        tls = server.transport == "tls" and truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        candidate, relay = await relayed_candidate(
            component=1,
            hide_related_address=self._config.is_relay_only,
            protocol_factory=lambda: StunProtocol(connection),
            turn_server=(server.host, server.port),
            turn_username=server.username,
            turn_password=server.credential,
            turn_ssl=tls,
            turn_transport="udp" if server.transport == "udp" else "tcp",
        )
        client = vars(relay.transport)["_TurnTransport__inner_protocol"]
        client.channel_refresh_time = _REBIND_S
        self._relays.append(client)
        return candidate, relay

    async def _wait(self, pending: set["asyncio.Task[_Found]"]) -> None:
        """Once the best kind of server has answered, the others get only a moment more."""
        loop = asyncio.get_running_loop()
        best = "relay" if any(server.kind == "turn" for server in self._config.servers) else "srflx"
        deadline = loop.time() + SERVERS_S
        while pending and (left_s := deadline - loop.time()) > 0:
            done, pending = await asyncio.wait(pending, timeout=left_s, return_when=asyncio.FIRST_COMPLETED)
            if not self._waits_for_all and any(
                not task.exception() and task.result()[0].type == best for task in done
            ):
                deadline = min(deadline, loop.time() + _STRAGGLERS_S)


async def _refresh(relay: turn.TurnClientProtocol) -> None:
    """aioice's own first one comes after 500 s."""
    request = stun.Message(stun.Method.REFRESH, stun.Class.REQUEST)
    request.attributes["LIFETIME"] = relay.lifetime
    await relay.request_with_retry(request)


def _fault(error: BaseException) -> str:
    if isinstance(error, stun.TransactionFailed):
        code = error.response.attributes.get("ERROR-CODE", (0, ""))[0]
        return (
            "refuses the username or password" if code in (401, 441) else f"turns us down with error {code}"
        )
    if isinstance(error, socket.gaierror):
        return "has a name that cannot be found"
    if isinstance(error, ssl.SSLCertVerificationError):
        return "has a certificate that this computer does not trust"
    if isinstance(error, ssl.SSLError):
        return "does not speak TLS on that port"
    return NO_ANSWER
