"""Where a party's members are between their games: the boards, the standings, and their own call."""

from typing import Literal

from fpschess.match import messages as m
from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.state import Party
from fpschess.match.seat.view import View
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.party.boards import draw_boards
from fpschess.ui.screens.party.call import call_for, draw_call
from fpschess.ui.screens.party.standings import HEAD, draw_standings, draw_up_next
from fpschess.ui.stack import Stack
from fpschess.wiring.table import Table
from signaling.codes import spaced

Choice = m.Request | Literal["leave", "sheet", "settings"] | None

_SIDE_WIDTH, _MARGIN = 320, 16


def draw_hall(app: App, view: View, party: Party, table: Table, chat: ChatPanel) -> Choice:
    ui = app.ui
    ui.canvas.box(ui.screen, theme.faded(theme.PANEL, 0.94))
    area = ui.screen.inset(_MARGIN)
    rows = Stack(area._replace(width=area.width - _SIDE_WIDTH - _MARGIN), gap=8)
    _draw_head(app, rows.take(36), view, party, table)
    answer = draw_call(ui, rows.take(84), call_for(view, party, app.now))
    game = draw_boards(ui, rows.take(rows.rest.height - 44), view, app.now, may_choose=True)
    choice = _draw_buttons(app, rows.take(36), view, party)
    _draw_side(app, area._replace(x=area.right - _SIDE_WIDTH, width=_SIDE_WIDTH), view, party, chat)
    return answer or (m.Follow(game) if game else choice)


def _draw_side(app: App, area: Rect, view: View, party: Party, chat: ChatPanel) -> None:
    rows = Stack(area, gap=8)
    draw_standings(
        app.ui, rows.take(min(area.height * 0.44, HEAD + 32 * len(party.entrants))), party, view.room, view.me
    )
    draw_up_next(app.ui, rows.take(HEAD + 4 * 22), party, view.room)
    if app.actions.pad:  # the buttons fill the foot
        row = rows.take(30)
        app.ui.hints_area = None if app.ui.is_inert else row
    chat.draw(app, view, rows.rest, is_idle=True)
    app.ui.notice_area = rows.rest


def title_of(party: Party) -> str:
    limit = (
        f", {len(party.results)} of {party.rules.games} games"
        if party.rules.games and party.rules.format == "winner-stays"
        else ""
    )
    return format_of(party).title + limit


def _draw_head(app: App, row: Rect, view: View, party: Party, table: Table) -> None:
    canvas, y, where = app.ui.canvas, row.centre[1], table.whereabouts
    right = (
        row.right
        - canvas.text(spaced(view.room.code), (row.right, y), theme.HEADING, theme.GOLD, "right")
        - 8
    )
    right -= canvas.text(
        f"{where.address}, or code" if where else "Code", (right, y + 1), theme.SMALL, theme.QUIET, "right"
    )
    canvas.text(
        canvas.shortened(title_of(party), theme.TITLE, right - row.x - 12),
        (row.x, y),
        theme.TITLE,
        theme.TEXT,
    )


def _draw_buttons(app: App, row: Rect, view: View, party: Party) -> Choice:
    """Each keeps its place, whether or not it is there."""
    ui, own, partner = app.ui, party.find(view.me), party.partner_of(view.me)
    buttons: list[tuple[str, Choice]] = [
        ("Leave", "leave"),
        ("Settings", "settings"),
        ("Manage" if view.is_host else "Results", "sheet"),
        ("Sit out", m.Rest(True) if own and own.presence == "in" else None),
        ("Swap roles", None if partner is None else m.Swap(view.me, partner)),
    ]
    pressed = [
        choice
        for (label, choice), rect in zip(buttons, row.columns(5, gap=6), strict=True)
        if choice and ui.button(rect, label)
    ]
    return pressed[0] if pressed else "leave" if ui.wants_back() else None
