"""The players' hands in Pong: keys, a stick or the mouse move the place that a paddle heads for."""

from typing import Any

from battle.duel import SIDES
from battle.pong import tuning
from battle.pong.ball import end_of
from battle.pong.duel import PongDuel
from battle.pong.steering import heading_for
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.inputs import LEFT_BUTTON
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.couch import actions_for
from fpschess.wiring.table import Table
from netcode.replica import Control
from netcode.samples import Glimpse

_SQUARES_PER_COUNT = 0.0025  # at sensitivity 1
_SETTLING_S = 0.2  # capturing the mouse can report one jump


class PongControls:
    def __init__(self, duel: PongDuel, bout: Bout) -> None:
        self._duel, self._bout = duel, bout
        self._wanted: list[float | None] = [None for _ in SIDES]
        self._live_s = 0.0

    def rest(self) -> None:
        self._wanted, self._live_s = [None for _ in SIDES], 0.0

    def play_alone(self, app: App, table: Table, serial: int, side: int, glimpse: Glimpse[Any, Any]) -> bool:
        """From behind one's own paddle. Says whether the player clicked."""
        self._live_s += app.step_s
        step = self._step(app, app.actions, is_across=True)
        table.submit(self._control(serial, side, glimpse, end_of(side) * step))
        return self._live_s > _SETTLING_S and LEFT_BUTTON in app.ui.inputs.pressed

    def play_together(self, app: App, table: Table) -> dict[int, Glimpse[Any, Any]]:
        """From the side, with White on the left. Returns what each side's own seat shows."""
        self._live_s, glimpses = self._live_s + app.step_s, {}
        for member, view in table.views.items():
            if samples := view.duel:
                glimpse = glimpses[samples.side] = samples.at(view.referee_time(app.now))
                step = self._step(app, actions_for(app, self._bout, samples.side), is_across=False)
                control = self._control(
                    samples.schedule.serial, samples.side, glimpse, end_of(self._bout.white_side) * step
                )
                table.submit(control, member)
        return glimpses

    def _step(self, app: App, actions: Actions, is_across: bool) -> float:
        """To the right of the screen, or down it."""
        (aside, ahead), (across, down) = actions.walk, actions.inputs.motion
        if is_across:
            push, counts = aside or actions.axis("step_right", "step_left"), across
        else:
            push, counts = -ahead or actions.axis("step_down", "step_up"), down
        app.wants_mouse |= actions.has_mouse
        is_sliding = actions.has_mouse and self._live_s > _SETTLING_S
        return (
            push * tuning.PADDLE_SPEED * app.step_s
            + counts * _SQUARES_PER_COUNT * app.settings.aim.sensitivity * is_sliding
        )

    def _control(self, serial: int, side: int, glimpse: Glimpse[Any, Any], step: float) -> Control:
        edge, wanted = self._duel.edge(side), self._wanted[side]
        if wanted is None or glimpse.countdown_s > 0:
            wanted = glimpse.scene.own.x
        self._wanted[side] = wanted = max(-edge, min(edge, wanted + step))
        return Control(serial, heading_for(wanted), glimpse.sight)
