"""A pause: taken whenever a local game's player looks away, and agreed over the network."""

import math

from fpschess.match import messages as m
from fpschess.match.seat.view import View
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.game.dialogs import leave_label
from fpschess.ui.stack import Stack
from fpschess.wiring.table import Table


class LocalPause:
    """Holds a game against a bot, or on a couch, for as long as a menu is over it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._is_held = self._had_focus = False

    def has_lost_player(self, app: App) -> bool:
        """Every frame: to another window, or with their pad. Nobody is missed where a bot plays."""
        had_focus, self._had_focus = self._had_focus, app.window.is_focused
        is_lost = (had_focus and not self._had_focus) or app.pads.lost is not None
        return is_lost and not app.launcher.bot_level

    def hold(self, view: View, is_wanted: bool) -> None:
        if is_wanted != self._is_held and view.phase == "playing" and not view.is_settling:
            self._is_held = is_wanted
            self._table.submit(m.Propose("pause") if is_wanted else m.Continue())


def hides_board(view: View) -> bool:
    """So that nobody thinks on a stopped clock."""
    return view.phase == "playing" and view.game.pause is not None and not view.room.company


def draw_agreed_pause(app: App, view: View, table: Table, chat: ChatPanel) -> bool:
    """In place of the board. Says whether the player asks to leave."""
    ui, ends_at = app.ui, view.game.pause and view.game.pause.ends_at
    inner = ui.panel(ui.screen.centred(560, 440))
    rows = Stack(inner)
    if ends_at:
        count = max(1, math.ceil(ends_at - view.referee_time(app.now)))
        ui.canvas.text(
            "The game goes on in", (inner.centre[0], inner.centre[1] - 60), theme.TITLE, theme.TEXT, "centre"
        )
        ui.canvas.text(
            str(count), (inner.centre[0], inner.centre[1] + 30), theme.HUGE, theme.GOLD_BRIGHT, "centre"
        )
        return False
    rows.heading(ui, "Paused")
    rows.paragraph(ui, "The clocks are stopped, and the board is hidden. Either player can end the pause.")
    chat.draw(app, view, rows.take(rows.rest.height - theme.ROW - 10))
    leave, go_on = rows.take().columns(2)
    wants_to_leave = ui.button(
        leave, "Stop watching" if view.is_watching else leave_label(view), name="pause leave"
    )
    if not view.is_watching and ui.button(go_on, "Continue", "primary"):
        table.submit(m.Continue())
    ui.default("Continue")
    return wants_to_leave
