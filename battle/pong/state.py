"""What is fixed in a game of Pong, what changes, and how that is packed."""

from typing import Annotated

from msgspec import Meta, Struct

from battle.layout import Layout
from battle.pong import tuning

STEPS_PER_SQUARE = 512

Width = Annotated[float, Meta(ge=tuning.LEAST_WIDTH, le=tuning.MOST_WIDTH)]


class PongSetup(Struct, frozen=True, tag_field="kind", tag="pong"):
    widths: tuple[Width, Width]
    """Of the attacker's paddle, and of the defender's."""
    seed: Annotated[int, Meta(ge=0, le=0xFFFFFFFF)] = 0
    """Varies the serves."""


class Paddle(Struct, frozen=True):
    x: float = 0.0


class Court(Struct, frozen=True):
    """The ball, and the score."""

    x: float
    z: float
    vx: float
    vz: float
    wait_ticks: int = 0
    """Until it is served."""
    returns: int = 0
    attacker_points: int = 0
    defender_points: int = 0

    def points(self, side: int) -> int:
        return (self.attacker_points, self.defender_points)[side]


_SQUARES, _BYTE = ("h", STEPS_PER_SQUARE), ("B", 1)

PADDLE_LAYOUT = Layout(Paddle, {"x": _SQUARES})
COURT_LAYOUT = Layout(
    Court,
    dict.fromkeys(("x", "z", "vx", "vz"), _SQUARES)
    | dict.fromkeys(("wait_ticks", "returns", "attacker_points", "defender_points"), _BYTE),
)
