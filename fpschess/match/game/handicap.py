"""Suggests a handicap after a game in which one player won nearly every duel."""

from fpschess.match.game.scoresheet import duels_won
from fpschess.match.options import MAX_HANDICAP, Handicap
from fpschess.match.state import Game

_LEAST_DUELS = 5
_LOPSIDED = 0.75
_STEP_PERCENT = 50


def suggested(game: Game) -> Handicap | None:
    """By this game's colours. Help that the winner had is taken back before the loser is given any."""
    handicap, wins = game.options.handicap, duels_won(game)
    if sum(wins) < _LEAST_DUELS or max(wins) < _LOPSIDED * sum(wins):
        return None
    winner, percents = wins.index(max(wins)), list(handicap)
    if percents[winner] > 100:
        percents[winner] = max(100, percents[winner] - _STEP_PERCENT)
    else:
        percents[1 - winner] = min(MAX_HANDICAP, percents[1 - winner] + _STEP_PERCENT)
    return (percents[0], percents[1]) if tuple(percents) != handicap else None
