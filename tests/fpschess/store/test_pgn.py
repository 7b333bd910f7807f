import contextlib
import io
import random

import chess.pgn
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chess_rules.board import BOARDS, LostAttack
from chess_rules.outcome import Outcome, outcome_on
from chess_rules.pgn.reader import play_out
from chess_rules.pgn.splitting import split_games
from chess_rules.pgn.writer import write_pgn
from fpschess.failure import FailureError
from fpschess.store.pgn import MAX_BYTES, export_to, file_replay, pgn_of, read_games
from tests.support.games import WHITE_WINS, match, stored

TAGS = '[Event "Café"]\n[White "Müller"]\n[Black "Ørn"]\n[Result "1-0"]\n\n'
MOVES = "1. e4 d5 2. exd5 Qxd5 3. Nf3 Qe5+ 4. Be2 Nc6 5. O-O 1-0\n"
END = "r1b1kbnr/ppp1pppp/2n5/4q3/8/5N2/PPPPBPPP/RNBQ1RK1 b kq - 5 5"


@pytest.fixture
def read(tmp_path):
    def replays(data):
        (path := tmp_path / "games.pgn").write_bytes(data.encode() if isinstance(data, str) else data)
        return [file_replay(game, number) for number, game in enumerate(read_games(path), 1)]

    return replays


def summary(replay):
    return replay.white, replay.black, replay.result, len(replay.plies), replay.end


def test_a_game_that_every_attacker_won_is_plain_pgn_which_python_chess_reads():
    text = pgn_of(stored(match("e2e4 d7d5 e4d5+", outcome=WHITE_WINS)))
    game = chess.pgn.read_game(io.StringIO(text))
    assert text.endswith("\n\n1. e4 d5 2. exd5 1-0\n")
    assert (game.errors, "Variant" in game.headers, game.headers["TimeControl"]) == ([], False, "600+0")


def test_a_lost_attack_a_fallen_king_and_regicide_each_name_the_variant():
    lost = pgn_of(stored(match("e2e4 d7d5 e4d5- e7e5")))
    fell = pgn_of(
        stored(match("e8e1+", fen="k3r3/8/8/8/8/8/8/4K3 b - - 0 9", outcome=Outcome("0-1", "king fell")))
    )
    assert lost.endswith('[Variant "FPS Chess"]\n\n1. e4 d5 2. exd5 { [%duel lost] } 2... e5 *\n')
    assert '[Variant "FPS Chess"]\n[SetUp "1"]\n[FEN "k3r3/8/8/8/8/8/8/4K3 b - - 0 9"]\n\n9... Rxe1' in fell
    assert '[Variant "FPS Chess Regicide"]' in pgn_of(stored(match("e2e4", rules="regicide")))


@pytest.mark.parametrize(
    "name", ['a"] [Result "0-1', "back\\slash\\", "{1. d4} ; 1-0", "x'); DROP TABLE games;--"]
)
def test_a_name_stays_text(read, name):
    (replay,) = read(pgn_of(stored(match("e2e4", outcome=WHITE_WINS, names=(name, "two\nlines")))))
    assert summary(replay)[:4] == (name, "two lines", "1-0", 1)


@pytest.mark.parametrize("rules", BOARDS)
@pytest.mark.parametrize("seed", range(10))
def test_random_games_with_lost_duels_read_back_as_written(rules, seed):
    chance, board = random.Random(seed), BOARDS[rules]()
    while not outcome_on(board):
        move = chance.choice(list(board.legal_moves))
        board.push(LostAttack.of(move) if board.is_capture(move) and chance.random() < 0.5 else move)
    text = write_pgn(board, {})
    (game,) = split_games(text)
    assert play_out(game).move_stack == board.move_stack
    assert max(map(len, text.splitlines())) < 80


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_encoding_and_line_ends_make_no_difference(read, encoding, line_end):
    replays = read(((TAGS + MOVES) * 2).replace("\n", line_end).encode(encoding))
    assert list(map(summary, replays)) == [("Müller", "Ørn", "1-0", 9, END)] * 2


@pytest.mark.parametrize(
    "moves",
    [
        "1.e4 d5 2.exd5 Qxd5 3.Nf3 Qe5+ 4.Be2 Nc6 5.0-0 1-0",
        "1. e2-e4 d7-d5 2. e4xd5 Qd8xd5 3. Ng1-f3 Qd5-e5+ 4. Bf1-e2 Nb8-c6 5. O-O",
        "e2e4 d7d5 e4d5 d8d5 g1f3 d5e5 f1e2 b8c6 e1g1 *",
        "1. e4 d5 2. e:d5 ♛xd5 3. ♘f3 ♛e5+ 4. ♗e2 ♞c6 5. O–O 1–0",
        "1. e4! $1 {best (by\n\ntest) 0-1} 1... d5?! (1... e5 (1... c5 {)}) 2. Ke2 0-1) 2. exd5 ; why not\n"
        "% skipped\n\n\n2… Qxd5 +/- 3. Nf3 Qe5+!? 4. Be2± Nc6 = 5. O-O { [%clk 0:01:00] } 1-0",
    ],
)
def test_spelling_comments_and_variations_make_no_difference(read, moves):
    assert list(map(summary, read(f"My best games (2026)\n\n{TAGS}{moves}\n"))) == [
        ("Müller", "Ørn", "1-0", 9, END)
    ]


def test_games_without_tags_or_without_a_result_are_told_apart(read):
    replays = read(f"1. d4 1/2-1/2\n\n1. c4 e5 0-1\n{TAGS}1. e4\n{TAGS}{MOVES}")
    assert [(each.result, len(each.plies)) for each in replays] == [
        ("1/2-1/2", 1),
        ("0-1", 2),
        ("1-0", 1),
        ("1-0", 9),
    ]


def test_a_null_move_and_play_past_a_draw_by_rule_are_followed(read):
    (replay,) = read("1. e4 -- 2. d4 " + "Nf6 Nf3 Ng8 Ng1 " * 6)
    assert len(replay.plies) == 27


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            TAGS + MOVES + TAGS + "1. e4 e5 2. Ke3 *",
            r"Game 2 \(Müller - Ørn\): Move 2 for White: Ke3 is not a legal move",
        ),
        (TAGS + "1. e4 Sf6 *", "Move 1 for Black: 'Sf6' is not a move"),
        ('[Variant "Crazyhouse"]\n1. e4 *', "Crazyhouse, a variant"),
        ('[FEN "8/8"]\n1. e4 *', "not a valid FEN"),
        ("1. e4 { [%duel lost] } *", "captures nothing"),
        (TAGS + "1. e4 { oops e5 *", "never closed"),
        (TAGS + "1. e4 ( 1. d4 e5 *", "never closed"),
        ("1. " + "Nf3 Nf6 Ng1 Ng8 " * 800, "longer than 1500 moves"),
        ("Dear diary", "holds no game"),
        ("", "holds no game"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_named(read, text, cause):
    with pytest.raises(FailureError, match=cause):
        read(text)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "huge.pgn").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(FailureError, match="over 16 MB"):
        read_games(path)


@given(
    st.lists(
        st.sampled_from(
            [*'[]{}()";%$*\n\\ ', "[FEN ", "[White ", "1.", "e4", "d5", "exd5", "--", "{[%duel lost]}"]
        )
        | st.text(max_size=3)
    )
)
def test_any_text_is_read_or_refused(pieces):
    for game in split_games("".join(pieces)):
        with contextlib.suppress(FailureError):
            assert chess.Board(file_replay(game, 1).end).king(chess.WHITE) is not None


def test_an_export_never_replaces_a_file_that_was_changed(tmp_path):
    game = stored(match("e2e4"))
    first = export_to(tmp_path, game)
    assert export_to(tmp_path, game) == first
    first.write_text("my notes")
    assert export_to(tmp_path, game) != first
    assert first.read_text() == "my notes"
