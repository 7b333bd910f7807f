"""What every table that holds the referee needs, whether or not it opens a port."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Iterator

from fpschess.failure import FailureError
from fpschess.match.duels.stretch import Stretches
from fpschess.match.game import absence
from fpschess.match.game.game import Match
from fpschess.match.messages import Leave
from fpschess.match.options import Options
from fpschess.match.referee.connection import HOST_ARRIVAL, Arrival
from fpschess.match.referee.referee import Referee
from fpschess.match.room import lobby
from fpschess.match.room.admission import Admission
from fpschess.match.state import MatchState, RefusedError
from fpschess.store.games import Claim, StoredGame
from fpschess.store.occupancy import Occupancy
from fpschess.wiring.arenas import load_arenas
from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.runners.saver import Saver
from fpschess.wiring.runners.seat import SeatRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import uninterrupted
from fpschess.wiring.table import Table
from netcode.memory import MemoryLink
from signaling.addresses import DEFAULT_PORT
from signaling.codes import new_code


def opening(game: Options | StoredGame) -> tuple[MatchState, Claim]:
    if isinstance(game, StoredGame):
        return absence.reopened(game.state), game.claim
    try:
        options = lobby.checked(game, load_arenas())
    except RefusedError as error:
        raise FailureError(str(error)) from error
    return MatchState(str(new_code()), options), Claim("host", "", "", DEFAULT_PORT)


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
    table: Table, state: MatchState, claim: Claim, password: str = "", is_kept: bool = True
) -> AsyncIterator[RefereeRunner]:
    match = Match(state, load_arenas(), lambda: secrets.token_hex(4), table.arrangements.seed, Stretches())
    admission = Admission(lambda: secrets.token_hex(16), claim.secret, password)
    saver = Saver(table.games, lambda: claim._replace(secret=admission.secret), table.warn)
    runner = RefereeRunner(Referee(match, admission, clock.now()), saver, is_kept)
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
    seat = table.take_seat()
    link_up(runner, seat, HOST_ARRIVAL)
    try:
        yield
    finally:
        seat.intend(Leave())
        await asyncio.sleep(0)  # lets the link deliver it
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(2):
                await seat.until(lambda: table.view is None or table.view.state.phase != "playing")
        seat.stop()
