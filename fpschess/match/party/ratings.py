"""Two ratings for each player, by openskill: one for the games that it moves in, and one for its duels."""

import math
from collections.abc import Iterable, Mapping

from msgspec.structs import replace
from openskill.models import PlackettLuce

from fpschess.match.kinds.kind import LOG_ODDS_PER_HEALTH
from fpschess.match.options import Handicap
from fpschess.match.party.state import POINTS, Fixture, Party, Rating, Ratings
from fpschess.match.state import Lineup, Member

_MODEL = PlackettLuce()
_MU_PER_BOT_LEVEL = 3.0
_LOPSIDED = 0.7
_STEP_PERCENT, _MOST_PERCENT = 25, 200


def key_of(name: str) -> str:
    """Friends come back on other laptops, so they are known by name."""
    return name.casefold()


def first_ratings(member: Member, known: Mapping[str, Ratings]) -> Ratings:
    if member.bot_level:
        rating = Rating(Rating().mu + _MU_PER_BOT_LEVEL * (member.bot_level - 3))
        return Ratings(rating, rating)
    return known.get(key_of(member.name), Ratings())


def to_keep(party: Party) -> dict[str, Ratings]:
    return {key_of(each.name): each.ratings for each in party.contestants if not each.is_bot}


def strength(party: Party, lineup: Lineup) -> float:
    return party.contestant(lineup.mover).ratings.games.mu + party.contestant(lineup.fighter).ratings.duels.mu


def after_game(party: Party, fixture: Fixture) -> Party:
    """Nothing changes for a forfeit, or for a knockout's duel."""
    if not fixture.game or fixture.is_decider or fixture.score in (None, "0-0"):
        return party
    movers = [party.contestant(each.mover) for each in fixture.lineups]
    rated = _rated([each.ratings.games for each in movers], POINTS[fixture.score or "0-0"])
    for mover, rating in zip(movers, rated, strict=True):
        party = party.with_contestant(replace(mover, ratings=mover.ratings._replace(games=rating)))
    return party


def after_duels(party: Party, fixture: Fixture, whites_wins: Iterable[bool]) -> Party:
    fighters = [party.contestant(each.fighter) for each in fixture.lineups]
    rated = [each.ratings.duels for each in fighters]
    for is_whites in whites_wins:
        rated = _rated(rated, (is_whites, not is_whites))
    for fighter, rating in zip(fighters, rated, strict=True):
        party = party.with_contestant(replace(fighter, ratings=fighter.ratings._replace(duels=rating)))
    return party


def rated_again(party: Party) -> Party:
    """After a result has been changed. The duels went as they went."""
    for each in party.contestants:
        party = party.with_contestant(
            replace(each, ratings=each.ratings._replace(games=each.first_ratings.games))
        )
    for fixture in party.results:
        party = after_game(party, fixture)
    return party


def suggested_handicap(party: Party, lineups: tuple[Lineup, Lineup]) -> Handicap | None:
    """As much health as would make a lopsided pair of fighters even."""
    ratings = (party.contestant(each.fighter).ratings.duels for each in lineups)
    chances = _MODEL.predict_win([[_MODEL.rating(*each)] for each in ratings])
    if max(chances) < _LOPSIDED:
        return None
    percent = 100 * (max(chances) / max(1e-9, min(chances))) ** (1 / LOG_ODDS_PER_HEALTH)
    percent = min(_MOST_PERCENT, _STEP_PERCENT * math.floor(percent / _STEP_PERCENT + 0.5))
    return (100, percent) if chances[0] > chances[1] else (percent, 100)


def _rated(pair: Iterable[Rating], points: Iterable[float]) -> list[Rating]:
    teams = _MODEL.rate([[_MODEL.rating(*each)] for each in pair], scores=[float(each) for each in points])
    return [Rating(round(each.mu, 3), round(each.sigma, 3)) for (each,) in teams]
