"""Games on the local network, over multicast DNS.

An advertisement is only a hint: it outlives a crashed host by over an hour, and lists addresses that
nobody can reach. A game counts as found while one of its addresses answers `GET /info`.
"""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from typing import NamedTuple

import zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from signaling.addresses import Address, is_loopback
from signaling.client import calling
from signaling.codes import Code, as_code
from signaling.greeting import Info, JoinError
from signaling.interfaces import LOOPBACK, list_interfaces, nearest_first

log = logging.getLogger(__name__)

SERVICE = "_fpschess._tcp.local."
SEARCH_S = 1.5
MAX_GAMES = 64
PROBES_AT_ONCE = 16

_PROBE_S, _REPROBE_S, _DEAD_REPROBE_S = 2.0, 1.0, 5.0


class Found(NamedTuple):
    address: Address
    info: Info


@contextlib.asynccontextmanager
async def _multicast(bind: str | None) -> AsyncIterator[AsyncZeroconf | None]:
    """None where there can be none. Typed addresses work all the same."""
    interfaces = [bind] if bind else [LOOPBACK, *(each.address for each in list_interfaces())]
    try:
        multicast = AsyncZeroconf(interfaces=interfaces)
    except (OSError, RuntimeError, zeroconf.Error) as error:
        log.warning("No multicast: %s", error)
        yield None
        return
    try:
        yield multicast
    finally:
        await multicast.async_close()


async def advertise(code: str, port: int, addresses: Sequence[str], bind: str | None) -> None:
    """Until cancelled."""
    name = f"{code}-{secrets.token_hex(4)}"
    service = AsyncServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port,
        properties={"code": code},
        server=f"{name}.local.",
        parsed_addresses=list(addresses),
    )
    async with _multicast(bind) as multicast:
        if multicast:
            # The name is random, so the second of asking whether another host has it can be spared.
            try:
                await multicast.async_register_service(service, cooperating_responders=True)
            except (OSError, zeroconf.Error) as error:
                log.warning("Not advertised: %s", error)
        await asyncio.Future()


class Finder:
    def __init__(
        self, bind: str | None, on_change: Callable[[list[Found]], None] = lambda games: None
    ) -> None:
        self._bind, self._on_change = bind, on_change
        self._found: dict[str, Found] = {}
        self._followers: dict[str, asyncio.Task[None]] = {}

    @property
    def games(self) -> list[Found]:
        return sorted(
            {each.info.code: each for each in self._found.values()}.values(),
            key=lambda each: (each.info.name, each.info.code),
        )

    async def run(self) -> None:
        """Until cancelled."""
        async with _multicast(self._bind) as multicast:
            # Answers by unicast would reach only one of the programs that share this machine's port.
            browser = multicast and AsyncServiceBrowser(
                multicast.zeroconf,
                SERVICE,
                handlers=[self._on_service],
                question_type=zeroconf.DNSQuestionType.QM,
            )
            try:
                await asyncio.Future()
            finally:
                for follower in self._followers.values():
                    follower.cancel()
                if browser:
                    await browser.async_cancel()

    def _on_service(
        self,
        zeroconf: zeroconf.Zeroconf,
        service_type: str,
        name: str,
        state_change: zeroconf.ServiceStateChange,
    ) -> None:
        if state_change is state_change.Removed and name in self._followers:
            self._followers.pop(name).cancel()
            self._note(name, None)
        elif state_change is state_change.Updated and name in self._followers and name not in self._found:
            # Many addresses take several packets, and the one that leads there may be in the last.
            self._followers[name].cancel()
            self._followers[name] = asyncio.create_task(self._follow(zeroconf, name))
        elif (
            state_change is state_change.Added
            and name not in self._followers
            and len(self._followers) < MAX_GAMES
        ):
            self._followers[name] = asyncio.create_task(self._follow(zeroconf, name))

    async def _follow(self, multicast: zeroconf.Zeroconf, name: str) -> None:
        service, untried = AsyncServiceInfo(SERVICE, name), list[Address]()
        while True:  # until the service is removed, or the search ends
            await service.async_request(multicast, _PROBE_S * 1000, zeroconf.DNSQuestionType.QM)
            code = as_code(service.decoded_properties.get("code") or "")
            known = self._found.get(name)
            if known:
                addresses, untried = [known.address], []
            else:
                untried = untried or self._addresses_of(service)
                addresses, untried = untried[:PROBES_AT_ONCE], untried[PROBES_AT_ONCE:]
            found = await self._first_to_answer(addresses, code) if code and service.port else None
            self._note(name, found)
            await asyncio.sleep(_REPROBE_S if found or known or untried else _DEAD_REPROBE_S)

    def _addresses_of(self, service: AsyncServiceInfo) -> list[Address]:
        is_confined = is_loopback(self._bind or "")
        hosts = (each for each in service.parsed_addresses() if is_loopback(each) or not is_confined)
        return [Address(each, service.port or 0) for each in nearest_first(hosts)]

    async def _first_to_answer(self, addresses: list[Address], code: Code) -> Found | None:
        probes = [asyncio.create_task(self._probe(address)) for address in addresses]
        try:
            with contextlib.suppress(TimeoutError):
                for probe in asyncio.as_completed(probes, timeout=_PROBE_S):
                    if (found := await probe) and found.info.code == code:
                        return found
            return None
        finally:
            for each in probes:
                each.cancel()

    async def _probe(self, address: Address) -> Found | None:
        with contextlib.suppress(JoinError):
            async with calling(address, self._bind) as client:
                return Found(address, await client.info())
        return None

    def _note(self, name: str, found: Found | None) -> None:
        if found != self._found.pop(name, None) or found:
            self._found |= {name: found} if found else {}
            self._on_change(self.games)


async def search(bind: str | None, seconds: float = SEARCH_S, code: Code | None = None) -> list[Found]:
    """For that long or, with a code, until that game is found."""
    is_found = asyncio.Event()
    finder = Finder(
        bind, lambda games: is_found.set() if any(each.info.code == code for each in games) else None
    )
    running = asyncio.create_task(finder.run())
    try:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(is_found.wait(), seconds)
        return [each for each in finder.games if code in (None, each.info.code)]
    finally:
        running.cancel()
        await asyncio.wait([running])
