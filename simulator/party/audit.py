"""Holds a party's end against the stores. It counts from the stored games, not by the party's own code."""

import itertools
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fpschess.match import events as e
from fpschess.match.party.state import Fixture, FormatName, Party, PartyRules
from simulator.party.evening import Evening, Friend, played

_FORMATS: tuple[FormatName, ...] = "winner-stays", "round-robin", "knockout"
SHAPES: list[tuple[FormatName, int, bool]] = [
    *itertools.product(_FORMATS, range(2, 9), (False, True)),
    *(("one-game", players, True) for players in (2, 3, 4)),
]
"""Every format, with every number of players, with teams and without."""

_WINNER_STAYS_GAMES = 8
_POINTS = {"1-0": (1.0, 0.0), "0-1": (0.0, 1.0), "1/2-1/2": (0.5, 0.5)}


def rules_for(seed: int) -> tuple[PartyRules, int]:
    """And the number of players. Seeds in a row go through the shapes, and the boards and the host vary."""
    format, players, has_teams = SHAPES[seed % len(SHAPES)]
    boards, games = (
        1 if format == "one-game" else 1 + seed // 2 % 4,
        _WINNER_STAYS_GAMES * (format == "winner-stays"),
    )
    return PartyRules(format, boards, has_teams, seed % 7 > 1, seed % 3, games), players


class Audit(NamedTuple):
    faults: list[str]
    games: int = 0
    mishaps: int = 0


def audit(seed: int) -> Audit:
    with tempfile.TemporaryDirectory() as folder:
        try:
            with played(*rules_for(seed), seed, Path(folder)) as evening:
                faults = [f"seed {seed}: {each}" for each in faults_of(evening)]
                return Audit(
                    faults, sum(bool(each.game) for each in evening.party.results), len(evening.mishaps)
                )
        except TimeoutError as error:
            return Audit([f"seed {seed}: {error}"])


def faults_of(evening: Evening) -> Iterator[str]:
    party, table = evening.party, _final(evening.host)
    yield from evening.warnings
    if table is None or sorted((each.name, each.points, each.games) for each in table.rows) != _counted(
        evening
    ):
        yield f"the standings {table} are not those of the games, {_counted(evening)}"
    if table and [each.points for each in table.rows] != sorted(
        (each.points for each in table.rows), reverse=True
    ):
        yield from [] if party.rules.format == "knockout" else ["the standings are out of order"]
    yield from _faults_of_format(party)
    for friend in (each for each in evening.guests if not each.has_gone_home):
        yield from _faults_of_guest(evening, friend, table)
    if unfinished := evening.host.games.unfinished("host"):
        yield f"the host has unfinished games: {[each.game.id for each in unfinished]}"


def _final(friend: Friend) -> e.Standings | None:
    return next(
        (each for each in reversed(friend.events) if isinstance(each, e.Standings) and each.final), None
    )


def _result(evening: Evening, fixture: Fixture) -> str:
    if fixture.is_ruled or not fixture.game:
        return str(fixture.score)
    outcome = evening.host.games.copies(fixture.game)[0].game.outcome
    return outcome.result if outcome else "unfinished"


def _counted(evening: Evening) -> list[tuple[str, float, int]]:
    party, points, games = evening.party, dict[int, float](), Counter[int]()
    for fixture in party.results:
        result = _result(evening, fixture)
        if not (party.rules.format == "knockout" and result == "1/2-1/2"):
            for entrant, gained in zip(fixture.entrants, _POINTS.get(result, (0.0, 0.0)), strict=True):
                points[entrant], games[entrant] = points.get(entrant, 0.0) + gained, games[entrant] + 1
    return sorted(
        (party.name(each), points.get(each, 0.0), games[each]) for each in range(len(party.entrants))
    )


def _faults_of_format(party: Party) -> Iterator[str]:
    met, count = Counter(frozenset(each.entrants) for each in party.results), len(party.entrants)
    if party.rules.format in ("round-robin", "one-game") and sorted(met.values()) != [1] * (
        count * (count - 1) // 2
    ):
        yield "not everyone met everyone once"
    if party.rules.format == "knockout" and len(met) != count - 1:
        yield f"{count} entrants had {len(met)} ties"
    is_deserted = sum(not party.is_out(each) for each in range(count)) < 2
    if party.rules.games and len(party.results) != party.rules.games and not is_deserted:
        yield f"it ended after {len(party.results)} games"


def _faults_of_guest(evening: Evening, friend: Friend, table: e.Standings | None) -> Iterator[str]:
    if _final(friend) != table:
        yield f"{friend.name} was told {_final(friend)}"
    expected = (
        [evening.party.results] if evening.party.find(friend.program.view.me) else []
    )  # or it came too late
    if [each.party.results for each in friend.games.parties()] != expected:
        yield f"{friend.name} has not stored the party"
    for fixture in (
        each for each in evening.party.results if each.game and friend.program.view.me in each.members
    ):
        own, hosts = (
            [(each.game.plies, each.game.outcome) for each in store.copies(fixture.game)]
            for store in (friend.games, evening.host.games)
        )
        if own != hosts:
            yield f"{friend.name}'s copy of game {fixture.game} differs from the host's"
