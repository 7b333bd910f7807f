"""What a game asks: to leave, to resign, what to do about an absence, and what comes after the end."""

import math
from typing import Literal

from fpschess.match import messages as m
from fpschess.match.game import absence, moves
from fpschess.match.seat.view import View
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.dialogs import ask, open_dialog
from fpschess.ui.inputs import LEFT_BUTTON
from fpschess.ui.screens.game.result import ask_after_game
from fpschess.ui.screens.settings.settings import SettingsSheet
from fpschess.ui.widgets import Look, Stack
from fpschess.wiring.table import Table

_STEADY_S = 0.6

Asked = Literal["menu", "resign", "draw", "leave", "quit", "result"]


def _must_wait(view: View) -> bool:
    """A spectator can look round while a player is away."""
    return view.is_paused and (view.host_lost_at is not None or not view.is_watching)


class GameDialogs:
    def __init__(self, table: Table) -> None:
        self.asked: Asked | None = None
        self._table = table
        self._clicked_at, self._is_steady = 0.0, False
        self._settings: SettingsSheet | None = None

    def is_open(self, view: View) -> bool:
        return self.asked is not None or _must_wait(view) or view.state.phase == "suspended"

    def steady(self, app: App, view: View) -> None:
        """Every frame. What opens by itself ignores clicks until they stop: they were meant as shots."""
        inputs = app.ui.inputs
        if not (view.is_paused or self.asked == "result"):
            self._is_steady = False
        elif app.now - self._clicked_at > _STEADY_S:
            self._is_steady = True
        elif not self._is_steady:
            inputs.pressed.discard(LEFT_BUTTON)
        if LEFT_BUTTON in inputs.held:
            self._clicked_at = app.now

    def draw(self, app: App, view: View) -> None:
        if view.state.phase == "suspended":
            text = "The host has left. The game is kept: rejoin it from the menu once they continue it."
            text = "The host has left." if view.is_watching else text
            if ask(app.ui, "Kept for later", text, [("Menu", "primary")], escape="Menu"):
                self._leave(app)
        elif self.asked in ("leave", "quit"):
            self._ask_leave(app, view)
        elif view.is_paused and view.role == "host":
            self._ask_host(app, view)
        elif _must_wait(view):
            self._tell_guest(app, view)
        elif self.asked == "result":
            self._show_result(app, view)
        elif self.asked == "resign":
            self._ask_resign(app, view)
        elif self.asked == "draw":
            self._ask_draw(app)
        elif self.asked == "menu":
            self._show_menu(app, view)

    def _leave(self, app: App) -> None:
        self._table.leave()
        if self.asked == "quit":
            app.show(None)
        else:
            app.go_home()

    def offer_draw(self, view: View) -> None:
        """On a couch nobody else will be asked, so one stray click must not end the game."""
        if view.state.is_couch:
            self.asked = "draw"
        else:
            self._table.submit(m.Propose("draw"))

    def _ask_draw(self, app: App) -> None:
        answers: list[tuple[str, Look]] = [("Play on", "primary"), ("We agree", "plain")]
        answer = ask(app.ui, "A draw?", "The game ends, if you both agree.", answers, "Play on")
        self.asked = None if answer else self.asked
        if answer == "We agree":
            self._table.submit(m.Propose("draw"))

    def _ask_resign(self, app: App, view: View) -> None:
        answer = ask(
            app.ui,
            "Resign?",
            f"The game ends, and counts as a loss for {view.state.name(view.color)}.",
            [("Play on", "primary"), ("Resign", "danger")],
            "Play on",
        )
        self.asked = None if answer else self.asked
        if answer == "Resign":
            self._table.submit(m.Resign())

    def _show_menu(self, app: App, view: View) -> None:
        ui = app.ui
        if self._settings:
            ui.is_inert = False
            self._settings = None if self._settings.draw(app) else self._settings
            return
        rows = Stack(open_dialog(ui, 380, 330))
        rows.heading(ui, "Menu")
        rows.paragraph(ui, "The game goes on meanwhile.", theme.SMALL)
        if ui.button(rows.take(), "Back to the game", "primary") or ui.wants_back():
            self.asked = None
        ui.default("Back to the game")
        if ui.button(rows.take(), "Settings"):
            self._settings = SettingsSheet(app, "Aim")
        if ui.button(
            rows.take(),
            "Resign",
            is_enabled=view.state.phase == "playing" and not view.is_watching,
            name="menu resign",
        ):
            self.asked = "resign"
        if ui.button(rows.take(), "Leave the game"):
            self.asked = "leave"

    def _ask_leave(self, app: App, view: View) -> None:
        if view.state.phase != "playing" or view.is_watching:
            self._leave(app)
            return
        text = "Keep it, and you can both go on from here another time."
        if view.state.company:
            text = "Keep it, and you can go on from the menu another time."
        elif view.role == "guest":
            text = f"Keep it, and you can rejoin. After {absence.GRACE_S} seconds the host may claim the win."
        give_up = "Abort" if moves.can_abort(view.state) else "Resign"
        answers: list[tuple[str, Look]] = [
            ("Stay", "plain"),
            (give_up, "danger"),
            ("Keep for later", "primary"),
        ]
        if view.host_lost_at is not None:
            del answers[1]
        answer = ask(app.ui, "Leave this game?", text, answers, escape="Stay")
        if answer == give_up:
            self._table.submit(m.Abort() if give_up == "Abort" else m.Resign())
        if answer == "Stay":
            self.asked = None
        elif answer:
            self._leave(app)

    def _ask_host(self, app: App, view: View) -> None:
        state, name, where = view.state, view.state.name(view.opponent_color), self._table.whereabouts
        answers: list[tuple[str, Look]] = [("Keep for later", "plain")]
        text = "The game and the clocks are paused."
        if absence.may_claim(state, app.now):
            text += " They have not come back."
            answers += [("Claim the win", "plain"), ("Wait on", "primary")]
        elif state.pause and state.pause.until is not None:
            left_s = math.ceil(state.pause.until - app.now)
            text += f" They have {left_s} second{'s' * (left_s != 1)} to come back."
        elif where:
            text += f" They can rejoin at {where.address}. {where.remark}"
        answer = ask(app.ui, f"Waiting for {name}", text, answers)
        if answer == "Keep for later":
            self._leave(app)
        elif answer:
            self._table.submit(m.Decide("claim" if answer == "Claim the win" else "wait"))

    def _tell_guest(self, app: App, view: View) -> None:
        left_s = math.ceil((view.host_lost_at or app.now) + absence.GRACE_S - app.now)
        text = f"Reconnecting ({left_s} s). The game and the clocks are paused."
        if view.is_watching:
            text = f"Reconnecting ({max(0, left_s)} s). The game may be going on without you."
        elif left_s <= 0:
            text = "The host is still away. The game is kept, and goes on if they return while you wait."
        if ask(
            app.ui, "Connection lost", text, [("Leave" if view.is_watching else "Keep for later", "plain")]
        ):
            self._leave(app)

    def _show_result(self, app: App, view: View) -> None:
        answer = ask_after_game(app.ui, view, is_connected=not self._table.failure)
        if isinstance(answer, m.Propose | m.Reply):
            self._table.submit(answer)
        elif answer == "Menu":
            self._leave(app)
        elif answer:
            self.asked = None
