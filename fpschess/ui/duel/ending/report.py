"""What decided a duel, and how each fighter did, in words and figures."""

from collections.abc import Sequence
from typing import NamedTuple

from fpschess.match.events import Hit
from fpschess.match.state import Tally


class ReportRow(NamedTuple):
    label: str
    figures: Sequence[str]
    """One for each of two columns."""


class DuelReport(NamedTuple):
    cause: str
    rows: Sequence[ReportRow]


class Evidence(NamedTuple):
    """Each pair lists the attacker first."""

    winner: int
    tallies: tuple[Tally, Tally]
    hits: tuple[list[Hit], list[Hit]]
    """Those that each landed while this seat was there."""


def accuracy_text(tally: Tally) -> str:
    return f"{tally.hits / tally.shots:.0%}" if tally.shots else "–"


def accuracy_rows(tallies: Sequence[Tally]) -> list[ReportRow]:
    return [
        ReportRow("Hits", [f"{each.hits} of {each.shots}" for each in tallies]),
        ReportRow("Accuracy", [accuracy_text(each) for each in tallies]),
    ]
