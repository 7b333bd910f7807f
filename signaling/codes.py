"""A game's code: six characters that are hard to misread or mishear."""

import secrets

ALPHABET = "ACDEFGHJKMNPQRTUVWXY234679"  # no O or 0, I or L or 1, S or 5, B or 8, Z
LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
