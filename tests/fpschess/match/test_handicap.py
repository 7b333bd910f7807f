import chess
import pytest

from fpschess.match.game.handicap import suggested
from fpschess.match.game.scoresheet import Entry
from fpschess.match.state import Ply


def entries(results):
    """White attacks in each."""
    pawn = chess.Piece(chess.PAWN, chess.WHITE)
    return [
        Entry(Ply("e4d5", {"w": "won", "l": "lost"}.get(each)), "", "", 1, pawn, pawn) for each in results
    ]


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
    assert suggested(handicap, entries(results)) == suggestion
