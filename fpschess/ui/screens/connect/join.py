"""Asks where the game is, and lists those on this network."""

from typing import TYPE_CHECKING

from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.screens.connect.game_list import HEIGHT, GameList
from fpschess.ui.screens.connect.table import open_join
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.stack import Stack
from fpschess.ui.text.field import TextField
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.runtime.network_thread import NetworkThread
from signaling.addresses import EXAMPLE, MAX_LENGTH, AddressError, parse_target

if TYPE_CHECKING:
    from signaling.discovery import Found

_CHOOSE = "Choose a game in the list above, or type a code or an address first."


class JoinScreen:
    def __init__(self, is_tv: bool = False) -> None:
        self._is_tv = is_tv
        self._field = TextField("address", f"K7Q X2M, {EXAMPLE} or localhost", limit=MAX_LENGTH, deed="Go")
        self._mistake = ("", "")
        self._games: list[Found] = []
        self._list = GameList()
        self._search: NetworkThread | None = None

    def frame(self, app: App) -> Scene:
        ui = app.ui
        if self._search is None or (self._search.has_ended and not self._search.failure):
            self._search, self._games = app.start_thread(lambda: self._find(app.launcher.bind)), []
        inner = ui.panel(ui.screen.centred(720, 584))
        rows = Stack(inner)
        rows.heading(ui, "Watch on a TV" if self._is_tv else "Join a game")
        if plan := self._list.draw(app, rows.take(HEIGHT), self._games):
            self._open(app, plan)
        rows.paragraph(ui, "Or type the code or the address that your friend’s screen shows.")
        is_entered = self._field.draw(ui, rows.take(48))
        ui.default(self._field.name)
        if self._mistake[0] == self._field.text and self._mistake[1]:
            rows.paragraph(ui, self._mistake[1], theme.SMALL, theme.BAD)
        else:
            self._draw_recent(app, rows.take(34))
        back, watch, join = inner.below(inner.bottom - theme.ROW).columns(3)
        if ui.button(back, "Back") or ui.wants_back():
            app.go_home()
        if not self._is_tv and ui.button(watch, "Watch"):
            self._join(app, self._field.text, watches=True)
        if ui.button(join, "Watch" if self._is_tv else "Join", "primary") or is_entered:
            self._join(app, self._field.text)
        return backdrop(app)

    async def _find(self, bind: str | None) -> None:
        from signaling.discovery import Finder  # slow to load, so not on the window's thread

        await Finder(bind, lambda games: setattr(self, "_games", games)).run()

    def _draw_recent(self, app: App, row: Rect) -> None:
        for text, rect in zip(app.settings.network.recent, row.columns(3), strict=False):
            if app.ui.button(rect, text, name=f"recent {text}"):
                self._field.set(text)
                self._join(app, text)

    def _open(self, app: App, plan: JoinPlan) -> None:
        open_join(app, plan._replace(watches=True, is_tv=True) if self._is_tv else plan, back=self)

    def _join(self, app: App, text: str, watches: bool = False) -> None:
        try:
            self._open(app, JoinPlan(parse_target(text), watches=watches))
        except AddressError as error:
            self._mistake = text, _CHOOSE if self._games and not text.strip() else str(error)
