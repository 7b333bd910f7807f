"""A party before its start: who has come, its rules, and what will be played."""

import math

from fpschess.match import messages as m
from fpschess.match.party.state import Party
from fpschess.match.seat.view import View
from fpschess.match.state import HOST
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.connect.doorway import Doorway, configure
from fpschess.ui.screens.connect.members import watching_text
from fpschess.ui.screens.connect.whereabouts import draw_copy
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.party.places import Places
from fpschess.ui.screens.party.rules import edit_rules
from fpschess.ui.screens.setup.form import LEVELS
from fpschess.ui.screens.setup.options import ROW
from fpschess.ui.screens.setup.panel import OptionsPanel, Venue
from fpschess.ui.stack import Stack
from fpschess.wiring.table import Table
from signaling.codes import spaced

_TABS = "Party", "Game"
_SETTLE_S = 0.6  # the next player slides under a double click


class Gathering:
    def __init__(self, table: Table, chat: ChatPanel) -> None:
        self._table, self._chat, self._doorway = table, chat, Doorway(table)
        self._places, self._tab, self._bot_level, self._warning = Places(), _TABS[0], 2, ""
        self._options = OptionsPanel(Venue(left_out=("color", "handicap")))
        self._removed_at = -math.inf
        self.wants_to_leave = False

    def frame(self, app: App, view: View, party: Party) -> Scene:
        ui, self._options.may_edit = app.ui, view.is_host
        if edited := self._options.edit_position(app, view.room.options):
            configure(app, self._table, view, edited[1])
            return edited[0]
        if self._doorway.draw_sheet(app, view):
            return backdrop(app)
        inner = ui.panel(ui.screen.centred(880, 590))
        left, right = inner._replace(height=inner.height - theme.ROW - 10).columns(2, gap=36)
        rows, host = Stack(left, gap=4), view.room.find(HOST)
        self._draw_head(
            app, rows.take(40), "Your party" if view.is_host or not host else f"{host.name}’s party"
        )
        self._draw_code(app, rows.take(36), view)
        request = self._places.draw(ui, rows, view, party)
        if request and app.now - self._removed_at > _SETTLE_S:
            self._removed_at = app.now if isinstance(request, m.Remove) else self._removed_at
            self._table.submit(request)
        self._draw_company(app, rows.take(ROW), view)
        self._chat.draw(app, view, rows.rest.below(rows.y + 4), is_idle=True)
        self._draw_tabs(app, right, view, party)
        leave, go = inner.below(inner.bottom - theme.ROW).columns(2, gap=36)
        is_escaped = ui.wants_back() and not (self._tab == "Game" and self._options.close_more())
        self.wants_to_leave = ui.button(self._doorway.offer_sharing(app, leave), "Leave") or is_escaped
        self._draw_go(app, go, view, party)
        return backdrop(app)

    def _draw_head(self, app: App, row: Rect, title: str) -> None:
        Stack(row._replace(width=row.width - 110)).heading(app.ui, title)
        if app.ui.button(Rect(row.right - 104, row.y + 4, 104, ROW), "Your name"):
            self._doorway.open_profile(app)

    def _draw_code(self, app: App, row: Rect, view: View) -> None:
        canvas, y, where = app.ui.canvas, row.centre[1], self._table.whereabouts
        canvas.box(row, theme.WELL, theme.RADIUS)
        canvas.text("Code", (row.x + 10, y), theme.SMALL, theme.QUIET)
        x = (
            row.x
            + 60
            + canvas.text(spaced(view.room.code), (row.x + 50, y), theme.TITLE._replace(size=26), theme.GOLD)
        )
        if where:
            canvas.text(
                canvas.shortened(f"or {where.address}", theme.SMALL, row.right - x - 66),
                (x, y + 1),
                theme.SMALL,
                theme.TEXT,
            )
            self._warning = self._warning or app.launcher.firewall_warning(self._table)
        draw_copy(app, row, view.room.code)

    def _draw_company(self, app: App, row: Rect, view: View) -> None:
        ui = app.ui
        if not view.is_host:
            ui.canvas.text(
                ui.canvas.shortened(watching_text(view.room), theme.SMALL, row.width),
                (row.x, row.centre[1]),
                theme.SMALL,
                theme.QUIET,
            )
            return
        levels = [(level, f"{level}  {name}") for level, name in LEVELS.items()]
        self._bot_level = ui.choice(
            row._replace(width=row.width - 110), "Fill a place", levels, self._bot_level
        )
        if ui.button(
            row._replace(x=row.right - 104, width=104), "Add a bot", is_enabled=view.room.free_seats > 0
        ):
            self._table.add_bot(self._bot_level)

    def _draw_tabs(self, app: App, area: Rect, view: View, party: Party) -> None:
        ui, rows = app.ui, Stack(area, gap=6)
        for tab, rect in zip(_TABS, rows.take(ROW).columns(2, gap=6), strict=True):
            self._tab = tab if ui.option(rect, tab, tab == self._tab, name=f"tab {tab}") else self._tab
        if self._tab == "Game":
            configure(app, self._table, view, self._options.draw(ui, rows.rest, view.room.options))
            return
        rows = Stack(rows.rest, gap=2)
        if (rules := edit_rules(ui, rows, party, view.is_host)) != party.rules:
            self._table.submit(m.Arrange(rules))
        self._doorway.edit_password(app, view, rows)
        if self._table.exchange and ui.button(rows.take(ROW), "Invite a friend"):
            self._doorway.open_invite()
        where = self._table.whereabouts
        remarks = [where.remark, self._warning, watching_text(view.room)] if where else []
        rows.paragraph(ui, " ".join(filter(None, remarks)), theme.SMALL._replace(size=13), theme.GOLD)

    def _draw_go(self, app: App, rect: Rect, view: View, party: Party) -> None:
        ui, may_start = app.ui, len(party.entrants) > 1
        if view.host_lost_at is not None:
            ui.canvas.text("Reconnecting…", rect.centre, theme.BODY, theme.GOLD, "centre")
        elif view.is_host:
            if ui.button(
                rect,
                "Start the party" if may_start else "Waiting for friends to join",
                "primary",
                may_start,
                name="go",
            ):
                self._table.submit(m.Start())
        elif not view.member.is_seated and view.room.free_seats:
            if ui.button(rect, "Join in", "primary"):
                self._table.submit(m.Sit())
        else:
            words = "You are in. The host starts the party." if view.member.is_seated else "You are watching"
            ui.canvas.text(words, rect.centre, theme.BODY, theme.QUIET, "centre")
