"""The sounds of a game at the board, and the calls for a player whose window is behind."""

from fpschess.match import events as e
from fpschess.match.options import Color
from fpschess.match.seat.view import View
from fpschess.ui.app import App
from fpschess.ui.board.panel import LOW_TIME_MS
from fpschess.ui.screens.game.panel import left_ms


class GameCues:
    def __init__(self) -> None:
        self._was_low: dict[Color, bool] = {}
        self._has_begun = False

    def follow(self, app: App, view: View) -> None:
        if not (self._has_begun or view.entries or view.game.duel or view.game.outcome):
            app.speaker.play("start")
        self._has_begun = True
        for event in app.events:
            if isinstance(event, e.Move) and not event.duel:
                is_check = event.san.endswith(("+", "#"))
                app.speaker.play("check" if is_check else "capture" if "x" in event.san else "move")
            elif isinstance(event, e.Declined) and event.by != view.color:
                app.toasts.add(f"{view.game.name(event.by)} declines the {event.kind}.")
            elif isinstance(event, e.Takeback):
                app.toasts.add("The move is taken back.")
            if view.is_watching or view.room.is_couch:
                continue
            if event == e.Offered("pause", view.opponent_color) and view.game.duel:
                name, key = view.game.name(view.opponent_color), app.actions.name("menu")
                app.toasts.add(f"{name} offers a pause. Press {key} to answer.")
            is_turn = (
                isinstance(event, e.Move | e.Started | e.Resumed)
                and view.turn == view.color
                and view.is_mover
            )
            is_needed = (is_turn or isinstance(event, e.DuelStarted)) and not app.window.is_focused
            has_come = isinstance(event, e.Connected) and view.phase == "over" and not view.party
            if is_needed or has_come or (isinstance(event, e.Offered) and event.by != view.color):
                app.call_player()
        left = left_ms(view, view.color, app.now)
        is_low = left is not None and left < LOW_TIME_MS and not view.is_watching
        if is_low and not self._was_low.get(view.color, True):  # a short game does not begin with the warning
            app.speaker.play("low time")
        self._was_low[view.color] = is_low
