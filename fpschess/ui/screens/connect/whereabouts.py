"""Shows a waiting host the addresses at which it can be joined."""

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.stack import Stack
from fpschess.ui.window import copy_text
from fpschess.wiring.table import Whereabouts
from signaling.addresses import Address
from signaling.codes import spaced

_ROW = 34


def draw_whereabouts(app: App, area: Rect, whereabouts: Whereabouts, warning: str) -> None:
    ui, canvas, rows = app.ui, app.ui.canvas, Stack(area, gap=6)
    rows.paragraph(
        ui,
        "Your friend chooses Join game, and picks this one from the list or types its code or address.",
        theme.SMALL,
    )
    row = rows.take(_ROW + 4)
    canvas.box(row, theme.WELL, theme.RADIUS)
    canvas.text("Code", (row.x + 12, row.centre[1]), theme.SMALL, theme.QUIET)
    canvas.text(
        spaced(whereabouts.code), (row.x + 58, row.centre[1]), theme.TITLE._replace(size=26), theme.GOLD
    )
    draw_copy(app, row, whereabouts.code)
    remark = " ".join(filter(None, (whereabouts.remark, warning)))
    remark_height = ui.paragraph_height(remark, area.width, theme.SMALL) if remark else 0
    room = max(1, int((rows.rest.height - remark_height) // (_ROW + 6)))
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
        draw_copy(app, row, text)
    rows.paragraph(ui, remark, theme.SMALL, theme.GOLD)


def draw_copy(app: App, row: Rect, text: str) -> None:
    if app.ui.button(Rect(row.right - 64, row.centre[1] - 14, 60, 28), "Copy", name=f"Copy {text}"):
        copy_text(text)
        app.toasts.add(f"Copied {text}", theme.GOOD)
