"""One recorded duel in the viewer, with the bar of controls under it."""

from typing import Literal

import pygame

from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.store.database import StoreError
from fpschess.store.replays import Replay
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.replay.projector import Projector
from fpschess.ui.screens.viewer.transport import Transport
from fpschess.ui.widgets import Ui

Wish = Literal["board", "before", "after", "try", "clip"]

_HEIGHT, _ROW, _MOST_WIDTH = 92, 34, 1060
_HINTS_S = 6.0
_BELOW_SCOREBOARD = Rect(10, 84, 290, 0)


class DuelViewer:
    def __init__(self, app: App, replay: Replay, ply: int, transport: Transport, may_try: bool) -> None:
        """Raises UnreadableError."""
        self.ply, self.projector = ply, Projector(replay.recordings[ply], Bout.recalled(replay, ply))
        self.wish: Wish | None = None
        """What the player has asked for in this frame."""
        self._replay, self._transport, self._may_try = replay, transport, may_try
        self._is_starred, self._opened_at = replay.is_stored and self._read_star(app), app.now
        transport.start(self.projector)

    def frame(self, app: App) -> Scene:
        ui, projector, transport = app.ui, self.projector, self._transport
        scene, self.wish = transport.frame(app, projector), None
        projector.draw_verdict(app)
        ui.notice_area = _BELOW_SCOREBOARD
        width = min(_MOST_WIDTH, ui.screen.width - 16)
        bar = Rect((ui.screen.width - width) / 2, ui.screen.height - _HEIGHT - 8, width, _HEIGHT)
        ui.canvas.box(bar, theme.faded(theme.PANEL, 0.92), 12)
        top = bar.inset(9)._replace(height=_ROW)
        transport.draw_top(ui, top, projector)
        self._draw_buttons(app, top._replace(y=top.bottom + 6))
        is_free = projector.view.vantage == "free"
        if is_free or ui.focus or not transport.is_running(projector) or app.now - self._opened_at < _HINTS_S:
            hints.draw_hints(ui, bar._replace(y=bar.y - 36, height=30), transport.key_hints(app, projector))
        return scene

    def _draw_buttons(self, app: App, row: Rect) -> None:
        ui, back = app.ui, row._replace(width=116)
        if ui.button(back, "To the board") or ui.wants_back():
            self.wish = "board"
        self._draw_pager(ui, pager := row._replace(x=back.right + 8, width=156))
        rest = row._replace(x=pager.right + 8, width=row.right - pager.right - 8)
        actions: list[tuple[str, Wish, float]] = [("Try this duel", "try", 112), ("Save clip", "clip", 88)]
        for label, wish, width in actions[not self._may_try :]:
            self.wish = (
                wish if ui.button(rest._replace(x=rest.right - width, width=width), label) else self.wish
            )
            rest = rest._replace(width=rest.width - width - 6)
        if self._replay.is_stored:
            self._draw_star(app, rest._replace(x=rest.right - 40, width=40))
            rest = rest._replace(width=rest.width - 46)
        self._transport.draw_choices(ui, rest._replace(width=min(rest.width, 380)), self.projector)

    def _draw_pager(self, ui: Ui, area: Rect) -> None:
        plies = list(self._replay.recordings)
        place = plies.index(self.ply)
        ui.canvas.text(f"Duel {place + 1} of {len(plies)}", area.centre, theme.SMALL, theme.TEXT, "centre")
        ways: list[tuple[Wish, str, int, float, bool]] = [
            ("before", "left", pygame.K_PAGEUP, area.x, place > 0),
            ("after", "right", pygame.K_PAGEDOWN, area.right - 30, place < len(plies) - 1),
        ]
        for wish, icon, key, x, is_there in ways:
            is_clicked = ui.button(
                area._replace(x=x, width=30), f"Duel {wish}", is_enabled=is_there, icon=icon
            )
            if is_clicked or (is_there and not ui.is_inert and ui.inputs.take_key(key)):
                self.wish = wish

    def _draw_star(self, app: App, rect: Rect) -> None:
        ui, touch = app.ui, app.ui.touch("Star", rect)
        ui.option_surface(rect, touch, self._is_starred)
        ui.canvas.icon("star", rect.centre, 20, theme.GOLD_BRIGHT if self._is_starred else theme.QUIET)
        if not ui.is_activated(touch):
            return
        app.toasts.clear()
        try:
            app.recordings.star(self.projector.recording, not self._is_starred)
        except StoreError as error:
            app.toasts.add(str(error), theme.BAD)
            return
        self._is_starred = not self._is_starred
        app.toasts.add("Starred: this duel is kept for good." if self._is_starred else "No longer starred.")

    def _read_star(self, app: App) -> bool:
        try:
            return app.recordings.is_starred(self.projector.recording)
        except StoreError:  # starring it then says why
            return False
