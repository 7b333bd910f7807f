"""The rules for spectators. They are told what players are, and may only talk, take a free seat and leave."""

from fpschess.match.state import Room

MAX_SPECTATORS = 8


def places_left(room: Room) -> int:
    return MAX_SPECTATORS - len(room.spectators) if room.admits_spectators else 0


def refusal(room: Room) -> str:
    """Empty if one more may watch."""
    if not room.admits_spectators:
        return "The host of that game does not allow spectators."
    return "" if places_left(room) else f"That game already has {MAX_SPECTATORS} spectators."
