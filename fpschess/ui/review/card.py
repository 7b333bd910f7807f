"""The card under the board: the answer, the graph, both players' figures, and a line on the current move."""

from fpschess.match.options import COLORS, Color
from fpschess.render.flat.canvas import Rect, Style
from fpschess.render.scene import Rgba
from fpschess.review.findings import Review, ReviewedMove
from fpschess.ui import theme
from fpschess.ui.review import colors
from fpschess.ui.review.graph import draw_graph
from fpschess.ui.widgets import Ui

HEIGHT = 168

_PAD, _LINE = 12, 26
_TABLE_SHARE, _MAX_TABLE_WIDTH = 0.47, 340
_HEADINGS = (("Accuracy", theme.QUIET), ("By moves", theme.QUIET), ("By duels", colors.DUEL))
_COLUMN_WIDTH = 64
_BOLD = theme.SMALL._replace(weight="bold")


class ReviewCard:
    def __init__(self, review: Review, names: tuple[str, str]) -> None:
        self.review = review
        self._answer = review.answer
        self._rows = [(name, _figures(review, color)) for name, color in zip(names, COLORS, strict=True)]

    def move_at(self, ply: int) -> ReviewedMove | None:
        return self.review.moves[ply - 1] if 0 < ply <= len(self.review.moves) else None

    def draw(self, ui: Ui, rect: Rect, ply: int) -> int | None:
        """Returns the ply that is pressed on in the graph."""
        ui.panel(rect, theme.faded(theme.PANEL, 0.95))
        inner = Rect(rect.x + _PAD + 2, rect.y + 8, rect.width - 2 * _PAD - 4, rect.height - 14)
        head, foot = inner._replace(height=_LINE), inner.below(inner.bottom - _LINE)
        fits = ui.canvas.width(self._answer, theme.STRONG) <= head.width
        _write(ui, head, self._answer, theme.STRONG if fits else _BOLD, theme.TEXT)
        middle = Rect(inner.x, head.bottom + 4, inner.width, foot.y - head.bottom - 6)
        width = min(_MAX_TABLE_WIDTH, middle.width * _TABLE_SHARE)
        self._draw_table(ui, middle._replace(x=middle.right - width, width=width))
        self._draw_move(ui, foot, ply)
        return draw_graph(ui, middle._replace(width=middle.width - width - _PAD), self.review, ply)

    def _draw_table(self, ui: Ui, area: Rect) -> None:
        canvas, left = ui.canvas, area.right - len(_HEADINGS) * _COLUMN_WIDTH
        rights = [left + (index + 1) * _COLUMN_WIDTH for index in range(len(_HEADINGS))]
        for x, (heading, color) in zip(rights, _HEADINGS, strict=True):
            canvas.text(heading, (x, area.y + 8), theme.CAPTION, color, "right")
        for index, (name, figures) in enumerate(self._rows):
            row = Rect(area.x, area.y + 18 + index * 28, area.width, 28)
            canvas.box(row._replace(height=1), theme.HAIRLINE)
            canvas.disc((row.x + 6, row.centre[1]), 6, theme.TEXT, outline=1.2 * index)
            _write(ui, row._replace(x=row.x + 18, width=left - row.x - 8), name, _BOLD, theme.TEXT)
            for x, figure in zip(rights, figures, strict=True):
                canvas.text(figure, (x, row.centre[1]), theme.STRONG, theme.TEXT, "right")
        credit = canvas.shortened(f"Reviewed by {self.review.analyst}", theme.CAPTION, area.width)
        canvas.text(credit, (area.right, area.bottom - 8), theme.CAPTION, theme.DISABLED, "right")

    def _draw_move(self, ui: Ui, row: Rect, ply: int) -> None:
        move = self.move_at(ply)
        hint = (
            "This move was not reviewed." if ply else "The graph shows the chances. Click it to go to a move."
        )
        for text, color in _remarks_on(move) if move else [(hint, theme.QUIET)]:
            taken = _write(ui, row, text, theme.SMALL, color) + 6
            row = row._replace(x=row.x + taken, width=row.width - taken)


def _figures(review: Review, color: Color) -> list[str]:
    accuracy = review.accuracy(color)
    return [
        "–" if accuracy is None else f"{accuracy:.0f}%",
        *(f"{each:+z.0f}".replace("-", "−") for each in review.gains(color)),
    ]


def _remarks_on(move: ReviewedMove) -> list[tuple[str, Rgba]]:
    whose = move.duel_winner if move.is_only_a_duel else move.color
    before, made, after = (
        f"{each if whose == 'white' else 100 - each:.0f}%" for each in (move.before, move.made, move.after)
    )
    if move.is_only_a_duel:
        return [(f"{move.label} takes {whose.title()} from {before} to {after}.", colors.DUEL)]
    if move.judgement and move.better:
        article = "an" if move.judgement == "inaccuracy" else "a"
        remarks = [
            (
                f"{move.label} is {article} {move.judgement}: {before} to {made}.",
                colors.JUDGEMENTS[move.judgement],
            ),
            (f"{move.better.san} was better.", colors.BETTER),
        ]
    else:
        remarks = [(f"{move.label} leaves {move.color.title()} at {made}.", theme.QUIET)]
    if move.duel:
        remarks.append((f"The {move.duel} duel makes it {after}.", colors.DUEL))
    return remarks


def _write(ui: Ui, row: Rect, text: str, style: Style, color: Rgba) -> float:
    return ui.canvas.text(ui.canvas.shortened(text, style, row.width), (row.x, row.centre[1]), style, color)
