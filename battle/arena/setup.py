"""What is fixed when an arena duel starts. The bounds keep every state within what the wire can carry."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from battle.arena.kit import Coordinate, Kit

Length = Annotated[float, Meta(gt=0, le=120)]


class Solid(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="shape"
):
    """Stops bodies and shots. `x` and `z` are its centre."""

    x: Coordinate
    z: Coordinate
    top: Coordinate
    bottom: Coordinate = 0.0
    look: str = "stone"
    """What it is drawn as. It makes no difference to the fight."""


class Box(Solid, frozen=True, kw_only=True, tag="box"):
    width: Length
    depth: Length


class Cylinder(Solid, frozen=True, kw_only=True, tag="cylinder"):
    radius: Length


class Spawn(Struct, frozen=True, forbid_unknown_fields=True):
    x: Coordinate
    z: Coordinate


class Ornament(Struct, frozen=True, forbid_unknown_fields=True):
    """Only drawn, so it belongs where no fighter and no shot at one can go."""

    model: str
    x: Coordinate
    y: Coordinate
    z: Coordinate
    scale: Length
    look: str


class Disc(NamedTuple):
    """A cylinder in few bytes, since a shape has dozens."""

    x: Coordinate
    z: Coordinate
    radius: Length
    bottom: Coordinate
    top: Coordinate


class Shape(Struct, frozen=True):
    """A form that many statues share. Bodies get a plainer one than shots, or they would climb its curves."""

    name: str
    for_bodies: Annotated[tuple[Disc, ...], Meta(min_length=1, max_length=8)]
    for_shots: Annotated[tuple[Disc, ...], Meta(min_length=1, max_length=200)]


class Statue(NamedTuple):
    shape: str
    x: Coordinate
    z: Coordinate
    facing: Annotated[int, Meta(ge=-1, le=1)]
    """1 as its shape is, or -1 for half a turn."""
    look: str


class Arena(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    half_size: Annotated[float, Meta(ge=5, le=60)]
    """Fighters stay within this distance of the origin, along x and along z."""
    spawns: tuple[Spawn, Spawn]
    solids: Annotated[tuple[Box | Cylinder, ...], Meta(max_length=400)]
    ring_x: Coordinate = 0.0
    ring_z: Coordinate = 0.0
    ornaments: Annotated[tuple[Ornament, ...], Meta(max_length=64)] = ()
    shapes: Annotated[tuple[Shape, ...], Meta(max_length=8)] = ()
    statues: Annotated[tuple[Statue, ...], Meta(max_length=64)] = ()
    square_m: Annotated[float, Meta(ge=0, le=10)] = 0.0
    """If it is set, the floor is drawn as a board with squares of that size."""
    ring_wait_s: Annotated[int, Meta(ge=0, le=600)] = 0
    """By how much the ring is late. Only the lesson sets it, so it never goes to another program."""

    def __post_init__(self) -> None:
        if missing := {statue.shape for statue in self.statues} - {shape.name for shape in self.shapes}:
            raise ValueError(f"there is no shape called {min(missing)}")


PieceName = Annotated[str, Meta(pattern=r"^(pawn|knight|bishop|rook|queen|king)\Z")]


class ArenaSetup(Struct, frozen=True, tag_field="kind", tag="arena", omit_defaults=True):
    """Kits and spawns list the attacker first."""

    arena: Arena
    kits: tuple[Kit, Kit]
    pieces: tuple[PieceName, PieceName] | None = None
    """The bodies that the players have chosen, where no capture gives them."""

    @property
    def has_tactics(self) -> bool:
        return any(kit.tactic for kit in self.kits)
