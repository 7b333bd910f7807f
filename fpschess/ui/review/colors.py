"""The review's colours, the same in the graph, the card and the move list."""

from fpschess.render.scene import Rgba
from fpschess.review.scales import Judgement
from fpschess.ui import theme

DUEL = theme.RING
BETTER = theme.GOOD
JUDGEMENTS: dict[Judgement, Rgba] = {"inaccuracy": theme.PAST, "mistake": theme.GOLD, "blunder": theme.BAD}
