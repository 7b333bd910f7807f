"""The keyboard on the screen, with which a pad types into the field that has the focus."""

import pygame

from fpschess.render.flat.canvas import Rect
from fpschess.ui import hints, theme
from fpschess.ui.devices.layouts import Action
from fpschess.ui.devices.repeating import Repeating, Step
from fpschess.ui.focus import Touch
from fpschess.ui.widgets import Ui

_PLAIN = "1234567890.", "qwertyuiop:", "asdfghjkl-'", "zxcvbnm,?!/"
_SHIFTED = "@#$%&*()_+=", "QWERTYUIOP;", 'ASDFGHJKL["', "ZXCVBNM<>]\\"
_FOOT = ("Shift",) * 2 + ("Space",) * 3 + ("Delete",) * 2 + ("Paste",) * 2 + ("Done",) * 2
"""A wide key stands in several columns."""
_STROKES: dict[str, tuple[int, int] | str] = {
    "Space": " ",
    "Delete": (pygame.K_BACKSPACE, 0),
    "Paste": (pygame.K_v, pygame.KMOD_CTRL),
    "Left": (pygame.K_LEFT, 0),
    "Right": (pygame.K_RIGHT, 0),
}
_SHORTCUTS: dict[Action, str] = {"erase": "Delete", "space": "Space", "previous": "Left", "next": "Right"}
_KEY_WIDTH, _KEY_HEIGHT, _GAP, _PAD, _MARGIN = 52, 36, 4, 12, 8


class ScreenKeyboard:
    def __init__(self) -> None:
        self.field: str | None = None
        """That which it types into, while it is open."""
        self._row, self._column, self._is_shifted, self._deed = 1, 0, False, ""
        self._shortcuts = Repeating(_SHORTCUTS)

    @property
    def key(self) -> str:
        """The one that is chosen."""
        return self._rows[self._row][self._column]

    @property
    def _rows(self) -> list[tuple[str, ...]]:
        return [*map(tuple, _SHIFTED if self._is_shifted else _PLAIN), _FOOT]

    def read(self, ui: Ui, now: float) -> None:
        """Before the screen, which then gets what was typed and nothing else of the pad."""
        if self.field is None:
            return
        if step := ui.take_step():
            self._move(step)
        self._is_shifted ^= ui.pad.begins("shift")
        key = "Done" if ui.pad.begins("menu") else self.key if ui.pad.begins("confirm") else None
        if key := key or self._shortcuts.read(ui.pad, now):
            self._strike(ui, key)
        if ui.pad.begins("cancel"):
            self.field = None
        ui.pad.drop_presses()

    def draw(self, ui: Ui) -> None:
        """After the screen. It opens on a field that is chosen, and closes when that loses the focus."""
        if ui.focus and ui.typing_area and ui.pad.take("confirm"):
            self.field, self._deed = ui.focus, ui.text_fields[ui.focus]
            self._row, self._column, self._is_shifted = 1, 0, False
        if not (ui.pad.pad and ui.focus == self.field and ui.typing_area):
            self.field = None
            return
        ui.wants_hints = False
        width, height = len(_FOOT) * (_KEY_WIDTH + _GAP) - _GAP, len(self._rows) * (_KEY_HEIGHT + _GAP) + 32
        rect = ui.screen.centred(width + 2 * _PAD, height + 2 * _PAD)
        is_above = ui.typing_area.centre[1] > ui.screen.centre[1]
        ui.panel(rect := rect._replace(y=_MARGIN if is_above else ui.screen.height - rect.height - _MARGIN))
        ui.canvas.box(rect, theme.GOLD_DEEP, 14, outline=2)
        ui.notice_area = rect._replace(y=rect.bottom + _MARGIN if is_above else _MARGIN)
        self._draw_keys(ui, inner := rect.inset(_PAD))
        hints.draw_row(ui, inner.below(inner.bottom - 30), self._hints(ui))

    def _hints(self, ui: Ui) -> list[hints.Hint]:
        deeds: dict[Action, str] = {"confirm": "type", "erase": "delete", "space": "space", "shift": "shift"}
        deeds |= {"menu": (self._deed or "done").lower(), "cancel": "close"}
        return [(ui.pad.name(action), deed) for action, deed in deeds.items()]

    def _draw_keys(self, ui: Ui, area: Rect) -> None:
        for number, row in enumerate(self._rows):
            for key in dict.fromkeys(row):
                x, y = area.x + row.index(key) * (_KEY_WIDTH + _GAP), area.y + number * (_KEY_HEIGHT + _GAP)
                rect = Rect(x, y, row.count(key) * (_KEY_WIDTH + _GAP) - _GAP, _KEY_HEIGHT)
                ui.surface(rect, Touch(), "primary" if key == self.key else "plain")
                label = (self._deed or key) if key == "Done" else key
                color = theme.INK if key == self.key else theme.TEXT
                ui.canvas.text(label, rect.centre, theme.STRONG, color, "centre")

    def _move(self, step: Step) -> None:
        """It comes round at every edge."""
        (across, up), left = step, self.key
        self._row = (self._row - up) % len(self._rows)
        while across and self.key == left:
            self._column = (self._column + across) % len(_FOOT)

    def _strike(self, ui: Ui, key: str) -> None:
        ui.was_used = True
        if key == "Done":
            self.field = None
            ui.inputs.strokes += [(pygame.K_RETURN, 0)] * bool(self._deed)
        elif key != "Shift":
            ui.inputs.strokes.append(_STROKES.get(key, key))
        self._is_shifted = key == "Shift" and not self._is_shifted
