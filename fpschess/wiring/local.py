"""The job of a table with both seats in this program: against a bot, or two people at one computer."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from fpschess.match.kinds.registry import Setup
from fpschess.match.options import Options
from fpschess.match.record import Record
from fpschess.match.referee.connection import SECOND_SEAT_ARRIVAL
from fpschess.match.seat.seat import Identity
from fpschess.match.state import Company
from fpschess.players.player import Player
from fpschess.wiring.host.refereeing import occupied, opening, seated, start_referee
from fpschess.wiring.table import Table
from signaling.addresses import DEFAULT_PORT, Address


class LocalPlan(NamedTuple):
    game: Options | Record
    """A new game's options, or the game to resume."""
    company: Company
    names: tuple[str, str] = ("", "")
    """In place of the usual ones."""
    is_practice: bool = False
    """Then nothing is stored."""
    is_briefed: bool = False
    opponent: Player | None = None
    """In place of the company's bots."""
    ring_wait_s: int = 0
    setup: Setup | None = None
    """In place of the one that a capture would bring."""


async def play_here(plan: LocalPlan, identity: Identity, players: Sequence[Player], table: Table) -> None:
    """`identity` and `players` are those of the second seat, which is a guest like any other."""
    opened = opening(plan.game, company=plan.company)
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(occupied(table, opened.room.code))
        refereeing = start_referee(
            table, opened, Address("", DEFAULT_PORT), not plan.is_practice, plan.ring_wait_s, plan.setup
        )
        runner = await stack.enter_async_context(refereeing)
        second = table.take_second_seat(identity, players)
        stack.push_async_callback(second.close)
        await stack.enter_async_context(seated(table, runner))
        second.seat.secret = max(opened.admission.secrets.values(), default="")  # the host's is empty
        runner.link_up(second, SECOND_SEAT_ARRIVAL)
        await second.until(lambda: False)  # until the table is left
