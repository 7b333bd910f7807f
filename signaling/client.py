"""The guest's side of the HTTP routes. Every failure becomes a JoinError that names its cause."""

import asyncio
import contextlib
import errno
import socket
from collections.abc import AsyncIterator
from typing import TypeVar

import aiohttp
import msgspec

from signaling.addresses import Address, is_loopback
from signaling.greeting import GAME, MAX_BODY_BYTES, Description, Info, JoinError, OfferRequest, Refusal

BodyT = TypeVar("BodyT")

CONNECT_S = 5.0
REPLY_S = 8.0


class Client:
    def __init__(self, address: Address, http: aiohttp.ClientSession) -> None:
        self._address, self._http = address, http

    async def info(self) -> Info:
        info = await self._call("GET", "/info", None, Info)
        if info.game != GAME:
            raise self._stranger()
        return info

    async def offer(self, request: OfferRequest) -> Description:
        return await self._call("POST", "/offer", request, Description)

    async def answer(self, answer: Description) -> None:
        await self._call("POST", "/answer", answer, dict)

    async def local_address(self) -> str:
        """Which of this machine's addresses leads to the host."""
        found = await asyncio.get_running_loop().getaddrinfo(*self._address, type=socket.SOCK_DGRAM)
        family, kind, _, _, target = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        with socket.socket(family, kind) as probe:
            probe.connect(target)  # looks up the route, and sends nothing
            return str(probe.getsockname()[0])

    async def _call(self, method: str, path: str, body: object, reply_type: type[BodyT]) -> BodyT:
        url = f"http://{self._address.authority}{path}"
        data = None if body is None else msgspec.json.encode(body)
        try:
            async with self._http.request(method, url, data=data, allow_redirects=False) as response:
                reply = await _read(response)
            if response.status == 200:
                return msgspec.json.decode(reply, type=reply_type)
            refusal = msgspec.json.decode(reply, type=Refusal)
        except aiohttp.ClientConnectorError as error:
            raise self._unreachable(error.os_error) from error
        except TimeoutError as error:
            raise self._silent() from error
        except (aiohttp.ClientError, ValueError, RecursionError) as error:
            raise self._stranger() from error
        raise JoinError(refusal.error, refusal.message)

    def _unreachable(self, error: OSError) -> JoinError:
        host, port = self._address
        if isinstance(error, socket.gaierror):
            return JoinError(
                "name", f"No computer called {host} was found. Use the numbers on the host's screen."
            )
        if isinstance(error, ConnectionRefusedError) or error.errno == errno.ECONNREFUSED:
            return JoinError(
                "nobody",
                f"Nobody is hosting at {host} on port {port}. Ask your friend to choose Host game, "
                "and check the address against their screen.",
            )
        if error.errno == errno.ENETUNREACH:
            return JoinError("nobody", f"This computer has no network that leads to {host}. Join the host's.")
        if error.errno == errno.EADDRNOTAVAIL:
            return JoinError("refused", "The address given to --bind is not one of this computer's.")
        return self._silent()

    def _silent(self) -> JoinError:
        host, port = self._address
        return JoinError(
            "silent",
            f"No answer from {host}. Check the address, and that you are on the same network. "
            f"The host's firewall must let FPS Chess in on TCP port {port} and on UDP.",
        )

    def _stranger(self) -> JoinError:
        host, port = self._address
        return JoinError(
            "stranger",
            f"Something other than FPS Chess answers at {host} on port {port}. "
            "If the host's screen shows a port after the address, type that too.",
        )


async def _read(response: aiohttp.ClientResponse) -> bytes:
    reply = b""
    async for chunk in response.content.iter_any():
        reply += chunk
        if len(reply) > MAX_BODY_BYTES:
            raise ValueError("the reply is too long")
    return reply


@contextlib.asynccontextmanager
async def calling(address: Address, bind: str | None) -> AsyncIterator[Client]:
    local = (bind, 0) if bind and not is_loopback(address.host) else None
    # The system's resolver, since only it knows names that end in .local.
    connector = aiohttp.TCPConnector(local_addr=local, resolver=aiohttp.ThreadedResolver())
    timeout = aiohttp.ClientTimeout(total=REPLY_S, sock_connect=CONNECT_S)
    async with aiohttp.ClientSession(connector=connector, timeout=timeout) as http:
        yield Client(address, http)
