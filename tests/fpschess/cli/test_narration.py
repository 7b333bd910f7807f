import chess
import pytest

from chess_rules.board import KingsBoard
from fpschess.cli.narration import Narrator
from fpschess.match import events as e


def told(fen):
    lines = []
    narrator = Narrator(lines.append, takes_moves=False)
    for event in (
        e.Started("game", "white", fen),
        e.DuelStarted("white", "e5", "arena"),
        e.DuelEnded("white"),
        e.Move(1, "e4e5", "Kxe5", "won", fen.replace(" w ", " b ")),
    ):
        narrator.hear(event)
    return "\n".join(lines)


@pytest.mark.parametrize(("fen", "has_chess"), [(chess.STARTING_FEN, True), (KingsBoard.FEN, False)])
def test_only_a_game_with_chess_is_told_with_squares_and_moves(fen, has_chess):
    text = told(fen)
    assert "White wins the duel." in text
    assert ("attacks on e5" in text, "plays Kxe5" in text) == (has_chess, has_chess)
