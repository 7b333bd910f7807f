import pytest
from msgspec.structs import replace

from fpschess.players.duel_bot import DuelBot
from simulator.duels import PAWNS
from tests.support.parties import begun, party_of


@pytest.mark.parametrize(("handicap", "is_rated"), [((100, 100), True), ((150, 100), False)])
def test_only_duels_on_equal_terms_change_a_fighters_rating(handicap, is_rated):
    options = replace(PAWNS, duel="quick-draw", duels_only=1, handicap=handicap)
    simulation, (white, _) = begun(2, options=options, games=1)
    white.players = [DuelBot(5, 0)]
    simulation.run_until(lambda: party_of(simulation).results)
    winner = party_of(simulation).contestant(white.view.me)
    assert winner.ratings.games.mu > winner.first_ratings.games.mu
    assert (winner.ratings.duels != winner.first_ratings.duels) == is_rated
