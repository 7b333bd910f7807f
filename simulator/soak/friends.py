"""Two players who keep at one game: they start their programs again, and call until they get through."""

import random
from pathlib import Path

from fpschess.match.duels.stretches import Stretches
from fpschess.match.protocol.proofs import TICKET, proof_of
from fpschess.match.referee.referee import Referee
from fpschess.match.room.admission import Admission
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import Room
from fpschess.players.duel_bot import DuelBot
from fpschess.players.unattended import Unattended
from fpschess.wiring.arenas import load_arenas
from simulator.simulation import PERFECT, SimulatedProgram, Simulation
from simulator.soak.ledger import Ledger
from simulator.soak.machine import Machine
from simulator.soak.script import Script, Woodpusher

_REDIAL_S, _WELCOME_S = 0.4, 5.0  # as a real guest's


class Friends:
    def __init__(self, script: Script, ledger: Ledger, folder: Path, chance: random.Random) -> None:
        self._script, self._ledger, self._chance = script, ledger, chance
        self.simulation = simulation = Simulation(
            script.options, script.link, chance.getrandbits(32), chance.uniform(-0.001, 0.001)
        )
        self.ended_game = ""
        """Set once they have left its room for another."""
        self.guest_back_at = 0.0
        """When the guest's program is started again, if it is not running."""
        self._dials_at = _WELCOME_S
        self.host = Machine(simulation, self._manned(simulation.host), folder / "first", ledger)
        self.guest = Machine(simulation, self._manned(simulation.guest), folder / "second", ledger)
        simulation.on_record = lambda record: self.host.store(record)
        simulation.at(0.0, self._attend)

    @property
    def game_id(self) -> str:
        """Empty until it has begun."""
        return self.ended_game or next(iter(self.simulation.referee.room.games), "")

    def close(self) -> None:
        self.host.kill()
        self.guest.kill()

    def cut_off(self, seconds: float) -> None:
        simulation = self.simulation
        outage = simulation.now, simulation.now + seconds
        simulation.set_conditions(simulation.guest, self._script.link._replace(outages=(outage,)))
        self._dials_at = max(self._dials_at, outage[1])

    def kill_guest(self, for_s: float) -> None:
        """Half the time the host's link closes at once, and what was on its way is lost."""
        self.guest.kill()
        self.guest_back_at = self.simulation.now + for_s
        if self._chance.random() < 0.5:
            self.simulation.close_link(self.guest.program.link)

    def kill_host(self, for_s: float) -> None:
        """It goes on with the game that its store holds, or else opens another room."""
        simulation, game_id = self.simulation, self.game_id
        if not self.host.is_disk_working:
            self._ledger.forgive_hits()
        self.host.kill()
        self._dials_at = max(self._dials_at, simulation.now + for_s)
        if self._chance.random() < 0.5:
            simulation.guest.link = 0  # it died before its last frames had left
        record = self.host.games.latest_in(simulation.room.code, "host")
        has_ended = self.host.has_ending(game_id) or self.guest.has_ending(game_id)
        is_open = record and (record.is_owed or not record.game.outcome)
        if record and not is_open and not self.guest.has_ending(record.game.id):
            raise self._ledger.error("the host no longer owes an ending that the guest lacks")
        if record and is_open and not (has_ended and self._chance.random() < 0.6):
            simulation.restart_host(record)
            self.host.run(self._manned(simulation.host))
        elif record or self.ended_game:
            self._meet_elsewhere(game_id, for_s)
        else:  # nothing can bring the game back, but what the guest was shown stays in its history
            self._ledger.check_kept(game_id, self.guest.copy_of(game_id))
            self._open_room(for_s)

    def _meet_elsewhere(self, game_id: str, after_s: float) -> None:
        self.ended_game = game_id
        self.guest.kill()
        if self._chance.random() < 0.5:
            self.host, self.guest = self.guest, self.host
        self._open_room(after_s)

    def _open_room(self, after_s: float) -> None:
        simulation = self.simulation
        self.guest.kill()
        self.guest_back_at = simulation.now + after_s
        state, seed = Room(self._token()[:6].upper(), self._script.options), self._chance.getrandbits(32)
        room = OpenRoom(state, Stretches(load_arenas()), self._token, seed)
        simulation.referee = Referee(room, Admission(self._token, "", {}), simulation.now)
        simulation.host = self._manned(simulation.add_program("Host", PERFECT))
        self.host.run(simulation.host)
        simulation.connect(simulation.host, "host")

    def _token(self) -> str:
        return f"{self._chance.getrandbits(64):016x}"

    def _manned(self, program: SimulatedProgram) -> SimulatedProgram:
        """In a later room they begin another game, and leave it at that."""
        seeds = self._chance.getrandbits(32), self._chance.getrandbits(32)
        players = Woodpusher(self._script, seeds[0]), DuelBot(seeds[1] % 5 + 1, seeds[1])
        program.players = [Unattended(claims=True), *(() if self.ended_game else players)]
        return program

    def _attend(self) -> None:
        simulation = self.simulation
        simulation.at(simulation.now + _REDIAL_S, self._attend)
        if not simulation.guest.is_running:
            if simulation.now < self.guest_back_at:
                return
            offset_s, rate = self._chance.uniform(-1e4, 1e4), self._chance.uniform(0.999, 1.001)
            program = simulation.add_program("Guest", simulation.guest.conditions, offset_s, rate)
            simulation.guest = self._manned(program)
            self.guest.run(program)
        seat = simulation.guest.seat
        if seat.farewell and seat.farewell.cause == "misbehaved":
            raise self._ledger.error(f"a program was taken for a cheat: {seat.farewell.reason}")
        if simulation.now >= self._dials_at and (seat.mirror.room is None or seat.host_lost_at is not None):
            self._dial(simulation.guest)

    def _dial(self, program: SimulatedProgram) -> None:
        simulation, old_link = self.simulation, program.link
        self.guest.claim.recall(simulation.room.code, next(iter(simulation.referee.room.games), ""))
        if simulation.referee.has_seat_for(proof_of(program.seat.secret, TICKET), simulation.now):
            self._dials_at = simulation.now + _WELCOME_S
            simulation.connect(program)
            if self._chance.random() < 0.5:
                simulation.close_link(old_link)
