"""The line under the board in which a move or a command is typed."""

from fpschess.render.flat.canvas import Rect
from fpschess.store.keys import CODES
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.text.field import TextField


class CommandBox:
    def __init__(self) -> None:
        self.is_open = False
        """Closing it keeps its draft."""
        self._field = TextField("command", "A move such as Nf3, or /help")

    def discard(self) -> None:
        """What was typed would otherwise stand in front of the next move."""
        self._field.set("")

    def draw(self, app: App, foot: Rect) -> str:
        """Returns the line that was entered in this frame, if any."""
        ui, field = app.ui, self._field
        if not (self.is_open and not ui.is_inert and ui.focus == field.name):
            is_free = not (ui.is_inert or ui.focus)
            self.is_open = is_free and app.actions.begins("command_box")
            if not self.is_open:
                return ""
            ui.focus, ui.inputs.strokes = field.name, ["/"] if CODES["Slash"] in ui.inputs.pressed else []
        rect = foot.centred(420, theme.ROW)._replace(y=foot.y - 22)
        ui.canvas.box(rect, theme.PANEL, theme.RADIUS)
        if not field.draw(ui, rect):
            return ""
        line, self.is_open, ui.focus = field.text.strip(), False, None
        field.set("")
        return line
