"""The referee's rules for spectators. They are told what players are, and may only talk and leave."""

from collections.abc import Iterable

from fpschess.match.referee.connection import Allowance, Member
from fpschess.match.state import MatchState

MAX_SPECTATORS = 8
ONLY_WATCHING = "You are only watching."
GONE_AFTER_S = 5.0
OVERVIEW_S = 0.045
"""The least time between two snapshots of a duel."""


def places_left(state: MatchState, members: Iterable[Member]) -> int:
    return MAX_SPECTATORS - sum(each.is_watching for each in members) if state.admits_spectators else 0


def refusal(state: MatchState, members: Iterable[Member]) -> str:
    """Empty if one more may watch."""
    if not state.admits_spectators:
        return "The host of that game does not allow spectators."
    return "" if places_left(state, members) else f"That game already has {MAX_SPECTATORS} spectators."


def admit(member: Member, name: str) -> None:
    """It may ask for far less than a player: the full state is large, and the players come first."""
    member.name, member.is_watching = name, True
    member.requests, member.packets = Allowance(per_s=2, burst=12), Allowance(per_s=20, burst=20)


def audience_of(speaker: Member, state: MatchState, members: Iterable[Member]) -> list[Member]:
    """While a game is on, spectators are heard only by each other: they could give moves away."""
    is_private = speaker.is_watching and state.phase == "playing"
    return [each for each in members if each.is_watching or (each.role and not is_private)]
