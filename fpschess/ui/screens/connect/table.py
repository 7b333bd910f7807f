"""Follows one table from connecting, through its lobby or its party and its games, to its end."""

import math
from collections.abc import Callable
from functools import partial

from fpschess.failure import FailureError, FaultError
from fpschess.match import events as e
from fpschess.match.messages import Assist
from fpschess.match.protocol.features import STICKS
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App, Screen
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.dialogs import spinner
from fpschess.ui.screens.connect.exchange import ExchangePanel
from fpschess.ui.screens.connect.lobby import LobbyScreen
from fpschess.ui.screens.connect.password import PasswordScreen
from fpschess.ui.screens.game.game import GameScreen
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.message import MessageScreen
from fpschess.ui.screens.party.party import PartyScreen
from fpschess.ui.screens.party.tv import TvScreen
from fpschess.ui.stack import Stack
from fpschess.wiring.guest.diagnosis import JoinFailureError
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.local import LocalPlan
from fpschess.wiring.table import Table
from signaling.addresses import Address

_PATIENCE_S = 3600
_RECENT = 3
_RETELL_S = 1.0
_NOT_OPEN = (
    "Ask the host to choose Continue in their menu. If the game has ended meanwhile, you get its result "
    "the next time that you are in a room with them, or when they choose Hand over in their History."
)
_MOVED_ON = "Someone else has that seat now. If your game has ended, Watch also brings you its result."


def open_host(app: App, plan: HostPlan) -> None:
    app.show(
        TableScreen(app.launcher.host(plan), lambda failure: MessageScreen("Could not host", str(failure)))
    )


def open_local(app: App, plan: LocalPlan) -> None:
    app.show(
        TableScreen(
            app.launcher.play_here(plan), lambda failure: MessageScreen("Could not start", str(failure))
        )
    )


def open_join(app: App, plan: JoinPlan, back: Screen | None = None) -> None:
    def on_failure(failure: FailureError) -> Screen:
        cause = failure.cause if isinstance(failure, JoinFailureError) else None
        if cause == "password":
            return PasswordScreen(
                str(failure), lambda text: open_join(app, plan._replace(password=text), back), back
            )
        if isinstance(failure, JoinFailureError) and failure.may_watch:
            watch = partial(open_join, app, plan._replace(watches=True), back)
            return MessageScreen(
                "Could not join", _MOVED_ON if plan.rejoins else str(failure), watch, "Watch"
            )
        retry = partial(app.show, back) if back else partial(open_join, app, plan)
        if plan.rejoins and cause in ("nobody", "full"):
            return MessageScreen("That game is not open", _NOT_OPEN, retry)
        return MessageScreen("Could not join", str(failure), retry)

    def remember() -> None:
        if isinstance(plan.target, Address):
            recent = dict.fromkeys((str(plan.target), *app.settings.network.recent))
            app.launcher.settings.change("network", recent=tuple(recent)[:_RECENT])

    if plan.is_tv:
        app.show(TvScreen(app, plan, remember))
        return
    app.show(
        TableScreen(
            app.launcher.join(plan if plan.watches else plan._replace(patience_s=_PATIENCE_S)),
            on_failure,
            remember,
        )
    )


class TableScreen:
    def __init__(
        self,
        table: Table,
        on_failure: Callable[[FailureError], Screen],
        on_connected: Callable[[], None] | None = None,
    ) -> None:
        """`on_failure` is for a table that never got as far as a seat."""
        self.table = table
        self._on_failure, self._on_connected = on_failure, on_connected
        self.chat = ChatPanel(table)
        self._exchange = ExchangePanel(table)
        self._lobby = LobbyScreen(table, self.chat)
        self._party = PartyScreen(table, self.chat)
        self._game: GameScreen | None = None
        self._told_at = -math.inf

    def frame(self, app: App) -> Scene:
        table, view = self.table, self.table.view
        if self._on_connected and any(isinstance(event, e.Connected) for event in app.events):
            self._on_connected()
        self.chat.follow(app)
        if screen := self._after_failure(view):
            app.show(screen)
            return backdrop(app)
        if (exchange := table.exchange) and self._exchange.is_needed(view):
            self._exchange.draw(app, view, exchange)
            return backdrop(app)
        if view and view.is_settling:
            return backdrop(app)
        if view is None:
            return self._wait(app)
        self._tell_of_aim_assist(app, view)
        if view.party:
            return self._party.frame(app, view, view.party)
        if view.phase == "lobby" and self._game and self._game.viewing and not self._game.viewing.is_closed:
            return self._game.viewing.frame(app, view)
        if view.phase == "lobby":
            self._game = None
            return self._lobby.frame(app, view)
        if self._game is None or self._game.id != view.game.id:
            self._game, app.ui.focus = GameScreen(table, view, self.chat), None
        return self._game.frame(app, view)

    def _tell_of_aim_assist(self, app: App, view: View) -> None:
        """Again and again until the room shows it, since a request can be lost with its link."""
        is_on = app.settings.pad.aim_assist and any(pad.is_taken_up for pad in app.pads)
        if is_on == view.member.has_aim_assist or app.now < self._told_at + _RETELL_S:
            return
        if view.member.is_seated and not (
            view.room.company or view.host_lost_at is not None or view.obstacle(STICKS)
        ):
            self._told_at = app.now
            self.table.submit(Assist(is_on))

    def _after_failure(self, view: View | None) -> Screen | None:
        """What is over, or kept, stays on the screen after the host has gone."""
        failure = self.table.failure
        if isinstance(failure, FaultError):
            return MessageScreen("The game had to stop", str(failure))
        if failure is None or (view and view.stage in ("over", "suspended") and not view.is_host):
            return None
        return MessageScreen("Disconnected", str(failure)) if view else self._on_failure(failure)

    def _wait(self, app: App) -> Scene:
        ui = app.ui
        rows = Stack(ui.panel(ui.screen.centred(520, 208)), gap=16)
        rows.heading(ui, "Connecting")
        row = rows.take(40)
        spinner(ui, (row.x + 14, row.centre[1]), app.now)
        progress = ui.canvas.shortened(f"{self.table.progress}…", theme.BODY, row.width - 40)
        ui.canvas.text(progress, (row.x + 40, row.centre[1]), theme.BODY, theme.QUIET)
        if ui.button(rows.take(), "Cancel") or ui.wants_back():
            self.table.leave()
            app.go_home()
        return backdrop(app)
