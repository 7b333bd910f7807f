"""A spectator's health bars: White's on the left and Black's on the right, whichever the camera."""

from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.duel.arena.moment import ArenaMoment
from fpschess.ui.duel.arena.wounds import Wounds
from fpschess.ui.duel.hud import draw_nameplate, side_color
from fpschess.ui.widgets import Ui


def draw_bar(ui: Ui, moment: ArenaMoment, side: int, wounds: Wounds) -> None:
    """It drains away from the screen's middle, so what is left stays by its owner's piece."""
    piece, health, full = moment.bout.pieces[side], moment.world.health(side), moment.kit(side).health
    bar = draw_nameplate(ui, piece, moment.bout.label(side, moment.side), str(health))
    color = side_color(piece)
    ui.canvas.box(bar, theme.RAISED_HOVER, 4)
    lost = theme.RING if moment.is_ringed(side) else theme.TEXT
    for amount, fill in ((wounds.trailing_health[side], lost), (health, color)):
        width = bar.width * min(1.0, amount / full)
        ui.canvas.box(Rect(bar.x if piece.color else bar.right - width, bar.y, width, bar.height), fill, 4)
    if moment.is_ringed(side):
        ui.canvas.box(bar.inset(-3), theme.RING, 6, outline=2)
