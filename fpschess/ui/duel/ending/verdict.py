"""The words and the card over a duel that has ended."""

from fpschess.ui import theme
from fpschess.ui.duel import hud
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.card import EndingCard
from fpschess.ui.duel.ending.report import DuelReport
from fpschess.ui.duel.views import DuelView
from fpschess.ui.widgets import Ui

_UNDER_SCORE = 68


def draw_verdict(
    ui: Ui, bout: Bout, report: DuelReport, winner: int, own_side: int, view: DuelView
) -> EndingCard:
    is_player = bout.audience == "player"
    color = theme.GOLD_BRIGHT if not is_player else theme.GOOD if winner == own_side else theme.BAD
    if ribbon := bout.consequence(winner):
        hud.draw_decisive_frame(ui)
    card = EndingCard.of(report, bout, winner, own_side, color)
    right, place = (
        card.draw(ui).x,
        (ui.screen.centre[0], hud.WordHeights.of(ui.screen, view.is_first_person).banner),
    )
    if view.stands_aside:
        place = right / 2, _UNDER_SCORE
    hud.draw_banner(ui, *bout.verdict(winner, own_side), color, ribbon, place, right)
    return card
