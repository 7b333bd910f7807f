"""What each player is told when the two programs speak different protocols."""

from fpschess import __version__
from fpschess.match.messages import PROTOCOL
from fpschess.match.text import clean


def mismatch_here(protocol: int, version: str) -> str:
    """For the player of this program, about the other's protocol and version."""
    return _mismatch(__version__, clean(version, 20), is_own_older=protocol > PROTOCOL)


def mismatch_there(protocol: int, version: str) -> str:
    """The same, for the other player."""
    return _mismatch(clean(version, 20), __version__, is_own_older=protocol < PROTOCOL)


def _mismatch(own: str, other: str, is_own_older: bool) -> str:
    who = "You need" if is_own_older else "They need"
    return f"You have FPS Chess {own or '?'} and the other player has {other or '?'}. {who} to update."
