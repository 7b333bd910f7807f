"""The panel at a game's end: the result, the score, and what next. A lopsided game suggests a handicap."""

from fpschess.match import messages as m
from fpschess.match.game.handicap import suggested
from fpschess.match.game.scoresheet import duels_won
from fpschess.match.kinds.registry import USUAL
from fpschess.match.options import COLORS, Color, Handicap, Options, turn_of
from fpschess.match.protocol.features import ROOMS
from fpschess.match.seat.view import View
from fpschess.match.verdicts import points_text, verdict
from fpschess.ui import theme
from fpschess.ui.screens.game.finale import mood_of
from fpschess.ui.screens.game.result_panel import Answers, Result, ask_beside_board
from fpschess.ui.screens.party.call import summons
from fpschess.ui.widgets import Ui

TO_PARTY = "To the party"

_SIT = "Take the seat"
_OWED = (
    "has not got this result. They get it by Rejoin while you stay here, or in the next room that you share."
)


def share_text(options: Options, percent: int) -> str:
    """A handicap's. Only the arena has health."""
    return f"{percent}% {'health' if options.duel == USUAL else 'strength'}"


def terms(view: View, handicap: Handicap | None) -> str:
    """A clause, or nothing."""
    if handicap is None:
        return ""
    helped = [
        f"{share_text(view.options, percent)} for {_called(view, color)}"
        for color, percent in zip(COLORS, handicap, strict=True)
        if percent != 100
    ]
    return f" with {' and '.join(helped) or 'no handicap'}"


def ask_after_game(ui: Ui, view: View) -> m.Request | str | None:
    """What to ask of the room, or the label of another button."""
    offer, handicap = view.game.offer, suggested(view.game)
    line, answers = _what_next(view, handicap)
    obstacle = view.obstacle(ROOMS) if any(label in ("Lobby", _SIT) for label, _ in answers) else ""
    # Its buttons stay meanwhile, so that no other slides under a second click.
    is_waiting = offer is not None and offer.by == view.color
    is_victory = view.game.outcome and mood_of(view, view.game.outcome) == "victory"
    color, prospect = (
        theme.GOLD_BRIGHT if is_victory else theme.TEXT,
        "\n".join(filter(None, [line, obstacle])),
    )
    answer = ask_beside_board(
        ui,
        view,
        Result(_title(view), color, "\n".join(_summary(view)), prospect),
        [("See the board", "plain"), (TO_PARTY, "primary")]
        if view.party
        else [("Menu", "plain"), ("See the board", "plain"), *answers],
        disabled=[*("Lobby", _SIT) * bool(obstacle), *("Rematch", "Even it out") * is_waiting],
    )
    if answer is None and ui.wants_back():
        return "See the board"
    if offer and answer in ("Accept", "Decline"):
        return m.Reply(offer.number, answer == "Accept")
    requests: dict[str | None, m.Request] = {
        "Rematch": m.Propose("rematch"),
        "Even it out": m.Propose("rematch", handicap),
        "Lobby": m.Lobby(),
        _SIT: m.Sit(),
    }
    return requests.get(answer, answer)


def _what_next(view: View, handicap: Handicap | None) -> tuple[str, Answers]:
    room, opponent = view.room, view.game.team(view.opponent_color)
    if view.host_lost_at is not None:
        return "The host has left.", []
    if view.party:
        fixture = view.fixture
        return summons(fixture) if fixture and not fixture.game else "", []
    if view.is_watching and room.free_seats:
        return "A seat is free.", [(_SIT, "primary")]
    if view.is_watching:
        return "If they play again, you will see it here.", []
    other = next((each for each in room.players if each.id != view.me), None)
    if other is None and view.opponent_color in view.game.owed:
        return f"{opponent.name} {_OWED}", [("Lobby", "plain")]
    if other is None:
        return f"{opponent.name} has left." + " The seat is free." * bool(room.free_seats), [
            ("Lobby", "primary")
        ]
    if not other.follows:
        newcomer = f"{opponent.name} has left. {other.name} has taken the seat, and"
        return f"{other.name if other.id == opponent.mover else newcomer} waits in the lobby.", [
            ("Lobby", "primary")
        ]
    line, answers = _about_rematch(view, opponent.name, handicap)
    return line, answers if room.company else [("Lobby", "plain"), *answers]


def _about_rematch(view: View, opponent: str, handicap: Handicap | None) -> tuple[str, Answers]:
    offer = None if view.room.company else view.game.offer
    own: Answers = (
        [("Even it out", "plain"), ("Rematch", "primary")] if handicap else [("Rematch", "primary")]
    )
    if offer and offer.by == view.color:
        return f"Waiting for {opponent} to agree to a rematch…", own
    if offer:
        answers: Answers = (
            [("Decline", "plain"), ("Accept", "primary")] if offer.handicap else [("Rematch", "primary")]
        )
        return f"{opponent} would like a rematch{terms(view, offer.handicap)}.", answers
    if handicap:
        wins = duels_won(view.game)
        line = f"The duels went {max(wins)} to {min(wins)}. Try a rematch{terms(view, handicap)}?"
        return line, own
    return "", own


def _called(view: View, color: Color) -> str:
    is_own = color == view.color and not (view.is_watching or view.room.is_couch)
    return "you" if is_own else view.game.name(color)


def _title(view: View) -> str:
    outcome = view.game.outcome
    if outcome is None or outcome.result == "*":
        return "Aborted"
    if outcome.winner is None:
        return "Draw"
    if view.is_watching or view.room.is_couch:
        return "White wins" if outcome.winner else "Black wins"
    return "You win" if outcome.winner == turn_of(view.color) else "You lose"


def _summary(view: View) -> list[str]:
    game, outcome = view.game, view.game.outcome
    own, other = game.team(view.color), game.team(view.opponent_color)
    name = _called(view, view.color)
    return [
        verdict(outcome, game.white.name, game.black.name)
        if outcome and outcome.result != "*"
        else "It counts for nobody.",
        f"Score: {points_text(own.points)} for {name}, {points_text(other.points)} for {other.name}.",
    ][: 1 if view.party else 2]
