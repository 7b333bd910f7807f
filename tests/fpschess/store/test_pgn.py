import contextlib
import io
import random

import chess.pgn
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chess_rules.board import BOARDS, LostAttack
from chess_rules.outcome import Outcome, outcome_on
from chess_rules.pgn import splitting
from chess_rules.pgn.movetext import Movetext
from chess_rules.pgn.reader import play_out
from chess_rules.pgn.splitting import split_games
from chess_rules.pgn.writer import write_pgn
from fpschess.failure import FailureError
from fpschess.store.files.exports import export_pgn
from fpschess.store.files.pgn import MAX_BYTES, file_replay, pgn_of, read_games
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
    assert text.endswith("\n\n1. e4 d5 2. exd5 1-0\n\n")
    assert (game.errors, "Variant" in game.headers, game.headers["TimeControl"]) == ([], False, "600+0")


def test_a_lost_attack_a_fallen_king_and_regicide_each_name_the_variant():
    lost = pgn_of(stored(match("e2e4 d7d5 e4d5- e7e5")))
    fell = pgn_of(
        stored(match("e8e1+", fen="k3r3/8/8/8/8/8/8/4K3 b - - 0 9", outcome=Outcome("0-1", "king fell")))
    )
    assert lost.endswith('[Variant "FPS Chess"]\n\n1. e4 d5 2. exd5 { [%duel lost] } 2... e5 *\n\n')
    assert '[Variant "FPS Chess"]\n[SetUp "1"]\n[FEN "k3r3/8/8/8/8/8/8/4K3 b - - 0 9"]\n\n9... Rxe1' in fell
    assert '[Variant "FPS Chess Regicide"]' in pgn_of(stored(match("e2e4", rules="regicide")))


def test_exports_joined_end_to_end_keep_their_tags_in_python_chess():
    games = [stored(match("e2e4", outcome=WHITE_WINS, names=(name, "Ben"))) for name in ("Ann", "Cy")]
    joined = io.StringIO("".join(map(pgn_of, games)))
    assert [chess.pgn.read_game(joined).headers["White"] for _ in games] == ["Ann", "Cy"]


def test_a_kings_lost_attack_is_no_mate_and_its_old_spelling_still_opens(read):
    text = pgn_of(
        stored(match("d3d4-", fen="k7/8/8/8/3p4/3K4/8/8 w - - 0 1", outcome=Outcome("0-1", "king fell")))
    )
    assert text.endswith("1. Kxd4 { [%duel lost] } 0-1\n\n")
    (replay,) = read(text)
    assert read(text.replace("Kxd4", "Kxd4#").removesuffix("\n") * 2) == [replay] * 2


def test_a_game_kept_going_as_long_as_the_rules_allow_is_read_back(read):
    """Its pieces wander until the fifty moves are nearly up, and then a pawn takes one step."""
    chance, board = (
        random.Random(1),
        BOARDS["regicide"]("rn2k2r/pp1p1p1p/8/8/8/8/2P1P1P1/RN2K2R w - - 0 999999"),
    )
    while len(board.move_stack) < 3200:
        moves = [move for move in board.legal_moves if not board.is_capture(move)]
        steps = [
            move for move in moves if board.is_zeroing(move) and abs(move.to_square - move.from_square) == 8
        ]
        waits = [move for move in moves if not board.is_zeroing(move)]
        board.push(chance.choice(steps if steps and board.halfmove_clock > 90 else waits))
    (replay,) = read(write_pgn(board, {}))
    assert (len(replay.plies), replay.end) == (3200, board.fen())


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


@pytest.mark.parametrize("name", ["Müller", "ÉÉÉÉ", "★彡Ķìļļ彡★", "Карпов", "丁立人", "¯(ツ)¯", "±"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_that_looks_like_no_prose_keeps_its_encoding(read, name, encoding):
    for end in ("", "\n"):
        games = read(f'1. ♘f3 ♘f6 ½-½\n[White "{name}"]{end}'.encode(encoding))
        assert [(game.white, len(game.plies)) for game in games] == [("?", 2), (name, 0)]


def test_a_collection_joined_from_files_in_several_encodings_keeps_every_name(read):
    joined = b"".join((TAGS + MOVES).encode(each) for each in ("utf-8", "cp1252", "utf-8-sig", "cp1252"))
    assert list(map(summary, read(joined))) == [("Müller", "Ørn", "1-0", 9, END)] * 4


def test_a_game_whose_event_is_not_its_first_tag_stays_whole(read):
    (replay,) = read('[White "Ann"] \r\n\r\n[Event "Club"]\r\n1. e4 *')
    assert (replay.white, len(replay.plies)) == ("Ann", 1)


@pytest.mark.parametrize("encoding", ["cp437", "cp1250", "cp1251", "shift_jis"])
def test_a_comment_in_another_code_page_costs_no_game(read, encoding):
    (replay,) = read(f"{{Müller, Šťastný, Карпов, 将棋}} {MOVES}".encode(encoding, "ignore"))
    assert replay.end == END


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
        (TAGS + "1. e4 Xf6 *", "Move 1 for Black: 'Xf6' is not a move"),
        ('[Variant "Crazyhouse"]\n1. e4 *', "Crazyhouse, a variant"),
        ('[FEN "8/8"]\n1. e4 *', "not a valid FEN"),
        ("1. e4 { [%duel lost] } *", "captures nothing"),
        (TAGS + "1. e4 { oops e5 *", "never closed"),
        (TAGS + "1. e4 ( 1. d4 e5 *", "never closed"),
        ("1. " + "Nf3 Nf6 Ng1 Ng8 " * 9001, "longer than 18,000 moves"),
        ("Dear diary", "holds no game"),
        ("", "holds no game"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_named(read, text, cause):
    with pytest.raises(FailureError, match=cause):
        read(text)


@pytest.mark.parametrize("size", [500, 50_000, MAX_BYTES])
def test_a_film_or_other_noise_is_no_game_whatever_in_it_reads_as_a_move(read, size):
    with pytest.raises(FailureError, match=r"is not a game\. FPS Chess opens only \.fpschess and PGN"):
        read(b"\0\0\0 ftypisom 1. e4 " + random.Random(size).randbytes(size))


def test_control_bytes_cost_no_game_that_has_its_tags_or_is_in_a_wide_encoding(read):
    assert len(read("\x01" * 99 + "\n" + TAGS + MOVES)) == 1
    assert len(read(("Партия " * 50 + "\n1. e4 e5 *").encode("utf_16"))) == 1


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "huge.pgn").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(FailureError, match="over 16 MB"):
        read_games(path)


def test_a_game_is_cut_out_only_when_it_is_asked_for(tmp_path, monkeypatch):
    cut = []
    monkeypatch.setattr(splitting, "Movetext", lambda *where: cut.append(where) or Movetext(*where))
    (path := tmp_path / "many.pgn").write_text((TAGS + MOVES) * 1000, "utf-8")
    games = read_games(path)
    assert (file_replay(next(games), 1).end, len(cut)) == (END, 1)
    assert sum(1 for _ in games) == 999


@given(
    st.lists(
        st.sampled_from(
            [
                *'[]{}()";%$*\n\\ ',
                "[FEN ",
                "[White ",
                "1.",
                "e4",
                "d5",
                "exd5",
                "--",
                "{[%duel lost]}",
                "0-0",
                "1/2",
                "Sf3",
                "e8(Q)",
                "...",
                "2",
            ]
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
    first = export_pgn(tmp_path, game)
    assert export_pgn(tmp_path, game) == first
    first.write_bytes(first.read_bytes().removesuffix(b"\n"))  # as release 0.1.0 wrote it
    assert export_pgn(tmp_path, game) == first
    first.write_text("my notes")
    assert export_pgn(tmp_path, game) != first
    assert first.read_text() == "my notes"
