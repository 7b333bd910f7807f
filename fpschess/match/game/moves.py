"""Moves and endings. Each function takes a game, and the board that its plies lead to."""

import contextlib

import chess
from msgspec.structs import replace

from chess_rules.board import DuelBoard
from chess_rules.outcome import ABORTED, Outcome, outcome_of_flag, outcome_on
from fpschess.match.game.scoresheet import duels_won
from fpschess.match.game.timing import AFTERMATH_S, FREE_PLIES, with_clocks_set, with_clocks_stopped
from fpschess.match.options import COLORS, Color, color_of, turn_of
from fpschess.match.refusals import RefusedError
from fpschess.match.state import Game, Ply


def require_playing(game: Game) -> None:
    if game.phase != "playing":
        raise RefusedError("phase", "The game is over." if game.outcome else "The game is kept for later.")


def require_turn(game: Game, board: DuelBoard, color: Color) -> None:
    require_playing(game)
    if game.absences:
        raise RefusedError("absent", "The game is paused until the other player is back.")
    if game.pause:
        raise RefusedError("paused", "The game is paused.")
    if game.options.duels_only:
        raise RefusedError("illegal", "This game has only duels.")
    if game.duel:
        raise RefusedError("turn", "The duel comes first.")
    if color != color_of(board.turn):
        raise RefusedError("turn", "It is not your turn.")


def legal_move(game: Game, board: DuelBoard, color: Color, ply: int, uci: str) -> chess.Move:
    require_turn(game, board, color)
    if ply != len(game.plies) + 1:
        raise RefusedError("stale", "The position changed before that move arrived.")
    with contextlib.suppress(ValueError):
        if move := board.parse_uci(uci):  # python-chess reads a1a1 as a null move
            return move
    raise RefusedError("illegal", f"{uci} is not a legal move here.")


def with_offer_lapsed(game: Game, mover: Color) -> Game:
    """Moving declines an offer. One's own of a draw or a pause stays open."""
    offer = game.offer
    return replace(game, offer=None) if offer and (offer.kind == "takeback" or offer.by != mover) else game


def after_ply(game: Game, board: DuelBoard, ply: Ply, now: float) -> Game:
    """`board` already has the ply on it."""
    clocks, control = game.clocks, game.options.clock
    if clocks and control and len(game.plies) >= FREE_PLIES:
        clocks = clocks.switched(None, now).credited(not board.turn, control.increment_s)
    game = replace(game, plies=(*game.plies, ply), clocks=clocks, duel=None)
    if outcome := outcome_of_duels(game) if game.options.duels_only else outcome_on(board):
        return ended(game, outcome, now)
    return with_clocks_set(game, board, now + AFTERMATH_S if ply.duel else now)


def outcome_of_duels(game: Game) -> Outcome | None:
    """For a game that has no chess."""
    white, black = duels_won(game)
    return Outcome.win(white > black, "duels") if max(white, black) >= game.options.duels_only else None


def after_flag(game: Game, board: DuelBoard, now: float) -> Game:
    """The same game, unless the running clock had run out by then."""
    clocks = game.clocks
    if clocks and clocks.running is not None and clocks.has_flagged(now):
        return ended(game, outcome_of_flag(board, clocks.running), now)
    return game


def resign(game: Game, color: Color, now: float) -> Game:
    require_playing(game)
    return ended(game, Outcome.win(not turn_of(color), "resignation"), now)


def can_abort(game: Game) -> bool:
    has_fought = game.duel is not None or any(ply.duel for ply in game.plies[:FREE_PLIES])
    return game.phase == "playing" and len(game.plies) < FREE_PLIES and not has_fought


def abort(game: Game, now: float) -> Game:
    require_playing(game)
    if not can_abort(game):
        raise RefusedError("phase", "The game is under way, so it can no longer be aborted. You can resign.")
    return ended(game, ABORTED, now)


def with_points(game: Game, outcome: Outcome, times: int) -> Game:
    for color in COLORS:
        points = 0.5 if outcome.result == "1/2-1/2" else float(outcome.winner == turn_of(color))
        game = game.with_team(
            color, replace(game.team(color), points=game.team(color).points + times * points)
        )
    return game


def ended(game: Game, outcome: Outcome, now: float) -> Game:
    game = with_clocks_stopped(with_points(game, outcome, 1), now)
    return replace(game, outcome=outcome, owed=COLORS, duel=None, offer=None, absences=(), pause=None)
