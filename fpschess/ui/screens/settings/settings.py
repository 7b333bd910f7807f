"""The settings, which apply as they are changed. They open from the menu, and over a game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fpschess.match.state import AVATARS
from fpschess.match.text import MAX_NAME
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.duel.crosshair import draw_crosshair
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.sheet import open_sheet
from fpschess.ui.screens.settings.keys import KeySettings
from fpschess.ui.screens.settings.turn import TurnSettings
from fpschess.ui.text_field import TextField
from fpschess.ui.widgets import Stack


class _Choice(NamedTuple):
    key: str
    label: str
    options: Sequence[tuple[Any, str]]


class _Slider(NamedTuple):
    key: str
    label: str
    span: tuple[float, float, float]
    unit: str = ""


_GROUNDS = (0.93, 0.87, 0.76, 1.0), (0.36, 0.46, 0.7, 1.0), (0.62, 0.4, 0.24, 1.0), (0.14, 0.14, 0.17, 1.0)
"""Those of an arena: ivory, sky, wood and ebony."""
_SWITCH = ((False, "Off"), (True, "On"))
_PAGES: dict[str, Sequence[_Choice | _Slider]] = {
    "Aim": (
        _Slider("sensitivity", "Sensitivity", (0.2, 15, 0.1)),
        _Choice("invert_y", "Invert up and down", _SWITCH),
        _Slider("field_of_view", "Field of view", (60, 120, 1), "°"),
        _Choice("crosshair", "Crosshair", [(name, name.title()) for name in ("cross", "dot", "circle")]),
        _Choice(
            "crosshair_color", "Crosshair colour", [(name, name.title()) for name in theme.CROSSHAIR_COLORS]
        ),
        _Slider("crosshair_size", "Crosshair size", (50, 200, 10), "%"),
    ),
    "Picture": (
        _Choice(
            "quality",
            "Quality",
            [("auto", "Automatic"), *((name, name.title()) for name in ("low", "medium", "high"))],
        ),
        _Choice("full_screen", "Full screen", _SWITCH),
        _Choice("vsync", "Vertical sync", _SWITCH),
        _Slider("frame_cap", "Frames a second, at most", (30, 360, 5)),
        _Choice(
            "interface_scale", "Size of the interface", [(size, f"{size}%") for size in range(70, 121, 10)]
        ),
        _Choice("reduced_motion", "Reduced motion", _SWITCH),
    ),
    "Sound": tuple(
        _Slider(key, label, (0, 100, 5), "%")
        for key, label in (
            ("master", "Volume"),
            ("board", "Board and menus"),
            ("duel", "Duels"),
            ("ambience", "Ambience"),
        )
    ),
}


class SettingsSheet:
    def __init__(self, app: App, tab: str = "Player") -> None:
        self._tab, self._keys = tab, KeySettings()
        self._turn = TurnSettings()
        self._name = TextField("name", app.launcher.identity.name, app.settings.profile.name, MAX_NAME)

    def draw(self, app: App) -> bool:
        """Says whether the player has finished."""
        ui = app.ui
        self._keys.listen(app)
        self._tab, body, foot = open_sheet(
            ui, "Settings", ("Player", "Aim", "Keys", "Picture", "Sound", "Network"), self._tab
        )
        rows = Stack(body.centred(640, body.height)._replace(y=body.y + 16), gap=12)
        if self._tab == "Player":
            self._draw_player(app, rows)
        elif self._tab == "Keys":
            self._keys.draw(app, body, foot)
        elif self._tab == "Network":
            self._turn.draw(app, Stack(body))
        else:
            _draw_page(app, rows, self._tab)
        if self._tab == "Aim":
            _draw_preview(app, rows.take(68))
        return ui.button(foot._replace(width=180), "Back") or ui.wants_back()

    def _draw_player(self, app: App, rows: Stack) -> None:
        ui = app.ui
        rows.paragraph(ui, "Your name, as the other player sees it")
        self._name.draw(ui, rows.take(48))
        if self._name.text != app.settings.profile.name:
            app.launcher.name = None  # what is typed here counts for more than --name
            app.launcher.settings.change("profile", name=self._name.text)
        rows.y += 12
        rows.paragraph(ui, "Your avatar")
        for index, rect in enumerate(rows.take(72).columns(AVATARS, gap=8)):
            touch = ui.touch(f"avatar {index}", rect)
            ui.surface(rect, touch, "bare")
            ui.avatar(index, rect.centre, 27)
            if ui.is_activated(touch):
                app.launcher.settings.change("profile", avatar=index)
            if index == app.settings.profile.avatar:
                ui.canvas.disc(rect.centre, 33, theme.GOLD, outline=3)
        rows.y += 12
        rows.paragraph(
            ui, f"All settings are kept in {app.launcher.settings.path}, which you may edit.", theme.SMALL
        )


def _draw_page(app: App, rows: Stack, page: str) -> None:
    section = page.lower()
    for control in _PAGES[page]:
        value, rect = getattr(getattr(app.settings, section), control.key), rows.take()
        if isinstance(control, _Slider):
            chosen = type(value)(app.ui.slider(rect, control.label, value, control.span, control.unit))
        else:
            options = (
                control.options if value in dict(control.options) else [*control.options, (value, str(value))]
            )
            chosen = app.ui.choice(rect, control.label, options, value)
        if chosen != value:
            app.launcher.settings.change(section, **{control.key: chosen})
            if control.key == "duel":
                app.speaker.play("blaster", "duel")
            elif control.key in ("master", "board"):
                app.speaker.play("move")


def _draw_preview(app: App, row: Rect) -> None:
    grounds = app.ui.labelled(row, "How it looks").columns(len(_GROUNDS), gap=6)
    for rect, color in zip(grounds, _GROUNDS, strict=True):
        app.ui.canvas.box(rect, color, theme.RADIUS)
        draw_crosshair(app.ui.canvas, rect.centre, app.settings.aim)


class SettingsScreen:
    def __init__(self, app: App, tab: str = "Player") -> None:
        self._sheet = SettingsSheet(app, tab)

    def frame(self, app: App) -> Scene:
        if self._sheet.draw(app):
            app.go_home()
        return backdrop(app)
