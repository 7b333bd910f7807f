"""A duel of turns on the simulated network, shown in the real window. Time passes only as a test lets it."""

from fpschess.match.messages import Admit, Move
from fpschess.match.options import Options
from fpschess.match.state import Company
from fpschess.players.duel_bot import DuelBot
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.game.game import GameScreen
from netcode.heartbeat import LinkStats
from simulator.simulation import PERFECT, Simulation

FRAME_S = 0.05
KNIGHT_AND_BISHOP = "r3k3/pp5p/8/4b3/8/5N2/PP5P/R3K3 w - - 0 1"


class _Couch(Simulation):
    """Both seats are in one program, and so on one clock."""

    def add_program(self, name, conditions, *_clock):
        return super().add_program(name, conditions)


class Turning:
    """Stands in for the table, and is the screen that shows it. White attacks, and is the host."""

    failure = whereabouts = exchange = None
    link_stats = LinkStats()

    def __init__(self, window, duel, shown="host", levels=(None, None), link=PERFECT, **options):
        """The window shows the "host", the "guest", a "spectator" or a "couch". `levels` are of any bots."""
        options = Options(duel=duel, **{"fen": KNIGHT_AND_BISHOP} | options)
        self._is_couch = shown == "couch"
        simulation = (
            _Couch(options, link, 1, company=Company("couch"))
            if self._is_couch
            else Simulation(options, link, 1)
        )
        self.window, self.simulation, self.seats = window, simulation, (simulation.host, simulation.guest)
        simulation.run(0.5)
        simulation.intend(simulation.host, Admit(True))
        simulation.start()
        self.program = simulation.add_spectator() if shown == "spectator" else self.seats[shown == "guest"]
        for seat, level in zip(self.seats, levels, strict=True):
            seat.players = [DuelBot(level, 7 + len(seat.events))] if level else []
        simulation.run_until(lambda: self.program.seat.view and self.view.followed)
        if not options.duels_only:
            simulation.intend(simulation.host, Move(1, "f3e5"))
        self.game = GameScreen(self, self.view, ChatPanel(self))
        window.app.show(self)

    @property
    def view(self):
        return self.program.view

    @property
    def views(self):
        return {each.view.me: each.view for each in (self.seats if self._is_couch else [self.program])}

    @property
    def state(self):
        """The referee's, with its secrets."""
        return self.simulation.live.stretch.state

    @property
    def shown(self):
        """The duel's view."""
        return self.game._duels.current._view

    def submit(self, intent, member=None):
        self.simulation.intend(self.seats[member] if self._is_couch and member else self.program, intent)

    def frame(self, app):
        self.simulation.run(FRAME_S)
        app.now, app.step_s = self.program.clock(self.simulation.now), FRAME_S
        app.events, self.program.events = self.program.events, []
        scene = self.game.frame(app, self.view)
        return scene._replace(is_moving=True)  # or the window would wait for input between two frames

    def run(self, seconds):
        self.window.step(round(seconds / FRAME_S))

    def until(self, is_done, limit_s=240):
        for _ in range(round(limit_s / FRAME_S)):
            self.window.step()
            if is_done():
                return self
        raise AssertionError(f"it never happened; the screen says {self.window.texts}")

    def begun(self):
        self.until(lambda: self.view.duel and self.view.duel.world.is_running).run(0.1)
        return self

    def see(self, text):
        self.until(lambda: self.window.shows(text))

    def at(self, point):
        return self.shown.on_screen(self.window.app, point)

    def heard(self, name):
        return [each for each, *_ in self.window.sounds].count(name)
