"""The ring that closes on a duel, so that hiding does not pay."""

import math

from battle.arena import tuning
from battle.arena.setup import Arena
from battle.arena.state import Fighter
from battle.duel import TICKS_PER_S


def ring_age_s(arena: Arena, age_ticks: float) -> float:
    """For how long it has been closing. Negative until it starts."""
    return age_ticks / TICKS_PER_S - (tuning.RING_STARTS_S + arena.ring_wait_s)


def ring_radius(arena: Arena, age_ticks: float) -> float:
    """It starts round the farthest corner, and shrinks evenly to nothing."""
    full = math.hypot(arena.half_size + abs(arena.ring_x), arena.half_size + abs(arena.ring_z))
    gone_s = tuning.RING_GONE_S + arena.ring_wait_s
    left = (gone_s - age_ticks / TICKS_PER_S) / (tuning.RING_GONE_S - tuning.RING_STARTS_S)
    return full * max(0.0, min(1.0, left))


def is_outside_ring(arena: Arena, fighter: Fighter, age_ticks: float) -> bool:
    return math.hypot(fighter.x - arena.ring_x, fighter.z - arena.ring_z) >= ring_radius(arena, age_ticks)


def ring_damage(full_health: int, age_ticks: int) -> int:
    """This tick's share, in whole points that add up to exactly the stated rate."""
    ticks_to_kill = tuning.RING_KILLS_IN_S * TICKS_PER_S
    return full_health * age_ticks // ticks_to_kill - full_health * (age_ticks - 1) // ticks_to_kill
