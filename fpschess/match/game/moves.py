"""Moves, clocks and endings. Each function takes a state, and the board that its plies lead to."""

import chess
from msgspec.structs import replace

from chess_rules.board import DuelBoard
from chess_rules.outcome import ABORTED, Outcome, outcome_of_flag, outcome_on
from fpschess.match.options import color_of, turn_of
from fpschess.match.state import MatchState, Player, Ply, RefusedError, Role

FREE_PLIES = 2
"""The clocks start once each side has moved; until then the game can be aborted."""
AFTERMATH_S = 1.6
"""The screens linger on a duel's end, and no clock runs meanwhile."""


def require_playing(state: MatchState) -> None:
    if state.phase != "playing":
        raise RefusedError("The game has not started yet." if state.phase == "lobby" else "The game is over.")


def require_turn(state: MatchState, board: DuelBoard, role: Role) -> None:
    require_playing(state)
    if state.pause:
        raise RefusedError("The game is paused until the other player is back.")
    if state.duel:
        raise RefusedError("The duel comes first.")
    if state.color(role) != color_of(board.turn):
        raise RefusedError("It is not your turn.")


def legal_move(state: MatchState, board: DuelBoard, role: Role, ply: int, uci: str) -> chess.Move:
    require_turn(state, board, role)
    if ply != len(state.plies) + 1:
        raise RefusedError("The position changed before that move arrived.")
    try:
        return board.parse_uci(uci)
    except ValueError:
        raise RefusedError(f"{uci} is not a legal move here.") from None


def after_ply(state: MatchState, board: DuelBoard, ply: Ply, now: float) -> MatchState:
    """`board` already has the ply on it."""
    mover = not board.turn
    clocks, control, offer = state.clocks, state.options.clock, state.offer
    if clocks and control and len(state.plies) >= FREE_PLIES:
        clocks = clocks.switched(None, now).credited(mover, control.increment_s)
    if offer and (offer.kind == "takeback" or state.color(offer.by) != color_of(mover)):
        offer = None  # moving declines it
    state = replace(state, plies=(*state.plies, ply), clocks=clocks, duel=None, offer=offer)
    if outcome := outcome_on(board):
        return ended(state, outcome, now)
    return with_clocks_set(state, board, now + AFTERMATH_S if ply.duel else now)


def with_clocks_set(state: MatchState, board: DuelBoard, now: float) -> MatchState:
    """Runs the clock of the side to move, or none where none may run."""
    if state.clocks is None:
        return state
    may_run = state.phase == "playing" and len(state.plies) >= FREE_PLIES and not (state.duel or state.pause)
    return replace(state, clocks=state.clocks.switched(board.turn if may_run else None, now))


def with_clocks_stopped(state: MatchState, now: float) -> MatchState:
    return replace(state, clocks=state.clocks and state.clocks.switched(None, now))


def after_flag(state: MatchState, board: DuelBoard, now: float) -> MatchState:
    if state.clocks and state.clocks.has_flagged(now):
        return ended(state, outcome_of_flag(board), now)
    return state


def resign(state: MatchState, role: Role, now: float) -> MatchState:
    require_playing(state)
    return ended(state, Outcome.win(not turn_of(state.color(role)), "resignation"), now)


def can_abort(state: MatchState) -> bool:
    has_fought = state.duel is not None or any(ply.duel for ply in state.plies[:FREE_PLIES])
    return state.phase == "playing" and len(state.plies) < FREE_PLIES and not has_fought


def abort(state: MatchState, now: float) -> MatchState:
    require_playing(state)
    if not can_abort(state):
        raise RefusedError("The game is under way, so it can no longer be aborted. You can resign.")
    return ended(state, ABORTED, now)


def ended(state: MatchState, outcome: Outcome, now: float) -> MatchState:
    def scored(player: Player | None, role: Role) -> Player | None:
        won = outcome.winner == turn_of(state.color(role))
        points = 0.5 if outcome.result == "1/2-1/2" else float(won)
        return player and replace(player, points=player.points + points)

    return replace(
        with_clocks_stopped(state, now),
        phase="over",
        outcome=outcome,
        host=scored(state.host, "host"),
        guest=scored(state.guest, "guest"),
        duel=None,
        offer=None,
        pause=None,
    )
