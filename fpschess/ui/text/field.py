"""The control in which a line of text is typed."""

from fpschess.render.flat.canvas import Canvas, Rect
from fpschess.ui import theme
from fpschess.ui.devices.inputs import LEFT_BUTTON
from fpschess.ui.focus import ENTER
from fpschess.ui.text.editing import Editing
from fpschess.ui.widgets import Ui

_MARGIN = 14
_MOST_SHOWN = 200


class TextField(Editing):
    def __init__(
        self,
        name: str,
        hint: str = "",
        text: str = "",
        limit: int = 200,
        is_secret: bool = False,
        deed: str = "",
    ) -> None:
        """`deed` is what Enter does, where the keyboard on the screen should have a key for it."""
        super().__init__(text, limit)
        self.name, self.hint, self._is_secret, self._deed = name, hint, is_secret, deed
        self._first = 0  # the first character in sight

    def draw(self, ui: Ui, rect: Rect) -> bool:
        """Says whether Enter was pressed in it."""
        canvas, inner = ui.canvas, Rect(rect.x + _MARGIN, rect.y, rect.width - 2 * _MARGIN, rect.height)
        touch = ui.touch(self.name, rect)
        ui.text_fields[self.name] = self._deed
        if touch.is_held:
            ui.focus = self.name
            self.caret = self._index_at(canvas, ui.inputs.mouse[0] - inner.x)
            self.anchor = self.caret if LEFT_BUTTON in ui.inputs.pressed else self.anchor
        is_focused = touch.is_focused or touch.is_held
        is_entered = is_focused and self._type(ui)
        canvas.box(rect, theme.WELL, theme.RADIUS)
        edge = theme.GOLD if is_focused else theme.QUIET if touch.is_hovered else theme.RAISED_HOVER
        canvas.box(rect, edge, theme.RADIUS, outline=2 if is_focused else 1)
        self._draw_text(canvas, inner, is_focused, ui.inputs.composing if is_focused else "")
        return is_entered

    def _type(self, ui: Ui) -> bool:
        inputs = ui.inputs
        if inputs.composing:  # the keys are the input method's
            inputs.strokes = [stroke for stroke in inputs.strokes if isinstance(stroke, str)]
        for stroke in list(inputs.strokes):
            if isinstance(stroke, str):
                self.insert(stroke)
            elif not (stroke[0] in ENTER or self.strike(*stroke)):
                continue
            inputs.strokes.remove(stroke)
            if isinstance(stroke, tuple) and stroke[0] in ENTER:
                return True
        return False

    def _shown(self) -> str:
        return "•" * len(self.text) if self._is_secret else self.text

    def _index_at(self, canvas: Canvas, x: float) -> int:
        if x < 0:
            return max(0, self._first - 1)
        return self._first + canvas.fitting(self._shown()[self._first :][:_MOST_SHOWN], theme.BODY, x + 4)

    def _draw_text(self, canvas: Canvas, inner: Rect, is_focused: bool, composing: str) -> None:
        text = self._shown()[: self.caret] + composing + self._shown()[self.caret :]
        caret, middle = self.caret + len(composing), inner.centre[1]
        room = canvas.fitting(text[:caret][::-1][:_MOST_SHOWN], theme.BODY, inner.width - 2)
        self._first = max(caret - room, min(self._first, caret - 1), 0)
        visible = text[self._first :][:_MOST_SHOWN]
        visible = visible[: canvas.fitting(visible, theme.BODY, inner.width)]

        def x_of(index: int) -> float:
            return inner.x + canvas.width(visible[: max(0, index - self._first)], theme.BODY)

        if is_focused:
            start, end = (self.caret, caret) if composing else self.selection
            marked = Rect(x_of(start), middle - 12, x_of(end) - x_of(start), 24)
            canvas.box(
                marked._replace(y=middle + 10, height=2) if composing else marked,
                theme.faded(theme.GOLD, 0.45),
            )
            canvas.box(Rect(x_of(caret), middle - 11, 2, 22), theme.GOLD_BRIGHT)
        shown = visible or canvas.shortened(self.hint, theme.BODY, inner.width)
        canvas.text(
            shown,
            (inner.x + (0 if visible else 4), middle),
            theme.BODY,
            theme.TEXT if visible else theme.DISABLED,
        )
