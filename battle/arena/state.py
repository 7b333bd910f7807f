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
    cooldown_ticks: int = 0
    wall_x: float = 0.0
    wall_top: float = 0.0
    """Zero while it has no wall."""
    wall_z: float = 0.0
    wall_yaw: float = 0.0
    shell_x: float = 0.0
    """Where its shell was fired from. The reload tells how far that has flown."""
    shell_y: float = 0.0
    shell_z: float = 0.0
    shell_yaw: float = 0.0
    shell_pitch: float = 0.0
    shell_ticks: int = 0
    """How long the shell has left to fly, this tick included."""


class World(Struct, frozen=True):
    attacker_health: int
    defender_health: int
    age_ticks: int = 0
    unseen_ticks: int = 0
    """For how long cover has stood between the two."""
    attacker_burst: int = 0
    """Which of its shots was the last shell to burst. One that has met a body flies on in its fighter."""
    defender_burst: int = 0

    def health(self, side: int) -> int:
        return (self.attacker_health, self.defender_health)[side]

    def burst(self, side: int) -> int:
        return (self.attacker_burst, self.defender_burst)[side]


_METRES = ("h", STEPS_PER_M)
_ANGLE = ("h", ANGLE_STEPS_PER_RAD)
_BYTE, _WORD = ("B", 1), ("H", 1)

FIGHTER_LAYOUT = Layout(
    Fighter,
    dict.fromkeys(("x", "y", "z", "vx", "vy", "vz"), _METRES)
    | {"yaw": _ANGLE, "pitch": _ANGLE, "reload_ticks": _BYTE, "shots": _BYTE},
    {"cooldown_ticks": _WORD},
    {"wall_x": _METRES, "wall_top": _METRES, "wall_z": _METRES, "wall_yaw": _ANGLE},
    dict.fromkeys(("shell_x", "shell_y", "shell_z"), _METRES)
    | {"shell_yaw": _ANGLE, "shell_pitch": _ANGLE, "shell_ticks": _BYTE},
)
WORLD_LAYOUT = Layout(
    World,
    {"attacker_health": _WORD, "defender_health": _WORD, "age_ticks": _WORD},
    {"unseen_ticks": _WORD},
    {"attacker_burst": _BYTE, "defender_burst": _BYTE},
)
