"""Pong's entry. What would be health is a paddle's width: by its square root, it is worth about as much."""

import math

from battle.pong import tuning
from battle.pong.duel import PongDuel
from battle.pong.state import PongSetup
from fpschess.match.kinds.kind import Contender, Kind, Matchup, Words

_LOG_ODDS_PER_WIDTH = 2.3  # for each factor of e, fitted to `bench balance`


def widths_for(matchup: Matchup) -> tuple[float, float]:
    def width(contender: Contender) -> float:
        usual = tuning.CHAMPION_WIDTHS[contender.name] if matchup.is_champions else tuning.CLASSIC_WIDTH
        wanted = usual * math.sqrt(contender.percent / 100)
        return round(max(tuning.LEAST_WIDTH, min(tuning.MOST_WIDTH, wanted)), 2)

    return width(matchup.attacker), width(matchup.defender)


def _log_odds(matchup: Matchup) -> float:
    attacker, defender = widths_for(matchup)
    return _LOG_ODDS_PER_WIDTH * math.log(attacker / defender)


KIND = Kind(
    Words("Pong", f"The pieces are paddles. First to {tuning.POINTS_TO_WIN} points.", "size of paddle"),
    PongSetup,
    PongDuel,
    set_up=lambda matchup, capture: PongSetup(widths_for(matchup), capture.seed),
    strengths=lambda matchup: [f"{width:.1f} wide" for width in widths_for(matchup)],
    log_odds=_log_odds,
    is_timed=True,
)
