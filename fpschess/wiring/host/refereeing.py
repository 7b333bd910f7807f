"""What every table that holds the referee needs, whether or not it opens a port."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Iterator

from msgspec.structs import replace

from fpschess.failure import FailureError
from fpschess.match.duels.stretch import Stretches
from fpschess.match.messages import Leave
from fpschess.match.options import Options
from fpschess.match.record import Record
from fpschess.match.referee.connection import HOST_ARRIVAL, Arrival
from fpschess.match.referee.referee import Referee
from fpschess.match.refusals import RefusedError
from fpschess.match.room import lobby
from fpschess.match.room.admission import Admission
from fpschess.match.room.records import Opening, reopened
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import Company, Room
from fpschess.store.occupancy import Occupancy
from fpschess.wiring.arenas import load_arenas
from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.runners.saver import Saver
from fpschess.wiring.runners.seat import SeatRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import uninterrupted
from fpschess.wiring.table import Table
from netcode.memory import MemoryLink
from signaling.addresses import Address
from signaling.codes import new_code

_LEAVE_S = 2.0


def opening(
    game: Options | Record,
    password: str = "",
    admits_spectators: bool = False,
    company: Company | None = None,
) -> Opening:
    """A stored game keeps its password and its spectators, unless it is given others."""
    if isinstance(game, Record):
        admits_spectators |= game.admits_spectators
        return reopened(
            replace(game, password=password or game.password, admits_spectators=admits_spectators),
            _new_secret,
        )
    try:
        options = lobby.checked(game, load_arenas())
    except RefusedError as error:
        raise FailureError(str(error)) from error
    room = Room(
        str(new_code()),
        options,
        is_locked=bool(password),
        admits_spectators=admits_spectators,
        company=company,
    )
    return Opening(room, Admission(_new_secret, password, {}))


def _new_secret() -> str:
    return secrets.token_hex(16)


@contextlib.contextmanager
def occupied(table: Table, code: str) -> Iterator[None]:
    occupancy = Occupancy(table.arrangements.folders.locks, code, "host")
    if not occupancy.take():
        raise FailureError("That game is already open in another window.")
    try:
        yield
    finally:
        occupancy.release()


@contextlib.asynccontextmanager
async def start_referee(
    table: Table, opened: Opening, at: Address, is_kept: bool = True, ring_wait_s: int = 0
) -> AsyncIterator[RefereeRunner]:
    """`at` is what it listens on."""
    room = OpenRoom(
        opened.room,
        Stretches({name: replace(arena, ring_wait_s=ring_wait_s) for name, arena in load_arenas().items()}),
        lambda: secrets.token_hex(4),
        table.arrangements.seed,
        opened.games,
    )
    saver = Saver(table.games, lambda record: replace(record, address=at.host, port=at.port), table.warn)
    runner = RefereeRunner(Referee(room, opened.admission, clock.now()), saver, is_kept)
    try:
        yield runner
    finally:
        await uninterrupted(runner.close())


def link_up(runner: RefereeRunner, seat: SeatRunner, arrival: Arrival) -> None:
    near, far = MemoryLink.pair(asyncio.get_running_loop().call_soon)
    runner.admit(far, arrival)
    seat.attach(near)


@contextlib.asynccontextmanager
async def seated(table: Table, runner: RefereeRunner) -> AsyncIterator[None]:
    """The host's own seat. When it leaves, an unfinished game is kept."""
    seat = table.take_seat(exchanges_endings=runner.referee.room.state.company is None)
    link_up(runner, seat, HOST_ARRIVAL)
    try:
        yield
    finally:
        await uninterrupted(_leave(table, seat))


async def _leave(table: Table, seat: SeatRunner) -> None:
    seat.intend(Leave())
    await asyncio.sleep(0)  # lets the link deliver it
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_LEAVE_S):
            await seat.until(lambda: table.view is None or table.view.phase != "playing")
    await seat.close()
