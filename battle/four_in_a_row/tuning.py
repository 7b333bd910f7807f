"""Every number that shapes Four in a row."""

from typing import NamedTuple

COLUMNS, ROWS = 7, 6
TURN_MS, UNHURRIED_MS = 4000, 30_000
LEAST_TURN_MS, MOST_TURN_MS = 2800, 8000
"""What an edge can make of a hurried turn."""
IDLE_AFTER = 2
"""Turns in a row that ran out. One who has left the table is then no longer waited for at length."""


class Skill(NamedTuple):
    plies: int
    whims: float
    """The share of turns of the usual length in which it takes any column that does not lose."""


SKILLS = {
    1: Skill(plies=1, whims=0.85),
    2: Skill(plies=3, whims=0.68),
    3: Skill(plies=5, whims=0.42),
    4: Skill(plies=6, whims=0.17),
    5: Skill(plies=7, whims=0.0),
}
OPENING_DROPS = 3
"""Even a beginner knows to start in the middle, so these have no whims."""
THOUGHT_MS = 1450
