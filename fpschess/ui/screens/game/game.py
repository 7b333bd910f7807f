"""One game, from its first move to its result: chooses between the board and a duel, frame by frame."""

from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.ui.app import App
from fpschess.ui.board.live_board import LiveBoard
from fpschess.ui.chat.panel import Chat
from fpschess.ui.duel.arena.warming import warm_up
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.live_duel import LiveDuel
from fpschess.ui.screens.game.cues import GameCues
from fpschess.ui.screens.game.dialogs import GameDialogs
from fpschess.ui.screens.game.panel import GamePanel
from fpschess.ui.screens.game.pause import LocalPause, draw_agreed_pause, hides_board
from fpschess.ui.screens.game.statistics import Statistics
from fpschess.ui.screens.menus.backdrop import bare_board
from fpschess.wiring.table import Table

_RESULT_DELAY_S = 0.7  # the last move is seen before the result covers it


class GameScreen:
    def __init__(self, table: Table, view: View, chat: Chat) -> None:
        self.id = view.game.id
        self.board = LiveBoard(table, view, self._intercepts)
        self.dialogs = GameDialogs(table)
        self._local_pause = LocalPause(table) if view.room.company else None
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
            warm_up(app, view.options)
        is_at_stake = view.phase == "playing" and not view.is_watching
        if ui.inputs.wants_to_close and is_at_stake and self.dialogs.asked != "quit":
            ui.inputs.wants_to_close, self.dialogs.asked = False, "quit"
        if self._local_pause:
            self._hold(app, view, self._local_pause)
        self.dialogs.make_way(app, view)
        self.dialogs.steady(app, view)
        is_covered = ui.is_inert = self.dialogs.is_open(view)
        if ui.wants_back() and not self.board.cancel():
            # Esc first takes the focus off a control, but a pause's own button always has it.
            is_leaving_control = ui.focus not in (None, "Continue")
            self.dialogs.asked, ui.focus = None if is_leaving_control else "menu", None
        self._cues.follow(app, view)
        if hides_board(view):
            scene = self._pause_frame(app, view)
        elif duel_scene := self._duel_frame(app, view):
            scene = duel_scene
            self._chat.draw_latest(app)
        else:
            scene = self._board_frame(app, view)
        self._statistics.draw(app, view, self._table.link_stats)
        if is_covered:
            self.dialogs.draw(app, view)
        return scene

    def _intercepts(self, line: str) -> bool:
        """Resigning asks first, and a local game is paused by its menu."""
        if line == "/resign":
            self.dialogs.asked = "resign"
        elif line == "/pause" and self._local_pause:
            self.dialogs.asked = "menu"
        return self.dialogs.asked is not None

    def _hold(self, app: App, view: View, pause: LocalPause) -> None:
        if pause.has_lost_focus(app) and view.phase == "playing":
            self.dialogs.asked = self.dialogs.asked or "menu"
        pause.hold(view, self.dialogs.asked is not None)

    def _pause_frame(self, app: App, view: View) -> Scene:
        self.board.put_away()
        if not app.ui.is_inert and draw_agreed_pause(app, view, self._table, self._chat):
            self.dialogs.asked = "leave"
        return bare_board()

    def _duel_frame(self, app: App, view: View) -> Scene | None:
        pending, samples, aftermath = view.game.duel, view.duel, view.aftermath
        is_live = app.window.is_focused and not app.ui.is_inert
        if stand_in := app.launcher.stand_in:
            stand_in.is_active = not app.window.is_focused
        if pending and samples:
            if self._duel is None or self._duel.bout.ply != len(view.game.plies):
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
        if view.game.outcome and not self._has_shown_result:
            self._over_at = self._over_at or app.now
            if app.now - self._over_at > _RESULT_DELAY_S:
                self._has_shown_result, self.dialogs.asked = True, "result"
                self.board.put_away()
                self._cues.play_result(app, view)
        self._panel.draw(app, view)
        return self.board.frame(app, view)
