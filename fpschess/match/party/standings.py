"""The table, and the awards at the end."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from fpschess.match import events as e
from fpschess.match.party.formats.knockout import rounds_survived
from fpschess.match.party.formats.round_robin import sonneborn_berger
from fpschess.match.party.state import EntrantId, Party
from fpschess.match.state import MemberId

_LEAST_SHOTS, _LEAST_STREAK = 10, 2


class Rank(NamedTuple):
    place: int
    """Shared by those whom nothing tells apart."""
    entrant: EntrantId
    name: str
    points: float
    games: int
    tiebreak: float
    """Sonneborn-Berger, in a round robin."""


class Award(NamedTuple):
    title: str
    name: str
    feat: str


def standings(party: Party) -> list[Rank]:
    """Best first. In a knockout, a drawn game and its duel count as one game, won by whoever went on."""
    is_knockout = party.rules.format == "knockout" and party.stage != "gathering"
    counted = [each for each in party.results if not (is_knockout and each.score == "1/2-1/2")]
    rows, merits = [], []
    for entrant in range(len(party.entrants)):
        points = [each.points(entrant) for each in counted if entrant in each.entrants]
        tiebreak = sonneborn_berger(party, entrant) if party.rules.format == "round-robin" else 0.0
        rows.append(Rank(0, entrant, party.name(entrant), float(sum(points)), len(points), tiebreak))
        merits.append((rounds_survived(party, entrant), 0.0) if is_knockout else (sum(points), tiebreak))
    placed = (row._replace(place=1 + sum(each > merits[row.entrant] for each in merits)) for row in rows)
    return sorted(placed, key=lambda row: (row.place, -row.points, row.games))


def standings_event(party: Party) -> e.Standings:
    return e.Standings(
        tuple(e.Row(each.name, each.points, each.games) for each in standings(party)), party.stage == "over"
    )


def awards(party: Party) -> list[Award]:
    """Only those that someone has earned. Players who are level share one."""
    won, shots, hits = Counter[MemberId](), Counter[MemberId](), Counter[MemberId]()
    for fixture in party.results:
        for (_, fighter), tally in zip(fixture.lineups, fixture.duels, strict=True):
            for counter, count in zip((won, shots, hits), tally, strict=True):
                counter[fighter] += count
    aims = {each: round(100 * hits[each] / count) for each, count in shots.items() if count >= _LEAST_SHOTS}
    gains = {each.id: each.ratings.games.shown - each.first_ratings.games.shown for each in party.contestants}
    streaks = {
        member: streak
        for index, entrant in enumerate(party.entrants)
        if (streak := max(_streaks(party, index))) >= _LEAST_STREAK
        for member in entrant.lineup
    }
    candidates = (
        ("Duellist", won, "Duels won: {}"),
        ("Sharpshooter", aims, "{}% of shots hit"),
        ("On a roll", streaks, "{} wins in a row"),
        ("Rising star", gains, "Rating up by {}"),
    )
    return [
        Award(title, party.names(each for each in figures if figures[each] == best), feat.format(best))
        for title, figures, feat in candidates
        if (best := max(figures.values(), default=0)) > 0
    ]


def _streaks(party: Party, entrant: EntrantId) -> Iterator[int]:
    yield (streak := 0)
    for fixture in (each for each in party.results if entrant in each.entrants and each.game):
        yield (streak := streak + 1 if fixture.winner == entrant else 0)
