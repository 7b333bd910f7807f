"""What every table that holds the referee needs, whether or not it opens a port."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Iterator
from functools import partial

from msgspec.structs import replace

from fpschess.failure import FailureError
from fpschess.match.duels.stretches import Stretches
from fpschess.match.kinds.registry import Setup
from fpschess.match.messages import Leave
from fpschess.match.options import Options
from fpschess.match.party.state import Party, PartyRules
from fpschess.match.record import PartyRecord, Record
from fpschess.match.referee.connection import HOST_ARRIVAL
from fpschess.match.referee.referee import Referee
from fpschess.match.refusals import RefusedError
from fpschess.match.room import lobby
from fpschess.match.room.admission import Admission
from fpschess.match.room.records import Opening, games_needed, party_reopened, reopened
from fpschess.match.state import Company, Room
from fpschess.store.database import StoreError
from fpschess.store.games import Games
from fpschess.store.occupancy import Occupancy
from fpschess.wiring.arenas import load_arenas
from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.runners.saver import Saver, placed_at
from fpschess.wiring.runners.seat import SeatRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import uninterrupted
from fpschess.wiring.table import Table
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


def gathering(opened: Opening, rules: PartyRules, table: Table) -> Opening:
    """That new room, with a party in it. It reads the disk."""
    try:
        ratings = table.games.ratings()
    except StoreError as error:
        table.warn(f"The ratings of earlier evenings are out of reach: {error}")
        ratings = {}
    return opened._replace(party=Party(_new_id(), rules), ratings=ratings)


def continued(record: PartyRecord, password: str, games: Games) -> Opening:
    """It reads the disk."""
    try:
        copies = [each for key in games_needed(record) for each in games.copies(key) if each.role == "host"]
        ratings = games.ratings()
    except StoreError as error:
        raise FailureError(str(error)) from error
    record = replace(record, password=password or record.password)
    return party_reopened(record, (each.game for each in copies), _new_secret)._replace(ratings=ratings)


def _new_id() -> str:
    return secrets.token_hex(4)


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
    table: Table,
    opened: Opening,
    at: Address,
    is_kept: bool = True,
    ring_wait_s: int = 0,
    setup: Setup | None = None,
) -> AsyncIterator[RefereeRunner]:
    """`at` is what it listens on. With a `setup`, every duel is fought in that."""
    arenas = {name: replace(arena, ring_wait_s=ring_wait_s) for name, arena in load_arenas().items()}
    room = opened.opened(Stretches(arenas, setup=setup), _new_id, table.arrangements.seed)
    saver, recordings = Saver(table.games, partial(placed_at, at), table.warn), table.recording_saver()
    runner = RefereeRunner(Referee(room, opened.admission, clock.now()), saver, recordings, is_kept)
    try:
        for game in opened.games:
            finished = await asyncio.to_thread(recordings.store.at_hand, game)
            unfinished = await asyncio.to_thread(recordings.store.unfinished, game)
            runner.referee.recorder.recall(game, finished.values(), unfinished)
        yield runner
    finally:
        await uninterrupted(runner.close())


@contextlib.asynccontextmanager
async def seated(table: Table, runner: RefereeRunner) -> AsyncIterator[None]:
    """The host's own seat. When it leaves, an unfinished game is kept."""
    seat = table.take_seat(exchanges_endings=runner.referee.room.state.company is None)
    runner.link_up(seat, HOST_ARRIVAL)
    try:
        yield
    finally:
        await uninterrupted(_leave(table, seat, runner))


async def _leave(table: Table, seat: SeatRunner, referee: RefereeRunner) -> None:
    with contextlib.suppress(TimeoutError):  # the last duel's recording goes out before the farewell
        await asyncio.wait_for(referee.recordings.finish(), _LEAVE_S)
    seat.intend(Leave())
    await asyncio.sleep(0)  # lets the link deliver it
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_LEAVE_S):
            await seat.until(lambda: table.view is None or table.view.phase != "playing")
    await seat.close()
