"""The settings, which apply as they are changed. They open from the menu, and over a game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.duel.crosshair import draw_crosshair
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.sheet import open_sheet
from fpschess.ui.screens.settings.bindings import Rebinding, Section
from fpschess.ui.screens.settings.profile import ProfileForm
from fpschess.ui.screens.settings.turn import TurnSettings
from fpschess.ui.stack import Stack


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
_ABOUT_SPACE = (
    "A duel takes about 10 KB. When the space is full, the oldest recordings make room for the next. "
    "A duel that you have starred in the viewer stays, and so do all games and their moves."
)
_ABOUT_ASSIST = (
    "Aim assist slows the right stick over an enemy in plain sight. A host can forbid it, and the lobby "
    "shows who has it."
)
_ABOUT_HALVES = "These are for an arena duel in Two players here, where both share one keyboard."
_TABS = "Player", "Aim", "Keys", "Pad", "Picture", "Sound", "Replays", "Network"
_KEYBOARDS: dict[Section, str] = {"keys": "One player", "left_half": "Left half", "right_half": "Right half"}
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
    "Pad": (
        _Slider("turn_speed", "Turning speed", (25, 300, 5), "%"),
        _Slider("dead_zone", "Dead zone", (0, 0.5, 0.01)),
        _Choice("invert_y", "Invert up, down", _SWITCH),
        _Choice("aim_assist", "Aim assist", _SWITCH),
        _Choice("rumble", "Rumble", _SWITCH),
    ),
    "Picture": (
        _Choice(
            "quality",
            "Quality",
            [("auto", "Automatic"), *((name, name.title()) for name in ("low", "medium", "high"))],
        ),
        _Choice("flat_board", "Board", ((False, "3D"), (True, "Flat"))),
        _Choice("full_screen", "Full screen", _SWITCH),
        _Choice("vsync", "Vertical sync", _SWITCH),
        _Slider("frame_cap", "Frames a second, at most", (30, 360, 5)),
        _Choice(
            "interface_scale", "Size of the interface", [(size, f"{size}%") for size in range(70, 121, 10)]
        ),
        _Choice("reduced_motion", "Reduced motion", _SWITCH),
    ),
    "Replays": (
        _Choice(
            "space_mb",
            "Space for recordings",
            [(size, f"{size:,} MB") for size in (0, 20, 50, 200, 1000, 5000)],
        ),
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
        self._tab, self._rebinding = tab, Rebinding()
        self._keyboard: Section = "keys"
        self._turn = TurnSettings()
        self._profile = ProfileForm(app)

    def draw(self, app: App) -> bool:
        """Says whether the player has finished."""
        ui = app.ui
        self._rebinding.listen(app)
        self._tab, body, foot = open_sheet(ui, "Settings", _TABS, self._tab)
        rows = Stack(body.centred(640, body.height)._replace(y=body.y + 16), gap=12)
        if self._tab == "Player":
            self._profile.draw(app, rows)
            rows.paragraph(
                ui, f"All settings are kept in {app.launcher.settings.path}, which you may edit.", theme.SMALL
            )
        elif self._tab == "Keys":
            self._draw_keys(app, body, foot)
        elif self._tab == "Pad":
            self._draw_pad(app, body, foot)
        elif self._tab == "Network":
            self._turn.draw(app, Stack(body))
        else:
            _draw_page(app, rows, self._tab)
        if self._tab == "Aim":
            _draw_preview(app, rows.take(68))
        elif self._tab == "Replays":
            rows.paragraph(ui, _ABOUT_SPACE, theme.SMALL)
        return ui.button(foot._replace(width=180), "Back") or ui.wants_back()

    def _draw_keys(self, app: App, body: Rect, foot: Rect) -> None:
        columns = body.columns(2, gap=32)
        self._rebinding.draw(app, self._keyboard, columns)
        if self._keyboard != "keys":
            app.ui.paragraph(_ABOUT_HALVES, columns[1], theme.BODY, theme.QUIET)
        if self._rebinding.draw_foot(app, self._keyboard, foot):
            places = foot.centred(400, 34).columns(len(_KEYBOARDS), gap=4)
            for (section, label), rect in zip(_KEYBOARDS.items(), places, strict=True):
                self._keyboard = (
                    section if app.ui.option(rect, label, section == self._keyboard) else self._keyboard
                )

    def _draw_pad(self, app: App, body: Rect, foot: Rect) -> None:
        left, right = body.columns(2, gap=32)
        self._rebinding.draw(app, "buttons", [left])
        _draw_page(app, rows := Stack(right), "Pad")
        names = [pad.name for pad in app.pads]
        rows.paragraph(app.ui, _ABOUT_ASSIST, theme.SMALL)
        rows.paragraph(
            app.ui, f"Attached: {', '.join(names[:4])}." if names else "No pad is attached.", theme.SMALL
        )
        self._rebinding.draw_foot(app, "buttons", foot)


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
            elif control.key == "rumble":
                replace(app.actions, settings=app.settings).rumble(0.6, 0.2)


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
