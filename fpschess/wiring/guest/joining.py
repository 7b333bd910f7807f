"""The job of a table that joins: reach the host, keep the guest's own copy, and come back when cut off."""

import asyncio
import contextlib
import logging
from typing import Literal, NamedTuple

from fpschess.failure import FailureError
from fpschess.match import events as e
from fpschess.match.game.absence import GRACE_S
from fpschess.match.messages import Leave
from fpschess.match.protocol.proofs import LOCKED
from fpschess.match.referee.seating import VACANT_AFTER_S
from fpschess.match.seat.keeping import Keep, SeatSecret
from fpschess.wiring.guest.diagnosis import JoinFailureError
from fpschess.wiring.guest.seat_claim import SeatClaim
from fpschess.wiring.runners.saver import Saver, placed_at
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
_ANSWER_S = 1.5
_BETWEEN_GAMES_S = 10.0
_PARTY_S = 3600.0
_LOST = "The connection to the host was lost."
_GONE = "The host did not come back. The game is kept: join again once the host has resumed it."
_LEFT = "The host has left."
_KEPT = "The game is kept. To go on, the host runs `fpschess host --resume` and the guest joins again."

Target = Address | Code | Literal["invite"]


class JoinPlan(NamedTuple):
    target: Target
    patience_s: float = GRACE_S
    """For how long to keep calling a host that has gone in mid-game. An invite is awaited for ever."""
    password: str = ""
    rejoins: str = ""
    """The code of the room that is meant. Any other at that address is then refused."""
    watches: bool = False
    awaits_host: bool = True
    """Also one that said that it was leaving, and has kept the game."""
    is_tv: bool = False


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
        self._runner = table.take_seat(Saver(table.games, self._placed, table.warn))
        self._seat, self._runner.recordings = self._runner.seat, table.recording_saver()
        self._seat.password = plan.password
        self._claim = SeatClaim(self._seat, table.games, table.arrangements.folders.locks)
        self._closing = Background()
        self.found_spectator_seats = False

    @property
    def _phase(self) -> str | None:
        return self._seat.mirror.game.phase if self._seat.mirror.game else None

    @property
    def _is_in_party(self) -> bool:
        """One that is running, which is kept however its host leaves."""
        party = self._seat.mirror.party
        return party is not None and party.stage == "running"

    @property
    def _code(self) -> str:
        """Of the room that we belong to, if we do to any."""
        return self._seat.mirror.room.code if self._seat.mirror.room else self._plan.rejoins

    async def play(self) -> None:
        seat = self._seat
        self._runner.attach(await self._first_link())
        await self._await_welcome()
        while True:  # until we are turned away, or `_come_back` gives up
            await self._until_cut_off()
            if seat.farewell:
                self._discard(self._runner.detach())
            is_kept = self._is_in_party and seat.farewell and seat.farewell.cause == "closed"
            if seat.farewell and self._phase != "suspended" and not is_kept:
                raise JoinError(
                    "password" if seat.farewell.cause == "password" else "refused", seat.farewell.reason
                )
            await self._come_back()

    async def leave(self) -> None:
        seat = self._seat
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_S):
                await self._runner.until(self._has_all_it_can_get)
        if seat.mirror.room:
            self._runner.intend(Leave())
        await self._runner.close()
        for refusal in seat.unanswered.give_up():
            self._table.emit(refusal)
        if (view := seat.view) and view.phase == "playing" and not view.is_watching:
            self._table.emit(e.Suspended(view.game.id))
        self._discard(self._runner.link)
        await self._closing.finish()
        self._claim.release()

    def _has_all_it_can_get(self) -> bool:
        """Only the referee's answer puts a resignation in our copy. A duel's recording comes late."""
        seat = self._seat
        return not (seat.unanswered or seat.awaits_recording) or seat.host_lost_at is not None

    def _placed(self, keep: Keep) -> Keep:
        self._claim.occupy(keep.code)  # one who came to watch may have taken a seat
        if isinstance(keep, SeatSecret):
            return keep._replace(code=self._claim.key or keep.code)
        return placed_at(self._address, keep)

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
        """A host may come back at another address or port. Says whether our room was found."""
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
        return await dial(self._address, self._links, self._secret_for, self._show, self._seat.watches)

    def _show(self, progress: str) -> None:
        self._table.progress = progress

    def _secret_for(self, room: Info | Letter) -> str:
        """Raises JoinError for a room that there is no use in trying."""
        seat = self._seat
        self.found_spectator_seats = isinstance(room, Info) and room.spectator_seats > 0
        if self._code not in ("", room.code) and not self._plan.is_tv:  # a TV shows whatever is on
            raise JoinError(
                "nobody",
                "That is another game than the one which was interrupted. Ask the host to continue it.",
            )
        self._claim.recall(room.code, room.match if isinstance(room, Info) else "")
        if room.locked and not (seat.secret or seat.password):
            raise JoinError("password", LOCKED)
        return seat.secret

    async def _await_welcome(self) -> None:
        seat = self._seat
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_WELCOME_S):
                await self._runner.until(lambda: seat.mirror.room or self._is_cut_off())
        if not (seat.mirror.room or seat.farewell):
            raise FailureError(_LOST)

    def _is_cut_off(self) -> bool:
        return self._seat.farewell is not None or self._seat.host_lost_at is not None

    async def _until_cut_off(self) -> None:
        while not self._is_cut_off():
            self._table.link_stats = self._seat.heartbeat.stats(clock.now())
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._runner.until(self._is_cut_off)

    async def _come_back(self) -> None:
        """Calls again and again, while still listening on the old link: either may be first."""
        efforts, farewell = Background(), self._seat.farewell
        if self._phase == "playing" or self._is_in_party or self._plan.target != "invite":
            efforts.start(self._redial())
            efforts.start(self._follow_host())
        try:
            async with asyncio.timeout(self._patience_s()):
                await self._runner.until(
                    lambda: self._seat.host_lost_at is None or self._is_turned_away(farewell)
                )
        except TimeoutError:
            raise FailureError(self._why_it_ended()) from None
        finally:
            efforts.cancel()
        if self._seat.farewell and (self._phase == "suspended" or self._is_in_party):
            raise FailureError(self._seat.farewell.reason)

    def _patience_s(self) -> float | None:
        plan = self._plan
        if self._is_in_party:
            return max(plan.patience_s, _PARTY_S)
        if self._phase == "suspended":
            return plan.patience_s if plan.awaits_host and plan.target != "invite" else 0
        if self._phase == "playing":
            return None if plan.target == "invite" else plan.patience_s
        return min(plan.patience_s, _BETWEEN_GAMES_S)

    def _why_it_ended(self) -> str:
        if self._is_in_party:
            return _GONE.replace("game", "party")
        if self._phase == "suspended":
            return _LEFT if self._seat.watches else f"{_LEFT} {_KEPT}"
        return _GONE if self._phase == "playing" and not self._seat.watches else _LOST

    def _is_turned_away(self, earlier: object) -> bool:
        """A full room may only have yet to miss our old link."""
        farewell = self._seat.farewell
        return farewell is not None and farewell is not earlier and farewell.cause != "full"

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
