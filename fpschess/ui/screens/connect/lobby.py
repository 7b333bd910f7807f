"""Between games: who is here, what will be played, and whether the guest is ready."""

import math
from functools import partial

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.kinds.kind import TURN_DUELS
from fpschess.match.protocol.features import CHESS960, FEATURES, ROOMS, STICKS, TACTICS
from fpschess.match.room import lobby
from fpschess.match.room.spectators import MAX_SPECTATORS
from fpschess.match.seat.view import View
from fpschess.match.state import HOST, Member
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.connect.doorway import Doorway, configure, is_in_use
from fpschess.ui.screens.connect.members import draw_free_seat, draw_player, watching_text
from fpschess.ui.screens.connect.whereabouts import draw_whereabouts
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.setup.options import Choice, OptionRow, choose
from fpschess.ui.screens.setup.panel import OptionsPanel, Venue
from fpschess.ui.stack import Stack
from fpschess.wiring.table import Table
from signaling.codes import spaced

_DOUBLE_CLICK_S = 0.5
_ADMISSION = OptionRow(
    "Spectators",
    [
        Choice(False, "None", "Nobody but the two players can come in."),
        Choice(True, f"Up to {MAX_SPECTATORS}", "Friends can watch, with the same code."),
    ],
)


class LobbyScreen:
    def __init__(self, table: Table, chat: ChatPanel) -> None:
        self._table, self._chat = table, chat
        self._doorway = Doorway(table)
        self._readied_at = -math.inf
        self._warning = ""
        self._options = OptionsPanel(Venue())

    def frame(self, app: App, view: View) -> Scene:
        ui, room = app.ui, view.room
        if any(isinstance(event, e.Connected) for event in app.events):
            app.call_player()
        self._options.may_edit, self._options.chess960_obstacle = view.is_host, view.obstacle(CHESS960)
        self._options.lacked = [each for each in FEATURES if view.obstacle(each)]
        if edited := self._options.edit_position(app, room.options):
            configure(app, self._table, view, edited[1])
            return edited[0]
        if self._doorway.draw_sheet(app, view):
            return backdrop(app)
        inner = ui.panel(ui.screen.centred(880, 580))
        left, right = inner._replace(height=inner.height - theme.ROW - 14).columns(2, gap=36)
        rows, host = Stack(left), room.find(HOST)
        rows.heading(ui, "Your game" if view.is_host or not host else f"{host.name}’s game")
        for player in (*room.players, None, None)[:2]:
            self._draw_seat(app, rows.take(64), view, player)
        self._draw_advice(app, rows, view)
        configure(
            app,
            self._table,
            view,
            self._options.draw(ui, right, room.options, partial(self._edit_admission, app, view)),
        )
        leave, go = inner.below(inner.bottom - theme.ROW).columns(2, gap=36)
        self._draw_leave(app, self._doorway.offer_sharing(app, leave), view)
        self._draw_go(app, go, view)
        return backdrop(app)

    def _draw_leave(self, app: App, rect: Rect, view: View) -> None:
        is_used = is_in_use(self._table, view)
        label = "Leave" if not view.is_host else "Close the room" if is_used else "Cancel"
        is_clicked = app.ui.button(rect, label)
        is_escaped = app.ui.wants_back() and not self._options.close_more()
        if is_escaped and is_used:
            app.toasts.add(f"To leave the room, press {label}.")
        elif is_clicked or is_escaped:
            self._table.leave()
            app.go_home()

    def _draw_seat(self, app: App, rect: Rect, view: View, player: Member | None) -> None:
        if player is None:
            draw_free_seat(app, rect)
            return
        draw_player(app.ui, rect, view, player)
        button = Rect(rect.right - 92, rect.y + 16, 80, 32)
        if player.id == view.me and app.ui.button(button, "Change"):
            self._doorway.open_profile(app)
        elif player.id != view.me and view.is_host and app.ui.button(button, "Remove"):
            self._table.submit(m.Remove(player.id))

    def _draw_advice(self, app: App, rows: Stack, view: View) -> None:
        ui, room, where = app.ui, view.room, self._table.whereabouts
        rows.y += 6
        if room.free_seats and where and not room.spectators:
            self._warning = self._warning or app.launcher.firewall_warning(self._table)
            draw_whereabouts(app, rows.rest, where, self._warning)
            return
        unready = [each.name for each in room.players if not (each.is_ready or each.id == HOST)]
        if view.is_host and unready:
            rows.paragraph(ui, f"You can start once {unready[0]} is ready.", theme.SMALL, theme.GOLD)
        wanted = *[TACTICS] * room.options.has_armed_champions, *[STICKS] * bool(app.actions.pad), TURN_DUELS
        if obstacles := " ".join(filter(None, map(view.obstacle, wanted))):
            rows.paragraph(ui, f"You can play together as you are. {obstacles}", theme.SMALL)
        if view.is_host and self._table.exchange:
            if ui.button(rows.take(32), "Invite a spectator"):
                self._doorway.open_invite()
        elif room.admits_spectators and where:
            aim = "join" if room.free_seats else "watch"
            rows.paragraph(ui, f"To {aim}: code {spaced(where.code)}, or {where.address}.", theme.SMALL)
        if watching := watching_text(room):
            rows.paragraph(ui, ui.canvas.shortened(watching, theme.SMALL, rows.area.width), theme.SMALL)
        self._chat.draw(app, view, rows.rest)

    def _edit_admission(self, app: App, view: View, rows: Stack) -> None:
        ui, room = app.ui, view.room
        if (
            admits := choose(ui, rows, _ADMISSION, room.admits_spectators, view.is_host)
        ) != room.admits_spectators:
            self._table.submit(m.Admit(admits))
            app.launcher.settings.change("network", admits_spectators=admits)
        self._doorway.edit_password(app, view, rows)

    def _draw_go(self, app: App, rect: Rect, view: View) -> None:
        ui, room, is_ready = app.ui, view.room, view.member.is_ready
        if view.host_lost_at is not None:
            ui.canvas.text("Reconnecting…", rect.centre, theme.BODY, theme.GOLD, "centre")
        elif view.is_host:
            if ui.button(rect, "Start", "primary", is_enabled=lobby.may_start(room), name="go"):
                self._table.submit(m.Start())
        elif view.is_watching and room.free_seats:
            if ui.button(rect, "Take the free seat", "primary", not view.obstacle(ROOMS), name="sit"):
                self._table.submit(m.Sit())
        elif view.is_watching:
            ui.canvas.text("You are watching", rect.centre, theme.BODY, theme.QUIET, "centre")
        elif ui.button(
            rect,
            "Ready. Waiting for the host" if is_ready else "I’m ready",
            "plain" if is_ready else "primary",
            name="go",
        ):
            self._toggle_ready(app, view)
        ui.default("go")

    def _toggle_ready(self, app: App, view: View) -> None:
        if app.now - self._readied_at > _DOUBLE_CLICK_S:
            self._readied_at = app.now
            self._table.submit(m.Ready(None if view.member.is_ready else view.room.revision))
