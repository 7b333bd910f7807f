"""The lines of a table's log. Chat always has a speaker, and a notice never has."""

from typing import NamedTuple

from chess_rules.outcome import Outcome
from fpschess.match import events as e
from fpschess.match.seat.view import View
from fpschess.match.verdicts import verdict


class LogLine(NamedTuple):
    text: str
    speaker: str | None = None
    aside: str = ""
    """Why not everyone may have heard it."""


def is_logged(event: e.Event, view: View | None) -> bool:
    """A party's screens show who is there, and of several boards a notice would not say which it means."""
    if view is None or view.party is None or isinstance(event, e.Chat | e.Notice):
        return True
    return not (view.is_watching or isinstance(event, e.Connected))


def line_for(event: e.Event) -> LogLine | None:
    if isinstance(event, e.Chat):
        return LogLine(event.text, event.name, "team" if event.team else "watching" * event.spectator)
    text = _of_play(event) or _of_company(event)
    return LogLine(text) if text else None


def _of_play(event: e.Event) -> str | None:
    match event:
        case e.Started():
            return "The game has begun."
        case e.DuelEnded(winner):
            return f"{winner.title()} wins the duel."
        case e.Offered(kind, by):
            return f"{by.title()} proposes a {kind}."
        case e.Declined(kind, by):
            return f"{by.title()} declines the {kind}."
        case e.Takeback():
            return "The move is taken back."
        case e.Over(result, reason):
            return verdict(Outcome(result, reason))
    return None


def _of_company(event: e.Event) -> str | None:
    """No name goes into a notice: a name is a player's text too."""
    match event:
        case e.Connected():
            return "Connected."
        case e.Paused(reason="agreed"):
            return "Paused."
        case e.Paused():
            return "Paused: a player is away."
        case e.Resumed():
            return "The game goes on."
        case e.Spectators(count):
            return (
                f"{count} spectators are watching."
                if count > 1
                else f"{'One spectator' if count else 'Nobody'} is watching."
            )
        case e.Notice(text):
            return text
    return None
