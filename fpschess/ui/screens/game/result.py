"""The dialog at a game's end: the result, the score, and a rematch, with a handicap if it was lopsided."""

from fpschess.match.game.handicap import duels_won, suggested
from fpschess.match.messages import Propose, Reply
from fpschess.match.options import COLORS, Color, Handicap, turn_of
from fpschess.match.seat.view import View
from fpschess.match.verdicts import points_text, verdict
from fpschess.ui.dialogs import ask
from fpschess.ui.widgets import Look, Ui


def terms(view: View, handicap: Handicap | None) -> str:
    """A clause, or nothing."""
    if handicap is None:
        return ""
    helped = [
        f"{percent}% health for {_called(view, color)}"
        for color, percent in zip(COLORS, handicap, strict=True)
        if percent != 100
    ]
    return f" with {' and '.join(helped) or 'no handicap'}"


def ask_after_game(ui: Ui, view: View, is_connected: bool) -> Propose | Reply | str | None:
    """What to say about a rematch, or "Menu", or "See the board"."""
    state, opponent = view.state, view.state.playing(view.opponent_color)
    offer = None if state.company else state.offer
    lines, handicap = _summary(view), suggested(state.options.handicap, view.entries)
    answers: list[tuple[str, Look]] = [("Menu", "plain"), ("See the board", "plain")]
    if view.is_watching:
        lines.append("If they play again, you will see it here.")
    elif not (is_connected and opponent.is_present):
        lines.append(f"{opponent.name} has left.")
    elif offer and offer.by == view.role:
        lines.append(f"Waiting for {opponent.name} to agree to a rematch…")
    else:
        if offer:
            lines.append(f"{opponent.name} would like a rematch{terms(view, offer.handicap)}.")
            answers += [("Decline", "plain")] if offer.handicap else []
        elif handicap:
            wins = duels_won(view.entries)
            lines.append(f"The duels went {max(wins)} to {min(wins)}. Try a rematch{terms(view, handicap)}?")
            answers.append(("Even it out", "plain"))
        answers.append(("Accept" if offer and offer.handicap else "Rematch", "primary"))
    answer = ask(ui, _title(view), "\n".join(lines), answers, escape="See the board")
    if offer and answer in ("Accept", "Decline"):
        return Reply(offer.number, answer == "Accept")
    if answer in ("Rematch", "Even it out"):
        return Propose("rematch", None if answer == "Rematch" else handicap)
    return answer


def _called(view: View, color: Color) -> str:
    is_own = color == view.color and not (view.is_watching or view.state.is_couch)
    return "you" if is_own else view.state.name(color)


def _title(view: View) -> str:
    outcome = view.state.outcome
    if outcome is None or outcome.result == "*":
        return "Aborted"
    if outcome.winner is None:
        return "Draw"
    if view.is_watching or view.state.is_couch:
        return "White wins" if outcome.winner else "Black wins"
    return "You win" if outcome.winner == turn_of(view.color) else "You lose"


def _summary(view: View) -> list[str]:
    state, outcome = view.state, view.state.outcome
    own, other = state.playing(view.color), state.playing(view.opponent_color)
    name = _called(view, view.color)
    return [
        verdict(outcome, state.name("white"), state.name("black"))
        if outcome and outcome.result != "*"
        else "It counts for nobody.",
        f"Score: {points_text(own.points)} for {name}, {points_text(other.points)} for {other.name}.",
    ]
