"""Finds where the next game begins, past the headings and remarks that people put between games.

In doubt, text is a game: a refusal is seen, and a move that was taken for prose is not.
"""

import re
from typing import NamedTuple

from chess_rules.notation.spelling import DASHES, LETTER, MARKS
from chess_rules.pgn.results import RESULT
from chess_rules.pgn.tags import COMMENT, LINE_COMMENT, TAG_START

_END = rf"(?:[=/]?\(?{LETTER}\)?)?{MARKS}(?![^\s;{{(.$`])"
_SQUARES = rf"[a-h]?[1-8]?[{DASHES}x×:]?[a-h][1-8]"
_SURE_MOVE = rf"(?:{LETTER}\ufe0e?)?{_SQUARES}{_END}"
_MOVE = rf"(?i:{_SURE_MOVE})"
"""In capitals it may be the name of a group or a room, so it needs more to show it."""
_CASTLING = rf"[O0o][{DASHES}]?[O0o](?![^\W\dOo]|[1-9])"
# After a number less will do: P-K4 and Nf9 are moves, if none that can be read.
_ATTEMPT = rf"(?:{_MOVE}|{_CASTLING}|(?:[A-Z]\w{{0,2}}[-x][A-Z]\w?|{LETTER}{{1,2}})[1-9]{_END}|--|Z0)"
_NUMBERED_MOVE = rf"""
    (?:[0-9]{{1,100}}+[ \t]?[.…)] | 1(?![0-9]))
    (?P<between>(?:[\s.…*]|\{{[^{{}}]*\}}){{0,40}}+) (?:\S{{1,20}}[ \t]+)?? (?P<move>{_ATTEMPT})
"""
_GAP = r"(?:[ _]|%20)"
_FEN = rf"""
    [pnbrqkPNBRQK1-8]{{1,8}}+(?:/[pnbrqkPNBRQK1-8]{{1,8}}+){{7}}
    (?:{_GAP}[wb] (?:{_GAP}[-KQkq]+ (?:{_GAP}(?:-|[a-h][36]) (?:{_GAP}[0-9]+{_GAP}[0-9]++(?!\.))? )? )? )?
"""

MOVE = re.compile(rf"(?<!\w)(?:{_MOVE}|(?=.-){_CASTLING})")
NUMBERED_MOVE = re.compile(_NUMBERED_MOVE, re.VERBOSE)
_SIGN = re.compile(
    rf"""
      (?P<tags>{TAG_START}) | (?P<aside>{COMMENT} | {LINE_COMMENT})
    | (?<!\w) (?:
          (?P<fen>{_FEN})
        | (?<![0-9]\.) (?P<numbered>{_NUMBERED_MOVE})
        | (?P<bare>  # two in a row; one after a result; one that leads its line, or is half of it
              {_MOVE} [ \t]+ (?:{_MOVE}|{RESULT})
            | (?:^|(?<=[012½*]\ )) {_SURE_MOVE}
            | ^[ \t]*+ (?:{_SURE_MOVE} | (?:{_MOVE} | \S{{1,20}}[ \t]+{_SURE_MOVE}) [ \t]*$) ) )
    """,
    re.VERBOSE | re.MULTILINE,
)


class Beginning(NamedTuple):
    position: int
    fen: str | None = None
    """One that stood in the prose before it."""


def next_beginning(text: str, start: int) -> Beginning | None:
    fen = None
    for sign in _SIGN.finditer(text, start):
        if sign["tags"]:
            return Beginning(sign.start(), fen)
        if sign["numbered"] or (sign["comment"] is not None and not sign["closed"]):
            return Beginning(sign.start(), fen)
        if sign["bare"]:  # what stands before it on its line may be its first moves, unless it is a label
            edges = (text.rfind(edge, start, sign.start()) for edge in ("\n", ": "))
            return Beginning(max(start, *(edge + 1 for edge in edges)), fen)
        if sign["fen"]:
            fen, start = sign["fen"], sign.end()
    return None
