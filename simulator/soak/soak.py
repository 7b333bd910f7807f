"""Plays one game to its end. Any step of it may bring mishaps; then all is calm until the next step.

So a game that is stuck shows, where one more restart might have freed it.
"""

import math
import random
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from fpschess.match.messages import Leave
from fpschess.match.state import HOST, Game
from simulator.soak.friends import Friends
from simulator.soak.ledger import Ledger, SoakError
from simulator.soak.script import Script

Stage = Literal["hello", "seated", "welcomed", "ready", "started", "move", "duel", "hit", "last", "over"]
Risks = Mapping[Stage, tuple[float, float]]

RISKS: Risks = {
    "hello": (0.0, 0.0),
    "seated": (0.12, 0.0),  # the welcome is on its way
    "welcomed": (0.12, 0.0),
    "ready": (0.12, 0.0),
    "started": (0.2, 0.0),  # the guest has no record yet
    "move": (0.025, 0.2),
    "duel": (0.1, 5.0),
    "hit": (0.07, 0.3),
    "last": (0.5, 0.1),  # what may end the game has been asked for
    "over": (0.6, 0.0),  # the referee has just ruled on the last move or shot
}
"""The chance of a mishap as that stage begins, and within how many seconds it comes."""

_PATIENCE_S = 150
_MAX_STEPS = 2000


class SoakResult(NamedTuple):
    game: Game
    """As the stores have it."""
    mishaps: Counter[tuple[str, Stage]]
    handovers: int
    """How many stores got the ending in another room."""


def soak(seed: int, script: Script | None = None, risks: Risks = RISKS) -> SoakResult:
    """Raises SoakError, naming the seed, unless both stores end with all that was announced."""
    with tempfile.TemporaryDirectory() as folder:
        run = _Run(seed, script, risks, Path(folder))
        try:
            return run.play()
        except SoakError:
            raise
        except Exception as error:
            raise SoakError(f"seed {seed}: {error!r}") from error
        finally:
            run.friends.close()


class _Run:
    def __init__(self, seed: int, script: Script | None, risks: Risks, folder: Path) -> None:
        self._chance, self._risks = random.Random(seed), risks
        self._script, self._ledger = script or Script.drawn(self._chance), Ledger(seed)
        self.friends = Friends(self._script, self._ledger, folder, self._chance)
        self._simulation = self.friends.simulation
        self._mishaps = Counter[tuple[str, Stage]]()

    def play(self) -> SoakResult:
        for _ in range(_MAX_STEPS):
            self._await_step()
            risk, within_s = self._risks[self._step()[0]]
            if self._is_time_to_abandon():
                self._abandon()
            elif self._chance.random() < risk:
                self._linger(self._chance.uniform(0, within_s))
                self._strike()
            if self._step()[0] == "over":
                return self._settled()
        raise self._ledger.error("the game never ended")

    def _step(self) -> tuple[Stage, int]:
        """The stage, and how many plies the referee has, or for a hit, how many hits."""
        simulation, seat = self._simulation, self._simulation.guest.seat
        if self.friends.ended_game:
            return "over", 0
        if not simulation.referee.room.games:
            guest = next((each for each in simulation.room.players if each.id != HOST), None)
            if guest is None:
                return "hello", 0
            return "ready" if guest.is_ready else "welcomed" if seat.mirror.room else "seated", 0
        game = simulation.game
        if game.outcome:
            return "over", len(game.plies)
        if game.duel:
            hits = sum(each.hits for each in (simulation.live.stretch or game.duel).tallies)
            return ("hit", hits) if hits else ("duel", len(game.plies))
        if self._script.last_asked_at == len(game.plies):
            return "last", len(game.plies)
        return "move" if game.plies or seat.record else "started", len(game.plies)

    def _await(self, is_done: Callable[[], object], what: str) -> None:
        try:
            self._simulation.run_until(is_done, _PATIENCE_S)
        except TimeoutError:
            raise self._ledger.error(f"stuck waiting for {what}") from None

    def _await_step(self) -> None:
        before = self._step()
        self._await(lambda: self._step() != before, f"what follows {before}")

    def _linger(self, seconds: float) -> None:
        """For that long, or until the next step."""
        before, end = self._step(), self._simulation.now + seconds
        self._simulation.run_until(lambda: self._simulation.now >= end or self._step() != before)

    def _strike(self) -> None:
        """One mishap, and sometimes more while the two recover from it."""
        mishaps = self._outage, self._killed_guest, self._killed_host, self._failed_disk, self._host_leaves
        for number in range(self._chance.choices((1, 2, 3), (7, 2, 1))[0]):
            if number:
                self._simulation.run(self._chance.uniform(0, 5))
            mishap = self._chance.choices(mishaps, (3, 2, 2, 2, 1))[0]
            self._mishaps[mishap.__name__.strip("_").replace("_", " "), self._step()[0]] += 1
            mishap()
            if self._simulation.referee.room.games:
                self._ledger.check_health(self._simulation.live.at_rest(self._simulation.now))

    def _outage(self) -> None:
        self.friends.cut_off(self._chance.choice((0.3, 0.8, 2.0, 4.0, 12.0)))

    def _killed_guest(self) -> None:
        self.friends.kill_guest(self._chance.uniform(0.5, 5))

    def _killed_host(self) -> None:
        self.friends.kill_host(self._chance.uniform(0.5, 5))

    def _failed_disk(self) -> None:
        self.friends.host.is_disk_working = False
        self._simulation.run(self._chance.uniform(0, 3))
        self._killed_host()

    def _host_leaves(self) -> None:
        self._simulation.intend(self._simulation.host, Leave())
        self._simulation.run(0.01)
        self._killed_host()

    def _is_time_to_abandon(self) -> bool:
        stage, plies = self._step()
        is_late = self._script.ending == "abandonment" and plies >= self._script.late_ply
        return is_late and stage == "move" and not self._simulation.game.absences

    def _abandon(self) -> None:
        """The guest stays away until the host has claimed the game and left."""
        self._mishaps["guest abandons", "move"] += 1
        self.friends.kill_guest(math.inf)
        self._await(lambda: self._simulation.game.outcome, "the host's claim")
        self.friends.guest_back_at = self._simulation.now
        self._host_leaves()

    def _settled(self) -> SoakResult:
        friends, simulation, game_id = self.friends, self._simulation, self.friends.game_id
        for _ in range(_PATIENCE_S * 2):
            first, second = friends.host.copy_of(game_id), friends.guest.copy_of(game_id)
            if first and second and first.game.outcome and second.game.outcome and self._is_room_done():
                self._ledger.check_copies(game_id, first, second)
                handovers = friends.host.endings_accepted + friends.guest.endings_accepted
                return SoakResult(first.game, self._mishaps, handovers)
            simulation.run(0.5)
        raise self._ledger.error("stuck waiting for both stores to have the ending")

    def _is_room_done(self) -> bool:
        """In the game's own room, both screens show its last board, and the host owes nothing."""
        if self.friends.ended_game:
            return True
        host, guest = self._simulation.host.seat.view, self._simulation.guest.seat.view
        return bool(host and guest and host.fen == guest.fen and not self._simulation.game.owed)
