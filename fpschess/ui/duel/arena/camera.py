"""An arena's camera: it swoops into a fighter's eyes, and out when that falls. A spectator has others too."""

import math

from msgspec.structs import replace
from pyglm import glm

from battle.arena.duel import ArenaDuel
from battle.arena.sight import eye
from battle.arena.state import Fighter, World
from battle.duel import MAX_PITCH, Sighting
from fpschess.render.camera import Camera, eased
from fpschess.render.flat.canvas import Rect
from fpschess.ui import hints
from fpschess.ui.app import App
from fpschess.ui.board.display import covered_share
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.arena.broadcast.director import Director, Framing
from fpschess.ui.duel.arena.ending import Ending
from fpschess.ui.duel.bout import EYES, Bout, Vantage
from fpschess.ui.duel.couch import fitted_slope

VANTAGES: tuple[Vantage, ...] = "following", *EYES, "free"

_STEP_EASING, _ZOOM_EASING = 14.0, 22.0
_FLY_M_S, _TURN_RAD_S = 14.0, 1.8
_HIGHEST_M = 30.0
_UNDER_BARS, _UNDER_BANNER, _BESIDE = 136, 226, 50
"""No fighter is shown nearer to the top, nor to the foot with its hints and count, nor to a side."""
_LEAST_CLEAR = 0.2
_MAKING_ROOM_S, _SHOWN_FALLING_S = 0.3, 0.6
_ARRIVING_WIDER = 0.6


def picture_of(screen: Rect, has_banner: bool = False, covered: float = 0.0) -> Framing:
    """`covered` is the share of the width that the ending's card takes."""
    clear_height = 1 - 2 * (_UNDER_BANNER if has_banner else _UNDER_BARS) / screen.height
    clear_width = 1 - covered - 2 * _BESIDE / screen.width
    return Framing(screen.width / screen.height, clear_width, max(_LEAST_CLEAR, clear_height))


def over_both(one: Fighter, other: Fighter) -> Camera:
    """From the side of the line between them that lies towards the arena's middle."""
    x, z = (one.x + other.x) / 2, (one.z + other.z) / 2
    along = math.atan2(other.x - one.x, other.z - one.z)
    away = max(10.0, 0.7 * math.hypot(other.x - one.x, other.z - one.z))
    aside_x, aside_z = away * math.cos(along), -away * math.sin(along)
    sign = -1 if aside_x * x + aside_z * z > 0 else 1
    return Camera.looking((x + sign * aside_x, away, z + sign * aside_z), (x, 0, z), 62)


class ArenaCamera:
    def __init__(self, duel: ArenaDuel, side: int, bout: Bout) -> None:
        self.side = side
        """Whose eyes these are, or last were."""
        self._duel, self._has_half_screen = duel, bout.audience == "couch"
        self._white_side = bout.white_side
        self._director = Director(duel) if bout.audience == "spectator" else None
        """While the camera runs itself."""
        self._free: Camera | None = None
        self._eye_y: float | None = None
        self._zoom = 1.0
        self._ending: Ending | None = None

    @property
    def is_free(self) -> bool:
        return bool(self._free or self._director)

    @property
    def vantage(self) -> Vantage:
        return "free" if self._free else "following" if self._director else EYES[self.side]

    def look_from(self, vantage: Vantage, seen: Sighting[Fighter, World]) -> None:
        self._eye_y = self._ending = None
        self._director = Director(self._duel) if vantage == "following" else None
        self._free = over_both(seen.own, seen.other) if vantage == "free" else None
        self.side = EYES.index(vantage) if vantage in EYES else self.side

    def forget(self) -> None:
        self._eye_y = self._ending = None

    def controls(self, actions: Actions) -> list[hints.Hint]:
        looking = actions.aiming_name if actions.pad else f"{actions.name('look_around')} / Arrows"
        flying = [(actions.walking_name, "fly"), (looking, "look")]
        return [(actions.name("flip_board"), "change the view"), *(flying if self._free else [])]

    def steer(self, app: App, seen: Sighting[Fighter, World]) -> None:
        """A spectator's hands."""
        if app.actions.begins("flip_board"):
            self.look_from(VANTAGES[(VANTAGES.index(self.vantage) + 1) % len(VANTAGES)], seen)
        self.fly(app, app.actions)

    def fly(self, app: App, actions: Actions) -> None:
        arena, (across, up), (aside, ahead) = self._duel.setup.arena, actions.look, actions.walk
        if camera := self._free:
            app.wants_mouse = actions.holds("look_around")
            is_looking = app.wants_mouse and not actions.begins("look_around")
            yaw, pitch = actions.mouse_turn if is_looking else (0.0, 0.0)
            yaw += camera.yaw + (actions.axis("turn_left", "turn_right") - across) * _TURN_RAD_S * app.step_s
            pitch += camera.pitch + (actions.axis("look_up", "look_down") + up) * _TURN_RAD_S * app.step_s
            wish = glm.vec3(
                actions.axis("right", "left") + aside,
                actions.axis("camera_up", "camera_down"),
                actions.axis("back", "forward") - ahead,
            )
            step = glm.rotateY(wish, yaw) * _FLY_M_S * app.step_s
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
        if self._director:
            return self._directed(app, self._director, seen, arrival, fallen_s)
        x, y, z = eye(seen.own)
        if (
            self._eye_y is not None and seen.own.vy == 0 and y > self._eye_y
        ):  # a step up is eased, a jump is not
            y += (self._eye_y - y) * math.exp(-_STEP_EASING * app.step_s)
        self._eye_y = y
        self._zoom = zoom + (self._zoom - zoom) * math.exp(-_ZOOM_EASING * app.step_s)
        half_height = math.tan(math.radians(app.settings.aim.field_of_view) / 2) * 3 / 4
        if self._has_half_screen:
            half_height = fitted_slope(half_height, app.ui.screen.width / app.ui.screen.height)
        camera = Camera((x, y, z), seen.own.yaw, seen.own.pitch, 2 * math.atan(half_height / self._zoom))
        if arrival < 1:
            arena = self._duel.setup.arena
            above = x + (x - arena.ring_x) / 4 + 3, 17, z + (z - arena.ring_z) / 4
            return Camera.looking(above, (arena.ring_x, 0, arena.ring_z), 62).towards(camera, eased(arrival))
        if fallen_s and self._duel.winner(seen.world) == 1 - self.side:
            self._ending = self._ending or Ending.of(self._duel, camera, seen.other)
            return self._ending.camera(fallen_s, app.settings.picture.reduced_motion)
        return camera

    def _directed(
        self, app: App, director: Director, seen: Sighting[Fighter, World], arrival: float, fallen_s: float
    ) -> Camera:
        """At the end it makes room for the card, shows the loser fall, and cuts to the winner."""
        fighters, is_calm = seen.fighters(self.side), app.settings.picture.reduced_motion
        shown = [fighters[self._white_side], fighters[1 - self._white_side]]
        if fallen_s > _SHOWN_FALLING_S and (winner := self._duel.winner(seen.world)) is not None:
            shown = [fighters[winner]]
        shown = [replace(each, vx=0.0, vz=0.0) for each in shown] if fallen_s else shown
        covered = covered_share(app) * (float(fallen_s > 0) if is_calm else eased(fallen_s / _MAKING_ROOM_S))
        picture = picture_of(app.ui.screen, not seen.world.age_ticks, covered)
        camera = director.follow(shown, picture, app.step_s, is_calm)
        return camera._replace(fov=camera.fov * (1 + _ARRIVING_WIDER * (1 - eased(arrival))), shift=-covered)
