"""Writes a game as PGN: plain standard PGN wherever any chess program could play it through."""

import textwrap
from collections.abc import Iterator, Mapping

import chess

from chess_rules.board import DuelBoard, LostAttack, RegicideBoard, Variant

VARIANT = "FPS Chess"
VARIANT_NAMES = {
    Variant("standard"): VARIANT,
    Variant("regicide"): f"{VARIANT} Regicide",
    Variant("standard", is_chess960=True): f"{VARIANT} 960",
    Variant("regicide", is_chess960=True): f"{VARIANT} Regicide 960",
}
LOST_COMMENT = "{ [%duel lost] }"

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "-",
    "White": "?",
    "Black": "?",
    "Result": "*",
}


def write_pgn(board: DuelBoard, tags: Mapping[str, str]) -> str:
    """`board` holds the game's moves. The empty line at the end keeps games apart when files are joined."""
    start, tags = board.root(), {**_ROSTER, **tags}
    if isinstance(board, RegicideBoard):
        tags["Variant"] = VARIANT_NAMES[Variant("regicide", board.chess960)]
    elif board.is_variant_end() or any(isinstance(move, LostAttack) for move in board.move_stack):
        tags["Variant"] = VARIANT_NAMES[Variant("standard", board.chess960)]
    elif board.chess960:
        tags["Variant"] = "Chess960"
    if start.fen() != chess.STARTING_FEN or board.chess960:
        tags |= {"SetUp": "1", "FEN": start.fen()}
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    # A move stays on one line with its number and its comment.
    words = [each.replace(" ", "\0") for each in _moves(start, board.move_stack)]
    lines = textwrap.wrap(" ".join([*words, tags["Result"]]), 79, break_on_hyphens=False)
    return header + "\n" + "\n".join(lines).replace("\0", " ") + "\n\n"


def _moves(board: DuelBoard, moves: list[chess.Move]) -> Iterator[str]:
    needs_number = True
    for move in moves:
        number = f"{board.fullmove_number}. " if board.turn else f"{board.fullmove_number}... " * needs_number
        needs_number = isinstance(move, LostAttack)
        yield number + board.san_and_push(move) + f" {LOST_COMMENT}" * needs_number


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
