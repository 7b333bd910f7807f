"""Mate race's entry. The stronger piece has some seconds taken off its time."""

from battle.mate_race import tuning
from battle.mate_race.duel import MateRace
from battle.mate_race.state import RaceSetup
from chess_rules import mates
from fpschess.match.kinds.kind import TURN_DUELS, Kind, Matchup, Words

_MS_PER_LEAD = 18_000
_LOG_ODDS_PER_S = 0.11  # fitted to `bench balance`


def _head_starts_ms(matchup: Matchup) -> tuple[int, int]:
    edge_ms = min(tuning.MOST_HEAD_START_MS, 500 * round(abs(matchup.lead) * _MS_PER_LEAD / 500))
    return (edge_ms, 0) if matchup.lead > 0 else (0, edge_ms)


def _log_odds(matchup: Matchup) -> float:
    attacker_ms, defender_ms = _head_starts_ms(matchup)
    return _LOG_ODDS_PER_S * (attacker_ms - defender_ms) / 1000


KIND = Kind(
    Words(
        "Mate race",
        "Be the first to find the mate in one. A wrong try costs seconds.",
        "head start",
        "a move for White",
    ),
    RaceSetup,
    lambda setup: MateRace(setup, mates),
    set_up=lambda matchup, capture: RaceSetup(_head_starts_ms(matchup)),
    strengths=lambda matchup: [
        f"{each / 1000:g} s lead" if each else "No lead" for each in _head_starts_ms(matchup)
    ],
    log_odds=_log_odds,
    median_s=20,
    feature=TURN_DUELS,
)
