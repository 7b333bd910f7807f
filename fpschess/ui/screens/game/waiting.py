"""What a game says while someone is away. Each returns whether the player has chosen to leave."""

import math

from fpschess.match import messages as m
from fpschess.match.game import absence, timing
from fpschess.match.options import turn_of
from fpschess.match.party.fixtures import STAND_IN_S
from fpschess.match.seat.view import View
from fpschess.ui.app import App
from fpschess.ui.board.panel import clock_text
from fpschess.ui.dialogs import ask
from fpschess.ui.widgets import Look
from fpschess.wiring.table import Table


def wait_for_opponent(app: App, view: View, table: Table) -> bool:
    game, color, now = view.game, view.opponent_color, view.referee_time(app.now)
    answers: list[tuple[str, Look]] = [(_leave_label(view), "plain")]
    text, away = "The game and the clocks are paused.", game.absence(color)
    if game.clocks and game.clocks.running is not None:
        left = clock_text(game.clocks.left_ms(turn_of(color), now))
        text = f"They have been away for {timing.FREE_ABSENCE_S} seconds in all, so their clock runs: {left}."
    if absence.may_claim(game, view.color, now):
        text += " They have not come back."
        answers += [("Claim the win", "plain"), ("Wait on", "primary")]
    elif away and away.until is not None:
        left_s = math.ceil(away.until - now)
        text += f" They have {left_s} second{'s' * (left_s != 1)} to come back."
    elif where := table.whereabouts:
        text += f" They can rejoin at {where.address}. {where.remark}"
    if view.is_host and view.fixture and away and away.until is None:
        answers.append(("Pass them over", "plain"))
    answer = ask(app.ui, f"Waiting for {game.name(color)}", text, answers)
    if answer == "Pass them over" and view.fixture:
        table.submit(m.Pass(view.fixture.number))
    if answer in ("Claim the win", "Wait on"):
        table.submit(m.Decide("claim" if answer == "Claim the win" else "wait"))
    return answer == _leave_label(view)


def wait_for_partner(app: App) -> bool:
    text = f"The game is paused. After {STAND_IN_S} seconds you do both jobs, until they are back."
    return ask(app.ui, "Waiting for your partner", text, [("Leave", "plain")]) is not None


def wait_for_link(app: App, view: View) -> bool:
    left_s = math.ceil((view.host_lost_at or app.now) + absence.GRACE_S - app.now)
    text = f"Reconnecting ({left_s} s). The game is paused."
    if view.is_watching:
        text = f"Reconnecting ({max(0, left_s)} s). The game may be going on without you."
    if view.party:
        text = "The party is kept, and this game goes on by itself when the host is back."
    elif left_s <= 0 and not view.is_watching:
        text = "The host is still away. The game is kept, and goes on if they return while you wait."
    return ask(app.ui, "Connection lost", text, [(_leave_label(view), "plain")]) is not None


def wait_for_host(app: App, view: View, table: Table) -> bool:
    """It has left, and kept the game."""
    if table.failure is None:
        text = "The host has left. If they continue the game while you wait here, it goes on by itself."
        return ask(app.ui, "Kept for later", text, [("Stop waiting", "plain")]) is not None
    text = "The host has left." + " Rejoin the game from the menu once they continue it." * (
        not view.is_watching
    )
    return ask(app.ui, "Kept for later", text, [("Menu", "primary")], escape="Menu") is not None


def _leave_label(view: View) -> str:
    return "Leave" if view.is_watching or view.party else "Keep for later"
