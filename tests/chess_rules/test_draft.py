import chess
import pytest

from chess_rules.board import Variant
from chess_rules.draft import Draft
from chess_rules.notation.errors import NotationError
from chess_rules.notation.positions import why_unplayable


def draft_of(fen=chess.STARTING_FEN, is_chess960=False):
    return Draft(Variant(is_chess960=is_chess960), fen)


def test_castling_goes_with_its_rook_and_comes_back_with_it():
    draft = draft_of()
    draft.put(chess.H1, None)
    assert (" Qkq " in draft.text, draft.castling_rook(chess.WHITE, is_kingside=True)) == (
        True,
        chess.BB_EMPTY,
    )
    draft.put(chess.H1, chess.Piece(chess.ROOK, chess.WHITE))
    assert draft.text == chess.STARTING_FEN


def test_each_castling_is_switched_by_itself():
    draft = draft_of()
    draft.allow_castling(chess.BLACK, is_kingside=True, is_allowed=False)
    draft.allow_castling(chess.WHITE, is_kingside=False, is_allowed=False)
    assert " Kq " in draft.text


def test_a_copied_chess960_position_is_pasted_as_one():
    draft, other = draft_of("rk4r1/8/8/8/8/8/8/RK4R1 w - - 0 1", is_chess960=True), draft_of()
    draft.allow_castling(chess.WHITE, is_kingside=True, is_allowed=True)
    other.paste(draft.text)
    assert (other.board.chess960, other.board.clean_castling_rights()) == (True, chess.BB_G1)


def test_a_change_ends_an_en_passant_chance_and_the_fifty_move_count():
    draft = draft_of("4k3/8/8/3pP3/8/8/8/4K3 w - d6 100 60")
    assert "fifty moves" in why_unplayable(draft.board)
    draft.give_turn(chess.BLACK)
    assert (draft.text, why_unplayable(draft.board)) == ("4k3/8/8/3pP3/8/8/8/4K3 b - - 0 60", "")


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("8/8/8/8/8/8/8/8 w - - 0 1", "needs a king"),
        ("kk6/8/8/8/8/8/8/R3K3 w - - 0 1", "only one king"),
        ("k7/8/8/8/8/8/8/R3K3 w - e6 0 1", "en passant"),
        ("k7/8/8/8/8/8/8/4K3 w - - 0 1", "insufficient material"),
        (f"k7/8/8/8/8/8/8/1R2K3 w - - 0 {10**100}", "move number"),
    ],
)
def test_what_cannot_be_played_can_still_be_pasted_and_says_why(fen, cause):
    draft = draft_of()
    draft.paste(fen)
    assert cause in why_unplayable(draft.board)


def test_what_is_no_fen_changes_nothing():
    draft = draft_of()
    with pytest.raises(NotationError, match="not a valid FEN"):
        draft.paste("1. e4 e5")
    assert draft.text == chess.STARTING_FEN
