"""A game's instant replays: on a key, or by itself after the duel that ends the game.

Only this window shows one. The game and its clocks go on meanwhile.
"""

import math

from fpschess.match.protocol.features import RECORDINGS, obstacle
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.board.panel import clock_text
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.hud import UNDER_STATUS, draw_warning
from fpschess.ui.duel.replay.instant import InstantReplay
from fpschess.ui.screens.game.duels import Duels
from fpschess.ui.screens.game.panel import left_ms

_ARRIVES_WITHIN_S = 2.0


def last_duel(view: View) -> int:
    """Its ply, or 0."""
    plies = view.game.plies
    return next((ply for ply in range(len(plies), 0, -1) if plies[ply - 1].duel), 0)


def replay_hints(app: App, view: View) -> list[hints.Hint]:
    is_offered = view.recording(last_duel(view)) and not view.game.duel
    return [(app.actions.name("replay"), "replay")] if is_offered else []


class InstantReplays:
    def __init__(self, duels: Duels) -> None:
        self.current: InstantReplay | None = None
        self._duels = duels
        self._asked_at = -math.inf
        self._is_ending_due = False

    def follow(self, app: App, view: View, is_covered: bool) -> None:
        """Every frame, after the duels."""
        duel, ending = self._duels.current, self._duels.ending
        is_ending_due = self._is_ending_due and duel is None
        self._is_ending_due = bool(duel and ending and duel.bout.outcomes[ending.winner])
        if view.game.duel or is_covered or (self.current and self.current.has_ended):
            self.current, self._asked_at = None, -math.inf
        elif self.current:
            self._follow_keys(app, view)
        elif app.actions.begins("replay") and last_duel(view):
            self._asked_at = app.now
        if self._asked_at > -math.inf or (is_ending_due and not (is_covered or self.current)):
            self._begin(app, view)

    def frame(self, app: App, view: View, replay: InstantReplay) -> Scene:
        ui, scene = app.ui, replay.frame(app)
        if view.may_move:
            left = left_ms(view, view.color, app.now)
            draw_warning(
                ui,
                "Your move" + ("" if left is None else f": {clock_text(left)} left"),
                theme.GOLD,
                UNDER_STATUS,
            )
        way_out = "skip" if view.game.outcome else "back to the board"
        hints.draw_hints(
            ui, ui.screen._replace(y=ui.screen.height - 44, height=30), [(app.actions.name("skip"), way_out)]
        )
        return scene

    def _follow_keys(self, app: App, view: View) -> None:
        actions = app.actions
        if (actions.begins("command_box") or actions.begins("chat")) and not view.game.outcome:
            self.current = None  # and the board opens its box
        elif actions.begins("skip") or actions.begins("replay"):
            self.current = None
            actions.drop_presses()

    def _begin(self, app: App, view: View) -> None:
        if recording := view.recording(ply := last_duel(view)):
            self.current, self._asked_at = InstantReplay.of(app, recording, Bout.past(view, ply)), -math.inf
            self._duels.cut_ending_short(app)
        elif self._asked_at > -math.inf and (
            (reason := obstacle(view.room, RECORDINGS)) or app.now - self._asked_at > _ARRIVES_WITHIN_S
        ):
            self._asked_at = -math.inf
            app.toasts.add(reason or "There is no recording of that duel here.")
