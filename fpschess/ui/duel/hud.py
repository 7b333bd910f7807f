"""The words that stand over a duel of any kind."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import chess

from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.render.things.fighters import SIDE_COLORS
from fpschess.ui import theme
from fpschess.ui.duel.bout import Bout
from fpschess.ui.widgets import Ui

UNDER_STATUS = 138
COUNT_RADIUS = 46

_PLATE = theme.faded(theme.PANEL, 0.92)
_DECISIVE_PLATE = (0.2, 0.02, 0.05, 0.92)
_BANNER_HEIGHT, _RIBBON_HEIGHT, _BANNER_Y = 78, 26, 122
_COUNT = theme.HUGE._replace(size=56)
_COUNT_DOTS = 24
_FRAME_WIDTH = 4
_STATUS_WIDTH, _LOW_TIME = 360, 0.3
_NAMEPLATE_WIDTH, _NAMEPLATE_HEIGHT, _NAMEPLATE_MARGIN = 540, 70, 10
_NAME, _FIGURE = theme.TITLE._replace(size=34), theme.TITLE._replace(size=40)


class WordHeights(NamedTuple):
    """How far down the screen the words stand."""

    banner: float
    call: float
    hints: Rect

    @classmethod
    def of(cls, screen: Rect, is_first_person: bool) -> "WordHeights":
        """Clear of the middle, where an enemy is marked; or, seen from above, of the two ends."""
        if is_first_person:
            return cls(_BANNER_Y, screen.height - 176, screen._replace(y=screen.height - 122, height=30))
        return cls(
            screen.height / 2 - 158, screen.height * 0.64, screen._replace(y=screen.height - 44, height=30)
        )


def side_color(piece: chess.Piece) -> Rgba:
    """That by which a spectator knows its side."""
    return (*SIDE_COLORS[piece.color], 1.0)


def nameplate_of(screen: Rect, color: chess.Color) -> Rect:
    """White's is at the top left, and Black's at the top right."""
    width = min(_NAMEPLATE_WIDTH, screen.width / 2 - 2 * _NAMEPLATE_MARGIN)
    x = _NAMEPLATE_MARGIN if color == chess.WHITE else screen.width - _NAMEPLATE_MARGIN - width
    return Rect(x, _NAMEPLATE_MARGIN, width, _NAMEPLATE_HEIGHT)


def draw_nameplate(ui: Ui, piece: chess.Piece, name: str, figure: str) -> Rect:
    """Large enough to read across a room. Returns the strip under the name, which is left for a bar."""
    canvas, rect, is_left = ui.canvas, nameplate_of(ui.screen, piece.color), piece.color == chess.WHITE
    badge = rect.x + 36 if is_left else rect.right - 36, rect.centre[1]
    strip = Rect(rect.x + (76 if is_left else 14), rect.bottom - 22, rect.width - 90, 14)
    canvas.box(rect, _PLATE, 12)
    canvas.disc(badge, 30, side_color(piece))
    ui.symbol(piece, badge, 46)
    outer, inner = (strip.x, strip.right) if is_left else (strip.right, strip.x)
    name = canvas.shortened(name, _NAME, strip.width - canvas.width(figure, _FIGURE) - 16)
    canvas.text(name, (outer, rect.y + 23), _NAME, side_color(piece), "left" if is_left else "right")
    canvas.text(figure, (inner, rect.y + 23), _FIGURE, theme.TEXT, "right" if is_left else "left")
    return strip


def draw_reserve(ui: Ui, bar: Rect, piece: chess.Piece, share: float) -> None:
    """In a nameplate's strip. It runs out towards the edge of the screen."""
    left = bar.width * share
    ui.canvas.box(bar, theme.RAISED_HOVER, 4)
    ui.canvas.box(
        bar._replace(x=bar.x if piece.color else bar.right - left, width=left), side_color(piece), 4
    )


def draw_score(
    ui: Ui, bout: Bout, own_side: int, first: int, figures: Sequence[str], is_colored: bool = False
) -> None:
    """For those who fight on the board itself. The side that is `first` stands on the left."""
    canvas, rect = ui.canvas, Rect((ui.screen.width - 520) / 2, 12, 520, 50)
    canvas.box(rect, _PLATE, 10)
    score = f"{figures[first]} – {figures[1 - first]}" if any(figures) else "vs"
    canvas.text(score, rect.centre, theme.TITLE, theme.GOLD_BRIGHT, "centre")
    for side, way in ((first, 1), (1 - first, -1)):
        x, name = rect.centre[0] - way * 232, canvas.shortened(bout.label(side, own_side), theme.STRONG, 156)
        color = side_color(bout.pieces[side]) if is_colored else theme.TEXT
        ui.piece(bout.pieces[side], (x, rect.centre[1]), 18)
        canvas.text(name, (x + way * 28, rect.centre[1]), theme.STRONG, color, "left" if way > 0 else "right")


def draw_status(ui: Ui, text: str, color: Rgba, time_left: float | None, is_under_nameplates: bool) -> None:
    """`time_left` is a share."""
    canvas = ui.canvas
    text = canvas.shortened(text, theme.HEADING, ui.screen.width - 80)
    width = max(_STATUS_WIDTH, canvas.width(text, theme.HEADING) + 40)
    rect = Rect((ui.screen.width - width) / 2, 86 if is_under_nameplates else 66, width, 46)
    canvas.box(rect, _PLATE, 10)
    canvas.text(
        text, (rect.centre[0], rect.centre[1] - 3 * (time_left is not None)), theme.HEADING, color, "centre"
    )
    if time_left is not None:
        bar = Rect(rect.x + 12, rect.bottom - 9, width - 24, 5)
        canvas.box(bar, theme.RAISED_HOVER, 2)
        canvas.box(
            bar._replace(width=bar.width * time_left), theme.BAD if time_left < _LOW_TIME else theme.GOLD, 2
        )


def banner_height(ribbon: str) -> float:
    return _BANNER_HEIGHT + (_RIBBON_HEIGHT + 4) * bool(ribbon)


def draw_banner(
    ui: Ui,
    title: str,
    detail: str,
    color: Rgba = theme.TEXT,
    ribbon: str = "",
    place: tuple[float, float] | None = None,
    right: float | None = None,
) -> None:
    """A ribbon makes it that of a duel that decides the game.

    `place` is the middle of its top edge. It moves left from there rather than reach past `right`.
    """
    canvas, (x, y) = ui.canvas, place or (ui.screen.centre[0], _BANNER_Y)
    right = (right or ui.screen.width) - 8
    style = theme.TITLE if canvas.width(title, theme.TITLE) <= right - 72 else theme.HEADING
    title, detail = (
        canvas.shortened(title, style, right - 72),
        canvas.shortened(detail, theme.BODY, right - 72),
    )
    width = 64 + max(
        canvas.width(*each) for each in ((title, style), (detail, theme.BODY), (ribbon, theme.STRONG))
    )
    x = min(x, right - width / 2)
    rect = Rect(x - width / 2, y, width, banner_height(ribbon))
    canvas.box(rect, _DECISIVE_PLATE if ribbon else _PLATE, 12)
    canvas.text(title, (x, y + 26), style, color, "centre")
    canvas.text(detail, (x, y + 58), theme.BODY, theme.TEXT, "centre")
    if ribbon:
        band = Rect(rect.x + 5, y + _BANNER_HEIGHT - 1, width - 10, _RIBBON_HEIGHT)
        canvas.box(rect, theme.GOLD, 12, outline=2)
        canvas.box(band, theme.CRIMSON, 8)
        canvas.text(ribbon, band.centre, theme.STRONG, theme.GOLD_BRIGHT, "centre")
        for end in (band.x + 16, band.right - 16):
            canvas.icon("king", (end, band.centre[1]), 17, theme.GOLD_BRIGHT)


def draw_decisive_frame(ui: Ui) -> None:
    """Thin strips, since one outline would cost a slow machine the whole screen."""
    width, height = ui.screen[2:]
    for y in (0, height - _FRAME_WIDTH):
        ui.canvas.box(Rect(0, y, width, _FRAME_WIDTH), theme.GOLD_DEEP)
    for x in (0, width - _FRAME_WIDTH):
        ui.canvas.box(Rect(x, 0, _FRAME_WIDTH, height), theme.GOLD_DEEP)


def draw_count(ui: Ui, y: float, count: int, left: float) -> None:
    """On a plate of its own. `left` is the share of the countdown that is still to come."""
    canvas, x = ui.canvas, ui.screen.centre[0]
    canvas.disc((x, y), COUNT_RADIUS, _PLATE)
    for dot in range(_COUNT_DOTS):
        angle, color = (
            dot * math.tau / _COUNT_DOTS,
            theme.GOLD if dot < left * _COUNT_DOTS else theme.HAIRLINE,
        )
        canvas.disc((x + 38 * math.sin(angle), y - 38 * math.cos(angle)), 2.6, color)
    canvas.text(str(count), (x, y), _COUNT, theme.TEXT, "centre")


def draw_call(ui: Ui, y: float, text: str, opacity: float) -> None:
    """A word in the count's place."""
    canvas, x = ui.canvas, ui.screen.centre[0]
    rect = Rect(x, y, 0, 0).centred(canvas.width(text, _COUNT) + 64, 78)
    canvas.box(rect, theme.faded(_PLATE, opacity), 39)
    canvas.box(rect, theme.faded(theme.GOLD, opacity), 39, outline=3)
    canvas.text(text, (x, y - 2), _COUNT, theme.faded(theme.GOLD_BRIGHT, opacity), "centre")


def draw_warning(ui: Ui, text: str, color: Rgba, top: float = 84) -> None:
    width = ui.canvas.width(text, theme.STRONG) + 28
    rect = Rect((ui.screen.width - width) / 2, top, width, 32)
    ui.canvas.box(rect, theme.GLASS, theme.RADIUS)
    ui.canvas.text(text, rect.centre, theme.STRONG, color, "centre")
