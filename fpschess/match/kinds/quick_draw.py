"""Quick draw's entry. The stronger piece has some milliseconds taken off its times."""

from typing import get_args

from battle.quick_draw import tuning
from battle.quick_draw.duel import QuickDraw
from battle.quick_draw.state import Color, DrawSetup
from fpschess.match.kinds.kind import TURN_DUELS, Capture, Kind, Matchup, Words

_MS_PER_LEAD = 150
_LOG_ODDS_PER_MS = 0.018  # fitted to `bench balance`


def _head_starts_ms(matchup: Matchup) -> tuple[int, int]:
    edge_ms = min(tuning.MOST_HEAD_START_MS, 5 * round(abs(matchup.lead) * _MS_PER_LEAD / 5))
    return (edge_ms, 0) if matchup.lead > 0 else (0, edge_ms)


def _set_up(matchup: Matchup, capture: Capture) -> DrawSetup:
    colors = get_args(Color)
    return DrawSetup(colors[capture.seed % len(colors)], _head_starts_ms(matchup))


def _log_odds(matchup: Matchup) -> float:
    attacker_ms, defender_ms = _head_starts_ms(matchup)
    return _LOG_ODDS_PER_MS * (attacker_ms - defender_ms)


KIND = Kind(
    Words("Quick draw", "Fire first, but only on the right colour. Best of three.", "head start", "fire"),
    DrawSetup,
    QuickDraw,
    set_up=_set_up,
    strengths=lambda matchup: [f"{each} ms lead" if each else "No lead" for each in _head_starts_ms(matchup)],
    log_odds=_log_odds,
    median_s=15,
    feature=TURN_DUELS,
)
