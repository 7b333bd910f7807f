"""Pong's entry. What would be health is a paddle's width: by its square root, it is worth about as much."""

import math

from battle.pong import tuning
from battle.pong.duel import PongDuel
from battle.pong.state import PongSetup
from fpschess.match.kinds.kind import Contender, Kind, Pairing, Words

_LOG_ODDS_PER_WIDTH = 2.3  # for each factor of e, fitted to `bench balance`


def widths_for(pairing: Pairing) -> tuple[float, float]:
    def width(contender: Contender) -> float:
        usual = tuning.CHAMPION_WIDTHS[contender.name] if pairing.is_champions else tuning.CLASSIC_WIDTH
        wanted = usual * math.sqrt(contender.percent / 100)
        return round(max(tuning.LEAST_WIDTH, min(tuning.MOST_WIDTH, wanted)), 2)

    return width(pairing.attacker), width(pairing.defender)


def _log_odds(pairing: Pairing) -> float:
    attacker, defender = widths_for(pairing)
    return _LOG_ODDS_PER_WIDTH * math.log(attacker / defender)


KIND = Kind(
    Words("Pong", f"The pieces are paddles. First to {tuning.POINTS_TO_WIN} points.", "size of paddle"),
    PongSetup,
    PongDuel,
    set_up=lambda pairing, capture: PongSetup(widths_for(pairing), capture.seed),
    strengths=lambda pairing: [f"{width:.1f} wide" for width in widths_for(pairing)],
    log_odds=_log_odds,
    is_timed=True,
)
