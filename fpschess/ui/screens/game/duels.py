"""A game's duels, one after the other: each ending is seen out, and the board comes between."""

import math
from collections.abc import Callable

from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.seat.view import Aftermath, View
from fpschess.match.state import MemberId
from fpschess.render.scene import Scene
from fpschess.ui.app import App
from fpschess.ui.board.live_board import LiveBoard
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.card import EndingCard
from fpschess.ui.duel.intro import IN_CONTROL_S, Step
from fpschess.ui.duel.live_duel import LiveDuel, countdown_of
from fpschess.wiring.table import Table

_CARD_S = 6.0
_LEAST_INTRO_S = 1.2
_JUST_BACK_S = 0.3


class Duels:
    def __init__(self, table: Table, board: LiveBoard) -> None:
        self.current: LiveDuel | None = None
        self.ending: Aftermath | None = None
        """Set while the current duel is being concluded."""
        self._table, self._board = table, board
        self._card: EndingCard | None = None
        self._closed_at = -math.inf
        self._fighters: tuple[MemberId, MemberId] | None = None

    def card(self, now: float) -> EndingCard | None:
        """That of the last duel, for a while after the board has come back."""
        return self._card if now - self._closed_at < _CARD_S else None

    def follow(self, app: App, view: View) -> None:
        """Every frame."""
        pending, samples = view.game.duel, view.duel
        is_recast, self._fighters = self._fighters not in (None, view.game.fighters), view.game.fighters
        if is_recast and self.current and not self.ending:  # a partner stands in, or gives the role back
            self._close(app, self.current)
        if self.current and not (pending and samples and self.current.bout.ply == len(view.game.plies)):
            is_decided = len(view.game.plies) > self.current.bout.ply
            self.ending = _ending_to_show(view, app.now) if is_decided else None
            if self.ending:
                return
            self._close(app, self.current)
        if pending and samples:
            if self.current is None:
                steps: set[Step] = {"arrow", "dive", "swoop"}
                if not view.is_fighter:
                    steps.remove("dive")  # a spectator is not to be any piece
                if view.game.offers_pieces:
                    steps = {"swoop"}  # the time goes to choosing
                elif app.now - self._closed_at < _JUST_BACK_S:
                    steps.add("settle")
                self.current = LiveDuel(app, self._table, Bout.of(view, pending.uci), samples, steps)
                self._board.put_away()
                app.ui.focus = None
                app.pads.hush()
            self.current.advance(app, view, samples)

    def frame(self, app: App, view: View, draw_panel: Callable[[App, View], None]) -> Scene | None:
        """None while the board is the player's."""
        duel, display = self.current, self._board.display
        is_live = app.window.is_focused and not app.ui.is_inert
        if stand_in := app.launcher.stand_in:
            stand_in.is_active = not app.window.is_focused
        display.rig.is_recalled, display.is_dived_into = duel is not None, bool(duel and duel.is_diving)
        if duel and self.ending:
            return duel.conclude(app, view, self.ending)
        if duel and duel.is_at_board:
            app.ui.is_inert = True
            scene = self._board.frame(app, view)
            if not duel.is_diving:
                draw_panel(app, view)
            return duel.challenge(app, scene)
        if duel and view.duel:
            return duel.fight(app, view, view.duel, is_live and not app.launcher.bot_level)
        return None

    def cut_ending_short(self, app: App) -> None:
        if self.current and self.ending:
            self._close(app, self.current)
            self.ending = None

    def _close(self, app: App, duel: LiveDuel) -> None:
        rig = self._board.display.rig
        rig.return_from(duel.last_camera if duel.card or not duel.is_at_board else rig.camera)
        self.current, self._card, self._closed_at = None, duel.card, app.now
        app.pads.hush()


def _ending_to_show(view: View, now: float) -> Aftermath | None:
    """A referee that gives no time for it, as release 0.1.0's, has it cut short by the next duel."""
    if view.aftermath is None or now - view.aftermath.at >= AFTERMATH_S:
        return None
    is_pressed = view.duel and countdown_of(view, view.duel, now) < IN_CONTROL_S + _LEAST_INTRO_S
    return None if is_pressed else view.aftermath
