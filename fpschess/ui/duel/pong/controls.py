"""The players' hands in Pong: keys or the mouse move the place that a paddle heads for."""

from typing import Any

from battle.duel import SIDES
from battle.pong import tuning
from battle.pong.ball import end_of
from battle.pong.duel import PongDuel
from battle.pong.steering import heading_for
from fpschess.ui.app import App
from fpschess.ui.inputs import LEFT_BUTTON
from fpschess.wiring.table import Table
from netcode.replica import Control
from netcode.samples import Glimpse

_SQUARES_PER_COUNT = 0.0025  # at sensitivity 1
_SETTLING_S = 0.2  # capturing the mouse can report one jump


class PongControls:
    def __init__(self, duel: PongDuel, white_side: int) -> None:
        self._duel, self._white_side = duel, white_side
        self._wanted: list[float | None] = [None for _ in SIDES]
        self._live_s = 0.0

    def rest(self) -> None:
        self._wanted, self._live_s = [None for _ in SIDES], 0.0

    def play_alone(self, app: App, table: Table, serial: int, side: int, glimpse: Glimpse[Any, Any]) -> bool:
        """From behind one's own paddle. Says whether the player clicked."""
        inputs, keys = app.ui.inputs, app.settings.keys
        app.wants_mouse, self._live_s = True, self._live_s + app.step_s
        is_settled = self._live_s > _SETTLING_S
        push = inputs.axis((*keys.right, *keys.turn_right), (*keys.left, *keys.turn_left))
        slide = inputs.motion[0] * _SQUARES_PER_COUNT * app.settings.aim.sensitivity * is_settled
        table.submit(self._control(serial, side, glimpse, end_of(side) * (push * _stride(app) + slide)))
        return is_settled and LEFT_BUTTON in inputs.pressed

    def play_together(self, app: App, table: Table) -> dict[int, Glimpse[Any, Any]]:
        """From the side, with White on the left. Returns what each side's own seat shows."""
        inputs, keys, glimpses = app.ui.inputs, app.settings.keys, {}
        for member, view in table.views.items():
            if samples := view.duel:
                glimpse = glimpses[samples.side] = samples.at(view.referee_time(app.now))
                down = (keys.back, keys.forward) if view.color == "white" else (keys.look_down, keys.look_up)
                step = end_of(self._white_side) * inputs.axis(*down) * _stride(app)
                table.submit(self._control(samples.schedule.serial, samples.side, glimpse, step), member)
        return glimpses

    def _control(self, serial: int, side: int, glimpse: Glimpse[Any, Any], step: float) -> Control:
        edge, wanted = self._duel.edge(side), self._wanted[side]
        if wanted is None or glimpse.countdown_s > 0:
            wanted = glimpse.scene.own.x
        self._wanted[side] = wanted = max(-edge, min(edge, wanted + step))
        return Control(serial, heading_for(wanted), glimpse.sight)


def _stride(app: App) -> float:
    return tuning.PADDLE_SPEED * app.step_s
