"""The large panel with tabs that the history and the settings are."""

from collections.abc import Sequence
from typing import NamedTuple

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.widgets import Ui

_TAB_WIDTH, _TITLE_WIDTH = 104, 170


class Sheet(NamedTuple):
    tab: str
    body: Rect
    foot: Rect


def open_sheet(ui: Ui, title: str, tabs: Sequence[str], current: str) -> Sheet:
    inner = ui.panel(ui.screen.centred(880, 590))
    ui.canvas.text(title, (inner.x, inner.y + 18), theme.TITLE, theme.TEXT)
    width = min(_TAB_WIDTH * len(tabs), inner.width - _TITLE_WIDTH)
    strip, chosen = Rect(inner.right - width, inner.y, width, 40), current
    for tab, rect in zip(tabs, strip.columns(len(tabs), gap=4), strict=True):
        if ui.button(rect, tab, "plain" if tab == current else "bare", name=f"tab {tab}"):
            chosen = tab
        if tab == current:
            ui.canvas.box(Rect(rect.x + 10, rect.bottom - 3, rect.width - 20, 3), theme.GOLD, 1.5)
    ui.has_tabs = not ui.is_inert
    if ui.has_tabs and (way := ui.pad.take("next") - ui.pad.take("previous")):
        chosen, ui.was_used = tabs[(tabs.index(current) + way) % len(tabs)], True
        ui.focus = f"tab {chosen}"
    ui.default(f"tab {chosen}")
    foot = inner.below(inner.bottom - theme.ROW)
    return Sheet(chosen, Rect(inner.x, inner.y + 60, inner.width, foot.y - inner.y - 74), foot)
