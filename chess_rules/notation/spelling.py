"""What a written move could mean, before a board is asked.

Its first letter is the trouble: B is a bishop or a file, and D a German queen or a file. Its case tells
which, unless the writer used only one.
"""

import functools
import re
from collections.abc import Collection
from typing import NamedTuple

from chess_rules.notation.languages import ENGLISH, FOREIGN, PIECE_LETTERS, Language

DASHES = "-‐‑‒–—−"
LETTER = r"(?:[Кк][Рр]|[^\W\d_½]|[♔-♟])"
"""Whatever may stand for a piece."""
MARKS = r"(?:\ ?e\.?p\.?)?[!?+#†‡±∓⩲⩱∞,*]{0,9}(?:[-–+=/]{2,3}|=)?"
"""What may follow a move without changing it."""

_PLAIN = str.maketrans(
    {"×": "x", ":": "x", **dict.fromkeys(DASHES, "-"), **dict.fromkeys("\u00ad\u200b\ufe0e\ufe0f")}
)
_MOVE = re.compile(
    rf"(?P<lead>{LETTER})?(?P<squares>[a-h]?[1-8]?[-x]?[a-h][1-8])"
    rf"(?:(?<=[18])\ ?[=/]?\ ?\(?(?P<promotion>{LETTER})\)?)?{MARKS}",
    re.IGNORECASE,
)
_CASTLING = re.compile(rf"(?!000)[o0](?: - |-?)[o0](?P<long>(?: - |-?)[o0])?{MARKS}", re.IGNORECASE)
_UNLETTERED = re.compile(r"(?:[a-h][1-8][-x]?)?[a-h][1-8]|(?P<file>[a-h])[-x]?(?P<to_file>[a-h])[1-8]")
_STANDARD = re.compile(r"[a-h](?:x[a-h]|[1-8][-x]?[a-h])?[1-8]")
_CACHED = 8192


class WritingStyle(NamedTuple):
    language: Language = ENGLISH
    is_one_case: bool = False


class Spelling(NamedTuple):
    lead: str
    """The letter before the squares, if there is one."""
    squares: str
    promotion: str = ""

    @property
    def unlettered(self) -> str | None:
        """The move in SAN, if it also reads with no piece named: `bxc5` or `b1c3`, but not `be3`."""
        if not (found := _UNLETTERED.fullmatch(text := (self.lead + self.squares).lower())):
            return None
        return None if found["file"] and abs(ord(found["file"]) - ord(found["to_file"])) != 1 else text


@functools.lru_cache(_CACHED)
def spelling_of(word: str) -> Spelling | None:
    """None for castling, and for what is no move."""
    found = _MOVE.fullmatch(word.translate(_PLAIN))
    return Spelling(*found.groups("")) if found else None


@functools.lru_cache(_CACHED)
def meanings(word: str, style: WritingStyle) -> tuple[str, ...]:
    """In English SAN, with P before a pawn that was named."""
    if castling := _CASTLING.fullmatch(word.translate(_PLAIN)):
        return ("O-O-O" if castling["long"] else "O-O",)
    if not (spelling := spelling_of(word)):
        return ()
    lead, squares, promotion = spelling
    if (becomes := promotion and style.language.piece(promotion)) is None:
        return ()
    piece, unlettered = style.language.piece(lead), spelling.unlettered
    if unlettered and not style.is_one_case:
        piece, unlettered = (piece, None) if lead in PIECE_LETTERS else (None, unlettered)
    sans = [piece and piece + squares.lower(), unlettered]
    if piece == "P" and squares[0] in "xX":  # from either side
        sans = [chr(ord(squares[1].lower()) + step) + squares.lower() for step in (-1, 1)]
    return tuple(san + becomes for san in sans if san)


def is_one_case(words: Collection[str]) -> bool:
    """Small letters alone do not show it: a game of pawn moves has no capitals, and means what it says."""
    spellings = [*filter(None, map(spelling_of, words))]
    if all(each.squares[-2].isupper() for each in spellings):
        return True
    lettered = [each for each in spellings if each.lead]
    return all(each.lead.islower() for each in lettered) and not all(
        each.unlettered and _STANDARD.fullmatch(each.unlettered) for each in lettered
    )


def styles_of(words: Collection[str]) -> list[WritingStyle]:
    """Those in which every word is a move, or else the one that comes nearest.

    A language needs a letter of its own to count, or an impossible `Re2` would move a French king.
    """
    one_case, letters = is_one_case(words), set[str]()
    for each in filter(None, map(spelling_of, words)):
        is_file = each.lead.islower() and not one_case and each.unlettered
        letters |= {each.promotion.upper(), "" if is_file else each.lead.upper()}
    foreign = letters - set("KQRBN")
    languages = [ENGLISH, *(each for each in FOREIGN if foreign.intersection(each.letters))]
    styles = [WritingStyle(language, one_case) for language in languages]
    if len(styles) == 1:
        return styles
    misfits = {style: sum(not meanings(word, style) for word in words) for style in styles}
    return [style for style in styles if not misfits[style]] or [min(styles, key=misfits.__getitem__)]
