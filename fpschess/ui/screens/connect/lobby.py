"""Before the game: who is here, what will be played, and whether the guest is ready."""

import chess
from msgspec import structs

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.options import opposite
from fpschess.match.room.spectators import MAX_SPECTATORS
from fpschess.match.seat.view import View
from fpschess.match.state import Player, Role
from fpschess.render.canvas import Rect
from fpschess.render.scene import Rgba, Scene
from fpschess.store.settings import Lobby
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.chat.panel import Chat
from fpschess.ui.dialogs import spinner
from fpschess.ui.screens.connect.whereabouts import draw_whereabouts
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.options import ROW, edit_options, edit_preset, summary
from fpschess.ui.screens.settings.settings import SettingsSheet
from fpschess.ui.text_field import TextField
from fpschess.ui.widgets import Stack
from fpschess.wiring.table import Table
from signaling.codes import spaced

_ADMISSION = [(False, "None"), (True, f"Up to {MAX_SPECTATORS}")]


class LobbyScreen:
    def __init__(self, table: Table, chat: Chat) -> None:
        self._table, self._chat = table, chat
        self._password = TextField("password", "None", limit=64, is_secret=True)
        self._warning = ""
        self._profile: SettingsSheet | None = None

    def frame(self, app: App, view: View) -> Scene:
        ui, state = app.ui, view.state
        if any(isinstance(event, e.Connected) for event in app.events):
            app.call_player()
        if self._profile:
            if self._profile.draw(app):
                self._profile = None
                self._table.submit(m.Introduce(*app.launcher.identity[:2]))
            return backdrop(app)
        inner = ui.panel(ui.screen.centred(880, 580))
        left, right = inner._replace(height=inner.height - theme.ROW - 14).columns(2, gap=36)
        rows = Stack(left)
        rows.heading(ui, "Your game" if view.role == "host" else f"{state.name(state.host_color)}’s game")
        for role in ("host", "guest"):
            self._draw_player(app, rows.take(64), view, role)
        self._draw_advice(app, rows, view)
        self._edit(app, Stack(right._replace(y=right.y + 50), gap=6), view)
        leave, go = Rect(inner.x, inner.bottom - theme.ROW, inner.width, theme.ROW).columns(2, gap=36)
        if ui.button(leave, "Cancel" if view.role == "host" else "Leave") or ui.wants_back():
            self._table.leave()
            app.go_home()
        self._draw_go(app, go, view)
        return backdrop(app)

    def _draw_player(self, app: App, rect: Rect, view: View, role: Role) -> None:
        ui, canvas, player = app.ui, app.ui.canvas, view.state.player(role)
        canvas.box(rect, theme.RAISED if player else theme.HAIRLINE, theme.RADIUS, outline=0 if player else 1)
        if player is None:
            spinner(ui, (rect.x + 34, rect.centre[1]), app.now, 12)
            canvas.text(
                "Waiting for a friend to join…", (rect.x + 68, rect.centre[1]), theme.BODY, theme.QUIET
            )
            return
        is_own = role == view.role and not view.is_watching
        ui.avatar(player.avatar, (rect.x + 34, rect.centre[1]), 22)
        name = canvas.shortened(player.name, theme.STRONG, rect.width - 250) + (" (you)" if is_own else "")
        canvas.text(name, (rect.x + 68, rect.y + 22), theme.STRONG, theme.TEXT)
        color = view.state.options.color
        side = (
            "Colour by chance"
            if color == "random"
            else (color if role == "host" else opposite(color)).title()
        )
        width = canvas.text(f"{side} · ", (rect.x + 68, rect.y + 44), theme.SMALL, theme.QUIET)
        text, tint = _standing(player, role)
        canvas.text(text, (rect.x + 68 + width, rect.y + 44), theme.SMALL, tint)
        if is_own and ui.button(Rect(rect.right - 92, rect.y + 16, 80, 32), "Change"):
            self._profile = SettingsSheet(app)
        if (
            role == "guest"
            and view.role == "host"
            and ui.button(Rect(rect.right - 92, rect.y + 16, 80, 32), "Remove")
        ):
            self._table.submit(m.Remove())

    def _draw_advice(self, app: App, rows: Stack, view: View) -> None:
        rows.y += 6
        if view.state.guest is None and self._table.whereabouts:
            self._warning = self._warning or app.launcher.firewall_warning(self._table)
            draw_whereabouts(app, rows.rest, self._table.whereabouts, self._warning)
            return
        if view.role == "host" and view.state.guest and not view.state.guest.is_ready:
            rows.paragraph(
                app.ui, f"You can start once {view.state.guest.name} is ready.", theme.SMALL, theme.GOLD
            )
        if view.state.admits_spectators and (where := self._table.whereabouts):
            rows.paragraph(app.ui, f"To watch: code {spaced(where.code)}, or {where.address}.", theme.SMALL)
        rows.paragraph(app.ui, summary(view.state.options), theme.SMALL)
        if view.state.options.fen != chess.STARTING_FEN:
            rows.paragraph(
                app.ui,
                f"The game starts from a set position: {view.state.options.fen}",
                theme.SMALL,
                theme.GOLD,
            )
        self._chat.draw(app, view, rows.rest)

    def _edit(self, app: App, rows: Stack, view: View) -> None:
        may_edit = view.role == "host"
        options = edit_options(
            app.ui, rows, edit_preset(app.ui, rows, view.state.options, may_edit), may_edit
        )
        if options != view.state.options:
            self._table.submit(m.Configure(options))
            app.launcher.settings.change("lobby", **structs.asdict(Lobby.of(options)))
        admits = view.state.admits_spectators
        if not view.state.by_invite and admits != app.ui.choice(
            rows.take(ROW), "Spectators", _ADMISSION, admits, may_edit
        ):
            self._table.submit(m.Admit(not admits))
            app.launcher.settings.change("network", admits_spectators=not admits)
        if view.role == "host" and view.state.guest is None:
            before = self._password.text
            self._password.hint = "Set" if view.state.is_locked and not before else "None"
            self._password.draw(app.ui, app.ui.labelled(rows.take(ROW), "Password"))
            if self._password.text != before:
                self._table.submit(m.Lock(self._password.text))

    def _draw_go(self, app: App, rect: Rect, view: View) -> None:
        ui, guest = app.ui, view.state.guest
        is_ready = guest is not None and guest.is_ready
        if view.is_watching:
            ui.canvas.text("You are watching", rect.centre, theme.BODY, theme.QUIET, "centre")
        elif view.role == "host":
            if ui.button(rect, "Start", "primary", is_enabled=is_ready, name="go"):
                self._table.submit(m.Start())
        elif ui.button(
            rect,
            "Ready. Waiting for the host" if is_ready else "I’m ready",
            "plain" if is_ready else "primary",
            name="go",
        ):
            self._table.submit(m.Ready(None if is_ready else view.state.options))
        ui.default("go")


def _standing(player: Player, role: Role) -> tuple[str, Rgba]:
    if role == "host":
        return "Host", theme.QUIET
    return ("Ready", theme.GOOD) if player.is_ready else ("Not ready", theme.GOLD)
