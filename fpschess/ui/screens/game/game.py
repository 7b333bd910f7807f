"""One game, from its first move to its result: chooses between the board and a duel, frame by frame."""

from functools import partial

import chess

from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.ui import hints
from fpschess.ui.app import App
from fpschess.ui.board.live_board import LiveBoard
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.duel.arena.warming import warm_up
from fpschess.ui.screens.game.cues import GameCues
from fpschess.ui.screens.game.dialogs import GameDialogs
from fpschess.ui.screens.game.duels import Duels
from fpschess.ui.screens.game.finale import Finale
from fpschess.ui.screens.game.panel import GamePanel, draw_standing
from fpschess.ui.screens.game.pause import LocalPause, draw_agreed_pause, hides_board
from fpschess.ui.screens.game.replays import InstantReplays, replay_hints
from fpschess.ui.screens.game.statistics import Statistics
from fpschess.ui.screens.game.viewing import Viewing
from fpschess.ui.screens.menus.backdrop import bare_board
from fpschess.wiring.table import Table


def _intercepts(dialogs: GameDialogs, is_local: bool, line: chess.Move | str) -> bool:
    """Resigning asks first, and a local game is paused by its menu.

    As a method it would tie the screen and its board in a cycle, which outlives the game.
    """
    if isinstance(line, chess.Move):
        return False
    if line == "/resign":
        dialogs.asked = "resign"
    elif line == "/pause" and is_local:
        dialogs.asked = "menu"
    return dialogs.asked is not None


class GameScreen:
    def __init__(self, table: Table, view: View, chat: ChatPanel) -> None:
        self.id = view.game.id
        self.dialogs = GameDialogs(table)
        self._local_pause = LocalPause(table) if view.room.company else None
        self.board = LiveBoard(table, view, partial(_intercepts, self.dialogs, bool(self._local_pause)))
        self._table, self._chat = table, chat
        self._panel, self._cues, self._statistics = (
            GamePanel(table, self.board, self.dialogs, chat),
            GameCues(),
            Statistics(),
        )
        self._duels = Duels(table, self.board)
        self._replays = InstantReplays(self._duels)
        self.viewing: Viewing | None = None
        self._finale: Finale | None = None
        self._has_shown_result = self._is_warm = False

    def frame(self, app: App, view: View) -> Scene:
        ui = app.ui
        if not self._is_warm:
            self._is_warm = True
            warm_up(app, view.options)
        is_at_stake = (view.phase == "playing" and not view.is_watching) or bool(view.party and view.is_host)
        if ui.inputs.wants_to_close and is_at_stake and self.dialogs.asked != "quit":
            ui.inputs.wants_to_close, self.dialogs.asked = False, "quit"
        if self._local_pause:
            self._hold(app, view, self._local_pause)
        self._follow_viewing(view)
        return self.viewing.frame(app, view) if self.viewing else self._play_frame(app, view)

    def _play_frame(self, app: App, view: View) -> Scene:
        ui = app.ui
        self.dialogs.make_way(app, view)
        self.dialogs.steady(app, view)
        self._duels.follow(app, view)
        is_asked = self.dialogs.is_open(view) and self.dialogs.asked != "result"
        self._replays.follow(app, view, is_asked or hides_board(view))
        self._follow_finale(app, view)
        self._leave_result_to_step_back(app)
        is_covered = ui.is_inert = self.dialogs.is_open(view) and not self._replays.current
        self._follow_ways_out(app, view)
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

    def _follow_ways_out(self, app: App, view: View) -> None:
        ui = app.ui
        if ui.wants_menu() and not self.board.cancel():
            # Esc first takes the focus off a control, but a pause's own button always has it.
            is_leaving_control = ui.focus not in (None, "Continue") and not ui.pad.pad
            self.dialogs.asked, ui.focus = None if is_leaving_control else "menu", None
        if (
            app.claims.has_pad
            and view.phase == "playing"
            and not (ui.is_inert or self._duels.current or self._replays.current)
        ):
            self._hand_to_mover(app, view)
        if ui.wants_back():
            self.board.cancel()

    def _hand_to_mover(self, app: App, view: View) -> None:
        if app.heed_only(app.claims.device_of(view.game.team(view.turn).mover, view.turn)):
            app.toasts.add("Each of you moves only on your own turn.")

    def _duel_frame(self, app: App, view: View) -> Scene | None:
        if self._replays.current:
            return self._replays.frame(app, view, self._replays.current)
        scene, screen = self._duels.frame(app, view, self._draw_panel), app.ui.screen
        if scene and self._duels.ending and (offer := replay_hints(app, view)):
            hints.draw_hints(app.ui, screen._replace(y=screen.height - 44, height=30), offer)
        return scene

    def _follow_viewing(self, view: View) -> None:
        dialogs = self.dialogs
        if self.viewing and self.viewing.is_closed:
            dialogs.asked = "result"
        self.viewing = (self.viewing or Viewing(view, self._chat)) if dialogs.asked == "viewer" else None

    def _hold(self, app: App, view: View, pause: LocalPause) -> None:
        if view.room.is_couch and view.phase == "playing" and not app.launcher.bot_level:
            app.claims.follow(app.pads, app.now)
            app.claims.is_due |= view.options.has_arena and not app.claims.has_asked
            self.dialogs.asked = self.dialogs.asked or ("devices" if app.claims.is_due else None)
        if pause.has_lost_player(app) and view.phase == "playing":
            self.dialogs.asked = self.dialogs.asked or "menu"
        pause.hold(view, self.dialogs.holds_game)

    def _pause_frame(self, app: App, view: View) -> Scene:
        self.board.put_away()
        if not app.ui.is_inert and draw_agreed_pause(app, view, self._table, self._chat):
            self.dialogs.asked = "leave"
        return bare_board()

    def _follow_finale(self, app: App, view: View) -> None:
        is_waiting = self._duels.current or (self._replays.current and not self._finale)
        outcome = None if is_waiting else view.game.outcome
        if outcome != (self._finale and self._finale.outcome):
            self._finale, self._has_shown_result = outcome and Finale(app, view, outcome), False
            self.board.put_away()
        if self._finale:
            self._finale.advance(app)
            if self._finale.is_over and not self._has_shown_result:
                self._has_shown_result, self.dialogs.asked = True, "result"

    def _board_frame(self, app: App, view: View) -> Scene:
        finale, board = self._finale, self.board
        app.ui.is_inert |= bool(finale and not finale.is_over)
        dressing = None if board.is_looking_back or app.settings.picture.flat_board else finale
        board.display.hidden_kings = dressing.replaced_kings if dressing else ()
        scene = board.frame(app, view)
        if self.dialogs.asked == "result":  # it stands in the panel's place
            self._chat.draw_latest(app)
        else:
            if not finale or finale.is_over:
                draw_standing(app, view, board)
            self._draw_panel(app, view)
        board.prompt(app, view, replay_hints(app, view))
        if finale:
            finale.draw_title(app, view, scene)
        return dressing.dress(scene) if dressing else scene

    def _draw_panel(self, app: App, view: View) -> None:
        self._panel.draw(app, view, self._duels.card(app.now))

    def _leave_result_to_step_back(self, app: App) -> None:
        """The arrow does not, while it moves among its buttons."""
        ui = app.ui
        if self.dialogs.asked == "result" and ui.inputs.was_pressed(
            ("Home",) if ui.shows_focus else ("Home", "Left")
        ):
            self.dialogs.asked = ui.focus = None
