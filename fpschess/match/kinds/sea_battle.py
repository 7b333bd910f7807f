"""Sea battle's entry. The stronger piece has a longer ship and then, by degrees, more ships to be found."""

import bisect
import math

from battle.sea_battle import tuning
from battle.sea_battle.duel import SeaBattle
from battle.sea_battle.state import SeaSetup
from fpschess.match.kinds.kind import TURN_DUELS, Capture, Kind, Matchup, Words

_LEADS = 0.08, 0.22, 0.42, 0.65
"""From which each step of the edge is given."""
_ESCORT = 2
_LOG_ODDS = 0.0, 0.2, 0.7, 1.2, 1.7  # by step, fitted to `bench balance`


def _step(matchup: Matchup) -> int:
    return bisect.bisect(_LEADS, abs(matchup.lead))


def _scale(matchup: Matchup) -> tuning.SeaSize:
    return tuning.FULL if matchup.is_whole_game else tuning.SMALL


def _fleets(matchup: Matchup) -> tuple[tuple[int, ...], tuple[int, ...]]:
    usual, step = _scale(matchup).fleet, _step(matchup)
    stronger = (usual[0] + 1, *usual[1:], *[_ESCORT] * (step - 1)) if step else usual
    return (stronger, usual) if matchup.lead > 0 else (usual, stronger)


def _set_up(matchup: Matchup, capture: Capture) -> SeaSetup:
    scale = _scale(matchup)
    placing_ms = 0 if capture.is_couch else scale.placing_ms
    return SeaSetup(scale.size, _fleets(matchup), placing_ms, scale.round_ms, matchup.is_whole_game)


KIND = Kind(
    Words(
        "Sea battle",
        "Be the first to find and sink the other’s hidden fleet.",
        "size of fleet",
        "ready or shuffle for your fleet, and then a square (o is a miss, X a hit, # a ship)",
    ),
    SeaSetup,
    SeaBattle,
    set_up=_set_up,
    strengths=lambda matchup: [f"Fleet of {sum(fleet)}" for fleet in _fleets(matchup)],
    log_odds=lambda matchup: math.copysign(_LOG_ODDS[_step(matchup)], matchup.lead),
    median_s=45,
    feature=TURN_DUELS,
)
