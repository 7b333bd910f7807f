"""The job of a table that hosts: the referee, the open port, and the host's own seat."""

import asyncio
import contextlib
from typing import NamedTuple

from fpschess.failure import FailureError
from fpschess.match import events as e
from fpschess.match.options import Options
from fpschess.match.party.state import PartyRules
from fpschess.match.record import PartyRecord, Record
from fpschess.match.room.records import Opening
from fpschess.packaged import Package
from fpschess.wiring.guest.diagnosis import JoinFailureError
from fpschess.wiring.host.bots import Bots
from fpschess.wiring.host.network_watch import NetworkWatch
from fpschess.wiring.host.refereeing import continued, gathering, occupied, opening, seated, start_referee
from fpschess.wiring.host.sharing import Sharing
from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.table import Table
from signaling.addresses import DEFAULT_PORT, Address
from signaling.greeting import JoinError
from signaling.listener import ListenError, listen


class HostPlan(NamedTuple):
    game: Options | Record | PartyRecord
    """A new game's options, or what is to be resumed."""
    port: int | None = None
    """None is the usual port, or the next free one."""
    password: str = ""
    by_invite: bool = False
    is_advertised: bool = True
    admits_spectators: bool = False
    shares: bool = False
    """Whether the game itself is on offer from the start."""
    party: PartyRules | None = None
    """For a new one."""
    bots: tuple[int, ...] = ()
    """The levels of those that it begins with."""


async def host(plan: HostPlan, table: Table) -> None:
    # Imported here because they take a third of a second, which the first frame should not wait for.
    from fpschess.wiring.host.pending_joins import PendingJoins
    from fpschess.wiring.links.inviting import invite_guests
    from fpschess.wiring.links.maker import LinkMaker
    from signaling.endpoint import Endpoint

    opened, game = await _opening(plan, table), plan.game
    before = Address("", DEFAULT_PORT) if isinstance(game, Options) else Address(game.address, game.port)
    bind = table.arrangements.bind or before.host or None
    links = LinkMaker(table.arrangements.ice, bind)
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(occupied(table, opened.room.code))
        try:
            listener = stack.enter_context(listen(bind, plan.port, before.port))
        except ListenError as error:
            raise FailureError(str(error)) from error
        port = listener.getsockname()[1]
        runner = await stack.enter_async_context(start_referee(table, opened, Address(bind or "", port)))
        _share(plan, table, runner, stack)
        watch = NetworkWatch(table, runner, links, port, before.port if plan.port is None else port)
        table.emit(e.Listening(port, watch.addresses, opened.room.code))
        await stack.enter_async_context(seated(table, runner))
        if opened.party:
            table.bots = await stack.enter_async_context(contextlib.aclosing(_bots(plan, table, runner)))
        joins = await stack.enter_async_context(contextlib.aclosing(PendingJoins(runner, links)))
        endpoint = Endpoint(joins, lambda: table.sharing.gift if table.sharing else None)
        await (await stack.enter_async_context(contextlib.aclosing(endpoint))).start(listener)
        duties = [
            watch.watch_adapters(plan.is_advertised),
            watch.watch_relay(),
            *([invite_guests(table, runner, links)] if plan.by_invite else []),
        ]
        try:
            await asyncio.gather(*duties)
        except JoinError as error:
            raise JoinFailureError(error) from error


async def _opening(plan: HostPlan, table: Table) -> Opening:
    if isinstance(plan.game, PartyRecord):
        return await asyncio.to_thread(continued, plan.game, plan.password, table.games)
    opened = opening(plan.game, plan.password, plan.admits_spectators or plan.party is not None)
    return await asyncio.to_thread(gathering, opened, plan.party, table) if plan.party else opened


def _share(plan: HostPlan, table: Table, runner: RefereeRunner, stack: contextlib.AsyncExitStack) -> None:
    if package := Package.running():
        table.sharing = Sharing(package, runner.referee.room, table.warn)
        stack.callback(table.sharing.stop)
        if plan.shares:
            table.sharing.start()


def _bots(plan: HostPlan, table: Table, runner: RefereeRunner) -> Bots:
    bots = Bots(runner, table.arrangements.bot_of, table.emit)
    bots.bring_back()
    for level in plan.bots:
        bots.add(level)
    return bots
