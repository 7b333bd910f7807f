"""Plays a PGN game's words out on a board, to its last move, also past a draw by rule."""

import re
from typing import NamedTuple

import chess

from chess_rules.board import DuelBoard, LostAttack, Rules
from chess_rules.notation.errors import AmbiguousError, NotationError
from chess_rules.notation.languages import ENGLISH
from chess_rules.notation.moves import read_move
from chess_rules.notation.positions import fen_in, parse_fen
from chess_rules.notation.spelling import Style, meanings, styles_of
from chess_rules.outcome import Result
from chess_rules.pgn.movetext import MAX_PLIES, TWO_ZEROS, Word
from chess_rules.pgn.results import result_of, score_of
from chess_rules.pgn.splitting import GameText
from chess_rules.pgn.writer import REGICIDE_VARIANT, VARIANT

_RULES: dict[str, Rules] = {
    **dict.fromkeys(
        ("", "standard", "chess", "normal", "classical", "from position", VARIANT.lower()), "standard"
    ),
    REGICIDE_VARIANT.lower(): "regicide",
}
_NULL_MOVES = ("--", "Z0", "0000", "@@@@")


class _Reading(NamedTuple):
    """A game in one style, as far as it goes."""

    style: Style
    board: DuelBoard
    error: NotationError | None


def rules_of(game: GameText) -> Rules:
    variant = game.tags.get("Variant", "").strip()
    if variant.lower() not in _RULES:
        raise NotationError(f"It is a game of {variant[:40]}, a variant that FPS Chess does not play.")
    return _RULES[variant.lower()]


def stated_result(game: GameText) -> Result:
    tag = game.tags.get("Result", "")
    score, ending = score_of(tag), result_of(score_of(game.ending or ""))
    if score is None and not game.ending:
        raise NotationError(f"Its result, {tag[:40]!r}, is none of 1-0, 0-1, 1/2-1/2 and *.")
    if len({result_of(score), ending} - {"*"}) > 1:
        raise NotationError(f"Its Result tag says {tag[:40]}, but after its last move stands {game.ending}.")
    return result_of(score) if ending == "*" else ending


def play_out(game: GameText) -> DuelBoard:
    """Raises NotationError, naming the move by the file's own numbers."""
    if game.clash:
        raise NotationError(f"It has two {game.clash} tags that differ.")
    if len(game.words) > MAX_PLIES:
        raise NotationError(f"It is longer than {MAX_PLIES // 2:,} moves.")
    if game.nearby_fen and game.words and "FEN" not in game.tags:
        return _play_from_either(game, game.nearby_fen)
    return _play_from(game, game.tags.get("FEN", ""))


def _play_from_either(game: GameText, fen: str) -> DuelBoard:
    """A FEN between two games may be where the first ended, or where the second starts."""
    boards, refusals = [], []
    for each in (fen, ""):
        try:
            boards.append(_play_from(game, each))
        except NotationError as refusal:
            refusals.append(refusal)
    if not boards:
        raise NotationError(
            f"{refusals[0]} It was played from the FEN before it. From the usual start: {refusals[1]}"
        )
    if game.start and boards[0].root() != boards[-1].root():
        raise NotationError(
            "It may start from the FEN before it, or as usual. Give it a FEN tag, or remove that FEN."
        )
    return boards[0]


def _play_from(game: GameText, fen: str) -> DuelBoard:
    start = parse_fen(fen_in(fen) or chess.STARTING_FEN, rules_of(game))
    if start.turn == chess.BLACK and [word.number for word in game.words[:2]] == [1, 1]:  # 1... h6 1. Ra8
        game = game._replace(words=[game.words[0]._replace(number=None), *game.words[1:]])
    numbered = start.copy()
    numbered.fullmove_number = first_number = _first_number(game, start)
    board = _only_reading(game, numbered)
    if game.flaw:
        raise NotationError(f"{_place(board)}: {game.flaw}.")
    if first_number == start.fullmove_number:
        return board
    for move in board.move_stack:
        start.push(move)
    return start


def _first_number(game: GameText, start: DuelBoard) -> int:
    """A set position may be numbered afresh from 1, or have a FEN whose own number was left at 1."""
    is_set = start.board_fen() != chess.STARTING_BOARD_FEN
    for ply, word in enumerate(game.words[:2] if is_set else (), start.turn == chess.BLACK):
        if word.number:
            is_afresh = 1 in (word.number, start.fullmove_number)
            return word.number - ply // 2 if is_afresh else start.fullmove_number
    return start.fullmove_number


def _only_reading(game: GameText, start: DuelBoard) -> DuelBoard:
    """Where the game can be played in several languages, they must agree."""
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
    return best.board


def _play(game: GameText, board: DuelBoard, style: Style) -> _Reading:
    try:
        for word in game.words:
            if word is game.words[-1] and _is_double_forfeit(game, board):
                break
            board.push(_move(board, word, style))
    except NotationError as error:
        return _Reading(style, board, error)
    return _Reading(style, board, None)


def _move(board: DuelBoard, word: Word, style: Style) -> chess.Move:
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
