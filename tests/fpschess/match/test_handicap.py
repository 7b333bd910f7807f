import pytest
from msgspec.structs import replace

from fpschess.match.game.handicap import suggested
from fpschess.match.options import Options
from fpschess.match.state import Ply
from tests.support.games import match


def game(handicap, results):
    """White attacks in each, and Black moves in between."""
    attacks = (Ply("e4d5", {"w": "won", "l": "lost"}.get(each)) for each in results)
    plies = tuple(ply for attack in attacks for ply in (attack, Ply("h7h6")))
    return replace(match(), options=Options(handicap=handicap), plies=plies)


@pytest.mark.parametrize(
    ("handicap", "results", "suggestion"),
    [
        ((100, 100), "wwww..", None),
        ((100, 100), "wwwwll", None),
        ((100, 100), "wwwwl", (100, 150)),
        ((100, 100), "lllll", (150, 100)),
        ((125, 100), "wwwww", (100, 100)),
        ((100, 500), "wwwww", None),
    ],
)
def test_only_a_lopsided_game_suggests_a_handicap(handicap, results, suggestion):
    assert suggested(game(handicap, results)) == suggestion
