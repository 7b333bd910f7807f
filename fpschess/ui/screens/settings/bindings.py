"""The rows in which keys, or a pad's buttons, are chosen."""

from collections.abc import Sequence
from typing import Literal

from msgspec import structs

from fpschess.render.flat.canvas import Rect
from fpschess.store.bindings import DUEL_ACTIONS, Binding, clash, is_reserved
from fpschess.store.keys import CODES, NAMES, PAD_BUTTONS, TRIGGERS
from fpschess.store.settings import Settings
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.devices.inputs import LEFT_BUTTON
from fpschess.ui.devices.labels import button_label, key_label
from fpschess.ui.widgets import Look

Section = Literal["keys", "left_half", "right_half", "buttons"]

_HALVES: tuple[Section, ...] = "left_half", "right_half"
_PER_COLUMN, _ROW_STEP, _SLOTS_WIDTH = 13, 33, 246
_TITLES = {
    "tactic": "Second ability",
    "top_view": "Flat board",
    "replay": "Instant replay",
    "previous": "Step back",
    "next": "Step on",
    "to_buttons": "To the buttons",
}


def _title(action: str) -> str:
    return _TITLES.get(action, action.replace("_", " ").capitalize())


def _bindings(settings: Settings, section: Section) -> dict[str, Binding]:
    return structs.asdict(getattr(settings, section))


def _label(app: App, section: Section, name: str) -> str:
    if section != "buttons":
        return key_label(name)
    return button_label(name, app.actions.pad.make if app.actions.pad else "xbox")


class Rebinding:
    def __init__(self) -> None:
        self._awaited: tuple[Section, str, int] | None = None
        self._slot = Rect(0, 0, 0, 0)

    def listen(self, app: App) -> None:
        """Call it before anything else reads the input: what is chosen must do nothing more."""
        if self._awaited is None:
            return
        app.ui.take_step()
        section, action, _ = self._awaited
        code = next((code for code in app.ui.inputs.pressed if code in NAMES), None)
        button = next(
            (each for each in (*PAD_BUTTONS, *TRIGGERS) for pad in app.pads if each in pad.pressed), None
        )
        if code is None and button is None:
            return
        if code == LEFT_BUTTON and app.ui.inputs.is_double_click:
            return  # the slot was opened with a double click
        awaited, self._awaited = self._awaited, None
        is_on_slot = section == "keys" and action in DUEL_ACTIONS and self._slot.contains(app.ui.inputs.mouse)
        if code == LEFT_BUTTON and not is_on_slot:
            return  # an ordinary click: outside a duel, that button is the pointer's
        if code == CODES["Backspace"]:
            _bind(app, *awaited, None)
        elif section == "buttons" and button:
            _bind_button(app, action, awaited[2], button)
        elif section != "buttons" and code and code != CODES["Escape"] and (code > 0 or section == "keys"):
            _bind(app, *awaited, NAMES[code])
        app.actions.drop_presses()
        app.pads.hush()

    def draw(self, app: App, section: Section, columns: Sequence[Rect]) -> None:
        ui, prompt = app.ui, "Press a button…" if section == "buttons" else "Press a key…"
        for index, (action, binding) in enumerate(_bindings(app.settings, section).items()):
            column = columns[index // _PER_COLUMN]
            row = Rect(column.x, column.y + index % _PER_COLUMN * _ROW_STEP, column.width, 30)
            ui.canvas.text(_title(action), (row.x, row.centre[1]), theme.BODY, theme.QUIET)
            slots = row._replace(x=row.right - _SLOTS_WIDTH, width=_SLOTS_WIDTH).columns(2, gap=6)
            for slot, rect in enumerate(slots):
                label = _label(app, section, binding[slot]) if slot < len(binding) else "–"
                is_awaited = self._awaited == (section, action, slot)
                look: Look = "primary" if is_awaited else "plain"
                if ui.button(rect, prompt if is_awaited else label, look, name=f"{action} {slot}"):
                    self._awaited, self._slot = (section, action, slot), rect

    def draw_foot(self, app: App, section: Section, foot: Rect) -> bool:
        """Says whether its middle is still free."""
        ui, is_pad = app.ui, section == "buttons"
        if ui.button(
            foot._replace(x=foot.right - 180, width=180), "Usual buttons" if is_pad else "Usual keys"
        ):
            for each in _sharing_keys(section):
                app.launcher.settings.change(each, **_bindings(Settings(), each))
        if self._awaited:
            ui.wants_hints, clearing = False, "The same button" if is_pad else "Backspace"
            text = f"{clearing} clears it. {app.actions.name('menu')} leaves it as it is."
            ui.canvas.text(text, foot.centre, theme.SMALL, theme.GOLD, "centre")
        return self._awaited is None


def _sharing_keys(section: Section) -> tuple[Section, ...]:
    return _HALVES if section in _HALVES else (section,)


def _bind_button(app: App, action: str, slot: int, button: str) -> None:
    old = _bindings(app.settings, "buttons")[action][slot : slot + 1]
    if not is_reserved(button, action):
        _bind(app, "buttons", action, slot, None if _is_among(button, old) else button)
    elif button != "Start":
        app.toasts.add(f"{_label(app, 'buttons', button)} is kept for the menus and the board.")


def _is_among(name: str, binding: Binding) -> bool:
    """A settings file may spell it in other capitals."""
    return any(each.strip().lower() == name.lower() for each in binding)


def _bind(app: App, section: Section, action: str, slot: int, name: str | None) -> None:
    """None clears the slot."""
    if name:
        _free(app, section, action, name)
    binding = list(_bindings(app.settings, section)[action])
    binding[slot : slot + 1] = [name] if name else []
    app.launcher.settings.change(section, **{action: tuple(dict.fromkeys(binding))})


def _free(app: App, section: Section, action: str, name: str) -> None:
    """It is taken from whatever else it would do at the same time, also for the other half."""
    noun = "button" if section == "buttons" else "key"
    for each in _sharing_keys(section):
        for other, binding in _bindings(app.settings, each).items():
            if _is_among(name, binding) and (each, other) != (section, action) and clash(action, other):
                kept = tuple(old for old in binding if not _is_among(name, (old,)))
                app.launcher.settings.change(each, **{other: kept})
                where = " on the other half" * (each != section)
                app.toasts.add(f"{_label(app, each, name)} is no longer a {noun} for {_title(other)}{where}.")
