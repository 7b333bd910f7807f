"""One whole simulated match under fire: outages, killed guests and killed hosts. The tests run a few too."""

import random
from collections.abc import Iterator

from msgspec.structs import replace

from chess_rules.board import BOARDS
from chess_rules.clocks import TimeControl
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game import absence
from fpschess.match.options import Options
from fpschess.match.seat.view import View
from fpschess.players.duel_bot import DuelBot
from simulator.network import Conditions
from simulator.simulation import SimulatedProgram, Simulation

_FEN = "r1b1k3/ppp2p2/2n5/3pp3/3PP3/2N5/PPP2P2/R1B1K3 w Qq - 0 1"
_DUELS = [{"loadout": "classic"}, {"loadout": "champions"}, {"arena": "keep"}, {"duel": "pong"}]
_PLIES = 8
_LIMIT_S = 900


class SoakError(AssertionError):
    pass


class _Woodpusher:
    """Plays at random, likes to capture, and resigns when the game has gone on for long enough."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        if not view.may_move or self._chance.random() > 0.2:
            return
        board = BOARDS[view.state.options.rules](view.fen)
        moves = list(board.legal_moves)
        move = self._chance.choices(moves, [4 if board.is_capture(move) else 1 for move in moves])[0]
        yield m.Resign() if len(view.entries) >= _PLIES else m.Move(len(view.entries) + 1, move.uci())


class Soak:
    def __init__(self, seed: int) -> None:
        self.mishaps = 0
        self._seed, self._chance = seed, (chance := random.Random(seed))
        self._link = Conditions(chance.uniform(0, 0.2), chance.uniform(0, 0.05), chance.uniform(0, 0.2), 0.05)
        options = Options("random", _FEN, TimeControl(600, 2), chance.choice(list(BOARDS)), handicap=(40, 40))
        options = replace(options, **chance.choice(_DUELS))
        self.simulation = Simulation(options, self._link, seed, chance.uniform(-0.001, 0.001)).start()
        self._programs = [self._manned(self.simulation.host), self._manned(self.simulation.guest)]

    def run(self) -> "Soak":
        """Raises SoakError, naming the seed, unless both sides end with all that was announced."""
        simulation = self.simulation
        while simulation.state.phase == "playing" and simulation.now < _LIMIT_S:
            simulation.run(self._chance.uniform(0.5, 9))
            if simulation.state.phase == "playing":
                self.mishaps += 1
                self._chance.choice((self._outage, self._outage, self._kill_guest, self._kill_host))()
        simulation.run(12)
        self._check()
        return self

    def _manned(self, program: SimulatedProgram) -> SimulatedProgram:
        program.players = [_Woodpusher(self._chance), DuelBot(4, self._chance.getrandbits(32))]
        return program

    def _outage(self) -> None:
        simulation, seconds = self.simulation, self._chance.choice((0.3, 0.8, 2.0, 4.0, 12.0))
        simulation.set_conditions(
            simulation.guest, self._link._replace(outages=((simulation.now, simulation.now + seconds),))
        )
        simulation.run(seconds)

    def _kill_guest(self) -> None:
        simulation, old = self.simulation, self.simulation.guest
        old.is_running = False
        simulation.run(self._chance.uniform(1.5, 6))
        simulation.guest = self._manned(
            simulation.add_program("Guest", self._link, self._chance.uniform(-99, 99))
        )
        simulation.guest.seat.secret, simulation.guest.record = old.seat.secret, old.record
        self._programs.append(simulation.guest)
        simulation.connect(simulation.guest)
        simulation.run_until(lambda: simulation.guest.seat.mirror)
        simulation.close_link(old.link)

    def _kill_host(self) -> None:
        simulation = self.simulation
        assert simulation.record
        simulation.restart_host(absence.reopened(simulation.record))
        self._programs.append(self._manned(simulation.host))
        simulation.run(self._chance.uniform(3.5, 6))
        simulation.connect(simulation.guest)
        simulation.run_until(lambda: not simulation.guest.view.is_paused)

    def _check(self) -> None:
        state, host, guest = self.simulation.state, self.simulation.record, self.simulation.guest.record
        plies = state.plies
        announced = [
            event for program in self._programs for event in program.events if isinstance(event, e.Move)
        ]
        failures = {
            "the game never ended": state.outcome is None,
            "the stored copies differ": any(
                not each or (each.plies, each.outcome) != (plies, state.outcome) for each in (host, guest)
            ),
            "the boards differ": self.simulation.host.view.fen != self.simulation.guest.view.fen,
            "an announced move is gone": any(
                move.ply > len(plies)
                or (plies[move.ply - 1].uci, plies[move.ply - 1].duel) != (move.uci, move.duel)
                for move in announced
            ),
        }
        for failure, has_happened in failures.items():
            if has_happened:
                raise SoakError(f"seed {self._seed}: {failure}")
