"""Gathers each duel's ticks, across its freezes, and holds the recordings of the games on the boards."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from fpschess.match import messages as m
from fpschess.match.happenings import Fought, Happening
from fpschess.match.kinds.registry import Setup
from fpschess.match.recording.packed import Fight, Footage, Recording, Tick
from fpschess.match.state import Game


@dataclass
class _Duel:
    ply: int
    setup: Setup
    ticks: list[Tick] = field(default_factory=list)
    stored: int = 0
    """How many of them have gone to the disk."""


class Recorder:
    def __init__(self) -> None:
        self._running: dict[str, _Duel] = {}
        self._recordings: dict[tuple[str, int], Recording] = {}

    def recall(self, game: Game, recordings: Iterable[Recording], ticks: list[Tick]) -> None:
        """What the store has of a game that goes on. `ticks` are those of its unfinished duel."""
        for each in recordings:
            self.hold(each)
        if game.duel:
            self._running[game.id] = _Duel(len(game.plies) + 1, game.duel.setup, ticks, len(ticks))

    def follow(self, game: Game, happened: Iterable[Happening]) -> list[Fight]:
        """Returns the duel that has been decided, if one has."""
        decided = []
        for each in happened:
            if isinstance(each, Fought):
                duel = self._running.get(game.id)
                if duel is None or duel.ply != each.ply:
                    duel = self._running[game.id] = _Duel(each.ply, each.setup)
                duel.ticks += each.ticks
            elif isinstance(each, m.Decided):
                duel = self._running.pop(game.id)
                decided.append(Fight(game.id, duel.ply, game.plies[duel.ply - 1], duel.setup, duel.ticks))
        return decided

    def footage(self, game: str) -> list[Footage]:
        """What has been fought since the last call."""
        duel = self._running.get(game)
        if duel is None or duel.stored == len(duel.ticks):
            return []
        first, duel.stored = duel.stored, len(duel.ticks)
        return [Footage(game, duel.ply, first, duel.setup, duel.ticks[first:])]

    def hold(self, recording: Recording) -> None:
        self._recordings[recording.game, recording.ply] = recording

    def recordings(self, game: Game, plies: Iterable[int]) -> list[Recording]:
        found = (self._recordings.get((game.id, ply)) for ply in plies)
        return [each for each in found if each and each.belongs_to(game.plies)]

    def keep_only(self, games: Container[str]) -> None:
        self._running = {game: duel for game, duel in self._running.items() if game in games}
        self._recordings = {key: each for key, each in self._recordings.items() if each.game in games}
