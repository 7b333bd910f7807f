"""The interface between a kind of duel and the netcode that runs it.

A duel's state is two fighters and a world. A fighter changes only by its own commands, which is what
lets a seat predict it. All that the two share, such as health, is in the world, which only the
referee changes. Every state is immutable, and already rounded to what the wire can carry.
"""

import math
from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from battle.layout import Layout, quantised

TICKS_PER_S = 60
ATTACKER, DEFENDER = SIDES = (0, 1)

FORWARD, BACK, LEFT, RIGHT, JUMP, FIRE, ABILITY = (1 << bit for bit in range(7))
TACTIC = 1 << 8  # on the wire, the bit before it is not a button; those after it are `walking`'s
ANGLE_STEPS_PER_RAD = 32768 / math.pi
MAX_PITCH = 16200 / ANGLE_STEPS_PER_RAD  # just short of straight up

Means = Literal["weapon", "fork", "skewer", "rally"]
FighterT = TypeVar("FighterT")
WorldT = TypeVar("WorldT")


def wrapped(angle: float) -> float:
    """The same direction, from -pi up to pi."""
    return (angle + math.pi) % math.tau - math.pi


class Command(NamedTuple):
    """What a player does during one tick. At yaw 0 it looks along -z, and more yaw turns it left."""

    buttons: int = 0
    yaw: float = 0.0
    pitch: float = 0.0

    @classmethod
    def of(cls, buttons: int, yaw: float, pitch: float) -> "Command":
        """Rounded to what the wire can carry, with the pitch kept in its range."""
        steps = (round(yaw * ANGLE_STEPS_PER_RAD) + 32768) % 65536 - 32768
        pitch = quantised(max(-MAX_PITCH, min(MAX_PITCH, pitch)), ANGLE_STEPS_PER_RAD)
        return cls(buttons, steps / ANGLE_STEPS_PER_RAD, pitch)


class Standing(NamedTuple, Generic[FighterT, WorldT]):
    """All of a duel at one tick: enough to go on from."""

    world: WorldT
    fighters: tuple[FighterT, FighterT]


class Act(NamedTuple, Generic[FighterT]):
    """Something done to the other side, with both fighters as the actor's screen showed them."""

    side: int
    command: Command
    actor: FighterT
    target: FighterT
    after: FighterT
    """The actor once the tick has passed."""


class Shot(NamedTuple):
    side: int
    health_left: int | None
    """The target's, or None for a miss."""
    damage: int = 0
    is_head: bool = False
    means: Means = "weapon"


class Sighting(NamedTuple, Generic[FighterT, WorldT]):
    """What one side's screen shows at an instant."""

    own: FighterT
    other: FighterT
    world: WorldT

    def fighters(self, own_side: int) -> tuple[FighterT, FighterT]:
        """The attacker and the defender."""
        return (self.own, self.other) if own_side == ATTACKER else (self.other, self.own)


class Bot(Protocol[FighterT, WorldT]):
    def command(self, scene: Sighting[FighterT, WorldT]) -> Command:
        """Called once a tick."""


class Foresight(Protocol[WorldT]):
    """For a world that must be drawn in step with the fighters, such as a ball.

    A seat draws its own fighter in the present and the other in the past, and the referee's world is older
    still. So the seat plays that world on, to a time that slides from the other's to its own.
    """

    def nearness(self, side: int, world: WorldT) -> float:
        """1 to draw this world on that side's time, and 0 on the other's."""

    def shown(self, confirmed: WorldT, earlier: WorldT, later: WorldT, fraction: float) -> WorldT:
        """The world between two foreseen ticks. What must never be taken back comes from `confirmed`."""


class Duel(Protocol[FighterT, WorldT]):
    """One kind of duel, bound to one set-up. Holds no state that changes."""

    fighter_layout: Layout[FighterT]
    world_layout: Layout[WorldT]

    @property
    def foresight(self) -> Foresight[WorldT] | None:
        """None to draw the world as the referee last told it."""

    def opening(self) -> Standing[FighterT, WorldT]: ...

    def rest(self, fighter: FighterT) -> Command:
        """The command that stands still and looks where the fighter looks."""

    def hold(self, fighter: FighterT, command: Command) -> FighterT:
        """One tick of the countdown."""

    def move(self, side: int, fighter: FighterT, command: Command) -> FighterT:
        """One tick of the fight. The referee and the seat's prediction both call this."""

    def has_acted(self, before: FighterT, after: FighterT) -> bool:
        """Whether that tick held an act."""

    def blend(self, earlier: FighterT, later: FighterT, fraction: float) -> FighterT:
        """The fighter between two states or, with a fraction over 1, beyond them."""

    def resolve(
        self, world: WorldT, fighters: tuple[FighterT, FighterT], acts: Sequence[Act[FighterT]]
    ) -> tuple[WorldT, list[Shot]]:
        """One tick of all that is shared. The acts of one tick happen at the same time."""

    def winner(self, world: WorldT) -> int | None: ...

    def reserve(self, world: WorldT, side: int) -> float:
        """How far that side is from losing: 1 at the start, and 0 once it has."""

    def bot(self, side: int, level: int, seed: int) -> Bot[FighterT, WorldT]: ...
