"""Reads the words of one game's main line, with their numbers, and finds where the game ends.

python-chess has a reader, but it passes over any word that it does not know, so a mistyped move
changes the game in silence, and it ends a game at any empty line.
"""

import re
from typing import NamedTuple

from chess_rules.notation.spelling import DASHES, LETTER
from chess_rules.pgn.prose import MOVE, NUMBERED_MOVE
from chess_rules.pgn.results import RESULT
from chess_rules.pgn.tags import COMMENT, LINE_COMMENT, TAG_START

MAX_PLIES = 36_000
"""Above any game that can be played here: each 100 plies need a capture or a pawn's step, of under 360."""
TWO_ZEROS = rf"0(?:[{DASHES}]|\ [{DASHES}]\ )0"
"""Castling, or the result of a double forfeit. Only the board can tell."""

_MAX_WORD = 20
_IN_WORD = r"[^\s{}();$\[.…`]"
# Without its dot, a longer number is no move number: 5254 is a move in correspondence chess.
_NUMBER = r"(?P<count>[0-9]{1,100}+(?=[ \t]?[.…]) | 0?[1-9][0-9]{0,2}+(?![0-9])) (?:[ \t]?\.(?!\.))?"
_NOVELTY = rf"N(?!{_IN_WORD}|\s+x?[a-h][1-8])"  # before a square it may be a knight
_SIGNS = rf"(?!--(?!{_IN_WORD})) [{DASHES}!?+=/\#~,†‡±∓⩲⩱∞□↑→⇆∆⨀\u200b]++ (?!{_IN_WORD})"  # -- is a null move
_REMARK = rf"\$[0-9]+ | \*{{2,}} | `+ | e\.?\ ?p\.?(?!\w) | {_NOVELTY} | {_SIGNS}"
_SPACED_CASTLING = rf"[0O](?:\ [{DASHES}]\ [0O]){{1,2}}"
_SPACED_PROMOTION = rf"""
    (?i:[a-h][27]?[{DASHES}x×:]?[a-h]?[18]) (?:\ ?=?\ ?\({LETTER}\) | (?:\ ?=\ |\ =?){LETTER}(?![\w.]))
"""
_WORD = rf"(?:{_SPACED_CASTLING} | {_SPACED_PROMOTION} | {_IN_WORD}) {_IN_WORD}*+ (?:(?<=e)\.p\.?)?"
_TOKEN = re.compile(
    rf"""
    \s*+ (?:
      (?P<tag>{TAG_START})
    | (?P<aside>{COMMENT})
    | (?P<line>{LINE_COMMENT})
    | (?P<result>(?!{TWO_ZEROS})(?:{RESULT}) | \((?:{RESULT})\))
    | (?P<bracket>[()}}])
    | (?P<number>{_NUMBER})
    | (?P<dots>[.…](?:[ ]?[.…])*+)
    | (?P<remark>{_REMARK})
    | (?P<word>{_WORD} | \S)  # so that nothing is left over
    | \Z )  # or trailing space would be searched again from each of its characters
    """,
    re.VERBOSE | re.MULTILINE,
)
_DUEL_LOST = re.compile(r"\[%duel\s+lost\s*\]", re.IGNORECASE)
_MOVES_ALONE = re.compile(rf"{MOVE.pattern}\s*(?:{MOVE.pattern}|;|$)")
_BLACKS_FIRST = re.compile(r"[56]\W*$")


class Word(NamedTuple):
    text: str
    number: int | None = None
    """The move number that stands before it."""
    is_blacks: bool = False
    """Dots before it say so."""
    is_lost: bool = False


class Movetext:
    """After a flaw no more words are taken, so the last of them shows where it is."""

    def __init__(self, text: str, start: int, has_fen: bool) -> None:
        self.words: list[Word] = []
        self.ending: str | None = None
        self.flaw: str | None = None
        self._has_fen, self._depth = has_fen, 0
        self._number: int | None = None
        self._is_blacks = False
        self._may_hide_moves = False
        """A ; was followed by moves, and no move number since has shown that none is missing."""
        self.end = self._read(text, start)
        if self._depth:
            self._fail("a variation opens with ( and is never closed")
        elif self._may_hide_moves:
            self._fail("moves follow a ; that makes the rest of the line a comment")

    def _read(self, text: str, start: int) -> int:
        for token in _TOKEN.finditer(text, start):
            kind = token.lastgroup or ""
            if kind == "tag":
                return token.start(kind)
            if kind == "aside":
                self._take_comment(token["comment"], bool(token["closed"]))
            elif kind == "bracket":
                self._take_bracket(token[kind])
            elif self._depth:
                continue
            elif kind == "result":
                self.ending = token[kind].strip("()")
                return token.end()
            elif kind == "number" and token["count"] == "1" and self._is_new_game(text, token.start(kind)):
                return token.start(kind)
            elif kind:
                self._take(kind, token)
        return len(text)

    def _take(self, kind: str, token: re.Match[str]) -> None:
        text = token[kind]
        if kind == "word":
            if not self.flaw and len(self.words) <= MAX_PLIES:
                short = text if len(text) <= _MAX_WORD else f"{text[:_MAX_WORD]}…"
                self.words.append(Word(short, self._number, self._is_blacks))
            self._may_hide_moves &= self._number is None
            self._number, self._is_blacks = None, False
        elif kind == "number":
            self._number, self._is_blacks = int(token["count"]), False
        elif kind == "dots":
            self._is_blacks |= text != "."
        elif kind == "line" and text[0] == ";":
            rest = text[1:].lstrip()
            self._may_hide_moves |= bool(NUMBERED_MOVE.match(rest) or _MOVES_ALONE.match(rest))

    def _take_comment(self, comment: str, is_closed: bool) -> None:
        """One whose } was left out runs on to the next comment's, over the moves between."""
        if not is_closed or ("{" in comment and MOVE.search(comment, 0, comment.rindex("{"))):
            self._fail("a comment opens with { and is never closed")
        elif self.words and not (self._depth or self.flaw) and _DUEL_LOST.search(comment):
            self.words[-1] = self.words[-1]._replace(is_lost=True)

    def _take_bracket(self, bracket: str) -> None:
        if bracket == "(":
            self._depth += 1
        elif bracket == "}":
            self._fail("a } closes no comment")
        elif self._depth:
            self._depth -= 1
        elif self._number is None:  # else it is the bracket of "1) e4"
            self._fail("a ) closes no variation")

    def _is_new_game(self, text: str, position: int) -> bool:
        """The 1 of the second ply starts none: `1... e5`, `1. e5`, or White's after Black has begun."""
        found, words = NUMBERED_MOVE.match(text, position), self.words
        if not found or "…" in found[0][:3] or found["between"].lstrip().startswith((".", "…")):
            return False
        if len(words) == 1:
            has_black_begun = self._has_fen and (words[0].is_blacks or not words[0].number)
            if has_black_begun or _BLACKS_FIRST.search(found["move"]):
                return False
        return bool(self.flaw) or any(word.number or MOVE.match(word.text) for word in words)

    def _fail(self, cause: str) -> None:
        self.flaw = self.flaw or cause
