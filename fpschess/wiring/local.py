"""The job of a table with both seats in this program: against a bot, or two people at one keyboard."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fpschess.match.options import Options
from fpschess.match.referee.connection import Arrival
from fpschess.match.seat.seat import Identity
from fpschess.match.state import Company
from fpschess.players.player import Player
from fpschess.store.games import StoredGame
from fpschess.wiring.host.refereeing import link_up, occupied, opening, seated, start_referee
from fpschess.wiring.table import Table

_NEIGHBOUR = Arrival("direct", "", "here")


class LocalPlan(NamedTuple):
    game: Options | StoredGame
    """A new game's options, or the game to resume."""
    company: Company
    names: tuple[str, str] = ("", "")
    """In place of the usual ones."""
    is_practice: bool = False
    """Then nothing is stored."""
    is_briefed: bool = False


async def play_here(plan: LocalPlan, identity: Identity, players: Sequence[Player], table: Table) -> None:
    """`identity` and `players` are those of the second seat, which is a guest like any other."""
    state, claim = opening(plan.game)
    state = replace(state, company=plan.company)
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(occupied(table, state.code))
        runner = await stack.enter_async_context(
            start_referee(table, state, claim, is_kept=not plan.is_practice)
        )
        neighbour = table.take_second_seat(identity, players)
        stack.callback(neighbour.stop)
        await stack.enter_async_context(seated(table, runner))
        neighbour.seat.secret = claim.secret
        link_up(runner, neighbour, _NEIGHBOUR)
        await neighbour.until(lambda: False)  # until the table is left
