"""The moves of a game, two to a row, with a mark on each that was fought for."""

from collections.abc import Mapping, Sequence

import chess

from fpschess.match.game.scoresheet import Entry
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.devices.inputs import LEFT_BUTTON
from fpschess.ui.widgets import Ui

Remark = tuple[str, Rgba]
"""Such as `??`, which follows a move in a colour of its own."""

_ROW = 26
_NUMBER_WIDTH = 40


class MoveList:
    def __init__(self) -> None:
        self.remarks: Mapping[int, Remark] = {}
        """By ply, from 1."""
        self._top = 0.0
        self._followed = -1, 0

    def draw(self, ui: Ui, area: Rect, entries: Sequence[Entry], current: int) -> int | None:
        """`current` is how many plies are on the board. Returns the count for a move that was clicked."""
        ui.canvas.box(area, theme.WELL, theme.RADIUS)
        if not entries:
            ui.canvas.text("No moves yet", area.centre, theme.SMALL, theme.DISABLED, "centre")
            return None
        skipped = int(entries[0].mover.color == chess.BLACK)
        top, rows = self._scroll(
            ui, area, (len(entries) + skipped + 1) // 2, (current + skipped - 1) // 2, current
        )
        width, clicked = (area.width - _NUMBER_WIDTH - 8) / 2, None
        for index in range(max(0, 2 * top - skipped), min(len(entries), 2 * (top + rows) - skipped)):
            (row, column), entry = divmod(index + skipped, 2), entries[index]
            cell = Rect(area.x + _NUMBER_WIDTH + column * width, area.y + 4 + (row - top) * _ROW, width, _ROW)
            if column == 0 or index == 0:
                ui.canvas.text(
                    f"{entry.number}.", (area.x + 32, cell.centre[1]), theme.SMALL, theme.DISABLED, "right"
                )
            _draw_entry(ui, cell, entry, self.remarks.get(index + 1), is_current=index + 1 == current)
            if LEFT_BUTTON in ui.inputs.pressed and cell.contains(ui.inputs.mouse) and not ui.is_inert:
                clicked = index + 1
        return clicked

    def _scroll(self, ui: Ui, area: Rect, count: int, current_row: int, current: int) -> tuple[int, int]:
        rows = max(1, int((area.height - 8) // _ROW))
        if (current, rows) != self._followed:
            self._followed, self._top = (
                (current, rows),
                max(min(self._top, current_row), current_row - rows + 1),
            )
        if area.contains(ui.inputs.mouse):
            self._top, ui.inputs.wheel = self._top - 2 * ui.inputs.wheel[1], (0, 0)
        self._top = max(0, min(self._top, count - rows))
        if count > rows:
            thumb = Rect(
                area.right - 6, area.y + area.height * self._top / count, 3, area.height * rows / count
            )
            ui.canvas.box(thumb, theme.RAISED_HOVER, 2)
        return int(self._top), rows


def _draw_entry(ui: Ui, cell: Rect, entry: Entry, remark: Remark | None, is_current: bool) -> None:
    if is_current:
        ui.canvas.box(cell, theme.faded(theme.GOLD, 0.22), 5)
    is_lost = entry.ply.duel == "lost"
    width = ui.canvas.text(
        entry.san, (cell.x + 8, cell.centre[1]), theme.BODY, theme.QUIET if is_lost else theme.TEXT
    )
    if remark:
        width += 1 + ui.canvas.text(remark[0], (cell.x + 9 + width, cell.centre[1]), theme.STRONG, remark[1])
    if entry.ply.duel:
        icon, color = ("cross", theme.BAD) if is_lost else ("tick", theme.GOOD)
        ui.canvas.icon(icon, (cell.x + width + 20, cell.centre[1] + 1), 13, color)
