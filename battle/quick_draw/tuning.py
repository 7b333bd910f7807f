"""Every number that shapes Quick draw."""

from typing import NamedTuple

ROUNDS_TO_WIN = 2
MOST_ROUNDS = 5
"""With those that nobody won. The leader then wins, or else the defender."""

FIRST_DARK_MS, LATER_DARK_MS = (1400, 3200), (600, 1800)
DECOY_MS, DECOY_CHANCE, MOST_DECOYS = 900, 0.45, 3
SIGNAL_MS = 2000
SLOWER_SHOT_MS = 350
"""How long after the first shot the other's is still timed, for the players to compare."""
REST_MS = 1900
MOST_HEAD_START_MS = 200


class Skill(NamedTuple):
    reaction_ms: int
    flinches: float
    """The share of wrong colours at which it fires."""


SKILLS = {
    1: Skill(reaction_ms=640, flinches=0.24),
    2: Skill(reaction_ms=540, flinches=0.17),
    3: Skill(reaction_ms=455, flinches=0.11),
    4: Skill(reaction_ms=385, flinches=0.06),
    5: Skill(reaction_ms=320, flinches=0.03),
}
REACTION_SPREAD = 0.18
