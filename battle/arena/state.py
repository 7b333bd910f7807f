"""What changes during an arena duel, and how it is packed."""

import itertools

from msgspec import Struct

from battle.duel import ANGLE_STEPS_PER_RAD
from battle.layout import Field, Layout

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
    tactic_ticks: int = 0
    """Until its tactic is ready again."""
    warning_ticks: int = 0
    mark_x: float = 0.0
    """Where it stood and looked as it began a fork, or left the marker to castle to."""
    mark_y: float = 0.0
    mark_z: float = 0.0
    mark_yaw: float = 0.0
    mark_pitch: float = 0.0
    double_x: float = 0.0
    double_y: float = 0.0
    double_z: float = 0.0
    double_heading: float = 0.0
    double_ticks: int = 0
    """How long its decoy has left to run."""


class World(Struct, frozen=True):
    attacker_health: int
    defender_health: int
    age_ticks: int = 0
    unseen_ticks: int = 0
    """For how long cover has stood between the two."""
    attacker_burst: int = 0
    """Which of its shots was the last shell to burst. One that has met a body flies on in its fighter."""
    defender_burst: int = 0
    attacker_spot_x: float = 0.0
    """Where its rally will fall."""
    attacker_spot_z: float = 0.0
    defender_spot_x: float = 0.0
    defender_spot_z: float = 0.0

    def health(self, side: int) -> int:
        return (self.attacker_health, self.defender_health)[side]

    def burst(self, side: int) -> int:
        return (self.attacker_burst, self.defender_burst)[side]

    def rally_spot(self, side: int) -> tuple[float, float] | None:
        x = (self.attacker_spot_x, self.defender_spot_x)[side]
        return (x, (self.attacker_spot_z, self.defender_spot_z)[side]) if x else None


_METRES = ("h", STEPS_PER_M)
_ANGLE = ("h", ANGLE_STEPS_PER_RAD)
_BYTE, _WORD = ("B", 1), ("H", 1)


def _metres(*names: str) -> dict[str, Field]:
    return dict.fromkeys(names, _METRES)


_AIM = {"yaw": _ANGLE, "pitch": _ANGLE}
_RELOAD, _SHOTS, _COOLDOWN = {"reload_ticks": _BYTE}, {"shots": _BYTE}, {"cooldown_ticks": _WORD}
_WALL = _metres("wall_x", "wall_top", "wall_z") | {"wall_yaw": _ANGLE}
_SHELL = _metres("shell_x", "shell_y", "shell_z") | {
    "shell_yaw": _ANGLE,
    "shell_pitch": _ANGLE,
    "shell_ticks": _BYTE,
}
_TACTIC = (
    {"tactic_ticks": _WORD},
    {"warning_ticks": _BYTE},
    _metres("mark_x", "mark_y", "mark_z") | {"mark_yaw": _ANGLE, "mark_pitch": _ANGLE},
    _metres("double_x", "double_y", "double_z") | {"double_heading": _ANGLE, "double_ticks": _WORD},
)
_SHARED = (
    {"attacker_health": _WORD, "defender_health": _WORD, "age_ticks": _WORD},
    {"unseen_ticks": _WORD},
    {"attacker_burst": _BYTE, "defender_burst": _BYTE},
)
_SPOTS = _metres("attacker_spot_x", "attacker_spot_z"), _metres("defender_spot_x", "defender_spot_z")

# Release 0.1.0 reads these two, so they never change.
FIGHTER_LAYOUT = Layout(
    Fighter,
    _metres("x", "y", "z", "vx", "vy", "vz") | _AIM | _RELOAD | _SHOTS,
    _COOLDOWN,
    _WALL,
    _SHELL,
    unsent=itertools.chain(*_TACTIC),
)
WORLD_LAYOUT = Layout(World, *_SHARED, unsent=itertools.chain(*_SPOTS))

# A fighter on the floor sends no height, and a loaded one no reload. That pays for most of its tactic.
TACTICS_FIGHTER_LAYOUT = Layout(
    Fighter,
    _metres("x", "z", "vx", "vz") | _AIM | _SHOTS,
    _metres("y", "vy"),
    _RELOAD,
    _COOLDOWN,
    *_TACTIC,
    _WALL,
    _SHELL,
)
TACTICS_WORLD_LAYOUT = Layout(World, *_SHARED, *_SPOTS)
