"""Cuts a PGN file into games: their tags, and the words of their main lines.

python-chess has a reader, but it passes over any word that it does not know, so a mistyped move
changes the game in silence, and it ends a game at any empty line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

LOST = "[%duel lost]"
"""Stands among a game's words after each attack that was lost."""

_TOKEN = re.compile(
    r"""
      \[[ \t]*(?P<tag>\w{1,60})[ \t]*["“]
      (?P<value>(?:\\.|[^"\\\n]){0,2000}+ | [^\n]{0,300}?)  # standard, or with bare quotes inside
      ["”][ \t]*\]
    | \{(?P<comment>(?:(?!\n\[Event\ ")[^}])*+)(?P<closed>\})?
    | (?:;|^%)[^\n]*
    | (?P<bracket>[()])
    | (?P<result>1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|\*)
    | (?P<number>[0-9]{1,5}[ \t]?[.…]+)
    | \$[0-9]+ | e\.p\.?
    | (?P<word>[^\s{}();$\[]+|\[)
    """,
    re.VERBOSE | re.MULTILINE,
)
_REMARK = re.compile(r"[!?+\-=/#~.…±∓⩲⩱∞□↑→⇆∆⨀−–]+|N|ep|[0-9]{1,4}")
_DUEL_LOST = re.compile(r"\[%duel\s+lost\s*\]", re.IGNORECASE)
_MOVE = re.compile(r"[NBRQK♘]?[a-h]?[1-8]?[-x]?[a-h][1-8]")
_RESULTS = {"1": "1-0", "0": "0-1", "*": "*"}


@dataclass
class GameText:
    tags: dict[str, str] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    ending: str | None = None
    flaw: str | None = None


def split_games(text: str) -> Iterator[GameText]:
    """Prose before or between the games is passed over."""
    game, depth, is_numbered = GameText(), 0, False
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "value":
            name = token["tag"].capitalize() if token["tag"].upper() != "FEN" else "FEN"
            if game.words or depth or name in game.tags.keys() & {"Event", "White"}:
                yield _finished(game, depth)
                game, depth = GameText(), 0
            game.tags[name] = re.sub(r'\\(["\\])', r"\1", token["value"])
        elif kind == "bracket" and (game.tags or game.words):
            depth = max(0, depth + (1 if token[0] == "(" else -1))
        elif kind == "result" and not depth and (game.tags or game.words):
            game.ending = "1/2-1/2" if token[0][0] == "½" or "/" in token[0] else _RESULTS[token[0][0]]
            yield game
            game = GameText()
        elif not depth:
            _add(game, token, is_numbered or token.start() == 0 or text[token.start() - 1] == "\n")
        is_numbered = kind == "number"
    if game.tags or game.words:
        yield _finished(game, depth)


def _add(game: GameText, token: re.Match[str], may_begin: bool) -> None:
    if token["comment"] is not None:
        if not token["closed"]:
            game.flaw = "a comment opens with { and is never closed"
        elif game.words and _DUEL_LOST.search(token["comment"]):
            game.words.append(LOST)
    elif (word := token["word"]) and (word == "--" or not _REMARK.fullmatch(word)):
        is_in_game = game.tags or game.words or (may_begin and _MOVE.fullmatch(word.rstrip("!?")))
        game.words += [word] if is_in_game else []


def _finished(game: GameText, depth: int) -> GameText:
    if depth:
        game.flaw = game.flaw or "a variation opens with ( and is never closed"
    return game
