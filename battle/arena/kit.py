"""What a fighter brings to an arena. The bounds keep every state within what the wire can carry."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

WeaponName = Literal["blaster", "pistol", "shotgun", "revolver", "cannon", "automatic rifle", "heavy rifle"]
AbilityName = Literal["dash", "leap", "blink", "wall", "flight", "shield"]
TacticName = Literal["decoy", "fork", "skewer", "castle", "sacrifice", "rally"]
Coordinate = Annotated[float, Meta(ge=-60, le=60)]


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


class Tactic(Struct, frozen=True, omit_defaults=True):
    name: TacticName
    cooldown_ticks: Annotated[int, Meta(ge=1, le=3600)]
    """Counted from its start."""
    warning_ticks: Annotated[int, Meta(ge=0, le=255)] = 0
    """The other sees it coming for so long before it does anything."""
    lasts_ticks: Annotated[int, Meta(ge=1, le=3600)] = 1
    damage: Annotated[int, Meta(ge=0, le=5000)] = 0
    """Of each shot. For a sacrifice, the health that it costs."""
    reach_m: Annotated[float, Meta(ge=0, le=25)] = 0.0
    """From a fork's line, or from a rally's spot."""
    posts: Annotated[tuple[tuple[Coordinate, Coordinate, Coordinate], ...], Meta(max_length=8)] = ()
    """Where a rally's shots come from."""


class Kit(Struct, frozen=True):
    health: Annotated[int, Meta(ge=1, le=5000)]
    speed_m_s: Annotated[float, Meta(gt=0, le=20)]
    weapon: Weapon
    ability: Ability | None = None
    tactic: Tactic | None = None
    """This and what follows are off by default, and so in any duel with release 0.1.0."""
    head_factor: Annotated[float, Meta(ge=1, le=4)] = 1.0
    climb_m_s: Annotated[float, Meta(ge=0, le=20)] = 0.0
