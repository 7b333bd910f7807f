import contextlib
from urllib.parse import quote, quote_plus

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chess_rules.board import DuelBoard, Variant
from chess_rules.notation.errors import NotationError
from chess_rules.notation.moves import parse_move
from chess_rules.notation.positions import parse_start

CASTLING = "r3k3/1P6/8/8/8/2n5/1P1B4/R3K1NR w KQq - 0 1"


@pytest.mark.parametrize(
    ("text", "uci"),
    [
        *((text, "g1f3") for text in ("Nf3", "nf3", "NF3", "g1f3", "G1F3", "Ng1-f3", "g1-f3", " Nf3!? ")),
        ("bxc3", "b2c3"),
        ("Bxc3", "d2c3"),
        ("be3", "d2e3"),
        ("♘f3", "g1f3"),
        *((text, "b7b8n") for text in ("b8=N", "b8n", "b8(N)", "b8/N", "B8 = N")),
        ("b7a8q", "b7a8q"),
    ],
)
def test_a_move_is_read_however_it_is_written(text, uci):
    assert parse_move(DuelBoard(CASTLING), text).uci() == uci


@pytest.mark.parametrize("text", ["O-O", "0-0", "o-o", "e1g1"])
def test_castling_is_read_however_it_is_written(text):
    assert parse_move(DuelBoard("4k3/8/8/8/8/8/8/4K2R w K - 0 1"), text).uci() == "e1g1"


@pytest.mark.parametrize(
    ("fen", "text", "cause"),
    [
        (chess.STARTING_FEN, "e5", "not a legal move"),
        (chess.STARTING_FEN, "hello", "is not a move"),
        (chess.STARTING_FEN, "0000", "is not a move"),
        (chess.STARTING_FEN, "--", "is not a move"),
        (CASTLING, "b8", "say what the pawn becomes"),
        ("4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "Rd1", "more than one move"),
        ("4k3/4r3/8/8/8/8/P7/4K3 w - - 0 1", "a3", "in check"),
        (
            "4k3/8/8/2n5/1P6/8/8/4K3 w - - 0 1",
            "Bxc5",
            "not a legal move here: the pawn's move is written bxc5",
        ),
        (
            "4k3/8/8/2n5/8/4B3/8/4K3 w - - 0 1",
            "bxc5",
            "not a legal move here: the bishop's move is written Bxc5",
        ),
        ("4k3/8/8/2n5/1P6/8/8/4K3 w - - 0 1", "BXC5", "not a legal move"),
        ("4k3/8/8/2n5/1P6/4B3/8/4K3 w - - 0 1", "bc5", "more than one move: Bxc5 or bxc5"),
        ("4k3/8/8/8/1P6/8/8/4K3 w - - 0 1", "bb5", "not a legal move"),
        ("4k3/8/8/4n2Q/3P4/8/8/K7 w - - 0 1", "Dxe5", "German letter D.*A pawn's move is written dxe5"),
        ("4k3/8/8/4n2Q/3P4/8/8/K7 w - - 0 1", "DXE5", "German letter D"),
        ("4k3/8/8/2n5/1P1P4/8/8/4K3 w - - 0 1", "Pxc5", "more than one move: bxc5 or dxc5"),
        (chess.STARTING_FEN, "Sf3", "German letter S, but the pieces here are English: K Q R B N"),
    ],
)
def test_a_move_that_cannot_be_played_is_explained(fen, text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_move(DuelBoard(fen), text)


@pytest.mark.parametrize(
    "paste",
    [
        "{joined}",
        '"{fen}"',
        " “{fen}”\r\n",
        "`{fen}`",
        "FEN: '{fen}'",
        "[fen]{fen}[/fen]",
        '[FEN "{fen}"]',
        '[Variant "From Position"]\n[SetUp "1"]\n[FEN "{joined}"]\n',
        "https://lichess.org/analysis/{joined}",
        "https://lichess.org/analysis/standard/{joined}?color=black#0",
        "lichess.org/editor/{quoted}/",
        "<https://lichess.org/editor?fen={plussed}&color=white>",
        "https://www.chess.com/analysis?tab=analysis&fen={quoted}",
    ],
)
def test_a_position_is_read_however_it_was_pasted(paste):
    fen = "r3k2r/8/8/8/3pP3/8/8/R3K2R b Kq e3 0 17"
    text = paste.format(fen=fen, joined=fen.replace(" ", "_"), quoted=quote(fen), plussed=quote_plus(fen))
    assert parse_start(text, Variant()).fen() == fen


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("https://lichess.org/q7ZvsdUF/black", "address holds no position"),
        (f'[FEN "{CASTLING}"] 1. Nf3', "more after it, such as moves"),
        (f'[FEN "{CASTLING}"] [FEN "{chess.STARTING_FEN}"]', "more than one FEN"),
        ('[White "Ann"]', "no FEN"),
        (f"lichess.org/analysis/atomic/{CASTLING}", "atomic, a variant"),
        (f"{CASTLING} moves g1f3", "not a valid FEN"),
        pytest.param("8/" * 2000, "longer than 2000", id="long"),
        ("nonsense", "not a valid FEN"),
        ("", "not a valid FEN"),
        ("8/8/8/8/8/8/8/R3K3 w - - 0 1", "needs a king"),
        ("k6k/8/8/8/8/8/8/R3K3 w - - 0 1", "only one king"),
        ("k6P/8/8/8/8/8/8/4K3 w - - 0 1", "first or last rank"),
        ("k7/8/8/8/8/8/P7/4K3 w - d6 0 1", "en passant"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "already over"),
    ],
)
def test_a_bad_fen_is_explained(fen, cause):
    with pytest.raises(NotationError, match=cause):
        parse_start(fen, Variant())


def test_a_position_that_only_a_lost_duel_leads_to_can_be_played():
    assert parse_start("k3r3/8/8/8/8/8/8/4K3 b KQ - 0 1", Variant()).fen() == "k3r3/8/8/8/8/8/8/4K3 b - - 0 1"


@given(st.text(alphabet="abcdefgh12345678NBRQKx=-+O0@ q", max_size=7) | st.text(max_size=10))
def test_any_text_is_a_legal_move_or_is_refused(text):
    board = DuelBoard(CASTLING)
    with contextlib.suppress(NotationError):
        assert parse_move(board, text) in board.legal_moves
