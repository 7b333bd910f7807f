"""The real window, showing a simulated match. Time passes only when the caller says so."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from benchmarks.harness.seats import launcher_in
from fpschess.match.seat.intents import Intent
from fpschess.match.seat.view import View
from fpschess.match.state import MemberId
from fpschess.render.scene import Scene
from fpschess.ui.app import App
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.game.game import GameScreen
from fpschess.ui.screens.menus.menu import MenuScreen
from fpschess.ui.window import Placing
from fpschess.wiring.table import Table
from netcode.heartbeat import LinkStats
from simulator.simulation import Simulation


class Stage:
    """Stands in for the host's table, and is the screen that shows it."""

    failure = whereabouts = exchange = None
    link_stats = LinkStats()

    def __init__(self, app: App, simulation: Simulation) -> None:
        self.simulation = simulation
        self.game = GameScreen(cast(Table, self), simulation.host.view, ChatPanel(cast(Table, self)))
        app.window.is_focused = False  # so that the view follows the bot
        app.show(self)

    @property
    def view(self) -> View:
        return self.simulation.host.view

    @property
    def views(self) -> dict[MemberId, View]:
        return {self.view.me: self.view}

    def submit(self, intent: Intent, member: MemberId | None = None) -> None:
        self.simulation.intend(self.simulation.host, intent)

    def frame(self, app: App) -> Scene:
        app.now, app.events = self.simulation.now, self.simulation.host.events[:]
        self.simulation.host.events.clear()
        self.simulation.guest.events.clear()
        return self.game.frame(app, self.simulation.host.view)


@contextlib.contextmanager
def open_window(folder: Path) -> Iterator[App]:
    with (
        launcher_in(folder) as (launcher, _),
        contextlib.closing(App(launcher, Placing(), MenuScreen)) as app,
    ):
        yield app
