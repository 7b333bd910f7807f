"""The host's HTTP routes. They introduce the game to a browser, and two programs to each other."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from signaling import page
from signaling.addresses import Address
from signaling.gift import Gift
from signaling.greeting import MAX_BODY_BYTES, Cause, Description, Info, JoinError, OfferRequest, Refusal

BodyT = TypeVar("BodyT")

MAX_CONNECTIONS = 64

_STATUS: dict[Cause, int] = {"full": 409, "version": 426, "busy": 429}


# Anyone may send us garbage, and none of it belongs in the player's log.
_quiet = logging.getLogger(f"{__name__}.requests")
_quiet.disabled = True


class Caller(NamedTuple):
    address: str
    reached: str
    """Which of our addresses its request came to."""


class Door(Protocol):
    """What stands behind the routes. It refuses by raising JoinError."""

    def info(self) -> Info: ...

    async def offer(self, request: OfferRequest, caller: Caller) -> Description: ...

    async def answer(self, answer: Description) -> None: ...


class Endpoint:
    def __init__(self, door: Door, gift: Callable[[], Gift | None] = lambda: None) -> None:
        """`gift` says what is on offer just now."""
        self._door, self._gift = door, gift
        self._server: asyncio.Server | None = None
        app = web.Application(client_max_size=MAX_BODY_BYTES, middlewares=[_refusals])
        app.router.add_get("/", self._welcome)
        app.router.add_get("/download", self._download)
        app.router.add_get("/info", self._info)
        app.router.add_post("/offer", self._offer)
        app.router.add_post("/answer", self._answer)
        self._runner = web.AppRunner(
            app,
            access_log=None,
            shutdown_timeout=0.2,
            keepalive_timeout=10,
            auto_decompress=False,
            logger=_quiet,
        )

    async def start(self, listener: socket.socket) -> None:
        await self._runner.setup()
        self._server = await asyncio.get_running_loop().create_server(self._accept, sock=listener)

    def _accept(self) -> asyncio.Protocol:
        """The oldest connection gives way, so that idle ones neither pile up nor keep anyone out."""
        server = self._runner.server
        assert server is not None
        takers = gift.takers if (gift := self._gift()) else set()
        for oldest in [each for each in server.connections if each not in takers][:-MAX_CONNECTIONS]:
            oldest.force_close()
        return server()

    async def aclose(self) -> None:
        if self._server:
            self._server.close()
        await self._runner.cleanup()

    async def _welcome(self, request: web.Request) -> web.Response:
        host, port, *_ = request.get_extra_info("sockname")
        return page.welcome(self._door.info(), Address(_unmapped(host), port), self._gift())

    async def _download(self, request: web.Request) -> web.StreamResponse:
        if (gift := self._gift()) is None:
            return page.no_gift()
        return await gift.send(request) if await gift.has_place() else page.busy(gift)

    async def _info(self, request: web.Request) -> web.Response:
        return _reply(self._door.info())

    async def _offer(self, request: web.Request) -> web.Response:
        reached, *_ = request.get_extra_info("sockname")
        caller = Caller(_unmapped(request.remote or reached), _unmapped(reached))
        return _reply(await self._door.offer(await _body(request, OfferRequest), caller))

    async def _answer(self, request: web.Request) -> web.Response:
        await self._door.answer(await _body(request, Description))
        return _reply({})


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    if "Origin" in request.headers:  # any page that the host's browser shows could send one
        return _reply(Refusal("refused", "Web pages may not use this port."), 403)
    try:
        return await handler(request)
    except web.HTTPRequestEntityTooLarge:
        return _reply(Refusal("refused", f"A request may hold at most {MAX_BODY_BYTES} bytes."), 413)
    except JoinError as error:
        return _reply(Refusal(error.cause, str(error)), _STATUS.get(error.cause, 400))


async def _body(request: web.Request, body_type: type[BodyT]) -> BodyT:
    try:
        return msgspec.json.decode(await request.read(), type=body_type)
    except (ValueError, RecursionError) as error:
        raise JoinError("refused", f"The request is malformed: {str(error)[:200]}") from None


def _reply(body: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), status=status, content_type="application/json")


def _unmapped(address: str) -> str:
    """A socket for both IP versions reports 10.0.0.1 as ::ffff:10.0.0.1."""
    return str(getattr(ipaddress.ip_address(address), "ipv4_mapped", None) or address)
