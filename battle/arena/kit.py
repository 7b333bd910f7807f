"""What a fighter brings to an arena. The bounds keep every state within what the wire can carry."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

WeaponName = Literal["blaster", "pistol", "shotgun", "revolver", "cannon", "automatic rifle", "heavy rifle"]
AbilityName = Literal["dash", "leap", "blink", "wall", "flight", "shield"]


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: WeaponName
    """Chooses its model and its sound. It makes no difference to the fight."""
    damage: Annotated[int, Meta(ge=1, le=5000)]
    """Of each pellet."""
    reload_ticks: Annotated[int, Meta(ge=2, le=255)]
    pellets: Annotated[int, Meta(ge=1, le=16)] = 1
    spread_rad: Annotated[float, Meta(ge=0, le=0.5)] = 0.0
    pierces: bool = False
    """Goes through a wall or a shield that a fighter has raised, though not through cover."""
    shell_m_s: Annotated[float, Meta(ge=0, le=200)] = 0.0
    """Zero for a shot that arrives at once."""
    splash_m: Annotated[float, Meta(ge=0, le=20)] = 0.0
    zoom: Annotated[float, Meta(ge=1, le=8)] = 1.0

    @property
    def full_damage(self) -> int:
        """The most that one shot can do."""
        return self.damage * self.pellets


class Ability(Struct, frozen=True):
    name: AbilityName
    cooldown_ticks: Annotated[int, Meta(ge=1, le=3600)]
    """Counted from its start."""
    lasts_ticks: Annotated[int, Meta(ge=1, le=3600)]
    strength: Annotated[float, Meta(ge=0, le=25)]
    """Metres a second for a dash, a leap or a flight; metres for a blink, and to a wall; the share of the
    damage that a shield stops."""


class Kit(Struct, frozen=True):
    health: Annotated[int, Meta(ge=1, le=5000)]
    speed_m_s: Annotated[float, Meta(gt=0, le=20)]
    weapon: Weapon
    ability: Ability | None = None
