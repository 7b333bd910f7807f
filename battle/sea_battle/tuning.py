"""Every number that shapes Sea battle."""

from typing import NamedTuple


class SeaSize(NamedTuple):
    size: int
    fleet: tuple[int, ...]
    """The ships' lengths."""
    placing_ms: int
    round_ms: int


SMALL = SeaSize(size=6, fleet=(3, 3, 2), placing_ms=15_000, round_ms=5000)
FULL = SeaSize(size=10, fleet=(5, 4, 3, 3, 2), placing_ms=60_000, round_ms=20_000)
IDLE_AFTER, IDLE_ROUND_MS, DESERTED_ROUND_MS = 2, 2500, 1000
"""After so many shots in a row for which the time ran out, a player is waited for only briefly; and still
less if that goes for both."""


class Skill(NamedTuple):
    lapses: float
    """The share of its shots that go anywhere, although a ship is hit and afloat."""
    counts: bool = False
    """Whether it counts where ships can lie. If not, it searches at random."""


SKILLS = {
    1: Skill(lapses=1.0),
    2: Skill(lapses=0.85),
    3: Skill(lapses=0.66),
    4: Skill(lapses=0.05),
    5: Skill(lapses=0.0, counts=True),
}
PLACING_MS, AIMING_MS = 3000, 1450
