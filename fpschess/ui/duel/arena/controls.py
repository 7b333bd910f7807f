"""The player's hands in a duel. The window owns the aim; the seat is told of it every frame."""

from battle.duel import ABILITY, BACK, FIRE, FORWARD, JUMP, LEFT, MAX_PITCH, RIGHT, TACTIC, Command
from fpschess.store.keys import code_of
from fpschess.store.settings import Binding
from fpschess.ui.app import App
from fpschess.ui.board.rig import mouse_turn
from fpschess.wiring.table import Table
from netcode.packets import Sight
from netcode.replica import Control

_KEY_TURN_SPEED = 2.3
_KEY_RAMP_S = 0.35  # a tap turns a little, for fine aim
_SETTLING_S = 0.2


class ArenaControls:
    def __init__(self, yaw: float, pitch: float, has_tactic: bool) -> None:
        """A referee of release 0.1.0 gives no tactic, and could not read its button."""
        self.yaw, self.pitch, self._has_tactic = yaw, pitch, has_tactic
        self._drawn: Sight | None = None
        self._live_since: float | None = None
        self._armed: set[int] = set()
        self._turning_s = 0.0
        self.has_clicked = False
        self.zoom = 1.0
        """The view's. The aim turns that much more slowly."""

    def rest(self, yaw: float, pitch: float) -> None:
        """The player is elsewhere, so the view follows the fighter."""
        self.yaw, self.pitch, self._drawn, self._live_since = yaw, pitch, None, None
        self.zoom = 1.0

    def play(self, app: App, table: Table, serial: int, sight: Sight) -> None:
        """`sight` is that of the frame about to be drawn."""
        inputs, keys = app.ui.inputs, app.settings.keys
        app.wants_mouse = True
        self._live_since = self._live_since or app.now
        # The click that brought the focus, or was held since the board, fires nothing; and
        # capturing the mouse can report one jump.
        is_settled = app.now - self._live_since > _SETTLING_S
        fire = {code_of(name) for name in keys.fire}
        clicked = inputs.pressed & fire if is_settled else set()
        self.has_clicked = bool(clicked)
        self._armed = (self._armed | clicked) & inputs.held
        buttons = self._movement(app)
        if self._has_tactic and inputs.was_pressed(keys.tactic):  # held, it would castle straight back
            buttons |= TACTIC
        if clicked and self._drawn:  # it was aimed at the last frame, not at this one
            table.submit(Control(serial, Command.of(buttons | FIRE, self.yaw, self.pitch), self._drawn))
        if is_settled:
            self._turn(app)
        self._drawn = sight
        table.submit(
            Control(serial, Command.of(buttons | (FIRE if self._armed else 0), self.yaw, self.pitch), sight)
        )

    def _movement(self, app: App) -> int:
        inputs, keys = app.ui.inputs, app.settings.keys
        bindings: dict[int, Binding] = {
            FORWARD: keys.forward,
            BACK: keys.back,
            LEFT: keys.left,
            RIGHT: keys.right,
            JUMP: keys.jump,
            ABILITY: keys.ability,
        }
        return sum(
            button
            for button, binding in bindings.items()
            if inputs.is_down(binding) or inputs.was_pressed(binding)
        )

    def _turn(self, app: App) -> None:
        inputs, keys = app.ui.inputs, app.settings.keys
        yaw, pitch = mouse_turn(inputs, app.settings.aim)
        left, up = inputs.axis(keys.turn_left, keys.turn_right), inputs.axis(keys.look_up, keys.look_down)
        self._turning_s = self._turning_s + app.step_s if left or up else 0.0
        step = _KEY_TURN_SPEED * app.step_s * min(1.0, 0.15 + self._turning_s / _KEY_RAMP_S)
        self.yaw += (yaw + left * step) / self.zoom
        self.pitch = max(-MAX_PITCH, min(MAX_PITCH, self.pitch + (pitch + up * step * 0.6) / self.zoom))
