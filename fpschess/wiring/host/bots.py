"""The bots with which a host fills a party's places. Each is a seat like a guest's, in this program."""

import asyncio
from collections.abc import Callable, Sequence

from fpschess.match import events as e
from fpschess.match.referee.connection import SECOND_SEAT_ARRIVAL
from fpschess.match.seat.seat import Identity, Seat
from fpschess.players.player import Player
from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.runners.seat import SeatRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import Background

_NAMES = ("Pawn", "Knight", "Bishop", "Rook", "Queen", "King", "Star", "Bolt")
"""After the avatars."""


class Bots:
    def __init__(
        self,
        runner: RefereeRunner,
        players_of: Callable[[int], Sequence[Player]],
        tell: Callable[[e.Event], None],
    ) -> None:
        """`players_of` a level may block, to start the process in which bots think."""
        self._runner, self._players_of, self._tell = runner, players_of, tell
        self._seats, self._one_at_a_time = Background(), asyncio.Lock()

    def add(self, level: int, secret: str = "") -> None:
        self._seats.start(self._sit(level, secret))

    def bring_back(self) -> None:
        """Those of a party that is continued."""
        referee = self._runner.referee
        for member in (each for each in referee.room.state.members if each.bot_level):
            self.add(member.bot_level, referee.admission.secrets[member.id])

    async def aclose(self) -> None:
        self._seats.cancel()
        await self._seats.finish()

    async def _sit(self, level: int, secret: str) -> None:
        """Until it is sent away."""
        async with self._one_at_a_time:  # so that each finds the last one's name taken
            players = await asyncio.to_thread(self._players_of, level)
            seat = SeatRunner(Seat(self._identity(), level, clock.now()), players)
            seat.seat.secret = secret
            self._runner.link_up(seat, SECOND_SEAT_ARRIVAL._replace(bot_level=level))
        try:
            await seat.until(lambda: seat.seat.farewell)
        finally:
            await seat.close()
        if (farewell := seat.seat.farewell) and farewell.cause == "full":
            self._tell(e.Rejected(farewell.reason, "full"))

    def _identity(self) -> Identity:
        room = self._runner.referee.room
        taken = {each.name for each in room.state.members}
        taken |= {each.name for each in (room.party.contestants if room.party else ())}
        names = [f"{each} bot" for each in _NAMES]
        avatar = next((index for index, name in enumerate(names) if name not in taken), 0)
        return Identity(names[avatar], avatar)
