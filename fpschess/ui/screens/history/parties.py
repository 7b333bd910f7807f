"""The stored parties: a row for each, and the podium of the one that is chosen."""

import time
from collections.abc import Callable, Sequence

from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.standings import standings
from fpschess.match.record import PartyRecord, Role
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.pager import Pager
from fpschess.ui.screens.connect.resuming import resume
from fpschess.ui.screens.party.podium import draw_podium, headline


class PartyList:
    def __init__(self, is_free: Callable[[str, Role], bool]) -> None:
        self.chosen: PartyRecord | None = None
        self._is_free, self._pager = is_free, Pager()

    def draw(self, app: App, area: Rect, records: Sequence[PartyRecord]) -> None:
        if self.chosen:
            draw_podium(app.ui, area, self.chosen.party, self.chosen.me)
            return
        if not records:
            app.ui.canvas.text(
                "The parties that you play in are kept here.", area.centre, theme.BODY, theme.QUIET, "centre"
            )
        for index, row in self._pager.rows(app.ui, area, len(records), 58):
            self._draw_row(app, row, records[index])

    def _draw_row(self, app: App, row: Rect, record: PartyRecord) -> None:
        ui, canvas, party, room = app.ui, app.ui.canvas, record.party, row.width - 290
        canvas.box(row, theme.WELL, theme.RADIUS)
        place = next(
            (f"No. {each.place}" for each in standings(party) if each.entrant == party.entrant_of(record.me)),
            "–",
        )
        canvas.text(
            place if party.stage == "over" else "Open",
            (row.x + 42, row.centre[1]),
            theme.STRONG,
            theme.GOLD,
            "centre",
        )
        day = time.strftime("%d %b %Y, %H:%M", time.localtime(record.started_at))
        detail = f"{day} · {format_of(party).title} · {len(party.contestants)} players"
        canvas.text(
            canvas.shortened(headline(party), theme.STRONG, room),
            (row.x + 84, row.y + 18),
            theme.STRONG,
            theme.TEXT,
        )
        canvas.text(
            canvas.shortened(detail, theme.SMALL, room), (row.x + 84, row.y + 40), theme.SMALL, theme.QUIET
        )
        go_on, show = Rect(row.right - 194, row.y + 12, 182, 34).columns(2, gap=6)
        may_go_on = record.is_open and self._is_free(record.code, record.role)
        if may_go_on and ui.button(go_on, "Continue", "primary", name=f"continue {party.id}"):
            resume(app, record)
        if ui.button(show, "Podium", name=f"podium {party.id}"):
            self.chosen = record
