"""What changes during an arena duel, and how it is packed."""

from msgspec import Struct

from battle.duel import ANGLE_STEPS_PER_RAD
from battle.layout import Layout

STEPS_PER_M = 512


class Fighter(Struct, frozen=True):
    """`x`, `y` and `z` are the middle of its base."""

    x: float
    y: float
    z: float
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0
    yaw: float = 0.0
    pitch: float = 0.0
    reload_ticks: int = 0
    shots: int = 0
    """Counts round at 256. A change is how anyone who watches learns of a shot."""


class World(Struct, frozen=True):
    attacker_health: int
    defender_health: int
    age_ticks: int = 0
    unseen_ticks: int = 0
    """For how long cover has stood between the two."""

    def health(self, side: int) -> int:
        return (self.attacker_health, self.defender_health)[side]


_METRES = ("h", STEPS_PER_M)
_ANGLE = ("h", ANGLE_STEPS_PER_RAD)
_BYTE, _WORD = ("B", 1), ("H", 1)

FIGHTER_LAYOUT = Layout(
    Fighter,
    **dict.fromkeys(("x", "y", "z", "vx", "vy", "vz"), _METRES),
    yaw=_ANGLE,
    pitch=_ANGLE,
    reload_ticks=_BYTE,
    shots=_BYTE,
)
WORLD_LAYOUT = Layout(
    World, attacker_health=_WORD, defender_health=_WORD, age_ticks=_WORD, unseen_ticks=_WORD
)
