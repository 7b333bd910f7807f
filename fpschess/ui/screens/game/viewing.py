"""The viewer, opened from a game's result. The player stays in the room, and still hears its news."""

import time

from fpschess.match.events import Offered
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.store.replays import followed_replay
from fpschess.ui.app import App
from fpschess.ui.board.display import Display
from fpschess.ui.board.panel import open_panel
from fpschess.ui.screens.viewer.game import GameViewer


class Viewing:
    def __init__(self, view: View) -> None:
        self.is_closed = False
        replay = followed_replay(view, time.time())
        self._viewer = GameViewer(replay, Display(replay.is_white_side), may_leave=False)
        self._opponent = None if view.is_watching else view.opponent_color

    def frame(self, app: App) -> Scene:
        ui, viewer = app.ui, self._viewer
        if any(isinstance(each, Offered) and each.by == self._opponent for each in app.events):
            name = viewer.replay.white if self._opponent == "white" else viewer.replay.black
            app.toasts.add(f"{name} would like a rematch. Go back to answer.")
        if scene := viewer.duel_frame(app, self):
            return scene
        scene, layout = viewer.board_frame(app), open_panel(ui)
        viewer.draw_panel(app, layout.moves)
        self.is_closed = ui.button(layout.buttons, "Back to the result") or ui.wants_back()
        if self.is_closed:
            viewer.close()
        return scene
