"""A list that is shown a page at a time."""

import math
from collections.abc import Iterator

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.widgets import Ui

_FOOT = 38


class Pager:
    def __init__(self) -> None:
        self._page = 0

    def rows(
        self, ui: Ui, area: Rect, count: int, height: float, gap: float = 6
    ) -> Iterator[tuple[int, Rect]]:
        """The index and the place of each item on this page."""
        per_page = max(1, int((area.height + gap) // (height + gap)))
        if count > per_page:
            per_page = max(1, int((area.height - _FOOT + gap) // (height + gap)))
        pages = max(1, math.ceil(count / per_page))
        if area.contains(ui.inputs.mouse) and not ui.is_inert:
            self._page -= ui.inputs.wheel[1]
        self._page = max(0, min(self._page, pages - 1))
        first = self._page * per_page
        for index in range(first, min(count, first + per_page)):
            yield index, Rect(area.x, area.y + (index - first) * (height + gap), area.width, height)
        if pages > 1:
            foot = Rect(area.centre[0] - 100, area.bottom - 32, 200, 32)
            ui.canvas.text(f"{self._page + 1} of {pages}", foot.centre, theme.SMALL, theme.QUIET, "centre")
            self._page -= ui.button(foot._replace(width=44), "Page before", icon="left")
            self._page += ui.button(foot._replace(x=foot.right - 44, width=44), "Page after", icon="right")
