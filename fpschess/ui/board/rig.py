"""The camera over the board: a few fixed views, and free flight from any of them."""

import dataclasses
import math

from pyglm import glm

from battle.duel import MAX_PITCH
from fpschess.render.camera import Camera
from fpschess.render.things.room import BOARD_SIZE, HALF_ROOM
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.inputs import ALT, ARROWS, CTRL

_FLY_SPEED = 7.0
_ORBIT_SPEED = 1.6
_EASING = 8.0
_LEAST_RETURN_S = 0.7  # for a camera that cuts, or has not far to go
_LOWEST, _HIGHEST = 0.35, 24.0
_HALF_FIELD = 0.335  # the tangent of half the angle that the board needs, up and down
_BOARD_ASPECT = 1.2  # how much wider than tall it then looks
_FLAT_HEIGHT = 16.0
_FLAT_SHARE, _FLAT_DROP = 0.78, 0.027  # of the screen's height: its size, and how far below the middle


class Rig:
    def __init__(self, is_white_side: bool) -> None:
        self.is_white_side = self._is_white_own = is_white_side
        self.is_free_look = self.is_looking = False
        self.is_flat = False
        """While set, the camera looks straight down, and cuts where it would fly."""
        self.is_recalled = False
        """While set, the camera is at home, where the whole board shows. It then flies back to its place."""
        self.camera: Camera | None = None
        self._flown_to: Camera | None = None
        self._returning_s: float | None = None
        self._left_over: set[int] = set()

    def return_from(self, camera: Camera | None) -> None:
        """After a duel, whose keys are also the board's. Nothing steers until the camera is in its place."""
        self.camera, self._returning_s = camera, 0.0

    def meant(self, actions: Actions, taken: set[int]) -> Actions:
        """Every frame. Those without what is `taken`, or left of a duel: a held key must be let go."""
        inputs = actions.inputs
        if self._returning_s is not None:
            self._left_over = set(inputs.held)
            return Actions(actions.settings)
        self._left_over &= inputs.held - inputs.released
        return _holding(actions, inputs.held - self._left_over - taken)

    def home(self, aspect: float, covered: float) -> Camera:
        """The fixed view, fitted beside a panel that covers that share of the screen's width."""
        side, room = 1 if self.is_white_side else -1, aspect * (1 - covered)
        if self.is_flat:
            span = BOARD_SIZE / min(_FLAT_SHARE, 0.92 * room)
            position, fov = (
                (0, _FLAT_HEIGHT, -side * _FLAT_DROP * span),
                2 * math.atan(span / 2 / _FLAT_HEIGHT),
            )
            return Camera(position, 0.0 if self.is_white_side else math.pi, -math.pi / 2, fov, -covered)
        fov = 2 * math.degrees(math.atan(_HALF_FIELD * max(1.0, _BOARD_ASPECT / room)))
        return Camera.looking((0, 11.3, side * 9.2), (0, 0, side * 0.62), fov, -covered)

    def turn_to(self, is_white_side: bool) -> None:
        """That side is the player's own from now on."""
        self.is_white_side = self._is_white_own = is_white_side
        self._flown_to = None

    def flip(self) -> None:
        self.is_white_side, self._flown_to = not self.is_white_side, None

    def steer(self, actions: Actions, step_s: float, has_wheel: bool) -> None:
        is_reset = actions.begins("reset_camera")
        if is_reset:
            self.turn_to(self._is_white_own)
        elif actions.begins("flip_board"):
            self.flip()
        if is_reset or self.is_flat:
            self._flown_to, self.is_free_look, self.is_looking = None, False, False
            return
        self.is_free_look ^= actions.begins("free_look")
        was_looking, self.is_looking = self.is_looking, self.is_free_look or actions.holds("look_around")
        if self.camera:
            start, wheel = self._flown_to or self.camera, actions.inputs.wheel if has_wheel else (0, 0)
            flown = _orbited(_flown(start, actions, wheel[1], step_s), actions, wheel[0], step_s)
            if was_looking and self.is_looking and any(actions.mouse_turn):
                yaw, pitch = actions.mouse_turn
                flown = flown._replace(yaw=flown.yaw + yaw, pitch=_pitch(flown.pitch + pitch))
                self.camera = self.camera._replace(yaw=flown.yaw, pitch=flown.pitch)
            self._flown_to = flown if flown != start else self._flown_to

    def advance(self, home: Camera, step_s: float, is_instant: bool) -> tuple[Camera, bool]:
        """The camera for this frame, and whether it is on its way somewhere."""
        flown_to = None if self.is_recalled or self.is_flat else self._flown_to
        goal = flown_to._replace(fov=home.fov, shift=home.shift) if flown_to else home
        before = self.camera or goal
        camera = goal if is_instant or self.is_flat else _eased(before, goal, 1 - math.exp(-_EASING * step_s))
        self.camera = camera
        if self._returning_s is not None:
            is_back = camera == goal and self._returning_s >= _LEAST_RETURN_S
            self._returning_s = None if is_back else self._returning_s + step_s
        return camera, camera != before or self.is_looking


def raised(home: Camera, share: float) -> Camera:
    """A fixed view, shrunk into what is left above that share of the screen's height."""
    slope = math.tan(home.fov / 2) / (1 - share)
    drop = home.position[1] / math.sin(-home.pitch) * slope * share
    position = glm.vec3(home.placement() @ glm.vec4(0, -drop, 0, 1))
    return home._replace(position=position.to_tuple(), fov=2 * math.atan(slope))


def _eased(camera: Camera, goal: Camera, share: float) -> Camera:
    whole = camera.towards(goal, 1.0)
    if math.dist(camera.position, goal.position) + 8 * math.dist(camera[1:], whole[1:]) < 0.02:
        return goal
    moved = camera.towards(goal, share)
    if abs(whole.yaw - camera.yaw) > 0.2:  # go round the board, not over it
        turned = glm.rotateY(glm.vec3(camera.position), moved.yaw - camera.yaw)
        ahead = glm.rotateY(glm.vec3(goal.position), moved.yaw - whole.yaw)
        return moved._replace(position=glm.mix(turned, ahead, share).to_tuple())
    return moved


def _pitch(pitch: float) -> float:
    return max(-MAX_PITCH, min(MAX_PITCH, pitch))


def _kept_in_room(position: glm.vec3) -> tuple[float, float, float]:
    reach = HALF_ROOM - 5
    return glm.clamp(position, glm.vec3(-reach, _LOWEST, -reach), glm.vec3(reach, _HIGHEST, reach)).to_tuple()


def _holding(actions: Actions, held: set[int]) -> Actions:
    return dataclasses.replace(actions, inputs=dataclasses.replace(actions.inputs, held=held))


def _flown(camera: Camera, actions: Actions, notches: int, step_s: float) -> Camera:
    """A pad does not fly here: its left stick has the cursor."""
    keys = dataclasses.replace(actions, pads=())
    wish = glm.vec3(
        keys.axis("right", "left"), keys.axis("camera_up", "camera_down"), keys.axis("back", "forward")
    )
    step = glm.rotateY(wish, camera.yaw) * _FLY_SPEED * step_s + glm.vec3(camera.forward) * notches * 0.9
    return (
        camera._replace(position=_kept_in_room(glm.vec3(camera.position) + step))
        if glm.length(step)
        else camera
    )


def _orbited(camera: Camera, actions: Actions, notches: int, step_s: float) -> Camera:
    """Swings it about the board's middle. The arrows need Ctrl or Alt: alone, they step through the moves."""
    if not actions.inputs.is_down(CTRL + ALT):
        actions = _holding(actions, actions.inputs.held - ARROWS)
    across, up = actions.look
    around = (actions.axis("turn_right", "turn_left") + across) * _ORBIT_SPEED * step_s + notches * 0.08
    tilt = (actions.axis("look_up", "look_down") + up) * step_s
    if not (around or tilt):
        return camera
    over = _pitch(camera.pitch - tilt) - camera.pitch
    position = glm.rotate(glm.vec3(camera.position), over, glm.rotateY(glm.vec3(1, 0, 0), camera.yaw))
    if position.y < 2 * _LOWEST and over:
        return camera
    return camera._replace(
        position=_kept_in_room(glm.rotateY(position, around)),
        yaw=camera.yaw + around,
        pitch=camera.pitch + over,
    )
