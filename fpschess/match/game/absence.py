"""What a game does while a player is away. Both can be."""

from msgspec.structs import replace

from chess_rules.outcome import Outcome
from fpschess.match.game import moves, timing
from fpschess.match.options import Color, opposite, turn_of
from fpschess.match.refusals import RefusedError
from fpschess.match.state import Absence, AbsenceCause, Game

FREEZE_AFTER_S = 0.5
FREEZES_PER_DUEL = 3
PAUSE_AFTER_S = 3.0
GRACE_S = 30


def departed(game: Game, color: Color, cause: AbsenceCause, now: float) -> Game:
    """Stepping away in a pause starts no countdown, until the pause ends."""
    if game.phase != "playing" or game.absence(color):
        return replace(game, offer=None)
    absence = Absence(color, cause, now) if game.pause else _begun(color, cause, now)
    return replace(game, offer=None, absences=(*game.absences, absence))


def unpaused(game: Game, now: float) -> Game:
    return replace(
        game, pause=None, absences=tuple(_begun(each.color, each.cause, now) for each in game.absences)
    )


def _begun(color: Color, cause: AbsenceCause, now: float) -> Absence:
    return Absence(color, cause, now, now + GRACE_S if cause == "dropped" else None)


def returned(game: Game, color: Color, now: float) -> Game:
    if (absence := game.absence(color)) is None:
        return game
    game = game.with_team(
        color, replace(game.team(color), away_s=round(timing.away_s(game, absence, now), 3))
    )
    return replace(game, absences=tuple(each for each in game.absences if each != absence))


def with_absence(game: Game, absence: Absence) -> Game:
    return replace(
        game, absences=tuple(absence if each.color == absence.color else each for each in game.absences)
    )


def may_claim(game: Game, claimant: Color, now: float) -> bool:
    absence = game.absence(opposite(claimant))
    return absence is not None and absence.until is not None and now >= absence.until


def decide(game: Game, color: Color, is_claim: bool, now: float) -> Game:
    moves.require_playing(game)
    if (absence := game.absence(opposite(color))) and absence.until is None:
        raise RefusedError("absent", "The other player is not to blame, so the game waits for them.")
    if not (absence and may_claim(game, color, now)):
        raise RefusedError("absent", "The other player still has time to come back.")
    if is_claim:
        return moves.ended(game, Outcome.win(turn_of(color), "abandonment"), now)
    return with_absence(game, replace(absence, until=now + GRACE_S))


def at_rest(game: Game, now: float) -> Game:
    """Without what only means something to this run: its clock's times, and an open offer."""
    for absence in game.absences:
        game = returned(game, absence.color, now)
    duel = game.duel and replace(game.duel, schedule=None, unready=())
    return replace(
        timing.with_clocks_stopped(game, now), duel=duel, offer=None, pause=None, is_suspended=False
    )
