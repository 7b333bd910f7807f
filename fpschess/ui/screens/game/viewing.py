"""The viewer, opened from a game's result. The player stays in the room, and is told who waits for them."""

import time

from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.store.replays import followed_replay
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.board.display import BoardDisplay
from fpschess.ui.board.panel import open_panel
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.duel.hud import UNDER_STATUS, draw_warning
from fpschess.ui.screens.viewer.game import GameViewer

_CHAT_TOP = 140


class Viewing:
    def __init__(self, view: View, chat: ChatPanel) -> None:
        self.is_closed, self._chat = False, chat
        replay = followed_replay(view, time.time())
        self._viewer = GameViewer(replay, BoardDisplay(replay.is_white_side), may_leave=False)

    def frame(self, app: App, view: View) -> Scene:
        """The room may have gone back to its lobby meanwhile."""
        scene = self._viewer.duel_frame(app) or self._board_frame(app, view)
        self._chat.draw_latest(app, _CHAT_TOP)
        if news := _news_of(view):
            draw_warning(app.ui, app.ui.canvas.shortened(news, theme.STRONG, 380), theme.GOLD, UNDER_STATUS)
        return scene

    def _board_frame(self, app: App, view: View) -> Scene:
        ui, viewer = app.ui, self._viewer
        scene, layout = viewer.board_frame(app), open_panel(ui)
        viewer.draw_panel(app, layout.moves)
        if (
            ui.button(layout.buttons, "Back to the result" if view.followed else "To the lobby")
            or ui.wants_back()
        ):
            self.is_closed = True
            viewer.close()
        return scene


def _news_of(view: View) -> str:
    if view.followed is None:
        return "The room has gone back to the lobby"
    if view.fixture and not view.fixture.game:
        return "You are called to your next game"
    offer = view.game.offer
    is_asked = offer and offer.by != view.color and not view.is_watching
    return f"Rematch? {view.game.name(view.opponent_color)} is waiting" if is_asked else ""
