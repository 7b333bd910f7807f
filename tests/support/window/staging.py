"""A simulated match in the real window, so that a test can step through it frame by frame."""

from benchmarks.harness.stage import Stage
from fpschess.match.messages import Admit
from fpschess.match.options import Options
from fpschess.match.seat.intents import Typed
from fpschess.players.duel_bot import DuelBot
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.game.game import GameScreen
from simulator.simulation import Simulation

FRAME_S = 0.05


class Staged(Stage):
    """Shows the host's seat, until `program` is set to another."""

    def __init__(self, window, levels=(5, None), **options):
        """`levels` are those of the bots that fight for White and Black. None stands still."""
        simulation = Simulation(Options(**options), seed=1)
        simulation.run(0.1)
        simulation.intend(simulation.host, Admit(spectators=True))
        simulation.start()
        for program, level in zip((simulation.host, simulation.guest), levels, strict=True):
            program.players = [DuelBot(level, 1)] if level else []
        self.window, self.program = window, simulation.host
        super().__init__(window.app, simulation)
        self.run(0.1)

    @property
    def view(self):
        return self.program.view

    @property
    def countdown_s(self):
        return self.simulation.live.stretch.countdown_s(self.simulation.now)

    def frame(self, app):
        app.now, app.step_s = self.program.clock(self.simulation.now), FRAME_S
        app.events, self.program.events = self.program.events, []
        return self.game.frame(app, self.view)

    def seat(self, name):
        """White's, Black's, or that of a spectator who comes in now."""
        if name != "spectator":
            return self.simulation.host if name == "attacker" else self.simulation.guest
        spectator = self.simulation.add_spectator()
        self.simulation.run_until(lambda: spectator.seat.view and spectator.view.followed)
        return spectator

    def sit_at(self, program):
        """With a fresh screen, as one that has just come in has."""
        self.program, program.events = program, []
        self.game = GameScreen(self, self.view, ChatPanel(self))

    def play(self, *lines):
        for line in lines:
            host, guest = self.simulation.host, self.simulation.guest
            self.simulation.intend(host if host.view.may_move else guest, Typed(line))
            self.run(0.1)

    def step(self):
        self.simulation.run(FRAME_S)
        self.window.app._wait_s = 0.0
        self.window.step()

    def run(self, seconds):
        for _ in range(round(seconds / FRAME_S)):
            self.step()

    def until(self, condition, limit_s=90):
        for _ in range(round(limit_s / FRAME_S)):
            if condition():
                return
            self.step()
        raise AssertionError(f"it never came; the screen says {self.window.texts}")

    def see(self, text):
        self.until(lambda: self.window.shows(text))
