"""Finds the one legal move that a word means, or says why there is none."""

import re

import chess

from chess_rules.board import DuelBoard
from chess_rules.notation.errors import AmbiguousError, NotationError
from chess_rules.notation.languages import ENGLISH, FOREIGN
from chess_rules.notation.spelling import WritingStyle, is_one_case, meanings, spelling_of

_FROM_SQUARE = re.compile(r"[A-H][1-8]")


def parse_move(board: DuelBoard, text: str) -> chess.Move:
    """A typed move, in English: SAN (`Nf3`, `nf3`, `0-0`), long algebraic (`Ng1-f3`) or UCI (`g1f3`)."""
    text = text.strip()
    # One word in capitals is too little to show that DXE5 names no queen.
    may_be_one_case = not text.isupper() or bool(_FROM_SQUARE.match(text))
    return read_move(board, text, WritingStyle(ENGLISH, may_be_one_case and is_one_case([text])))


def read_move(board: DuelBoard, word: str, style: WritingStyle) -> chess.Move:
    sans = meanings(word, style)
    if not sans:
        raise NotationError(_why_no_move(word, style))
    moves = [move for san in sans for move in _moves_of(board, san)]
    if not moves:
        raise NotationError(f"{word} is not a legal move here{_hint(board, word, style)}.")
    if len(moves) > 1 and len(set(moves)) > 1:
        raise AmbiguousError(f"{word} could be more than one move: {_choice(board, moves)}.")
    return moves[0]


def _moves_of(board: DuelBoard, san: str) -> list[chess.Move]:
    try:
        move = board.parse_san(san.removeprefix("P"))
    except chess.AmbiguousMoveError:
        raise AmbiguousError(f"{san} could be more than one move: name the piece's square.") from None
    except ValueError:
        return []
    return [] if san[0] == "P" and board.piece_type_at(move.from_square) != chess.PAWN else [move]


def _choice(board: DuelBoard, moves: list[chess.Move]) -> str:
    return " or ".join(sorted({board.san(move) for move in moves}))


def _why_no_move(word: str, style: WritingStyle) -> str:
    spelling, language = spelling_of(word), style.language
    for letter in (spelling.promotion, spelling.lead) if spelling else ():
        other = next((each for each in (ENGLISH, *FOREIGN) if each.piece(letter)), None)
        if spelling and other and not language.piece(letter):
            pawn = spelling.unlettered if letter == spelling.lead else None
            return (
                f"{word} has the {other.name} letter {letter.upper()}, but the pieces here are "
                f"{language.name}: {' '.join(language.letters[:5])}."
                + (f" A pawn's move is written {pawn}." if pawn else "")
            )
    return f"{word!r} is not a move. Write it like e4, Nf3 or e2e4."


def _hint(board: DuelBoard, word: str, style: WritingStyle) -> str:
    sans = meanings(word, style)
    if any(_moves_of(board, f"{san}Q") for san in sans):
        return f": say what the pawn becomes, as in {sans[-1].removeprefix('P')}=Q"
    in_other_case = meanings(word, style._replace(is_one_case=True))
    if moves := [move for san in in_other_case for move in _moves_of(board, san)]:
        piece = chess.piece_name(board.piece_type_at(moves[0].from_square) or chess.PAWN)
        return f": the {piece}'s move is written {_choice(board, moves)}"
    return ": your king is in check" if board.is_check() else ""
