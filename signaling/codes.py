"""A game's code: six characters that are hard to misread or mishear."""

import re
import secrets

ALPHABET = "ACDEFGHJKMNPQRTUVWXY234679"  # no O or 0, I or L or 1, S or 5, B or 8, Z
LENGTH = 6


class Code(str):
    __slots__ = ()


def new_code() -> Code:
    while True:  # four tries in five succeed
        if code := as_code("".join(secrets.choice(ALPHABET) for _ in range(LENGTH))):
            return code


def as_code(text: str) -> Code | None:
    """A code has both a letter and a digit, so that neither a word nor a number is taken for one."""
    bare = re.sub(r"[\s-]", "", text).upper()
    is_code = len(bare) == LENGTH and set(bare) <= set(ALPHABET) and not (bare.isalpha() or bare.isdigit())
    return Code(bare) if is_code else None


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"
