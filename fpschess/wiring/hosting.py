"""The job of a table that hosts: the referee, the open port, and the host's own seat."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator
from typing import NamedTuple

from fpschess.failure import FailureError
from fpschess.match import absence, lobby
from fpschess.match import events as e
from fpschess.match.admission import Admission
from fpschess.match.match import Match
from fpschess.match.members import HOST_ENTRY
from fpschess.match.messages import Leave
from fpschess.match.options import Options
from fpschess.match.referee import Referee
from fpschess.match.state import MatchState, RefusedError
from fpschess.match.umpire import Umpire
from fpschess.store.games import Claim, StoredGame
from fpschess.store.occupancy import Occupancy
from fpschess.wiring import clock
from fpschess.wiring.arenas import load_arenas
from fpschess.wiring.background import uninterrupted
from fpschess.wiring.diagnosis import JoinFailureError
from fpschess.wiring.lookout import Lookout
from fpschess.wiring.referee_runner import RefereeRunner
from fpschess.wiring.scribe import Scribe
from fpschess.wiring.table import Table
from netcode.memory import MemoryLink
from signaling.addresses import DEFAULT_PORT
from signaling.codes import new_code
from signaling.greeting import JoinError
from signaling.listener import ListenError, listen


class HostPlan(NamedTuple):
    game: Options | StoredGame
    """A new game's options, or the game to resume."""
    port: int | None = None
    """None is the usual port, or the next free one."""
    password: str = ""
    by_invite: bool = False
    is_advertised: bool = True


async def host(plan: HostPlan, table: Table) -> None:
    # Imported here because they take a third of a second, which the first frame should not wait for.
    from fpschess.wiring.door import Door
    from fpschess.wiring.inviting import invite_guests
    from fpschess.wiring.links import Links
    from signaling.endpoint import Endpoint

    state, claim = _opening(plan)
    bind = table.arrangements.bind or claim.address or None
    links = Links(table.arrangements.ice, bind)
    async with contextlib.AsyncExitStack() as stack:
        occupancy = Occupancy(table.arrangements.folders.locks, state.code, "host")
        if not occupancy.take():
            raise FailureError("That game is already open in another window.")
        stack.callback(occupancy.release)
        try:
            listener = stack.enter_context(listen(bind, plan.port, claim.port))
        except ListenError as error:
            raise FailureError(str(error)) from error
        port = listener.getsockname()[1]
        runner = _start_referee(table, state, claim._replace(address=bind or "", port=port), plan.password)
        stack.push_async_callback(lambda: uninterrupted(runner.close()))
        door = await stack.enter_async_context(contextlib.aclosing(Door(runner, links)))
        await (await stack.enter_async_context(contextlib.aclosing(Endpoint(door)))).start(listener)
        lookout = Lookout(table, runner, bind, port, claim.port if plan.port is None else port)
        table.emit(e.Listening(port, lookout.addresses, state.code))
        await stack.enter_async_context(_seated(table, runner))
        duties = [
            lookout.keep_watch(plan.is_advertised),
            *([invite_guests(table, runner, links)] if plan.by_invite else []),
        ]
        try:
            await asyncio.gather(*duties)
        except JoinError as error:
            raise JoinFailureError(error) from error


def _opening(plan: HostPlan) -> tuple[MatchState, Claim]:
    if isinstance(plan.game, StoredGame):
        return absence.reopened(plan.game.state), plan.game.claim
    try:
        options = lobby.checked(plan.game, load_arenas())
    except RefusedError as error:
        raise FailureError(str(error)) from error
    return MatchState(str(new_code()), options, is_locked=bool(plan.password)), Claim(
        "host", "", "", DEFAULT_PORT
    )


def _start_referee(table: Table, state: MatchState, claim: Claim, password: str) -> RefereeRunner:
    match = Match(state, load_arenas(), lambda: secrets.token_hex(4), table.arrangements.seed, Umpire())
    admission = Admission(lambda: secrets.token_hex(16), claim.secret, password)
    scribe = Scribe(table.games, lambda: claim._replace(secret=admission.secret), table.warn)
    return RefereeRunner(Referee(match, admission, clock.now()), scribe)


@contextlib.asynccontextmanager
async def _seated(table: Table, runner: RefereeRunner) -> AsyncIterator[None]:
    near, far = MemoryLink.pair(asyncio.get_running_loop().call_soon)
    seat = table.take_seat()
    runner.admit(far, HOST_ENTRY)
    seat.attach(near)
    try:
        yield
    finally:
        seat.intend(Leave())
        await asyncio.sleep(0)  # lets the link deliver it
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(2):
                await seat.until(lambda: table.view is None or table.view.state.phase != "playing")
        seat.stop()
