"""White's chances over a game: a move is a slope, and its duel a jump straight up or down."""

from fpschess.render.flat.canvas import Rect
from fpschess.review.findings import Review
from fpschess.ui import theme
from fpschess.ui.review import colors
from fpschess.ui.widgets import Ui

_PAD = 7
_STRIPS = 140  # the canvas has no polygons, so the area under the line is filled with these
_FILL = theme.faded(theme.TEXT, 0.13)


def draw_graph(ui: Ui, rect: Rect, review: Review, current: int) -> int | None:
    """`current` is how many plies are on the board. Returns the count that is pressed on."""
    canvas, plot, count = ui.canvas, rect.inset(_PAD), len(review.moves)
    touch = ui.touch("review graph", rect)
    pointed = max(0, min(count, round((ui.inputs.mouse[0] - plot.x) / plot.width * count)))
    canvas.box(rect, theme.WELL, theme.RADIUS)
    ui.focus_ring(rect, touch)
    _fill(ui, plot, review)
    canvas.box(Rect(plot.x, plot.centre[1], plot.width, 1), theme.RAISED_HOVER)
    for label, y in (("White", plot.y + 5), ("Black", plot.bottom - 7)):
        canvas.text(label, (plot.x + 5, y), theme.CAPTION, theme.DISABLED)
    for ply, is_shown, color in ((pointed, touch.is_hovered, theme.DISABLED), (current, True, theme.GOLD)):
        if is_shown and ply <= count:
            canvas.box(Rect(plot.x + plot.width * ply / count - 1, rect.y, 2, rect.height), color)
    _plot(ui, plot, review)
    return pointed if touch.is_held else None


def _fill(ui: Ui, plot: Rect, review: Review) -> None:
    strips = len(review.moves) * (_STRIPS // len(review.moves)) or _STRIPS  # a jump then lies between two
    for index, strip in enumerate(plot.columns(strips, gap=0)):
        ply, share = divmod((index + 0.5) / strips * len(review.moves), 1)
        move = review.moves[int(ply)]
        chances = move.before + (move.made - move.before) * share
        ui.canvas.box(strip.below(plot.bottom - plot.height * chances / 100), _FILL)


def _plot(ui: Ui, plot: Rect, review: Review) -> None:
    def spot(ply: int, chances: float) -> tuple[float, float]:
        return plot.x + plot.width * ply / len(review.moves), plot.bottom - plot.height * chances / 100

    for ply, move in enumerate(review.moves, 1):
        ui.canvas.line(spot(ply - 1, move.before), spot(ply, move.made), theme.TEXT, 1.6)
    for ply, move in enumerate(review.moves, 1):
        if move.duel:
            ui.canvas.line(spot(ply, move.made), spot(ply, move.after), colors.DUEL, 3)
    for ply, move in enumerate(review.moves, 1):
        if move.judgement:
            ui.canvas.disc(spot(ply, move.made), 5, theme.PANEL)
            ui.canvas.disc(spot(ply, move.made), 3.6, colors.JUDGEMENTS[move.judgement])
