"""What needs both players: a draw, a takeback, a pause, a rematch."""

from msgspec.structs import replace

from chess_rules.board import DuelBoard
from chess_rules.outcome import Outcome
from fpschess.match.game import absence, moves
from fpschess.match.options import Color, color_of
from fpschess.match.refusals import RefusedError
from fpschess.match.state import Game, Offer, Pause

CONTINUE_S = 3


def check(game: Game, board: DuelBoard, offer: Offer, is_couch: bool) -> None:
    if offer.kind != "rematch":
        moves.require_playing(game)
    elif game.phase != "over":
        raise RefusedError("phase", "A rematch comes after the game.")
    if offer.kind == "pause" and game.pause:
        raise RefusedError("paused", "The game is already paused.")
    if game.offer and (game.offer.by != offer.by or game.offer.kind == offer.kind):
        raise RefusedError("busy", f"The offer of a {game.offer.kind} is still open.")
    if offer.kind == "takeback":
        plies_to_take_back(game, board, offer.by, is_couch)


def is_echo(standing: Offer, offer: Offer) -> bool:
    """The same proposal from both sides is an agreement. Two takebacks are not the same."""
    is_same = (standing.kind, standing.handicap) == (offer.kind, offer.handicap)
    return is_same and standing.by != offer.by and offer.kind != "takeback"


def open_offer(game: Game, color: Color, number: int) -> Offer:
    if game.offer is None or game.offer.number != number or game.offer.by == color:
        raise RefusedError("stale", "That offer is no longer open.")
    return game.offer


def accepted(game: Game, board: DuelBoard, offer: Offer, is_couch: bool, now: float) -> Game:
    """A rematch changes nothing here: it is the room that begins another game."""
    game = replace(game, offer=None)
    if offer.kind == "draw":
        return moves.ended(game, Outcome.draw("agreement"), now)
    if offer.kind == "takeback":
        count = plies_to_take_back(game, board, offer.by, is_couch)
        return replace(game, plies=game.plies[:-count], takebacks=game.takebacks + 1)
    return replace(game, pause=Pause()) if offer.kind == "pause" else game


def continued(game: Game, is_local: bool, now: float) -> Game:
    """The other player needs a countdown, unless they sit beside this one, or a duel brings its own."""
    moves.require_playing(game)
    if game.pause is None:
        raise RefusedError("phase", "The game is not paused.")
    if is_local or game.duel:
        return absence.unpaused(game, now)
    return replace(game, pause=Pause(game.pause.ends_at or now + CONTINUE_S))


def plies_to_take_back(game: Game, board: DuelBoard, color: Color, is_couch: bool) -> int:
    """As many as make it that player's turn again. On a couch, the last move, whoever asks."""
    count = 2 if color == color_of(board.turn) and not is_couch else 1
    if len(game.plies) < count:
        raise RefusedError("illegal", "You have no move to take back.")
    if game.duel or any(ply.duel for ply in game.plies[-count:]):
        raise RefusedError("illegal", "A duel cannot be taken back.")
    return count
