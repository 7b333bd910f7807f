"""The job of a table that hosts: the referee, the open port, and the host's own seat."""

import asyncio
import contextlib
from typing import NamedTuple

from msgspec.structs import replace

from fpschess.failure import FailureError
from fpschess.match import events as e
from fpschess.match.options import Options
from fpschess.store.games import StoredGame
from fpschess.wiring.guest.diagnosis import JoinFailureError
from fpschess.wiring.host.network_watch import NetworkWatch
from fpschess.wiring.host.refereeing import occupied, opening, seated, start_referee
from fpschess.wiring.table import Table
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
    admits_spectators: bool = False


async def host(plan: HostPlan, table: Table) -> None:
    # Imported here because they take a third of a second, which the first frame should not wait for.
    from fpschess.wiring.host.pending_joins import PendingJoins
    from fpschess.wiring.links.inviting import invite_guests
    from fpschess.wiring.links.maker import LinkMaker
    from signaling.endpoint import Endpoint

    state, claim = opening(plan.game)
    state = replace(state, is_locked=bool(plan.password), admits_spectators=plan.admits_spectators)
    bind = table.arrangements.bind or claim.address or None
    links = LinkMaker(table.arrangements.ice, bind)
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(occupied(table, state.code))
        try:
            listener = stack.enter_context(listen(bind, plan.port, claim.port))
        except ListenError as error:
            raise FailureError(str(error)) from error
        port = listener.getsockname()[1]
        refereeing = start_referee(table, state, claim._replace(address=bind or "", port=port), plan.password)
        runner = await stack.enter_async_context(refereeing)
        joins = await stack.enter_async_context(contextlib.aclosing(PendingJoins(runner, links)))
        await (await stack.enter_async_context(contextlib.aclosing(Endpoint(joins)))).start(listener)
        watch = NetworkWatch(table, runner, bind, port, claim.port if plan.port is None else port)
        table.emit(e.Listening(port, watch.addresses, state.code))
        await stack.enter_async_context(seated(table, runner))
        duties = [
            watch.keep_watch(plan.is_advertised),
            *([invite_guests(table, runner, links)] if plan.by_invite else []),
        ]
        try:
            await asyncio.gather(*duties)
        except JoinError as error:
            raise JoinFailureError(error) from error
