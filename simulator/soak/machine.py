"""One player's computer. Its data folder outlives its programs, and is all that the next one knows.

It stands in for the runners of `fpschess/wiring`, with a disk that takes no time.
"""

from functools import partial
from pathlib import Path

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.record import Record
from fpschess.match.seat.keeping import Keep
from fpschess.match.seat.report import Report
from fpschess.store import endings
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.wiring.guest.seat_claim import SeatClaim
from fpschess.wiring.runners.saver import store
from simulator.simulation import SimulatedProgram, Simulation
from simulator.soak.ledger import Ledger


class Machine:
    def __init__(
        self, simulation: Simulation, program: SimulatedProgram, folder: Path, ledger: Ledger
    ) -> None:
        self.is_disk_working = True
        self.endings_accepted = 0
        self._simulation, self._folders, self._ledger = simulation, Folders.within(folder), ledger
        self.games = Games(self._folders.database, ledger.warnings.append)
        self.run(program)

    def run(self, program: SimulatedProgram) -> None:
        self.program, program.on_report = program, partial(self._on_report, program)
        self.claim = SeatClaim(program.seat, self.games, self._folders.locks)

    def kill(self) -> None:
        """A disk that had failed works again for the next program."""
        self.program.is_running, self.is_disk_working = False, True
        self.claim.release()
        self.games.close()

    def store(self, keep: Keep) -> None:
        if self.is_disk_working:
            store(self.games, [keep])

    def copy_of(self, game_id: str) -> Record | None:
        return next(iter(self.games.copies(game_id)), None)

    def has_ending(self, game_id: str) -> bool:
        record = self.copy_of(game_id)
        return record is not None and record.game.outcome is not None

    def _on_report(self, program: SimulatedProgram, report: Report) -> None:
        for keep in report.keeps:
            self.store(keep)
        game = program.seat.mirror.game
        for event in report.events:
            if game and isinstance(event, e.Hit) and program is self._simulation.host:
                self._ledger.note_hit(game, event)
            elif game and self.is_disk_working:
                self._ledger.note_shown(game, event)
        if report.is_new_link:
            self._send(program, endings.seek(self.games, game.id if game else ""))
        for message in report.mail:
            if isinstance(message, m.Sought):
                for delivery in endings.answer(self.games, message):
                    self._send(program, delivery)
            elif self.is_disk_working and endings.accept(self.games, message):
                self.endings_accepted += 1

    def _send(self, program: SimulatedProgram, request: m.Request) -> None:
        """After the frames of the report that called for it."""
        simulation = self._simulation
        simulation.at(
            simulation.now, lambda: simulation.intend(program, request) if program.is_running else None
        )
