"""How a result is put into words, for the window and the terminal alike."""

from chess_rules.outcome import Outcome
from fpschess.match.text import AND

_REASONS = {
    "checkmate": "by checkmate",
    "king fell": "as the king falls",
    "resignation": "by resignation",
    "timeout": "on time",
    "abandonment": "by abandonment",
    "duels": "on duels",
    "adjudication": "by the host’s decision",
    "agreement": "by agreement",
    "fifty moves": "by the fifty-move rule",
    "timeout against insufficient material": "as time ran out, and the other side could never mate",
}


def verdict(outcome: Outcome, white: str = "White", black: str = "Black") -> str:
    if outcome.result == "*":
        return "The game was aborted."
    how = _REASONS.get(outcome.reason, f"by {outcome.reason}")
    return f"Drawn {how}." if outcome.winner is None else f"{wins(white if outcome.winner else black)} {how}."


def wins(name: str) -> str:
    return f"{name} {'win' if AND in name else 'wins'}"


def points_text(points: float) -> str:
    whole = int(points)
    return f"{whole or ''}½" if points != whole else str(whole)
