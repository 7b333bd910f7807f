"""The job of a table that hosts: the referee, the open port, and the host's own seat."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import AsyncIterator
from typing import NamedTuple

from fpschess.failure import FailureError
from fpschess.match import absence, lobby
from fpschess.match import events as e
from fpschess.match.match import Match
from fpschess.match.messages import Leave
from fpschess.match.options import Options
from fpschess.match.referee import Referee
from fpschess.match.state import MatchState, RefusedError
from fpschess.match.umpire import Umpire
from fpschess.store.games import Claim, StoredGame
from fpschess.store.occupancy import Occupancy
from fpschess.wiring import clock
from fpschess.wiring.arenas import load_arenas
from fpschess.wiring.referee_runner import RefereeRunner
from fpschess.wiring.scribe import Scribe
from fpschess.wiring.table import Table, Whereabouts
from netcode.memory import MemoryLink
from signaling.addresses import DEFAULT_PORT, is_loopback
from signaling.codes import new_code
from signaling.interfaces import shown_interfaces
from signaling.listener import ListenError, listen

_WATCH_S = 1.0
_SLEPT_S = 3.0


class HostPlan(NamedTuple):
    game: Options | StoredGame
    """A new game's options, or the game to resume."""
    port: int | None = None
    """None is the usual port, or the next free one."""


async def host(plan: HostPlan, table: Table) -> None:
    state, claim = _opening(plan.game)
    bind = table.arrangements.bind or claim.address or None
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
        runner = _start_referee(table, state, claim._replace(address=bind or "", port=port))
        stack.push_async_callback(runner.close)

        # Imported here because they take a third of a second, which the first frame should not wait for.
        from fpschess.wiring.door import Door
        from signaling.endpoint import Endpoint

        door = Door(runner, bind)
        stack.push_async_callback(door.close)
        endpoint = Endpoint(door)
        stack.push_async_callback(endpoint.stop)
        await endpoint.start(listener)
        expected_port = claim.port if plan.port is None else port
        table.whereabouts = _whereabouts(bind, port, expected_port)
        table.emit(
            e.Listening(port, tuple(each.address for each in table.whereabouts.interfaces), state.code)
        )
        await stack.enter_async_context(_seated(table, runner))
        await _watch_machine(table, runner, bind, expected_port)


def _opening(game: Options | StoredGame) -> tuple[MatchState, Claim]:
    if isinstance(game, StoredGame):
        return absence.reopened(game.state), game.claim
    try:
        return MatchState(new_code(), lobby.checked(game, load_arenas())), Claim("host", "", "", DEFAULT_PORT)
    except RefusedError as error:
        raise FailureError(str(error)) from error


def _start_referee(table: Table, state: MatchState, claim: Claim) -> RefereeRunner:
    match = Match(state, load_arenas(), lambda: secrets.token_hex(4), table.arrangements.seed, Umpire())
    referee = Referee(match, lambda: secrets.token_hex(16), clock.now(), claim.secret)
    return RefereeRunner(
        referee, Scribe(table.games, lambda: claim._replace(secret=referee.secret), table.warn)
    )


@contextlib.asynccontextmanager
async def _seated(table: Table, runner: RefereeRunner) -> AsyncIterator[None]:
    near, far = MemoryLink.pair(asyncio.get_running_loop().call_soon)
    seat = table.take_seat()
    runner.admit(far, is_host=True)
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


def _whereabouts(bind: str | None, port: int, expected_port: int) -> Whereabouts:
    interfaces = tuple(shown_interfaces(bind))
    remarks = []
    if is_loopback(interfaces[0].address):
        cause = "It listens on this computer alone" if bind else "This computer is not on a network"
        remarks.append(f"{cause}, so only a second window here can join.")
    if port != expected_port:
        remarks.append(f"Port {expected_port} is taken, so this game is on port {port}.")
    return Whereabouts(interfaces, port, " ".join(remarks))


async def _watch_machine(table: Table, runner: RefereeRunner, bind: str | None, expected_port: int) -> None:
    """Until cancelled: keeps the addresses shown true, and notices when the trouble is on our side."""
    assert table.whereabouts is not None
    port, usual = table.whereabouts.port, set(table.whereabouts.interfaces)
    while True:
        before = time.time()  # unlike the program's clock, this one runs on while the machine sleeps
        await asyncio.sleep(_WATCH_S)
        table.whereabouts = await asyncio.to_thread(_whereabouts, bind, port, expected_port)
        table.link_stats = runner.referee.guest_stats(clock.now())
        present = set(table.whereabouts.interfaces)
        if time.time() - before > _SLEPT_S or not usual <= present:
            runner.carry_out(runner.referee.excuse(clock.now()))
        if table.link_stats.is_live:
            usual = present
