"""Plays a game's words out on a board, to its last move, also past a draw by rule."""

import re
from typing import NamedTuple

import chess

from chess_rules.board import DuelBoard, LostAttack
from chess_rules.notation.errors import AmbiguousError, NotationError
from chess_rules.notation.languages import ENGLISH
from chess_rules.notation.moves import read_move
from chess_rules.notation.spelling import WritingStyle, meanings, styles_of
from chess_rules.pgn.movetext import TWO_ZEROS, Word
from chess_rules.pgn.results import score_of
from chess_rules.pgn.splitting import GameText

_NULL_MOVES = ("--", "Z0", "0000", "@@@@")


class _Reading(NamedTuple):
    """A game in one style, as far as it goes."""

    style: WritingStyle
    board: DuelBoard
    error: NotationError | None


def play_words(game: GameText, start: DuelBoard) -> DuelBoard:
    """Raises NotationError, naming the move. Where several languages fit the game, they must agree."""
    readings = [_play(game, start.copy(), style) for style in styles_of([each.text for each in game.words])]
    possible = [each for each in readings if not each.error or isinstance(each.error, AmbiguousError)]
    if not possible and readings[0].style.language != ENGLISH:  # one wrong capital can suggest a language
        readings.append(_play(game, start.copy(), readings[0].style._replace(language=ENGLISH)))
    best = max(possible or readings, key=lambda each: (bool(each.error), len(each.board.move_stack)))
    if best.error:
        language = best.style.language
        hint = "" if language == ENGLISH else f" Its letters were read as {language.name}."
        raise NotationError(f"{_place(best.board)}: {best.error}{hint}")
    for other in possible:
        _require_agreement(game, best, other)
    if game.flaw:
        raise NotationError(f"{_place(best.board)}: {game.flaw}.")
    return best.board


def _play(game: GameText, board: DuelBoard, style: WritingStyle) -> _Reading:
    try:
        for word in game.words:
            if word is game.words[-1] and _is_double_forfeit(game, board):
                break
            board.push(_move(board, word, style))
    except NotationError as error:
        return _Reading(style, board, error)
    return _Reading(style, board, None)


def _move(board: DuelBoard, word: Word, style: WritingStyle) -> chess.Move:
    is_null = word.text in _NULL_MOVES
    if word.number not in (None, board.fullmove_number) and (is_null or meanings(word.text, style)):
        raise NotationError(f"{word.text} is numbered {word.number}, so moves are missing or repeated.")
    if word.is_blacks and board.turn == chess.WHITE:
        raise NotationError(f"the dots before {word.text} make it Black's, so White's move is missing.")
    move = chess.Move.null() if is_null else read_move(board, word.text, style)
    if word.is_lost and not (move and board.is_capture(move)):
        raise NotationError(f"{word.text} captures nothing, so it has no duel to lose.")
    return LostAttack.of(move) if word.is_lost else move


def _is_double_forfeit(game: GameText, board: DuelBoard) -> bool:
    """Whether the last word is a `0-0` that stands in the result's place."""
    last, score = game.words[-1], score_of(game.tags.get("Result", ""))
    if game.ending or game.flaw or score not in ("0-0", "*") or not re.fullmatch(TWO_ZEROS, last.text):
        return False
    may_castle = any(map(board.is_kingside_castling, board.generate_castling_moves()))
    if last.number or last.is_blacks:
        return score == "0-0" and not may_castle
    lacks_its_number = board.turn == chess.WHITE and any(word.number for word in game.words[1:])
    if score == "0-0" or lacks_its_number or not board.has_kingside_castling_rights(board.turn):
        return True
    if may_castle and any(word.text.startswith("O") for word in game.words):
        raise NotationError("0-0 could be castling or a double forfeit. Write O-O, or end the game with *.")
    return False


def _require_agreement(game: GameText, one: _Reading, other: _Reading) -> None:
    if one is other or one.board.move_stack == other.board.move_stack:
        return
    board = one.board.root()
    for word, move, rival in zip(game.words, one.board.move_stack, other.board.move_stack, strict=False):
        if move != rival:
            raise NotationError(
                f"{_place(board)}: {word.text} is {board.san(move)} in {one.style.language.name} and "
                f"{board.san(rival)} in {other.style.language.name}. Write the game with K Q R B N."
            )
        board.push(move)


def _place(board: DuelBoard) -> str:
    return f"Move {board.fullmove_number} for {chess.COLOR_NAMES[board.turn].title()}"
