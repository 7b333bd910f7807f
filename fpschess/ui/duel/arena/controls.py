"""The player's hands in a duel. The window owns the aim; the seat is told of it every frame."""

from battle import walking
from battle.arena.duel import ArenaDuel
from battle.arena.sight import eye
from battle.arena.state import Fighter, World
from battle.duel import ABILITY, BACK, FIRE, FORWARD, JUMP, LEFT, MAX_PITCH, RIGHT, TACTIC, Command, Sighting
from fpschess.match.protocol.features import STICKS
from fpschess.match.seat.view import View
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.layouts import Action
from fpschess.ui.devices.sticks import Turning
from fpschess.ui.duel.arena import aim_assist
from fpschess.wiring.table import Table
from netcode.packets import Sight
from netcode.replica import Control
from netcode.samples import Glimpse

_KEY_TURN_SPEED = 2.3
_KEY_RAMP_S = 0.35  # a tap turns a little, for fine aim
_SETTLING_S = 0.2
_WALKING: dict[Action, int] = {"forward": FORWARD, "back": BACK, "left": LEFT, "right": RIGHT}
_HELD: dict[Action, int] = {"jump": JUMP, "ability": ABILITY}


class ArenaControls:
    def __init__(self, duel: ArenaDuel, side: int, own: Fighter) -> None:
        self._terrain, self._kit = duel.terrain, duel.setup.kits[side]
        self.has_clicked = self._is_armed = False
        self.rest(own)

    def rest(self, own: Fighter) -> None:
        """The player is elsewhere, so the view follows the fighter."""
        self.yaw, self.pitch = own.yaw, own.pitch
        self.zoom = 1.0
        """The view's. The aim turns that much more slowly."""
        self._drawn: Sight | None = None
        self._live_since: float | None = None
        self._turning, self._key_turning_s = Turning(), 0.0

    def play(self, app: App, table: Table, seat: View, glimpse: Glimpse[Fighter, World]) -> None:
        """`glimpse` is that of the frame about to be drawn."""
        actions, app.wants_mouse = app.actions, True
        self._live_since = self._live_since or app.now
        self.zoom = self._kit.weapon.zoom if actions.holds("zoom") else 1.0
        # The click that brought the focus, or was held since the board, fires nothing; and
        # capturing the mouse can report one jump.
        is_settled = app.now - self._live_since > _SETTLING_S
        self.has_clicked = is_settled and actions.begins("fire")
        self._is_armed = (self._is_armed or self.has_clicked) and actions.holds("fire")
        buttons = _walk(actions, seat) | _held(actions, _HELD)
        # Held, it would castle straight back. A referee of release 0.1.0 gives none, and could not read it.
        buttons |= TACTIC * bool(self._kit.tactic and actions.begins("tactic"))
        if self.has_clicked and self._drawn:  # it was aimed at the last frame, not at this one
            self._send(table, seat, buttons | FIRE, self._drawn)
        if is_settled:
            for left, up in (actions.mouse_turn, self._key_turn(actions, app.step_s)):
                self._turn_by(left / self.zoom, up / self.zoom)
            self._turn_by(*self._stick_turn(app, seat, glimpse.scene))
        self._drawn = glimpse.sight
        self._send(table, seat, buttons | FIRE * self._is_armed, glimpse.sight)

    def _send(self, table: Table, seat: View, buttons: int, sight: Sight) -> None:
        assert seat.duel, "only a duel that is shown is played"
        table.submit(
            Control(seat.duel.schedule.serial, Command.of(buttons, self.yaw, self.pitch), sight), seat.me
        )

    def _key_turn(self, actions: Actions, step_s: float) -> tuple[float, float]:
        left, up = actions.axis("turn_left", "turn_right"), actions.axis("look_up", "look_down")
        self._key_turning_s = self._key_turning_s + step_s if left or up else 0.0
        step = _KEY_TURN_SPEED * step_s * min(1.0, 0.15 + self._key_turning_s / _KEY_RAMP_S)
        return left * step, up * step * 0.6

    def _stick_turn(self, app: App, seat: View, seen: Sighting[Fighter, World]) -> tuple[float, float]:
        feel = app.settings.pad
        left, up = self._turning.turn(app.actions.look, app.step_s)
        turn = left * feel.turn_speed / 100 / self.zoom, up * feel.turn_speed / 100 / self.zoom
        if any(turn) and feel.aim_assist and seat.allows_aim_assist:
            parts = aim_assist.parts_in_sight(self._terrain, seen.own, seen.other)
            turn = aim_assist.slowed(eye(seen.own), (self.yaw, self.pitch), turn, parts)
        return turn

    def _turn_by(self, left: float, up: float) -> None:
        self.yaw += left
        self.pitch = max(-MAX_PITCH, min(MAX_PITCH, self.pitch + up))


def _held(actions: Actions, buttons: dict[Action, int]) -> int:
    return sum(
        button for action, button in buttons.items() if actions.holds(action) or actions.begins(action)
    )


def _walk(actions: Actions, seat: View) -> int:
    """Keys come before a stick, and the two never add up."""
    if (keys := _held(actions, _WALKING)) or not any(actions.walk):
        return keys
    return (walking.coarse_walk if seat.obstacle(STICKS) else walking.fine_walk)(*actions.walk)
