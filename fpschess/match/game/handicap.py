"""Suggests a handicap after a game in which one player won nearly every duel."""

from collections import Counter
from collections.abc import Sequence

from fpschess.match.game.scoresheet import Entry
from fpschess.match.options import MAX_HANDICAP, Handicap

_LEAST_DUELS = 5
_LOPSIDED = 0.75
_STEP_PERCENT = 50


def duels_won(entries: Sequence[Entry]) -> tuple[int, int]:
    """By White and by Black."""
    wins = Counter(entry.mover.color == (entry.ply.duel == "won") for entry in entries if entry.ply.duel)
    return wins[True], wins[False]


def suggested(handicap: Handicap, entries: Sequence[Entry]) -> Handicap | None:
    """By this game's colours. Help that the winner had is taken back before the loser is given any."""
    wins = duels_won(entries)
    if sum(wins) < _LEAST_DUELS or max(wins) < _LOPSIDED * sum(wins):
        return None
    winner, percents = wins.index(max(wins)), list(handicap)
    if percents[winner] > 100:
        percents[winner] = max(100, percents[winner] - _STEP_PERCENT)
    else:
        percents[1 - winner] = min(MAX_HANDICAP, percents[1 - winner] + _STEP_PERCENT)
    return (percents[0], percents[1]) if tuple(percents) != handicap else None
