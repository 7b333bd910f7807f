"""A recorded duel's timeline: each hit or point is a mark in its side's colour. The handle can be dragged."""

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.duel.hud import side_color
from fpschess.ui.duel.replay.projector import Projector
from fpschess.ui.widgets import Ui

_CLOCK_WIDTH = 112
_LEAST_MARK, _MOST_MARK = 5, 13


def draw_timeline(ui: Ui, area: Rect, projector: Projector) -> float | None:
    """Returns the time to which it is being dragged, if it is."""
    canvas, well, y = ui.canvas, area._replace(width=area.width - _CLOCK_WIDTH), area.centre[1]
    touch, track = ui.touch("timeline", well), Rect(well.x + 10, y - 2, well.width - 20, 4)

    def x_of(time_s: float) -> float:
        return track.x + track.width * time_s / projector.length_s

    canvas.box(track, theme.RAISED_HOVER, 2)
    canvas.box(track._replace(width=x_of(projector.time_s) - track.x), theme.GOLD, 2)
    hits = projector.blows
    hardest = max((shot.damage for _, shot in hits), default=0) or 1
    for at_s, shot in hits:  # White's stand above the line, and Black's hang below it
        piece, height = (
            projector.bout.pieces[shot.side],
            _LEAST_MARK + (_MOST_MARK - _LEAST_MARK) * shot.damage / hardest,
        )
        mark = Rect(x_of(at_s) - 2, y - 3 - height if piece.color else y + 3, 4, height)
        canvas.box(mark, side_color(piece), 1)
        if shot.is_head:
            canvas.disc((x_of(at_s), mark.y if piece.color else mark.bottom), 3.5, theme.TEXT)
    canvas.icon("burst", (x_of(projector.playback.seconds), y), 15, theme.TEXT)
    canvas.disc(
        (x_of(projector.time_s), y), 8 if touch.is_hovered or touch.is_held else 6.5, theme.GOLD_BRIGHT
    )
    ui.focus_ring(well, touch)
    seconds = projector.playback.seconds
    clock = f"{min(projector.time_s, seconds):.2f} / {seconds:.2f} s"
    canvas.text(clock, (area.right, y), theme.SMALL, theme.TEXT, "right")
    return (ui.inputs.mouse[0] - track.x) / track.width * projector.length_s if touch.is_held else None
