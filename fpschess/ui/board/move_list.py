"""The moves of a game, two to a row, with a mark on each that was fought for.

A game of duels only is stored as the kings' attacks, which nobody chose. It is listed by who won each duel.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import chess

from fpschess.match.game.scoresheet import Entry
from fpschess.match.state import Game
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.devices.inputs import LEFT_BUTTON
from fpschess.ui.widgets import Ui

Remark = tuple[str, Rgba]
"""Such as `??`, which follows a move in a colour of its own."""

_ROW = 26
_NUMBER_WIDTH = 40


class Duelists(NamedTuple):
    """The names in a game of duels only."""

    white: str
    black: str

    @classmethod
    def of(cls, game: Game) -> "Duelists | None":
        return cls(game.white.name, game.black.name) if game.options.duels_only else None

    def winner(self, entry: Entry) -> str:
        return self.white if _is_whites(entry) else self.black


def _is_whites(entry: Entry) -> bool:
    return entry.mover.color == (entry.ply.duel == "won")


def score_after(entries: Sequence[Entry]) -> str:
    """White first."""
    won = sum(map(_is_whites, entries))
    return f"{won} – {len(entries) - won}"


class MoveList:
    def __init__(self, duelists: Duelists | None) -> None:
        self.duelists = duelists
        self.remarks: Mapping[int, Remark] = {}
        """By ply, from 1."""
        self._top = 0.0
        self._followed = -1, 0

    def draw(self, ui: Ui, area: Rect, entries: Sequence[Entry], current: int) -> int | None:
        """`current` is how many plies are on the board. Returns the count for a move that was clicked."""
        ui.canvas.box(area, theme.WELL, theme.RADIUS)
        if not entries:
            words = "No duels yet" if self.duelists else "No moves yet"
            ui.canvas.text(words, area.centre, theme.SMALL, theme.DISABLED, "centre")
            return None
        across, skipped = (1, 0) if self.duelists else (2, int(entries[0].mover.color == chess.BLACK))
        last_row, current_row = ((count + skipped - 1) // across for count in (len(entries), current))
        top, rows = self._scroll(ui, area, last_row + 1, current_row, current)
        width, clicked = (area.width - _NUMBER_WIDTH - 8) / across, None
        for index in range(
            max(0, across * top - skipped), min(len(entries), across * (top + rows) - skipped)
        ):
            (row, column), entry = divmod(index + skipped, across), entries[index]
            cell = Rect(area.x + _NUMBER_WIDTH + column * width, area.y + 4 + (row - top) * _ROW, width, _ROW)
            if column == 0 or index == 0:
                number = f"{index + 1 if self.duelists else entry.number}."
                ui.canvas.text(number, (area.x + 32, cell.centre[1]), theme.SMALL, theme.DISABLED, "right")
            if index + 1 == current:
                ui.canvas.box(cell, theme.faded(theme.GOLD, 0.22), 5)
            if self.duelists:
                _draw_duel(ui, cell, self.duelists.winner(entry), score_after(entries[: index + 1]))
            else:
                _draw_move(ui, cell, entry, self.remarks.get(index + 1))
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


def _draw_duel(ui: Ui, cell: Rect, winner: str, score: str) -> None:
    canvas, y = ui.canvas, cell.centre[1]
    taken = canvas.text(score, (cell.right - 8, y), theme.SMALL, theme.QUIET, "right")
    room = cell.width - taken - canvas.width(" won", theme.BODY) - 24
    canvas.text(f"{canvas.shortened(winner, theme.BODY, room)} won", (cell.x + 8, y), theme.BODY, theme.TEXT)


def _draw_move(ui: Ui, cell: Rect, entry: Entry, remark: Remark | None) -> None:
    is_lost = entry.ply.duel == "lost"
    width = ui.canvas.text(
        entry.san, (cell.x + 8, cell.centre[1]), theme.BODY, theme.QUIET if is_lost else theme.TEXT
    )
    if remark:
        width += 1 + ui.canvas.text(remark[0], (cell.x + 9 + width, cell.centre[1]), theme.STRONG, remark[1])
    if entry.ply.duel:
        icon, color = ("cross", theme.BAD) if is_lost else ("tick", theme.GOOD)
        ui.canvas.icon(icon, (cell.x + width + 20, cell.centre[1] + 1), 13, color)
