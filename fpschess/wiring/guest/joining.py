"""The job of a table that joins: reach the host, keep the guest's own copy, and come back when cut off."""

import asyncio
import contextlib
import logging
from typing import Literal, NamedTuple

from fpschess.failure import FailureError
from fpschess.match import events as e
from fpschess.match.game.absence import GRACE_S
from fpschess.match.messages import Leave
from fpschess.match.referee.seating import VACANT_AFTER_S
from fpschess.match.room.admission import LOCKED
from fpschess.store.database import StoreError
from fpschess.store.games import Claim
from fpschess.store.occupancy import Occupancy
from fpschess.wiring.guest.diagnosis import JoinFailureError
from fpschess.wiring.runners.saver import Saver
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import Background, uninterrupted
from fpschess.wiring.table import Table
from netcode.link import Link
from signaling.addresses import Address, is_loopback
from signaling.codes import Code, spaced
from signaling.greeting import Info, JoinError
from signaling.interfaces import LOOPBACK
from signaling.invites import Letter

log = logging.getLogger(__name__)

_WELCOME_S = 10.0
_REDIAL_S = 0.4
_SEARCH_AFTER_S = 2.0
_RESULT_S = 1.5
_LOST = "The connection to the host was lost."
_GONE = "The host did not come back. The game is kept: join again once the host has resumed it."

Target = Address | Code | Literal["invite"]


class JoinPlan(NamedTuple):
    target: Target
    patience_s: float = GRACE_S
    """For how long to keep calling a host that has vanished in mid-game. An invite is awaited for ever."""
    password: str = ""
    rejoins: str = ""
    """The code of the game that is meant. Any other at that address is then refused."""
    watches: bool = False


async def join(plan: JoinPlan, table: Table) -> None:
    guest = _Guest(plan, table)
    try:
        await guest.play()
    except JoinError as error:
        raise JoinFailureError(error, guest.found_spectator_seats) from error
    finally:
        await uninterrupted(guest.leave())


class _Guest:
    def __init__(self, plan: JoinPlan, table: Table) -> None:
        # Imported here because WebRTC takes a third of a second, which the first frame should not wait for.
        from fpschess.wiring.links.maker import LinkMaker

        self._links = LinkMaker(table.arrangements.ice, table.arrangements.bind)
        self._plan, self._table = plan, table
        self._address = plan.target if isinstance(plan.target, Address) else Address("", 0)
        self._saver = Saver(
            table.games, lambda: Claim("guest", self._seat.secret, *self._address), table.warn
        )
        self._runner = table.take_seat(self._saver)
        self._seat = self._runner.seat
        self._seat.password = plan.password
        self._occupancy: Occupancy | None = None
        self._closing = Background()
        self.found_spectator_seats = False

    @property
    def _is_playing(self) -> bool:
        return self._seat.mirror is not None and self._seat.mirror.state.phase == "playing"

    @property
    def _code(self) -> str:
        """Of the game that we belong to, if we do to any."""
        return self._seat.mirror.state.code if self._seat.mirror else self._plan.rejoins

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
        raise JoinError("password" if seat.farewell.cause == "password" else "refused", seat.farewell.reason)

    async def leave(self) -> None:
        if self._seat.has_conceded and self._seat.host_lost_at is None:
            with contextlib.suppress(TimeoutError):  # only the referee's answer puts the result in our copy
                await asyncio.wait_for(self._runner.until(lambda: not self._is_playing), _RESULT_S)
        if self._seat.mirror:
            self._runner.intend(Leave())
        self._runner.stop()
        link, self._runner.link = self._runner.link, None
        await self._saver.close()
        if self._seat.mirror and self._is_playing and not self._plan.watches:
            self._table.emit(e.Suspended(self._seat.mirror.state.id))
        self._discard(link)
        await self._closing.finish()
        if self._occupancy:
            self._occupancy.release()

    async def _first_link(self) -> Link:
        from fpschess.wiring.guest.dialing import find

        if isinstance(code := self._plan.target, Code):
            self._show(f"Looking for the game {spaced(code)}")
            self._address = await find(code, self._links.bind)
        try:
            return await self._dial()
        except JoinError as error:
            if error.cause == "full" and self._seat.secret:
                await asyncio.sleep(VACANT_AFTER_S)  # the host has yet to miss the program that we replace
            elif not (self._code and await self._find_host()):
                raise
        return await self._dial()

    async def _find_host(self) -> bool:
        """A host may come back at another address or port. Says whether our game was found."""
        from fpschess.wiring.guest.dialing import find

        if self._plan.target == "invite":
            return False
        with contextlib.suppress(JoinError):
            bind = self._links.bind or (LOOPBACK if is_loopback(self._address.host) else None)
            self._address = await find(Code(self._code), bind)
            return True
        return False

    async def _follow_host(self) -> None:
        while True:  # `_come_back` sets the limit
            await asyncio.sleep(_SEARCH_AFTER_S)
            await self._find_host()

    async def _dial(self) -> Link:
        from fpschess.wiring.guest.dialing import dial
        from fpschess.wiring.links.inviting import answer_invite

        if self._plan.target == "invite":
            return await answer_invite(self._table, self._links, self._secret_for)
        return await dial(self._address, self._links, self._secret_for, self._show, self._plan.watches)

    def _show(self, progress: str) -> None:
        self._table.progress = progress

    def _secret_for(self, game: Info | Letter) -> str:
        """Raises JoinError for a game that there is no use in trying."""
        seat = self._seat
        self.found_spectator_seats = isinstance(game, Info) and game.spectator_seats > 0
        if self._code not in ("", game.code):
            raise JoinError(
                "nobody",
                "That is another game than the one which was interrupted. Ask the host to continue it.",
            )
        if not (self._occupancy or self._plan.watches) and game.code.isascii() and game.code.isalnum():
            occupancy = Occupancy(self._table.arrangements.folders.locks, game.code, "guest")
            if occupancy.take():  # otherwise the stored secret is that of a window which still runs
                self._occupancy = occupancy
                with contextlib.suppress(StoreError):
                    stored = self._table.games.at_table(game.code, "guest")
                    seat.secret = seat.secret or (stored[0].claim.secret if stored else "")
        if game.locked and not (seat.secret or seat.password):
            raise JoinError("password", LOCKED)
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
        efforts = [asyncio.create_task(each) for each in (self._redial(), self._follow_host())]
        try:
            async with asyncio.timeout(None if self._plan.target == "invite" else self._plan.patience_s):
                await self._runner.until(lambda: seat.host_lost_at is None or self._is_turned_away())
        except TimeoutError:
            raise FailureError(_LOST if self._plan.watches else _GONE) from None
        finally:
            for effort in efforts:
                effort.cancel()

    def _is_turned_away(self) -> bool:
        return self._seat.farewell is not None and self._seat.farewell.cause != "full"

    async def _redial(self) -> None:
        while True:  # `_come_back` sets the limit
            try:
                link = await self._dial()
            except (JoinError, OSError) as error:
                log.debug("Not back yet: %s", error)
                if self._plan.target == "invite":
                    self._table.warn(str(error))
                await asyncio.sleep(_REDIAL_S)
                continue
            self._discard(self._runner.link)
            self._runner.attach(link)
            await asyncio.sleep(_WELCOME_S / 2)

    def _discard(self, link: Link | None) -> None:
        if link:
            self._closing.start(link.close())
