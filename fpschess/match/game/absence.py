"""What a match does while its guest is away. The host's seat shares the referee's program, so never is."""

from msgspec.structs import replace

from chess_rules.outcome import Outcome
from fpschess.match.game import moves
from fpschess.match.options import turn_of
from fpschess.match.state import MatchState, Pause, RefusedError, Role

FREEZE_AFTER_S = 0.5
FREEZES_PER_DUEL = 3
PAUSE_AFTER_S = 3.0
GRACE_S = 30


def departed(state: MatchState, now: float) -> MatchState:
    """A guest who came by invite needs a new one, which takes longer than any countdown."""
    if state.phase == "lobby":
        return replace(state, guest=None)
    if state.guest is None or not state.guest.is_present:
        return state
    state = replace(state, guest=replace(state.guest, is_present=False), offer=None)
    return (
        replace(
            moves.with_clocks_stopped(state, now), pause=Pause(None if state.by_invite else now + GRACE_S)
        )
        if state.phase == "playing"
        else state
    )


def returned(state: MatchState) -> MatchState:
    return replace(state, guest=state.guest and replace(state.guest, is_present=True), pause=None)


def countdown_restarted(state: MatchState, now: float) -> MatchState:
    if state.pause is None or state.pause.until is None:
        return state
    return replace(state, pause=Pause(now + GRACE_S))


def may_claim(state: MatchState, now: float) -> bool:
    return state.pause is not None and state.pause.until is not None and now >= state.pause.until


def decide(state: MatchState, role: Role, choice: str, now: float) -> MatchState:
    if role != "host":
        raise RefusedError("Only the host decides that.")
    moves.require_playing(state)
    if choice == "keep":
        return replace(moves.with_clocks_stopped(state, now), phase="suspended", offer=None, pause=None)
    if not may_claim(state, now):
        raise RefusedError("The other player still has time to come back.")
    if choice == "wait":
        return countdown_restarted(state, now)
    return moves.ended(state, Outcome.win(turn_of(state.host_color), "abandonment"), now)


def as_stored(state: MatchState, now: float) -> MatchState:
    """Without what only means something to this run: its clock's times, and an open offer."""
    duel = state.duel and replace(state.duel, schedule=None, unready=())
    return replace(moves.with_clocks_stopped(state, now), duel=duel, offer=None, pause=None)


def reopened(stored: MatchState) -> MatchState:
    """There is no countdown: it was the host who left."""
    guest = stored.guest and replace(stored.guest, is_present=False)
    return replace(stored, phase="playing", guest=guest, pause=Pause(None))
