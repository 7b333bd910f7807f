"""A game's result, however it was written."""

import re

from chess_rules.notation.spelling import DASHES
from chess_rules.outcome import Result

_HALF = r"(?:½|1[/⁄]2|0[.,]5)"
_SCORE = rf"(?:{_HALF}|[01])"
_BETWEEN = rf"[^\S\n]{{0,3}}[{DASHES}:][^\S\n]{{0,3}}"
RESULT = rf"(?:{_SCORE}{_BETWEEN}{_SCORE}|½|1[/⁄]2)(?:(?![0-9]|[:.][0-9])|(?=1\.))|\*(?![*A-Za-z])"
"""It is not the start of a time, such as 1:05, but the next game's `1.` may follow it at once."""

_RESULT = re.compile(RESULT)
_SCORES: dict[str, Result] = {"1-0": "1-0", "0-1": "0-1", "½-½": "1/2-1/2", "½": "1/2-1/2"}
_IN_A_TAG = {
    "1-0": re.compile(r"\+[-/:]?-|1f-0f?|1-0f|white(wins|won).*"),
    "0-1": re.compile(r"-[-/:]?\+|0f-1f?|black(wins|won).*"),
    "½": re.compile(r"=(-=)?|\.5-\.5|draw.*|remis"),
    "0-0": re.compile(r"-[-/:]?-|0f-0f"),
    "*": re.compile(r"[-?]*|unknown|unfinished"),
}


def score_of(text: str) -> str | None:
    """A tag's or an ending's, spelled as `1-0`, `½-½`, `½`, `0-0`, `*` and the like. None if it is none."""
    bare = re.sub(f"[{DASHES}]", "-", "".join(text.lower().split()))
    if found := _RESULT.match(text.strip()):
        return re.sub(_BETWEEN, "-", re.sub(_HALF, "½", found[0]))
    return next((score for score, spelling in _IN_A_TAG.items() if spelling.fullmatch(bare)), None)


def result_of(score: str | None) -> Result:
    """A score that nobody won or drew, such as a double forfeit's, is no result."""
    return _SCORES.get(score or "*", "*")
