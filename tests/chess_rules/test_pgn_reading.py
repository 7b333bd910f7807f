import chess
import pytest

from chess_rules.notation.errors import NotationError
from chess_rules.pgn.reader import play_out, stated_result
from chess_rules.pgn.splitting import split_games

ITALIAN = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5"
EITHER_TAKES = '[FEN "4k3/8/8/2n5/1P6/4B3/8/4K3 w - - 0 1"]\n'
QUEEN_OR_PAWN = '[FEN "4k3/8/8/4n2Q/3P4/8/8/K7 w - - 0 1"]\n'
PROMOTING = '[FEN "8/4P3/8/8/8/k7/8/K7 w - - 0 1"]\n'
ENDGAME = "4k3/8/8/8/8/8/4P3/4K3"


def read(text):
    """Each game as its moves in SAN and its result, or as its refusal."""
    return [_told(game) for game in split_games(text)]


def _told(game):
    try:
        board = play_out(game)
        start = board.root()
        return " ".join([*map(start.san_and_push, board.move_stack), stated_result(game)])
    except NotationError as error:
        return str(error)


@pytest.mark.parametrize(
    "text",
    [
        "1. ♞f3 ♞f6 2. c4",
        "1.♘f3 ♘f6 2.c4",
        "1 Nf3 Nf6 2 c4",
        "1Nf3 Nf6 2c4",
        '[Site "?"]\n01 Nf3 Nf6 02 c4',
        '[pgn][Event "?"]\n[Site "?"]\n1. Nf3 Nf6 2. c4 *[/pgn]',
        '[pgn]\n[Event "?"]\n1. Nf3 Nf6 2. c4 *\n[/pgn]',
        "1) Nf3 Nf6 2) c4",
        "01. Nf3 Nf6 02. c4",
        "1. Nf3 1. ...Nf6 2. c4",
        "1. Nf3 {ok} ...Nf6 2. c4.",
        "1. Nf3 ...\n1. ... Nf6\n2. c4 3.",
        "1. Nf3 1. Nf6 2. c4",
        "1. Nf3...Nf6 2 . c4",
        "1. {book} Nf3 N Nf6, 2. c4 +=",
        "1. Nf3+- Nf6!-+ 2. c4+–",
        "1. **Nf3** Nf6 2. **c4**\n***",
        "```1. Nf3 Nf6 2. c4```",
        "1. Nf3 Nf6 2. c4\n-- \n",
        "1. Nf3 ; Nc3 is rare\nNf6; 2. d4 Nc6 is next\n2. c4",
        "Game 1: player1 vs player2\n12.03.2021 Round 1 Lc0\n1. Nf3 Nf6 2. c4",
        '[QUOTE="bob"]\nnice\n[/QUOTE]\n1. Nf3 Nf6 2. c4',
        '[Event "Long\nname"],\n[White "Ann"],\n1. Nf3 Nf6 2. c4',
        "Nf3 Nf6 c4",
        "NF3\nNF6\nC4",
        "Moves: Nf3 Nf6 c4",
        "Game 12: 1. nf3 nf6 2. c4",
        "1. Openings\n\nNotes on the c4 square, 26.12.2026\n\n1. Nf3 Nf6 2. c4",
        "```pgn\n1. Nf3 Nf6 2. c4\n```",
    ],
)
def test_numbers_dots_and_headings_make_no_difference(text):
    assert read(text) == ["Nf3 Nf6 c4 *"]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("1. Xf3 Xf6 2. c4 g6", "Move 1 for White: 'Xf3' is not a move"),
        ("1. P-K4 P-K4", "Move 1 for White: 'P-K4' is not a move"),
        ("1. hmm Nf6 2. c4 g6", "Move 1 for White: 'hmm' is not a move"),
        ("1. one two 2. c4 g6", "Move 1 for White: c4 is numbered 2"),
        ("one two c4 g6", "Move 1 for White: 'one' is not a move"),
        ("1. N f3 N f6", "Move 1 for White: 'N' is not a move"),
        ("1. e4 N f6", "Move 1 for Black: 'N' is not a move"),
        ('[Event "?"]\n1. 5254 5755', "Move 1 for White: '5254' is not a move"),
        ("1. e4 e5 3. Nf3 Nc6", "Move 2 for White: Nf3 is numbered 3"),
        ("1. e4 2. e5", "Move 1 for Black: e5 is numbered 2"),
        ("1. e4 e5 2. Nf3 Nc6 2. Nc3", "Move 3 for White: Nc3 is numbered 2"),
        ("1. e4 e5 2... Nc3", "Move 2 for White: the dots before Nc3"),
        (f'[FEN "{ENDGAME} w - - 0 20"]\n21. e4', "Move 20 for White: e4 is numbered 21"),
        ("1. e4 {oops e5 2. Nf3 {fine} Nc6", "Move 1 for Black: a comment opens with { and is never closed"),
        ("1. e4 e5 Nf3 } *", "Move 2 for Black: a } closes no comment"),
        ("1. e4 e5 Nf3 ) *", "Move 2 for Black: a ) closes no variation"),
        ("1. e4 e5; 2. Nf3 Nc6; 3. Bb5", "Move 2 for White: moves follow a ;"),
        ("1. e4 e5; 2. Nf3 Nc6;\n1-0", "Move 2 for White: moves follow a ;"),
        ("e4 e5; Nf3 Nc6;\nBb5 a6 *", "Move 3 for White: moves follow a ;"),
        (f"{ITALIAN} {{hm 4. O-O {{safe}} 1-0", "Move 4 for White: a comment opens with {"),
        (f"{ITALIAN} 4. c3 0-0", "Move 4 for Black: 0-0 is not a legal move"),
        (f"{ITALIAN} 1-O", "Move 4 for White: '-O' is not a move"),
        ('[White "Ann"]\nSicilian Defence\n1. e4 c5', "Move 1 for White: 'Sicilian' is not a move"),
        ('[Site "?"]\n[Nf3 Nf6] c4', "Move 1 for White: '[' is not a move"),
        ("1. e4 1:05 e5", "Move 1 for Black: ':05' is not a move"),
    ],
)
def test_nothing_that_could_be_a_move_is_passed_over(text, refusal):
    (found,) = read(text)
    assert found.startswith(refusal)


def test_moves_after_a_result_are_reported():
    assert read("1. e4 e5 1-0 2. Nf3 Nc6")[1].startswith("Move 1 for White: Nf3 is numbered 2")


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5\n\n1. d4 d5",
        "1. e4 e5 1. d4 d5",
        "1 e4 e5\n1 d4 d5",
        "1. e4 e5 *1. d4 d5",
        '[White "Ann"]\n1. e4 e5\n1. d4 d5',
        '1. e4 e5\n[White "Ann"]\n1. d4 d5',
    ],
)
def test_a_new_first_move_starts_a_new_game(text):
    assert read(text) == ["e4 e5 *", "d4 d5 *"]


def test_games_of_one_move_are_told_from_a_numbered_reply():
    assert read("1. e4\n1. d4\n1. d5") == ["e4 *", "d4 d5 *"]


@pytest.mark.parametrize(
    ("fen", "moves"),
    [("w - - 0 1", "23. e4 Ke7 24. e5"), ("w - - 0 23", "1. e4 Ke7 2. e5"), ("w", "9.e4 Ke7 10.e5")],
)
def test_a_set_position_may_be_numbered_apart_from_its_fen(fen, moves):
    (game,) = split_games(f'[FEN "{ENDGAME} {fen}"]\n{moves}')
    assert play_out(game).root() == chess.Board(f"{ENDGAME} {fen}")
    assert _told(game) == "e4 Ke7 e5 *"


@pytest.mark.parametrize(
    "head",
    [
        f"{ENDGAME} w - - 0 1\n",
        f"FEN: {ENDGAME} w - - ",
        f'[FEN "{ENDGAME}_w_-_-_0_1"]',
        f"[FEN {ENDGAME} w]\n",
        f'{ENDGAME} w\n[White "Ann"]\n',
    ],
)
def test_a_position_before_the_moves_is_their_start(head):
    (game,) = split_games(f"{head}1. e4 *")
    assert play_out(game).root().board_fen() == ENDGAME


@pytest.mark.parametrize("first", ["1...", "0...", "...", ""])
def test_after_black_has_begun_a_1_starts_no_new_game(first):
    assert read(f'[FEN "{ENDGAME} b - - 0 1"]\n{first} Ke7 1. e4 Ke6 2. e5') == ["Ke7 e4 Ke6 e5 *"]


def test_a_position_between_two_games_starts_the_second_only_if_nothing_else_can():
    def second(moves):
        return read(f"1. d4 (1-0)\nPosition: {ENDGAME}%20w\n\n{moves}")[1]

    assert second("1. e4 Ke7") == "e4 Ke7 *"
    assert second("1. e4 e5") == "e4 e5 *"
    assert second("1. e4").startswith("It may start from the FEN before it, or as usual.")
    assert "from the FEN before it" in second("1. e5")


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ('[Site "a"]\n\n[Site "b"]', [{"Site": "a"}, {"Site": "b"}]),
        ('[Site "a"]\n[Site "b"]', [{"Site": "a"}, {"Site": "b"}]),
        ('[Site "a"]\n\n[Round "2"]\n[Site "b"]', [{"Site": "a"}, {"Round": "2", "Site": "b"}]),
        ('[Site "a"]\n\n[Round "2"]', [{"Site": "a", "Round": "2"}]),
        ('[Site "a"]\n[Note "1"]\n[Note "2"]', [{"Site": "a", "Note": "2"}]),
    ],
)
def test_two_tag_sections_are_two_games(text, tags):
    assert [game.tags for game in split_games(text)] == tags


def test_a_game_with_two_results_or_positions_is_refused():
    assert read('[Site "a"]\n[Result "1-0"]\n[Result "0-1"]\n1. e4') == [
        "It has two Result tags that differ."
    ]
    assert read('[Result "1-0"]\n1. e4 0:1') == [
        "Its Result tag says 1-0, but after its last move stands 0:1."
    ]


@pytest.mark.parametrize(
    "tag",
    [
        '[White: "Ann"]',
        '[white="Ann"]',
        "[White 'Ann']",
        "[White „Ann“]",
        "[White Ann]",
        '[White "Ann"',
        '[White "Ann]',
    ],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_an_odd_character_in_a_tag_costs_nothing(tag, place):
    tags = ['[Black-Elo "1500"]', '[Événement du jour "C:\\"]']
    tags.insert(place, tag)
    (game,) = split_games("\n".join([*tags, "1. e4 *"]))
    assert (game.tags["White"], len(game.tags), _told(game)) == ("Ann", 3, "e4 *")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (EITHER_TAKES + "1. Bxc5 Kd7", "Bxc5 Kd7 *"),
        (EITHER_TAKES + "1. bxc5 Kd7", "bxc5 Kd7 *"),
        (EITHER_TAKES + "1. bxc5", "bxc5 *"),
        (EITHER_TAKES + "1. bxc5 kd7", "Move 1 for White: bxc5 could be more than one move: Bxc5 or bxc5."),
        (EITHER_TAKES + "1. BXC5 KD7", "Move 1 for White: BXC5 could be more than one move: Bxc5 or bxc5."),
        (
            "1. b4 c5 2. Bxc5",
            "Move 2 for White: Bxc5 is not a legal move here: the pawn's move is written bxc5.",
        ),
        (
            "1. e4 a6 2. bxa6",
            "Move 2 for White: bxa6 is not a legal move here: the bishop's move is written Bxa6.",
        ),
        ("1. e4 a6 2. bxa6 nxa6", "e4 a6 Bxa6 Nxa6 *"),
        ("1. B4 C5 2. BXC5 NF6", "b4 c5 bxc5 Nf6 *"),
        ("1. b4 h6 2. e3 h5 3. bb5", "b4 h6 e3 h5 Bb5 *"),
        ("1. Pe4 Pe5 2. Nf3", "e4 e5 Nf3 *"),
        ("1. ♙g1f3", "Move 1 for White: ♙g1f3 is not a legal move here."),
    ],
)
def test_the_piece_that_is_named_is_the_piece_that_moves(text, told):
    assert read(text) == [told]


@pytest.mark.parametrize(
    "letters", ["KDTLS", "RDTFC", "RDTAC", "RDTBC", "KDTLP", "KHWGS", "KDVSJ", "KVBFH", ["Кр", *"ФЛСК"]]
)
def test_a_game_in_another_language_is_read_as_a_whole_in_it(letters):
    moves = "e4 d5 exd5 Qxd5 Nf3 Bg4 Rg1 Kd7"
    assert read(moves.translate(str.maketrans(dict(zip("KQRBN", letters, strict=True))))) == [f"{moves} *"]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("1. e4 e5 2. Se2", "Move 2 for White: Se2 is Ne2 in German and Be2 in Czech."),
        ("1. e4 e5 2. Pf3", "Move 2 for White: Pf3 is f3 in English and Nf3 in Dutch."),
        ("1. e4 e5 2. Re2", "Move 2 for White: Re2 is not a legal move here."),
        (
            "1. Nf3 Nf6 2. Nc3 Sc6",
            "Move 2 for Black: Sc6 has the German letter S, but the pieces here are English",
        ),
        ("1. Nf3 e5 2. d4 Bd6 3. Dxe5", "Move 3 for White: Dxe5 has the German letter D"),
        ("1. e4 d5 2. Nc3 e6 3. a3 Dxe4", "Move 3 for Black: Dxe4 has the German letter D"),
        ("1. d4 e5 2. Dxe5", "Move 2 for White: Dxe5 is not a legal move here"),
        (QUEEN_OR_PAWN + "1. DXE5", "Move 1 for White: DXE5 could be"),
    ],
)
def test_a_letter_that_could_be_two_pieces_is_refused(text, refusal):
    (found,) = read(text)
    assert found.startswith(refusal)


@pytest.mark.parametrize(
    "move",
    [
        "e8=N",
        "e8N",
        "e8(N)",
        "e8 (N)",
        "e8=(N)",
        "e8/N",
        "e8 = N",
        "e8 N",
        "e8=n",
        "e7e8n",
        "e8=♘!",
        "e7-e8N",
    ],
)
def test_a_promotion_is_read_however_it_is_spelled(move):
    assert read(f"{PROMOTING}1. {move} Kb3 *") == ["e8=N Kb3 *"]


@pytest.mark.parametrize(
    ("result", "spellings"),
    [
        ("1-0", ["1:0", "1 - 0", "1 : 0", "1—0", "1-0 (time)"]),
        ("0-1", ["0:1", "0 – 1"]),
        ("1/2-1/2", ["1/2", "½", "½:½", "1/2 - 1/2", "1/2:1/2", "0.5-0.5", "0,5:0,5"]),
        ("*", ["0-0", "0:0", "0 - 0", "0–0"]),
    ],
)
def test_a_result_is_a_result_however_it_is_spelled(result, spellings):
    for each in spellings:
        texts = f"{ITALIAN} {each}", f'[Result "{each}"] {ITALIAN}', f'[Result "{each}"] {ITALIAN} {each}'
        assert [*map(read, texts)] == [[f"e4 e5 Nf3 Nc6 Bc4 Bc5 {result}"]] * 3, each


@pytest.mark.parametrize(
    ("tag", "result"),
    [("+/-", "1-0"), ("-:+", "0-1"), ("-/-", "*"), ("White wins", "1-0"), ("Draw", "1/2-1/2"), ("?", "*")],
)
def test_a_result_tag_may_be_in_words_or_a_forfeit(tag, result):
    assert read(f'[Result "{tag}"] 1. e4') == [f"e4 {result}"]


def test_an_unknown_result_is_refused_unless_the_moves_end_in_one():
    assert read('[Result "Ann"] 1. e4 1-0 [Result "Ann"] 1. e4') == [
        "e4 1-0",
        "Its result, 'Ann', is none of 1-0, 0-1, 1/2-1/2 and *.",
    ]


@pytest.mark.parametrize(
    ("text", "end"),
    [
        (f"{ITALIAN} 4. 0-0", "Bc5 O-O *"),
        (f"{ITALIAN} 4. 00 Nf6 5. d3 0 - 0", "O-O Nf6 d3 O-O *"),
        (f'[Result "0-0"] {ITALIAN} 4. 0-0 Nf6 5. d3 0-0', "O-O Nf6 d3 *"),
        (f'[Result "0-0"] {ITALIAN} 4. 0-0 Nf6 5. d3 0-0 0-0', "O-O Nf6 d3 O-O *"),
        (f"{ITALIAN} 4. 0-0 Nf6 5. d3 0-0 0-1", "O-O Nf6 d3 O-O 0-1"),
        ('[Result "0-0"] 1. 0-0', "*"),
        (
            f"{ITALIAN} 4. O-O Nf6 5. d3 0-0",
            "0-0 could be castling or a double forfeit. Write O-O, or end the game with *.",
        ),
    ],
)
def test_two_zeros_castle_only_where_a_move_stands(text, end):
    (found,) = read(text)
    assert found.endswith(end)
