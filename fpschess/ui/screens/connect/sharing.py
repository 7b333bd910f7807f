"""Tells a host who gives the game away what a friend must do, and how that is going."""

from typing import TYPE_CHECKING

from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.screens.connect.whereabouts import draw_copy
from fpschess.ui.stack import Stack
from fpschess.wiring.host.sharing import Sharing
from fpschess.wiring.table import Table, Whereabouts

if TYPE_CHECKING:
    from signaling.gift import Gift

GIVE = "Give the game to a friend"


def draw_sharing(app: App, table: Table, sharing: Sharing, where: Whereabouts) -> bool:
    """Says whether the player is done with it."""
    ui, gift, link = app.ui, sharing.gift, where.link
    rows = Stack(ui.panel(ui.screen.centred(600, 328)), gap=14)
    rows.heading(ui, GIVE)
    rows.paragraph(ui, "A friend on this network types this into a browser:")
    row = rows.take(56)
    ui.canvas.box(row, theme.WELL, theme.RADIUS)
    style = theme.TITLE._replace(size=28)
    ui.canvas.text(
        ui.canvas.shortened(link, style, row.width - 96), (row.x + 16, row.centre[1]), style, theme.GOLD
    )
    draw_copy(app, row._replace(width=row.width - 10), link)
    rows.paragraph(ui, _state(gift) if gift else "It is not on offer.", theme.SMALL)
    foot = rows.rest._replace(y=rows.rest.bottom - theme.ROW, height=theme.ROW)
    stop, done = foot.columns(2, gap=16)
    if is_stopped := ui.button(stop, "Stop giving it"):
        table.call(sharing.stop)
    is_done = ui.button(done, "Done", "primary")
    ui.default("Done")
    return is_stopped or is_done or ui.wants_back()


def _state(gift: "Gift") -> str:
    if gift.size is None:
        return "Packing the game. This takes a few seconds."
    return (
        f"It is for {gift.label.system_name} computers, and is on offer until you stop or close the room. "
        f"Downloading now: {len(gift.takers)}. Finished: {gift.given}."
    )
