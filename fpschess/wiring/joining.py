"""The job of a table that joins: reach the host, keep the guest's own copy, and come back when cut off."""

import asyncio
import contextlib
import logging
from typing import NamedTuple

from fpschess.failure import FailureError
from fpschess.match import events as e
from fpschess.match.messages import Leave
from fpschess.match.referee import VACANT_AFTER_S
from fpschess.match.text import clean
from fpschess.store.database import StoreError
from fpschess.store.games import Claim
from fpschess.store.occupancy import Occupancy
from fpschess.wiring import clock
from fpschess.wiring.background import Background
from fpschess.wiring.scribe import Scribe
from fpschess.wiring.table import Table
from netcode.link import Link
from signaling.addresses import Address
from signaling.greeting import Info, JoinError

log = logging.getLogger(__name__)

_WELCOME_S = 10.0
_REDIAL_S = 0.4
_LOST = "The connection to the host was lost."


class JoinPlan(NamedTuple):
    address: Address
    patience_s: float
    """For how long to keep calling a host that has vanished in mid-game."""


async def join(plan: JoinPlan, table: Table) -> None:
    guest = _Guest(plan, table)
    try:
        await guest.play()
    except JoinError as error:
        raise FailureError(clean(str(error), 500)) from error
    finally:
        await guest.leave()


class _Guest:
    def __init__(self, plan: JoinPlan, table: Table) -> None:
        self._plan, self._table = plan, table
        self._scribe = Scribe(
            table.games, lambda: Claim("guest", self._seat.secret, *plan.address), table.warn
        )
        self._runner = table.take_seat(self._scribe)
        self._seat = self._runner.seat
        self._occupancy: Occupancy | None = None
        self._closing = Background()

    @property
    def _is_playing(self) -> bool:
        return self._seat.mirror is not None and self._seat.mirror.state.phase == "playing"

    async def play(self) -> None:
        seat = self._seat
        self._runner.attach(await self._first_link())
        await self._await_welcome()
        while not seat.farewell:
            await self._until_cut_off()
            if not seat.farewell:
                if not self._is_playing:
                    raise FailureError(_LOST)
                await self._come_back()
        raise FailureError(seat.farewell.reason)

    async def leave(self) -> None:
        if self._seat.mirror:
            self._runner.intend(Leave())
        self._runner.stop()
        link, self._runner.link = self._runner.link, None
        await self._scribe.close()
        if self._seat.mirror and self._is_playing:
            self._table.emit(e.Suspended(self._seat.mirror.state.id))
        self._discard(link)
        await self._closing.finish()
        if self._occupancy:
            self._occupancy.release()

    async def _first_link(self) -> Link:
        try:
            return await self._dial()
        except JoinError as error:
            if error.cause != "full" or not self._seat.secret:
                raise
        await asyncio.sleep(VACANT_AFTER_S)  # the host has yet to miss the program that we replace
        return await self._dial()

    async def _dial(self) -> Link:
        # Imported here because it takes a third of a second, which the first frame should not wait for.
        from fpschess.wiring.dialing import dial

        return await dial(self._plan.address, self._table.arrangements.bind, self._secret_for, self._show)

    def _show(self, progress: str) -> None:
        self._table.progress = progress

    def _secret_for(self, info: Info) -> str:
        seat = self._seat
        if seat.mirror and seat.mirror.state.code != info.code:
            raise JoinError("refused", "Another game is being hosted there now.")
        if self._occupancy is None and info.code.isascii() and info.code.isalnum():
            occupancy = Occupancy(self._table.arrangements.folders.locks, info.code, "guest")
            if occupancy.take():  # otherwise the stored secret is that of a window which still runs
                self._occupancy = occupancy
                with contextlib.suppress(StoreError):
                    stored = self._table.games.at_table(info.code, "guest")
                    seat.secret = seat.secret or (stored[0].claim.secret if stored else "")
        return seat.secret

    async def _await_welcome(self) -> None:
        seat = self._seat
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_WELCOME_S):
                await self._runner.until(
                    lambda: seat.mirror or seat.farewell or seat.host_lost_at is not None
                )
        if not (seat.mirror or seat.farewell):
            raise FailureError(_LOST)

    async def _until_cut_off(self) -> None:
        seat = self._seat
        while not seat.farewell and seat.host_lost_at is None:
            self._table.link_stats = seat.heartbeat.stats(clock.now())
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._runner.until(lambda: seat.farewell or seat.host_lost_at is not None)

    async def _come_back(self) -> None:
        """Calls again and again, while still listening on the old link: either may be first."""
        seat = self._seat
        redialing = asyncio.create_task(self._redial())
        try:
            async with asyncio.timeout(self._plan.patience_s):
                await self._runner.until(lambda: seat.host_lost_at is None or self._is_turned_away())
        except TimeoutError:
            raise FailureError(
                "The host did not come back. The game is kept: join again once the host has resumed it."
            ) from None
        finally:
            redialing.cancel()

    def _is_turned_away(self) -> bool:
        return self._seat.farewell is not None and self._seat.farewell.cause != "full"

    async def _redial(self) -> None:
        while True:  # `_come_back` sets the limit
            try:
                link = await self._dial()
            except (JoinError, OSError) as error:
                log.debug("Not back yet: %s", error)
                await asyncio.sleep(_REDIAL_S)
                continue
            self._discard(self._runner.link)
            self._runner.attach(link)
            await asyncio.sleep(_WELCOME_S / 2)

    def _discard(self, link: Link | None) -> None:
        if link:
            self._closing.start(link.close())
