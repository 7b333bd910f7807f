"""What decided a duel, and how each fighter did, in words and figures."""

from collections.abc import Sequence
from typing import NamedTuple

from battle.arena.duel import ArenaDuel
from battle.arena.ring import ring_age_s
from battle.arena.state import World
from battle.duel import SIDES
from battle.pong.duel import PongDuel
from battle.pong.state import Court
from fpschess.match.events import Hit
from fpschess.match.state import Tally


class Row(NamedTuple):
    label: str
    figures: Sequence[str]
    """One for each of two columns."""


class Report(NamedTuple):
    cause: str
    rows: Sequence[Row]


class Evidence(NamedTuple):
    """Each pair lists the attacker first."""

    winner: int
    tallies: tuple[Tally, Tally]
    hits: tuple[list[Hit], list[Hit]]
    """Those that each landed while this seat was there."""


def accuracy_text(tally: Tally) -> str:
    return f"{tally.hits / tally.shots:.0%}" if tally.shots else "–"


def accuracy_rows(tallies: Sequence[Tally]) -> list[Row]:
    return [
        Row("Hits", [f"{each.hits} of {each.shots}" for each in tallies]),
        Row("Accuracy", [accuracy_text(each) for each in tallies]),
    ]


def arena_report(duel: ArenaDuel, world: World, evidence: Evidence) -> Report:
    return Report(
        _cause(duel, world, evidence),
        [
            Row("Health left", [str(world.health(side)) for side in SIDES]),
            Row("Damage dealt", [_damage(duel, world, evidence, side) for side in SIDES]),
            *accuracy_rows(evidence.tallies),
        ],
    )


def pong_report(duel: PongDuel, court: Court, evidence: Evidence) -> Report:
    won, lost = court.points(evidence.winner), court.points(1 - evidence.winner)
    return Report(
        f"Settled by {won} points to {lost}",
        [
            Row("Points", [str(court.points(side)) for side in SIDES]),
            Row("Paddle width", [f"{width:.1f}" for width in duel.setup.widths]),
        ],
    )


def _cause(duel: ArenaDuel, world: World, evidence: Evidence) -> str:
    if not world.health(evidence.winner):
        return "Both fell: the defender holds"
    last = next((hit for hit in evidence.hits[evidence.winner] if not hit.health), None)
    if last is None and ring_age_s(duel.setup.arena, world.age_ticks) > 0:
        return "Felled by the ring"
    means = last.means if last and last.means != "weapon" else duel.setup.kits[evidence.winner].weapon.name
    return f"Head hit with the {means}" if last and last.head else f"Felled by the {means}"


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
