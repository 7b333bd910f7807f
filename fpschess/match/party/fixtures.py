"""Keeps a fixture on a board in step with its players, and with its game."""

from collections.abc import Collection

from msgspec.structs import replace

from chess_rules.outcome import ABORTED, Outcome
from fpschess.match.game.game import LiveGame
from fpschess.match.game.scoresheet import duel_winners, duels_won, shooting
from fpschess.match.kinds.registry import USUAL
from fpschess.match.options import COLORS, Color, Options
from fpschess.match.party import calls, ratings
from fpschess.match.party.state import DuelTally, EntrantId, Fixture, Glance, Party, Score
from fpschess.match.state import Game, Lineup, MemberId

STAND_IN_S = 15
"""After which a partner does both jobs for one who is away. The opponent could claim the game at 30."""
AWAY_S = 120
"""After which a host that nobody attends ends a game for one who is away."""


def options_for(fixture: Fixture, options: Options) -> Options:
    if fixture.is_decider:
        options = replace(options, duels_only=1, duel=USUAL if options.duel == "off" else options.duel)
    return replace(options, handicap=fixture.handicap) if fixture.has_handicap else options


def awaited(party: Party, fixture: Fixture, present: Collection[MemberId], now: float) -> Party:
    """One that is called. A partner who is back takes their role again, and whoever is away is not ready."""
    if any(party.contestant(each).presence == "removed" for each in fixture.members):
        return party.off_board(fixture)

    def renewed(entrant: EntrantId, lineup: Lineup) -> Lineup:
        whole = party.entrants[entrant].lineup
        return whole if calls.at_hand(party, entrant, present) == whole else lineup

    white, black = map(renewed, fixture.entrants, fixture.lineups)
    if (white, black) != fixture.lineups:
        handicap = ratings.suggested_handicap(party, (white, black))
        fixture = replace(fixture, lineups=(white, black), handicap=handicap, has_handicap=False, ready=())
    ready = tuple(each for each in fixture.ready if each in present)
    return party.on_board(replace(fixture, ready=ready, due_at=fixture.due_at or now + calls.READY_S))


def in_play(
    party: Party, fixture: Fixture, live: LiveGame, present: Collection[MemberId], now: float
) -> Party:
    """Its result waits until its last duel has been seen out."""
    due_at = (fixture.due_at or now + AWAY_S) if live.state.absences else None
    has_waited = due_at is not None and now >= due_at - AWAY_S + STAND_IN_S
    for color, lineup in zip(COLORS, fixture.lineups, strict=True):
        left = [each for each in lineup if party.contestant(each).presence != "removed"]
        if not left:
            abandon(live, [color], now)
        elif live.state.phase == "playing":
            _recast(live, color, Lineup(left[0], left[-1]), present, has_waited, now)
    if live.state.outcome and now >= live.aftermath_ends_at:
        return concluded(party, fixture, live, now)
    return party.on_board(replace(fixture, due_at=due_at))


def abandon(live: LiveGame, absent: Collection[Color], now: float) -> None:
    score = calls.forfeit_score([each not in absent for each in COLORS])
    live.end(ABORTED if score == "0-0" else Outcome(score, "abandonment"), now)


def ruled_outcome(score: Score) -> Outcome:
    return ABORTED if score == "0-0" else Outcome(score, "adjudication")


def concluded(party: Party, fixture: Fixture, live: LiveGame, now: float) -> Party:
    """Duels with a handicap say nothing of who is the better. One who was stood in for gets the game too."""
    game = live.state
    assert game.outcome, "only a game that is over is concluded"
    for color, lineup in zip(COLORS, fixture.lineups, strict=True):
        live.recast(color, lineup, False, now)
    winners = duel_winners(game)
    white, black = (DuelTally(winners.count(color), *shooting(game, color)) for color in COLORS)
    if game.options.handicap[0] == game.options.handicap[1]:
        party = ratings.after_duels(party, fixture, (each == "white" for each in winners))
    result = game.outcome.result
    return calls.decided(party, replace(fixture, duels=(white, black)), "0-0" if result == "*" else result)


def shown_games(party: Party) -> dict[int, str]:
    """By board, the game that is on it, or was last."""
    return {each.board: each.game for each in party.fixtures if each.game}


def glance_at(game: Game, fen: str, board: int) -> Glance:
    return Glance(
        game.id,
        board,
        (game.white.name, game.black.name),
        fen,
        game.plies[-1].uci if game.plies else None,
        game.clocks,
        "paused" if game.is_halted or game.is_suspended else "duel" if game.duel else "chess",
        game.outcome,
        duels_won(game) if game.options.duels_only else None,
    )


def _recast(
    live: LiveGame, color: Color, lineup: Lineup, present: Collection[MemberId], has_waited: bool, now: float
) -> None:
    """A partner stands in for one who is away, and gives the role back once no fight is on."""
    current, here = live.state.members(color), [each for each in lineup if each in present]
    is_fighting = live.stretch is not None and live.stretch.countdown_s(now) <= 0
    if len(here) == 1:
        lineup = Lineup(here[0], here[0]) if has_waited else current
    elif {*current} <= {*lineup} and (is_fighting or not here):
        lineup = current
    live.recast(color, lineup, bool(here), now)
