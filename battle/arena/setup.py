"""What is fixed when an arena duel starts. The bounds keep every state within what the wire can carry."""

from typing import Annotated

from msgspec import Meta, Struct

Coordinate = Annotated[float, Meta(ge=-60, le=60)]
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


class Arena(Struct, frozen=True, forbid_unknown_fields=True):
    half_size: Annotated[float, Meta(ge=5, le=60)]
    """Fighters stay within this distance of the origin, along x and along z."""
    spawns: tuple[Spawn, Spawn]
    solids: Annotated[tuple[Box | Cylinder, ...], Meta(max_length=400)]
    ring_x: Coordinate = 0.0
    ring_z: Coordinate = 0.0
    ornaments: Annotated[tuple[Ornament, ...], Meta(max_length=64)] = ()


class Kit(Struct, frozen=True):
    """One fighter's numbers."""

    health: Annotated[int, Meta(ge=1, le=5000)]
    speed_m_s: Annotated[float, Meta(gt=0, le=20)]
    damage: Annotated[int, Meta(ge=1, le=5000)]
    reload_ticks: Annotated[int, Meta(ge=2, le=255)]


class ArenaSetup(Struct, frozen=True, tag_field="kind", tag="arena"):
    """Kits and spawns list the attacker first."""

    arena: Arena
    kits: tuple[Kit, Kit]
