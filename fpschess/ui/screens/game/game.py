"""One game, from its first move to its result: chooses between the board and a duel, frame by frame."""

from fpschess.match.game.moves import AFTERMATH_S
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.ui.app import App
from fpschess.ui.board.live_board import LiveBoard
from fpschess.ui.chat.panel import Chat
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.live_duel import LiveDuel
from fpschess.ui.duel.warming import warm_up
from fpschess.ui.screens.game.cues import GameCues
from fpschess.ui.screens.game.dialogs import GameDialogs
from fpschess.ui.screens.game.panel import GamePanel
from fpschess.ui.screens.game.statistics import Statistics
from fpschess.wiring.table import Table

_RESULT_DELAY_S = 0.7  # the last move is seen before the result covers it


class GameScreen:
    def __init__(self, table: Table, view: View, chat: Chat) -> None:
        self.id = view.state.id
        self.board = LiveBoard(table, view, on_resign=lambda: setattr(self.dialogs, "asked", "resign"))
        self.dialogs = GameDialogs(table)
        self._table, self._chat = table, chat
        self._panel, self._cues, self._statistics = (
            GamePanel(table, self.dialogs, chat),
            GameCues(),
            Statistics(),
        )
        self._duel: LiveDuel | None = None
        self._over_at: float | None = None
        self._has_shown_result = self._is_warm = False

    def frame(self, app: App, view: View) -> Scene:
        ui = app.ui
        if not self._is_warm:
            self._is_warm = True
            warm_up(app, view.state.options)
        is_at_stake = view.state.phase == "playing" and not view.is_watching
        if ui.inputs.wants_to_close and is_at_stake and self.dialogs.asked != "quit":
            ui.inputs.wants_to_close, self.dialogs.asked = False, "quit"
        self.dialogs.steady(app, view)
        is_covered = ui.is_inert = self.dialogs.is_open(view)
        if ui.wants_back() and not self.board.cancel():
            self.dialogs.asked, ui.focus = None if ui.focus else "menu", None
        self._cues.follow(app, view)
        if scene := self._duel_frame(app, view):
            self._chat.draw_latest(app)
        else:
            scene = self._board_frame(app, view)
        self._statistics.draw(app, view, self._table.link_stats)
        if is_covered:
            self.dialogs.draw(app, view)
        return scene

    def _duel_frame(self, app: App, view: View) -> Scene | None:
        pending, samples, aftermath = view.state.duel, view.duel, view.aftermath
        is_live = app.window.is_focused and not app.ui.is_inert
        if stand_in := app.launcher.stand_in:
            stand_in.is_active = not app.window.is_focused
        if pending and samples:
            if self._duel is None or self._duel.bout.ply != len(view.state.plies):
                self._duel = LiveDuel(self._table, Bout.of(view, pending.uci), samples, app.now)
                self.board.put_away()
                app.ui.focus = None
            if self._duel.is_diving(app):
                app.ui.is_inert = True
                return self._duel.dive(app, self.board.frame(app, view))
            return self._duel.fight(app, view, samples, is_live and not app.launcher.bot_level)
        if self._duel and aftermath and app.now - aftermath.at < AFTERMATH_S:
            return self._duel.conclude(app, aftermath)
        if self._duel:
            self.board.display.rig.camera, self._duel = self._duel.last_camera, None
        return None

    def _board_frame(self, app: App, view: View) -> Scene:
        if view.state.outcome and not self._has_shown_result:
            self._over_at = self._over_at or app.now
            if app.now - self._over_at > _RESULT_DELAY_S:
                self._has_shown_result, self.dialogs.asked = True, "result"
                self.board.put_away()
                self._cues.play_result(app, view)
        self._panel.draw(app, view)
        return self.board.frame(app, view)
