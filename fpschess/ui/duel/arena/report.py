"""What decided an arena duel, and how each fighter did."""

from battle.arena.duel import ArenaDuel
from battle.arena.ring import ring_age_s
from battle.arena.state import World
from battle.duel import SIDES
from fpschess.ui.duel.ending.report import DuelReport, Evidence, ReportRow, accuracy_rows


def arena_report(duel: ArenaDuel, world: World, evidence: Evidence) -> DuelReport:
    return DuelReport(
        _cause(duel, world, evidence),
        [
            ReportRow("Health left", [str(world.health(side)) for side in SIDES]),
            ReportRow("Damage dealt", [_damage(duel, world, evidence, side) for side in SIDES]),
            *accuracy_rows(evidence.tallies),
        ],
    )


def _cause(duel: ArenaDuel, world: World, evidence: Evidence) -> str:
    if not world.health(evidence.winner):
        return "Both fell: the defender holds"
    last = next((hit for hit in evidence.hits[evidence.winner] if not hit.health), None)
    if last is None and ring_age_s(duel.setup.arena, world.age_ticks) > 0:
        return "Decided by the ring"
    means = last.means if last and last.means != "weapon" else duel.setup.kits[evidence.winner].weapon.name
    return f"Head hit with the {means}" if last and last.head else f"Decided by the {means}"


def _damage(duel: ArenaDuel, world: World, evidence: Evidence, side: int) -> str:
    """A seat that missed some hits knows only what the other has lost, perhaps to something else."""
    hits, other = evidence.hits[side], duel.setup.kits[1 - side]
    if len(hits) >= evidence.tallies[side].hits:
        return str(sum(hit.damage for hit in hits))
    lost = other.health - world.health(1 - side)
    may_have_paid = other.tactic is not None and other.tactic.name == "sacrifice"
    return (
        f"up to {lost}" if may_have_paid or ring_age_s(duel.setup.arena, world.age_ticks) > 0 else str(lost)
    )
