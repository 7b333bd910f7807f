"""Asks where the game is, and lists those on this network."""

from typing import TYPE_CHECKING

from fpschess.match.text import clean, clean_name
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.dialogs import spinner
from fpschess.ui.pager import Pager
from fpschess.ui.screens.connect.table import open_join
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.text_field import TextField
from fpschess.ui.widgets import Stack
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.runtime.network_thread import NetworkThread
from signaling.addresses import EXAMPLE, MAX_LENGTH, AddressError, parse_target
from signaling.codes import spaced

if TYPE_CHECKING:
    from signaling.discovery import Found


class JoinScreen:
    def __init__(self) -> None:
        self._field = TextField("address", f"K7Q X2M, {EXAMPLE} or localhost", limit=MAX_LENGTH)
        self._mistake = ("", "")
        self._games: list[Found] = []
        self._pager = Pager()
        self._search: NetworkThread | None = None

    def frame(self, app: App) -> Scene:
        ui = app.ui
        if self._search is None or (self._search.has_ended and not self._search.failure):
            self._search, self._games = app.start_thread(lambda: self._find(app.launcher.bind)), []
        inner = ui.panel(ui.screen.centred(620, 560))
        rows = Stack(inner)
        rows.heading(ui, "Join a game")
        self._draw_games(app, rows.take(206))
        rows.paragraph(ui, "Or type the code or the address that your friend’s screen shows.")
        is_entered = self._field.draw(ui, rows.take(48))
        ui.default(self._field.name)
        if self._mistake[0] == self._field.text and self._mistake[1]:
            rows.paragraph(ui, self._mistake[1], theme.SMALL, theme.BAD)
        else:
            self._draw_recent(app, rows.take(34))
        back, watch, join = Rect(inner.x, inner.bottom - theme.ROW, inner.width, theme.ROW).columns(3)
        if ui.button(back, "Back") or ui.wants_back():
            app.go_home()
        if ui.button(watch, "Watch"):
            self._join(app, self._field.text, watches=True)
        if ui.button(join, "Join", "primary") or is_entered:
            self._join(app, self._field.text)
        return backdrop(app)

    async def _find(self, bind: str | None) -> None:
        from signaling.discovery import Finder  # slow to load, so not on the window's thread

        await Finder(bind, lambda games: setattr(self, "_games", games)).run()

    def _draw_games(self, app: App, area: Rect) -> None:
        ui, canvas, games = app.ui, app.ui.canvas, self._games
        canvas.box(area, theme.WELL, theme.RADIUS)
        if not games:
            spinner(ui, (area.centre[0], area.centre[1] - 18), app.now)
            canvas.text(
                "Looking for games on this network…",
                (area.centre[0], area.centre[1] + 18),
                theme.BODY,
                theme.QUIET,
                "centre",
            )
        for index, row in self._pager.rows(ui, area.inset(8), len(games), 58):
            address, info = games[index]
            if info.spectator_seats:
                if ui.button(row._replace(x=row.right - 84, width=84), "Watch", name=f"watch {info.code}"):
                    open_join(app, JoinPlan(address, watches=True), back=self)
                row = row._replace(width=row.width - 90)
            touch = ui.touch(f"game {info.code}", row)
            ui.surface(row, touch)
            remarks = [
                clean(info.rules, 20).title(),
                *["Password needed"] * info.locked,
                *["Full"] * (not info.free_seats),
            ]
            canvas.text(
                canvas.shortened(clean_name(info.name), theme.STRONG, row.width - 170),
                (row.x + 16, row.y + 18),
                theme.STRONG,
                theme.TEXT,
            )
            canvas.text(
                " · ".join([*remarks, str(address)]), (row.x + 16, row.y + 40), theme.SMALL, theme.QUIET
            )
            canvas.text(spaced(info.code), (row.right - 40, row.centre[1]), theme.STRONG, theme.GOLD, "right")
            canvas.icon("right", (row.right - 20, row.centre[1]), 16, theme.GOLD)
            if ui.is_activated(touch):
                open_join(app, JoinPlan(address), back=self)

    def _draw_recent(self, app: App, row: Rect) -> None:
        for text, rect in zip(app.settings.network.recent, row.columns(3), strict=False):
            if app.ui.button(rect, text, name=f"recent {text}"):
                self._field.set(text)
                self._join(app, text)

    def _join(self, app: App, text: str, watches: bool = False) -> None:
        try:
            open_join(app, JoinPlan(parse_target(text), watches=watches), back=self)
        except AddressError as error:
            self._mistake = text, str(error)
