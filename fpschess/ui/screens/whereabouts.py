"""Shows a waiting host the addresses at which it can be joined."""

from fpschess.render.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.widgets import Stack
from fpschess.ui.window import copy_text
from fpschess.wiring.table import Whereabouts
from signaling.addresses import Address

_ROW = 38


def draw_whereabouts(app: App, area: Rect, whereabouts: Whereabouts) -> None:
    ui, canvas, rows = app.ui, app.ui.canvas, Stack(area, gap=6)
    remark_height = (
        ui.paragraph_height(whereabouts.remark, area.width, theme.SMALL) if whereabouts.remark else 0
    )
    room = max(1, int((area.height - remark_height) // (_ROW + 6)))
    for index, interface in enumerate(whereabouts.interfaces[:room]):
        row, text = rows.take(_ROW), str(Address(interface.address, whereabouts.port))
        canvas.box(row, theme.WELL, theme.RADIUS)
        if index == 0:
            canvas.icon("star", (row.x + 19, row.centre[1]), 17, theme.GOLD)
        x = (
            row.x
            + 36
            + canvas.text(
                text, (row.x + 36, row.centre[1]), theme.STRONG, theme.TEXT if index == 0 else theme.QUIET
            )
        )
        name = canvas.shortened(interface.name, theme.SMALL, row.right - x - 82)
        canvas.text(name, (x + 10, row.centre[1] + 1), theme.SMALL, theme.QUIET)
        if ui.button(Rect(row.right - 64, row.y + 4, 60, _ROW - 8), "Copy", name=f"Copy {text}"):
            copy_text(text)
            app.toasts.add(f"Copied {text}", theme.GOOD)
    rows.paragraph(ui, whereabouts.remark, theme.SMALL, theme.GOLD)
