"""The first screen."""

from collections.abc import Callable
from functools import partial

from fpschess import __version__
from fpschess.match.party.state import PartyRules
from fpschess.render.flat.canvas import Rect, Style
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.screens.connect.internet import InternetScreen
from fpschess.ui.screens.connect.join import JoinScreen
from fpschess.ui.screens.connect.resuming import resume, resume_label
from fpschess.ui.screens.connect.table import open_host
from fpschess.ui.screens.history.history import HistoryScreen
from fpschess.ui.screens.history.lookup import Lookup
from fpschess.ui.screens.lesson.lesson import LessonScreen
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.guide import GuideScreen
from fpschess.ui.screens.menus.practice import PracticeScreen
from fpschess.ui.screens.settings.settings import SettingsScreen
from fpschess.ui.screens.setup.local import BotScreen, CouchScreen
from fpschess.ui.stack import Stack
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.resuming import Stored, id_of, newest_resumable

WIDTH = 400

_TITLE, _PLAY_ROW, _OTHER_ROW, _FOOT = 112, 56, 46, 48
_CAPTIONS = 28, 21
"""The heights that a group's caption can have. The largest interface has room for none."""

Item = tuple[str, Callable[[], None]]


class MenuScreen:
    def __init__(self, app: App) -> None:
        self._lookup: Lookup[list[Stored]] | None = None
        self._unfinished: list[Stored] | None = None
        self._left_by, app.menu_choice = app.menu_choice, None

    def frame(self, app: App) -> Scene:
        if self._unfinished is None and not app.launcher.is_busy:  # a table that was left may still be saving
            self._look_for_unfinished(app)
        ui, canvas = app.ui, app.ui.canvas
        canvas.box(Rect(0, 0, WIDTH, ui.screen.height), theme.faded(theme.PANEL, 0.93))
        canvas.box(Rect(WIDTH, 0, 1, ui.screen.height), theme.HAIRLINE)
        plays, groups = self._plays(app), self._groups(app)
        # The offer to go on may come late, so it lifts the title and moves no button from under the pointer.
        offers = len(self._unfinished or ())
        height = _TITLE + _PLAY_ROW * (len(plays) - offers) + _OTHER_ROW * len(groups)
        spare = ui.screen.height - _FOOT - _PLAY_ROW - height
        caption = next((each for each in _CAPTIONS if each * len(groups) <= spare), 0)
        top = _PLAY_ROW * (1 - offers) + (spare - caption * len(groups)) / 2
        rows = Stack(Rect(44, top, WIDTH - 88, height), gap=8)
        _draw_title(app, rows.take(_TITLE - 8))
        for index, (label, action) in enumerate(plays):
            row = rows.take(_PLAY_ROW - 8)
            if self._unfinished and not index:
                row = self._offer_dismissal(app, row, self._unfinished[0])
            if ui.button(row, label, "plain" if index else "primary"):
                _choose(app, label, action)
        for name, items in groups.items():
            _draw_group(app, rows.take(caption + _OTHER_ROW - 8), name * bool(caption), items)
        ui.default(plays[0][0])
        if self._left_by:
            ui.default(self._left_by)
        identity, y = app.launcher.identity, ui.screen.height - 32
        ui.avatar(identity.avatar, (58, y), 14)
        canvas.text(canvas.shortened(identity.name, theme.SMALL, 200), (80, y), theme.SMALL, theme.QUIET)
        canvas.text(f"Version {__version__}", (WIDTH - 44, y), theme.SMALL, theme.DISABLED, "right")
        return backdrop(app)

    def _look_for_unfinished(self, app: App) -> None:
        self._lookup = self._lookup or Lookup(
            app, partial(newest_resumable, app.games, app.launcher.folders), []
        )
        if (found := self._lookup.answer) is not None:
            self._unfinished = [each for each in found if id_of(each) != app.settings.network.dismissed]
            has_moved = app.ui.shows_focus and not str(app.ui.focus).startswith("Host game")
            if self._unfinished and not has_moved:
                app.ui.focus = self._left_by = None

    def _offer_dismissal(self, app: App, row: Rect, stored: Stored) -> Rect:
        """Returns the room that is left of the row."""
        if app.ui.button(row._replace(x=row.right - 48, width=48), "Dismiss", icon="cross"):
            app.launcher.settings.change("network", dismissed=id_of(stored))
            app.toasts.add("It is still in History.")
            self._unfinished = []
        return row._replace(width=row.width - 56)

    def _plays(self, app: App) -> list[Item]:
        options = app.settings.lobby.options()
        return [
            *((resume_label(each), partial(resume, app, each)) for each in self._unfinished or ()),
            (
                "Host game (White)" if options.color == "white" else "Host game",
                lambda: open_host(
                    app, HostPlan(options, admits_spectators=app.settings.network.admits_spectators)
                ),
            ),
            ("Join game (Black)", lambda: app.show(JoinScreen())),
            ("Play over the internet", lambda: app.show(InternetScreen())),
        ]

    def _groups(self, app: App) -> dict[str, list[Item]]:
        plan = HostPlan(app.settings.lobby.options(), party=PartyRules(boards=2))
        return {
            "GAMES NIGHT": [
                ("Host a party", partial(open_host, app, plan)),
                ("Watch on a TV", lambda: app.show(JoinScreen(is_tv=True))),
            ],
            "AT THIS COMPUTER": [
                ("Play a bot", lambda: app.show(BotScreen(app.settings.solo.options()))),
                ("Two players here", lambda: app.show(CouchScreen(app, app.settings.solo.options()))),
            ],
            "LEARN": [
                ("Lesson", lambda: app.show(LessonScreen(app))),
                ("Practice", lambda: app.show(PracticeScreen())),
                ("How to play", lambda: app.show(GuideScreen())),
            ],
            "": [
                ("History", lambda: app.show(HistoryScreen(app))),
                ("Settings", lambda: app.show(SettingsScreen(app))),
                ("Quit", lambda: app.show(None)),
            ],
        }


def _draw_group(app: App, area: Rect, caption: str, items: list[Item]) -> None:
    """A row of buttons at the area's foot, under its caption or a line."""
    ui, row = app.ui, area.below(area.bottom - _OTHER_ROW + 8)
    if caption:
        ui.canvas.text(caption, (row.x + 2, row.y - 12), theme.CAPTION, theme.QUIET)
    else:
        ui.canvas.box(row._replace(y=(area.y - 8 + row.y) / 2, height=1), theme.HAIRLINE)
    for (label, action), rect in zip(items, row.columns(len(items), 8), strict=True):
        if ui.button(rect, label):
            _choose(app, label, action)


def _choose(app: App, label: str, action: Callable[[], None]) -> None:
    app.menu_choice = label if app.ui.shows_focus else None
    action()


def _draw_title(app: App, rect: Rect) -> None:
    canvas, style, y = app.ui.canvas, Style(54, "black"), rect.y + 30
    width = canvas.text("FPS ", (rect.x, y), style, theme.GOLD)
    canvas.text("CHESS", (rect.x + width, y), style, theme.TEXT)
    canvas.text(
        "Every capture is a duel.",
        (rect.x + 2, y + 46),
        theme.HEADING._replace(weight="regular"),
        theme.QUIET,
    )
