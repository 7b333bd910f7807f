"""Reads a game that was cut from a file: its rules, its result, and where its moves start."""

import re

import chess

from chess_rules.board import DuelBoard, Variant
from chess_rules.notation.errors import NotationError
from chess_rules.notation.positions import fen_in, parse_fen
from chess_rules.outcome import Result
from chess_rules.pgn.movetext import MAX_PLIES
from chess_rules.pgn.playing import play_words
from chess_rules.pgn.results import result_of, score_of
from chess_rules.pgn.splitting import GameText
from chess_rules.pgn.writer import VARIANT_NAMES

_PLAIN = ("", "standard", "chess", "normal", "classical", "fromposition")
_CHESS960 = (
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "wildfr",
    "freestyle",
)


def _squeezed(name: str) -> str:
    return re.sub(r"[\s/_-]", "", name.lower())


_VARIANTS = {
    **dict.fromkeys(_PLAIN, Variant()),
    **dict.fromkeys(_CHESS960, Variant(is_chess960=True)),
    **{_squeezed(name): variant for variant, name in VARIANT_NAMES.items()},
}


def variant_of(game: GameText) -> Variant:
    """As its tag has it. Its FEN may still show it to be Chess960."""
    name = game.tags.get("Variant", "").strip()
    if _squeezed(name) not in _VARIANTS:
        raise NotationError(f"It is a game of {name[:40]}, a variant that FPS Chess does not play.")
    return _VARIANTS[_squeezed(name)]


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
    start = parse_fen(fen_in(fen) or chess.STARTING_FEN, variant_of(game))
    if start.turn == chess.BLACK and [word.number for word in game.words[:2]] == [1, 1]:  # 1... h6 1. Ra8
        game = game._replace(words=[game.words[0]._replace(number=None), *game.words[1:]])
    numbered = start.copy()
    numbered.fullmove_number = first_number = _first_number(game, start)
    board = play_words(game, numbered)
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
