"""Writes random games down as people do, in a random mixture of spellings, and damages them."""

import re
from dataclasses import dataclass

import chess

from chess_rules.board import DuelBoard, LostAttack
from chess_rules.outcome import outcome_on

ALPHABETS = ["KQRBN"] * 6 + ["♔♕♖♗♘", "♚♛♜♝♞", "KDTLS", "RDTFC", "RDTAC", "RDTBC", "KDTLP", "KHWGS", "KVBFH"]
RESULTS = {
    "1-0": ["1-0", "1:0", "1 - 0", "1–0"],
    "0-1": ["0-1", "0:1", "0 : 1", "0—1"],
    "1/2-1/2": ["1/2-1/2", "1/2", "½-½", "½", "1/2 - 1/2", "½:½", "0.5-0.5"],
    "*": ["*", "0-0", "0:0"],
}
ASIDES = ["{best by test}", "{ not 12. Qh5 Nf6 0-1 }", "( 3. a3 h6 {or} (3... a6) )", "$14", "+/-", "; hm\n"]
HEADINGS = ["", "", "Round 3\n\n", "1. Openings\n\n", "Played on 26.12.2026 (the e4 match)\n\n"]
PROMOTIONS = ["={}", "{}", "({})", "/{}", " = {}", "=({})"]
RACE = "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 31"


@dataclass
class Page:
    """One game: its truth, and its text in pieces that can be damaged."""

    board: DuelBoard
    name: str
    result: str
    head: str
    numbers: list[str]
    moves: list[str]
    asides: list[str]
    tail: str

    def __str__(self):
        plies = zip(self.numbers, self.moves, self.asides, strict=True)
        return self.head + " ".join(f"{number}{move} {aside}" for number, move, aside in plies) + self.tail


def random_game(chance):
    board, has_duels = DuelBoard(chance.choice([chess.STARTING_FEN] * 3 + [RACE])), chance.random() < 0.3
    for _ in range(chance.randint(12, 60)):
        if outcome_on(board):
            break
        moves = list(board.legal_moves)
        notable = [
            move for move in moves if board.is_capture(move) or board.is_castling(move) or move.promotion
        ]
        move = chance.choice(notable if notable and chance.random() < 0.4 else moves)
        is_lost = has_duels and board.is_capture(move) and chance.random() < 0.3
        board.push(LostAttack.of(move) if is_lost else move)
    return board if len(board.move_stack) >= 12 else random_game(chance)


def write_down(chance, board, name):
    position, result = board.root(), chance.choice(list(RESULTS))
    has_tags = position.fen() != chess.STARTING_FEN or chance.random() < 0.6
    score = chance.choice(
        RESULTS[result] if has_tags else [each for each in RESULTS[result] if each != "0-0"]
    )
    head = _tags(chance, position, name, score) if has_tags else ""
    page = Page(board, name if has_tags else "?", result, head, [], [], [], f" {score}\n\n")
    page.tail += chance.choice(HEADINGS) if score != "0-0" else ""
    if (has_tags or result == "*") and score != "0-0" and chance.random() < 0.3:
        page.tail = (
            "\n\n"
            if not board.is_castling(board.peek()) and board.peek().uci()[:2] not in "e1 e8"
            else page.tail
        )
    hand = _hand(chance)
    for move in board.move_stack:
        page.numbers.append(_number(chance, position, hand))
        page.moves.append(_move(chance, position, move, hand))
        lost = "{ [%duel lost] } " * isinstance(move, LostAttack)
        page.asides.append(lost + chance.choice([*ASIDES, "\n", "\n\n", *[""] * 30]))
        position.push(move)
    return page


def _tags(chance, position, name, score):
    tags = {"Event": "Club", "White": name, "Result": score}
    tags |= chance.choice(
        [{}, {"BlackType:": "program"}, {"Time Control": "5+0"}, {"Site": 'The "Crown" [upstairs]'}]
    )
    if position.fen() != chess.STARTING_FEN:
        tags["FEN"] = position.fen().replace(" ", chance.choice(" _"))
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + chance.choice(["\n", ""])


def _hand(chance):
    """What a writer keeps to through a whole game."""
    return {
        "letters": str.maketrans("KQRBN", chance.choice(ALPHABETS)),
        "case": chance.choice([str] * 8 + [str.lower, str.upper]),
        "number": chance.choice(["{}. ", "{}. ", "{}.", "{} ", "{}) ", "{} . "]),
        "castle": chance.choice("OO0o"),
    }


def _number(chance, position, hand):
    forms = [hand["number"]] if position.turn else ["{}... ", "{}. ...", "{}. ... ", "...", "{}…", *[""] * 12]
    return chance.choice(forms).format(position.fullmove_number)


def _move(chance, position, move, hand):
    plain = chess.Move(move.from_square, move.to_square, move.promotion)
    san = chance.choice([position.san] * 5 + [position.lan])(plain)
    san = re.sub("=(.)", lambda found: chance.choice(PROMOTIONS).format(found[1]), san)
    san = san.replace("x", chance.choice("xxxx:×")).replace("O", hand["castle"])
    san = san.rstrip("+#") if chance.random() < 0.2 else san
    return hand["case"](san.translate(hand["letters"])) + chance.choice(["!", "?!", "±", *[""] * 20])


def drop_a_move(chance, page):
    page.moves[_early(chance, page)] = ""


def drop_a_whole_move(chance, page):
    at = _early(chance, page) // 2 * 2
    page.numbers[at : at + 2] = page.moves[at : at + 2] = page.asides[at : at + 2] = ["", ""]


def repeat_a_move(chance, page):
    at = _early(chance, page)
    page.moves[at] += f" {page.moves[at]}"


def garble_a_move(chance, page):
    at = chance.choice([0, 1, _early(chance, page), len(page.moves) - 1])
    page.moves[at] = chance.choice(["Xf3", "Nf9", "P-K4", "e9", "?e4", "hmm", "N f3"])


def misnumber_a_move(chance, page):
    page.numbers[_early(chance, page) // 2 * 2 + 2] = "77. "


def lose_a_bracket(chance, page):
    page.asides[_early(chance, page)] += chance.choice([" {unsure", " sure}", " ( 5. a3", " )"])


def _early(chance, page):
    """Nothing shows that a game's last moves are gone."""
    return chance.choice([0, chance.randrange(len(page.moves) - 6)])


DAMAGES = [drop_a_move, drop_a_whole_move, repeat_a_move, garble_a_move, misnumber_a_move, lose_a_bracket]
