"""Four in a row's entry. The stronger piece has the longer turns."""

import math

from battle.four_in_a_row import tuning
from battle.four_in_a_row.duel import FourInARow
from battle.four_in_a_row.state import RackSetup
from fpschess.match.kinds.kind import TURN_DUELS, Kind, Matchup, Words

_MOST_FACTOR = tuning.MOST_TURN_MS / tuning.TURN_MS
_LOG_ODDS_PER_TIME = 1.2  # fitted to `bench balance`


def _turns_ms(matchup: Matchup) -> tuple[int, int]:
    """The weaker loses less than the stronger gains: a person needs a few seconds, whatever the piece."""
    usual_ms = tuning.UNHURRIED_MS if matchup.is_whole_game else tuning.TURN_MS
    factor = min(_MOST_FACTOR, math.exp(abs(matchup.lead)))
    longer, shorter = (100 * round(usual_ms * each / 100) for each in (factor, factor**-0.5))
    return (longer, shorter) if matchup.lead > 0 else (shorter, longer)


def _log_odds(matchup: Matchup) -> float:
    attacker_ms, defender_ms = (1, 1) if matchup.is_whole_game else _turns_ms(matchup)
    return _LOG_ODDS_PER_TIME * math.log(attacker_ms / defender_ms)


KIND = Kind(
    Words(
        "Four in a row",
        "Line up four discs. If neither can, the defender wins.",
        "time for a turn",
        "a column from 1 to 7",
    ),
    RackSetup,
    FourInARow,
    set_up=lambda matchup, capture: RackSetup(_turns_ms(matchup)),
    strengths=lambda matchup: [f"{each / 1000:g} s a turn" for each in _turns_ms(matchup)],
    log_odds=_log_odds,
    median_s=60,
    feature=TURN_DUELS,
)
