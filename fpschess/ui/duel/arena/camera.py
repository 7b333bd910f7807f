"""An arena's camera: it swoops into a fighter's eyes, and out when that falls. A spectator may move it."""

import math

from pyglm import glm

from battle.arena.duel import ArenaDuel
from battle.arena.sight import eye
from battle.arena.state import Fighter, World
from battle.duel import ATTACKER, DEFENDER, MAX_PITCH, Sighting
from fpschess.render.camera import Camera, eased
from fpschess.store.settings import Keys
from fpschess.ui import hints
from fpschess.ui.app import App
from fpschess.ui.board.rig import mouse_turn
from fpschess.ui.duel.arena.ending import Ending

_STEP_EASING, _ZOOM_EASING = 14.0, 22.0
_FLY_M_S, _TURN_RAD_S = 14.0, 1.8
_HIGHEST_M = 30.0


def over_both(one: Fighter, other: Fighter) -> Camera:
    """From the side of the line between them that lies towards the arena's middle."""
    x, z = (one.x + other.x) / 2, (one.z + other.z) / 2
    along = math.atan2(other.x - one.x, other.z - one.z)
    away = max(10.0, 0.7 * math.hypot(other.x - one.x, other.z - one.z))
    aside_x, aside_z = away * math.cos(along), -away * math.sin(along)
    sign = -1 if aside_x * x + aside_z * z > 0 else 1
    return Camera.looking((x + sign * aside_x, away, z + sign * aside_z), (x, 0, z), 62)


class ArenaCamera:
    def __init__(self, duel: ArenaDuel, side: int) -> None:
        self.side = side
        """Whose eyes these are, or last were."""
        self._duel = duel
        self._free: Camera | None = None
        self._eye_y: float | None = None
        self._zoom = 1.0
        self._ending: Ending | None = None

    @property
    def is_free(self) -> bool:
        return self._free is not None

    def controls(self, keys: Keys) -> list[hints.Hint]:
        flying = [(hints.movement(keys), "fly"), (f"{hints.named(keys.look_around)} / Arrows", "look")]
        return [(hints.named(keys.flip_board), "change the view"), *(flying if self._free else [])]

    def steer(self, app: App, seen: Sighting[Fighter, World]) -> None:
        """A spectator goes from the attacker's eyes to the defender's, then to a free camera."""
        inputs, keys, arena = app.ui.inputs, app.settings.keys, self._duel.setup.arena
        if inputs.was_pressed(keys.flip_board):
            self._free = over_both(seen.own, seen.other) if self.side == DEFENDER and not self._free else None
            self.side, self._eye_y = DEFENDER if self.side == ATTACKER or self._free else ATTACKER, None
        if camera := self._free:
            app.wants_mouse = inputs.is_down(keys.look_around)
            is_looking = app.wants_mouse and not inputs.was_pressed(keys.look_around)
            yaw, pitch = mouse_turn(inputs, app.settings.aim) if is_looking else (0.0, 0.0)
            yaw += camera.yaw + inputs.axis(keys.turn_left, keys.turn_right) * _TURN_RAD_S * app.step_s
            pitch += camera.pitch + inputs.axis(keys.look_up, keys.look_down) * _TURN_RAD_S * app.step_s
            axes = (keys.right, keys.left), (keys.camera_up, keys.camera_down), (keys.back, keys.forward)
            step = glm.rotateY(glm.vec3(*[inputs.axis(*axis) for axis in axes]), yaw) * _FLY_M_S * app.step_s
            reach = arena.half_size + 12
            at = glm.clamp(
                step + camera.position, glm.vec3(-reach, 0.5, -reach), glm.vec3(reach, _HIGHEST_M, reach)
            )
            self._free = Camera(at.to_tuple(), yaw, max(-MAX_PITCH, min(MAX_PITCH, pitch)), camera.fov)

    def follow(
        self, app: App, seen: Sighting[Fighter, World], zoom: float, arrival: float, fallen_s: float
    ) -> Camera:
        if self._free:
            return self._free
        x, y, z = eye(seen.own)
        if (
            self._eye_y is not None and seen.own.vy == 0 and y > self._eye_y
        ):  # a step up is eased, a jump is not
            y += (self._eye_y - y) * math.exp(-_STEP_EASING * app.step_s)
        self._eye_y = y
        self._zoom = zoom + (self._zoom - zoom) * math.exp(-_ZOOM_EASING * app.step_s)
        half_height = math.tan(math.radians(app.settings.aim.field_of_view) / 2) * 3 / 4
        camera = Camera((x, y, z), seen.own.yaw, seen.own.pitch, 2 * math.atan(half_height / self._zoom))
        if arrival < 1:
            arena = self._duel.setup.arena
            above = x + (x - arena.ring_x) / 4 + 3, 17, z + (z - arena.ring_z) / 4
            return Camera.looking(above, (arena.ring_x, 0, arena.ring_z), 62).towards(camera, eased(arrival))
        if fallen_s and self._duel.winner(seen.world) == 1 - self.side:
            self._ending = self._ending or Ending.of(self._duel, camera, seen.other)
            return self._ending.camera(fallen_s, app.settings.picture.reduced_motion)
        return camera
