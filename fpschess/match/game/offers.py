"""What needs both players: a draw, a takeback, a rematch."""

from msgspec.structs import replace

from chess_rules.board import DuelBoard
from chess_rules.outcome import Outcome
from fpschess.match.game import moves
from fpschess.match.options import color_of, opposite
from fpschess.match.room import lobby
from fpschess.match.state import MatchState, Offer, RefusedError, Role


def propose(state: MatchState, board: DuelBoard, offer: Offer) -> MatchState:
    if offer.kind != "rematch":
        moves.require_playing(state)
    elif state.phase != "over":
        raise RefusedError("A rematch comes after the game.")
    if not (state.guest and state.guest.is_present):
        raise RefusedError("The other player is not here to answer.")
    if state.offer and (state.offer.by != offer.by or state.offer.kind == offer.kind):
        raise RefusedError(f"The offer of a {state.offer.kind} is still open.")
    if offer.kind == "takeback":
        plies_to_take_back(state, board, offer.by)
    return replace(state, offer=offer)


def open_offer(state: MatchState, role: Role, number: int) -> Offer:
    if state.offer is None or state.offer.number != number or state.offer.by == role:
        raise RefusedError("That offer is no longer open.")
    return state.offer


def accepted(state: MatchState, board: DuelBoard, offer: Offer, next_id: str, now: float) -> MatchState:
    if offer.kind == "draw":
        return moves.ended(state, Outcome.draw("agreement"), now)
    if offer.kind == "rematch":
        white, black = offer.handicap or state.options.handicap  # it stays with its player
        state = replace(state, options=replace(state.options, handicap=(black, white)))
        return lobby.begin(state, next_id, opposite(state.host_color))
    return replace(state, plies=state.plies[: -plies_to_take_back(state, board, offer.by)], offer=None)


def plies_to_take_back(state: MatchState, board: DuelBoard, role: Role) -> int:
    """As many as make it that player's turn again. On a couch, the last move, whoever asks."""
    count = 2 if state.color(role) == color_of(board.turn) and not state.is_couch else 1
    if len(state.plies) < count:
        raise RefusedError("You have no move to take back.")
    if state.duel or any(ply.duel for ply in state.plies[-count:]):
        raise RefusedError("A duel cannot be taken back.")
    return count
