"""Finds, in a guest's store, what takes its seat in a room back."""

import contextlib
from pathlib import Path

from fpschess.match.party.state import MAX_PLAYERS
from fpschess.match.seat.seat import Seat
from fpschess.store.database import StoreError
from fpschess.store.games import Games
from fpschess.store.occupancy import Occupancy


class SeatClaim:
    def __init__(self, seat: Seat, games: Games, locks: Path) -> None:
        self.key = ""
        """Under which the seat's secret is stored: the room's code or, for a further window that uses this
        data folder, the code and a number."""
        self._seat, self._games, self._locks = seat, games, locks
        self._occupancy: Occupancy | None = None

    def occupy(self, code: str) -> bool:
        """Takes the first of this folder's seats in that room which no running window has."""
        keys = (code, *(f"{code}-{number}" for number in range(2, MAX_PLAYERS + 1)))
        for key in keys if code.isascii() and code.isalnum() else ():
            if self._occupancy is None and (occupancy := Occupancy(self._locks, key, "guest")).take():
                self._occupancy, self.key = occupancy, key
        return self._occupancy is not None

    def recall(self, code: str, game_id: str) -> None:
        """Gives the seat its secret, and its copy of the game that the host names, or else of its last."""
        seat, record = self._seat, self._seat.record
        if seat.watches or not self.occupy(code) or (record and game_id in ("", record.game.id)):
            return
        with contextlib.suppress(StoreError):
            seat.secret = seat.secret or self._games.secret_at(self.key)
            named = (each for each in self._games.copies(game_id) if each.role == "guest")
            seat.record = next(named, record) or self._games.latest_in(code, "guest")

    def release(self) -> None:
        if self._occupancy:
            self._occupancy.release()
