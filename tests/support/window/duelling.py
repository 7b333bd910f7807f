"""A duel on the simulated network, shown in the real window. Time passes only as a test lets it."""

import chess

from battle.arena.geometry import angles_to
from battle.arena.setup import Arena, Cylinder, Spawn
from battle.arena.sight import chest, eye
from battle.duel import Command
from fpschess.match.duels.practice import practice_capture
from fpschess.match.messages import Admit, Brace, Move
from fpschess.match.options import Options
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.game.game import GameScreen
from netcode.heartbeat import LinkStats
from netcode.replica import Control
from simulator.simulation import Simulation

FRAME_S = 1 / 30
OPEN = Arena(half_size=15, spawns=(Spawn(0, 6), Spawn(0, -6)), solids=())
PILLAR = Arena(15, OPEN.spawns, (Cylinder(x=0, z=0, radius=1.2, top=4),))


class Puppet:
    """Holds the buttons that it is given, and aims at a part of the other fighter, or so far beside it."""

    def __init__(self):
        self.buttons, self.part, self.aside_rad = 0, chest, 0.0

    def play(self, view, now):
        if samples := view.duel:
            if view.game.duel and view.color in view.game.duel.unready:
                yield Brace()
            glimpse = samples.at(view.referee_time(now))
            yaw, pitch = angles_to(eye(glimpse.scene.own), self.part(glimpse.scene.other))
            yield Control(
                samples.schedule.serial, Command.of(self.buttons, yaw + self.aside_rad, pitch), glimpse.sight
            )


class Duelling:
    """Stands in for the table, and is the screen that shows it. White attacks, and is the host."""

    failure = whereabouts = exchange = None
    link_stats = LinkStats()

    def __init__(self, window, white, black, arena=OPEN, shown="host", **options):
        """`arena` may be a name. The window shows the "host" or a "spectator", or is the host's "hands"."""
        fen, capture = practice_capture(*map(chess.PIECE_NAMES.index, (white, black)))
        name, arenas = (arena, None) if isinstance(arena, str) else ("made", {"made": arena})
        options = Options(
            **{"fen": fen, "rules": "regicide", "loadout": "champions", "arena": name} | options
        )
        self.window, self.simulation = window, Simulation(options, arenas=arenas)
        host, guest = self.simulation.host, self.simulation.guest
        self.simulation.run(0.1)
        self.simulation.intend(host, Admit(True))
        self.simulation.start()
        self.program = self.simulation.add_spectator() if shown == "spectator" else host
        self.white, self.black, self.sent = Puppet(), Puppet(), []
        host.players, guest.players = [] if shown == "hands" else [self.white], [self.black]
        window.app.window.is_focused = shown != "host"
        self.simulation.intend(host, Move(1, capture.uci()))
        self.simulation.run_until(lambda: self.program.seat.view and self.view.duel and host.view.duel)
        self.simulation.intend(host, Brace())
        self.simulation.run(0.2)
        self._game = GameScreen(self, self.view, ChatPanel(self))
        window.app.show(self)
        self.until(lambda: self.glimpse.countdown_s < 1)

    @property
    def view(self):
        return self.program.view

    @property
    def views(self):
        return {self.view.me: self.view}

    @property
    def glimpse(self):
        return self.view.duel.at(self.view.referee_time(self.program.clock(self.simulation.now)))

    @property
    def fighters(self):
        return self.glimpse.scene.fighters(self.view.duel.side)

    def submit(self, intent, member=None):
        self.sent.append(intent)
        self.simulation.intend(self.program, intent)

    def frame(self, app):
        app.now, app.step_s = self.program.clock(self.simulation.now), FRAME_S
        app.events, self.program.events = self.program.events, []
        return self._game.frame(app, self.view)

    def run(self, seconds):
        for _ in range(round(seconds / FRAME_S)):
            self.simulation.run(FRAME_S)
            self.window.step()

    def until(self, is_done, limit_s=40):
        for _ in range(round(limit_s / FRAME_S)):
            self.run(FRAME_S)
            if is_done():
                return
        raise AssertionError(f"it never happened; the screen says {self.window.texts}")

    def await_tactics(self):
        self.until(lambda: not any(each.tactic_ticks for each in self.fighters))

    def tap(self, puppet, buttons):
        puppet.buttons |= buttons
        self.run(FRAME_S)
        puppet.buttons &= ~buttons

    def heard(self, name):
        return [each for each, *_ in self.window.sounds].count(name)
