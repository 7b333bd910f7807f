"""A row of keys or buttons, each with what it does."""

from collections.abc import Sequence

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.widgets import Ui

Hint = tuple[str, str]


def draw_hints(ui: Ui, area: Rect, hints: Sequence[Hint]) -> None:
    """They make way for those of the controls, while a pad moves among them."""
    if ui.pad.pad and ui.focus:
        ui.hints_area = area
    else:
        draw_row(ui, area, hints)


def draw_steering_hints(ui: Ui) -> None:
    """After all else, for a pad on a control."""
    if ui.has_pad and ui.wants_hints:
        deed = "type" if ui.typing_area else "choose"
        hints = [("D-pad", "move"), (ui.pad.name("confirm"), deed), (ui.pad.name("cancel"), "back")]
        tabs = [(ui.pad.name("previous", "next"), "tabs")] * ui.has_tabs
        draw_row(ui, ui.hints_area or ui.screen._replace(y=ui.screen.height - 34, height=30), hints + tabs)


def draw_row(ui: Ui, area: Rect, hints: Sequence[Hint]) -> None:
    """In the middle of the area. Those that do not fit are left out, and so are those with no key."""
    canvas, fitting, total = ui.canvas, [], 8.0
    for key, action in hints:
        key_width = canvas.width(key, theme.CAPTION) + 12
        width = key_width + canvas.width(action, theme.SMALL) + 18
        if key and total + width <= area.width:
            fitting.append((key, action, total, key_width))
            total += width
    row = area.centred(total - 2, 30)
    canvas.box(row, theme.GLASS, theme.RADIUS)
    for key, action, x, key_width in fitting:
        cap = Rect(row.x + x, row.y + 5, key_width, 20)
        canvas.box(cap, theme.RAISED_HOVER, 4)
        canvas.text(key, cap.centre, theme.CAPTION, theme.TEXT, "centre")
        canvas.text(action, (cap.right + 6, cap.centre[1]), theme.SMALL, theme.QUIET)
