"""Cuts a PGN file into games, one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from chess_rules.pgn.movetext import Movetext, Word
from chess_rules.pgn.prose import next_beginning
from chess_rules.pgn.tags import read_tags


class GameText(NamedTuple):
    tags: dict[str, str]
    clash: str | None
    nearby_fen: str | None
    """One that stood in the prose before the game."""
    words: list[Word]
    ending: str | None
    flaw: str | None
    """What stops the reading, after the last of the words."""
    start: int
    """Splitting from here gives this game first."""


def split_games(text: str, start: int = 0) -> Iterator[GameText]:
    while beginning := next_beginning(text, start):
        section = read_tags(text, beginning.position)
        moves = Movetext(text, section.end, "FEN" in section.tags or bool(beginning.fen))
        yield GameText(
            section.tags, section.clash, beginning.fen, moves.words, moves.ending, moves.flaw, start
        )
        start = max(moves.end, beginning.position + 1)
