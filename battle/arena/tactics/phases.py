"""Where a fighter's tactic stands: it warns, it works, and it cools down, all on one count of ticks."""

from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.geometry import direction
from battle.arena.kit import Kit, Tactic, TacticName
from battle.arena.state import Fighter


def age_ticks(tactic: Tactic, fighter: Fighter) -> int:
    """Since it was begun."""
    return tactic.cooldown_ticks - fighter.tactic_ticks


def warning_of(kit: Kit, fighter: Fighter) -> TacticName | None:
    return kit.tactic.name if kit.tactic and fighter.warning_ticks else None


def tactic_at_work(kit: Kit, fighter: Fighter) -> TacticName | None:
    """One that strikes is at work for a single tick."""
    tactic = kit.tactic
    if tactic and fighter.tactic_ticks:
        worked_ticks = age_ticks(tactic, fighter) - tactic.warning_ticks
        return tactic.name if 0 <= worked_ticks < tactic.lasts_ticks else None
    return None


def spent_ticks(tactic: Tactic) -> int:
    """What is left of the cooldown when its work is done."""
    return max(0, tactic.cooldown_ticks - tactic.warning_ticks - tactic.lasts_ticks)


def cooling_down(kit: Kit, fighter: Fighter) -> Fighter:
    """As a duel with tactics opens. Else a leap or a fork would catch the other before it had moved."""
    if not (kit.tactic and kit.ability):
        return fighter
    return replace(
        fighter,
        cooldown_ticks=min(
            tuning.ABILITIES_WAIT_TICKS, max(0, kit.ability.cooldown_ticks - kit.ability.lasts_ticks)
        ),
        tactic_ticks=min(tuning.TACTICS_WAIT_TICKS, spent_ticks(kit.tactic)),
    )


def may_swap(kit: Kit, fighter: Fighter) -> bool:
    """Whether pressing the key again takes a rook back to its marker."""
    return tactic_at_work(kit, fighter) == "castle"


def double_of(kit: Kit, fighter: Fighter) -> Fighter | None:
    """A pawn's decoy, as it seems to the other. It looks where the pawn looks."""
    if not fighter.double_ticks:
        return None
    vx, _, vz = (each * kit.speed_m_s for each in direction(fighter.double_heading, 0.0))
    place = {"x": fighter.double_x, "y": fighter.double_y, "z": fighter.double_z}
    return replace(fighter, **place, vx=vx, vy=0.0, vz=vz, double_ticks=0)
