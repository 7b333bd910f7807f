"""Memory's entry. The stronger piece has spare lives."""

from battle.memory import tuning
from battle.memory.duel import Memory
from battle.memory.state import MemorySetup
from fpschess.match.kinds.kind import TURN_DUELS, Kind, Matchup, Words

_LEAD_PER_LIFE = 0.3
_LOG_ODDS_PER_LIFE = 1.0  # fitted to `bench balance`


def _spare_lives(matchup: Matchup) -> int:
    """The attacker's or, below zero, the defender's."""
    most = tuning.MOST_LIVES - 1
    return max(-most, min(most, round(matchup.lead / _LEAD_PER_LIFE)))


def _lives(matchup: Matchup) -> tuple[int, int]:
    spare = _spare_lives(matchup)
    return 1 + max(0, spare), 1 + max(0, -spare)


KIND = Kind(
    Words(
        "Memory",
        "Repeat a growing sequence of squares. The first to slip loses.",
        "number of lives",
        "one square at a time",
    ),
    MemorySetup,
    Memory,
    set_up=lambda matchup, capture: MemorySetup(_lives(matchup)),
    strengths=lambda matchup: ["1 life" if each == 1 else f"{each} lives" for each in _lives(matchup)],
    log_odds=lambda matchup: _LOG_ODDS_PER_LIFE * _spare_lives(matchup),
    median_s=30,
    feature=TURN_DUELS,
)
