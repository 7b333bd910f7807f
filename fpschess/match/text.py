"""Makes text from another program safe to show: one line, of bounded length, with no controls."""

import unicodedata
from collections.abc import Iterable

MAX_NAME = 24
AND = " & "
MAX_TEAM_NAME = 2 * MAX_NAME + len(AND)
MAX_CHAT = 200

_HIDDEN = {"Cc", "Cf", "Cs", "Co"}
_JOINERS = "\u200c\u200d"  # Persian, the Indic scripts and emoji are spelled with these


def clean(text: str, limit: int) -> str:
    spaced = " ".join(text[: 8 * limit].split())
    visible = "".join(
        char for char in spaced if char in _JOINERS or unicodedata.category(char) not in _HIDDEN
    )
    return " ".join(unicodedata.normalize("NFC", visible)[:limit].strip(_JOINERS + " ").split())


def clean_name(name: str, limit: int = MAX_NAME) -> str:
    return clean(name, limit) or "Player"


def team_name(names: Iterable[str]) -> str:
    return AND.join(names)
