"""What one frame of an arena duel is drawn from, and what may be shown to the eyes that see it."""

import math
from typing import NamedTuple

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import ahead_of
from battle.arena.kit import Kit
from battle.arena.ring import is_outside_ring, ring_age_s
from battle.arena.sight import eye, is_opening, shows_through_cover
from battle.arena.state import Fighter, World
from battle.arena.tactics.phases import double_of, warning_of
from battle.duel import SIDES, TICKS_PER_S
from fpschess.render.camera import Camera
from fpschess.ui.duel.bout import Bout

_FADE_S = 0.5
_PLAIN_SLOPE = 0.6  # of the top of the picture, with no zoom


class ArenaMoment(NamedTuple):
    duel: ArenaDuel
    bout: Bout
    fighters: tuple[Fighter, Fighter]
    """The attacker first."""
    world: World
    side: int
    """Whose eyes these are, or last were."""
    camera: Camera
    is_inside: bool
    """The camera is in those eyes."""
    is_free: bool
    """A spectator's camera is in nobody's eyes, and nothing is hidden from it."""
    now: float
    fallen_s: float
    is_calm: bool
    """The player wants reduced motion."""

    @property
    def is_over(self) -> bool:
        return bool(self.fallen_s) or self.duel.winner(self.world) is not None

    @property
    def is_watched(self) -> bool:
        return self.bout.audience == "spectator"

    @property
    def magnification(self) -> float:
        """How much nearer than it is a spectator's long lens makes all look."""
        return max(1.0, _PLAIN_SLOPE / math.tan(self.camera.fov / 2)) if self.is_free else 1.0

    @property
    def ears(self) -> Camera:
        """As near to the fight as the camera seems to be."""
        if not self.is_free:
            return self.camera
        lens, way = self.camera.position, self.camera.forward
        nearest_m = min(math.dist(lens, eye(each)) for each in self.fighters)
        return self.camera._replace(position=ahead_of(lens, way, nearest_m * (1 - 1 / self.magnification)))

    @property
    def watched_sides(self) -> tuple[int, ...]:
        """Those to be marked."""
        return () if self.is_over else tuple(SIDES) if self.is_free else (1 - self.side,)

    @property
    def opening(self) -> float:
        """1 in the countdown, and fading to 0 as the opening ends."""
        if self.is_over or not is_opening(self.world):
            return 0.0
        return min(1.0, (tuning.MARKED_AT_FIRST_S - self.world.age_ticks / TICKS_PER_S) / _FADE_S)

    @property
    def revealed(self) -> float:
        """How strongly the watched sides show through cover."""
        is_skewering = warning_of(self.kit(self.side), self.fighters[self.side]) == "skewer"
        return 1.0 if self.is_free or is_skewering or shows_through_cover(self.world) else self.opening

    def kit(self, side: int) -> Kit:
        return self.duel.setup.kits[side]

    def has_lost(self, side: int) -> bool:
        return self.duel.winner(self.world) == 1 - side

    def is_ringed(self, side: int) -> bool:
        """Whether the ring is taking its health."""
        age_ticks = self.world.age_ticks
        is_closing = ring_age_s(self.duel.setup.arena, age_ticks) > 0 and not self.is_over
        return is_closing and is_outside_ring(self.duel.setup.arena, self.fighters[side], age_ticks)

    def lookalike(self, side: int) -> Fighter | None:
        """That side's decoy, if these are the eyes that it is meant to fool."""
        is_fooled = side != self.side and not (self.is_free or self.is_over)
        return double_of(self.kit(side), self.fighters[side]) if is_fooled else None

    def figures(self, side: int) -> tuple[Fighter, ...]:
        """All that must be marked as that fighter."""
        double = self.lookalike(side)
        return (self.fighters[side], double) if double else (self.fighters[side],)
