"""Pausing, stepping, the speed and the camera of a recorded duel: by buttons, keys or a pad."""

import pygame
from msgspec.structs import replace

from battle.duel import TICKS_PER_S
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.store.bindings import Keys
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.devices.repeating import BROWSING, Repeating
from fpschess.ui.duel.bout import EYES, Vantage
from fpschess.ui.duel.replay.projector import Projector
from fpschess.ui.screens.viewer.timeline import draw_timeline
from fpschess.ui.widgets import Ui

SPEEDS = {0.25: "¼×", 0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×"}

_SHIFT = ("Left Shift", "Right Shift")
_KEY, _GAP = 36, 4


def _flying(keys: Keys) -> Keys:
    """The space bar and the arrows have other work here."""
    return replace(
        keys, camera_up=("E",), camera_down=("Q",), turn_left=(), turn_right=(), look_up=(), look_down=()
    )


def _has_cameras(projector: Projector) -> bool:
    return len(projector.view.vantages) > 1


def _camera_name(ui: Ui, projector: Projector, width: float) -> str:
    view = projector.view
    if view.vantage in EYES:
        name = ui.canvas.shortened(projector.bout.names[EYES.index(view.vantage)], theme.SMALL, width - 70)
        return f"{name}’s {'eyes' if view.is_first_person else 'end'}"
    if view.vantage == "free":
        return "Free camera"
    return "Following camera" if "free" in view.vantages else "From the side"


class Transport:
    """It outlasts a duel, so that the next keeps the speed and the camera."""

    def __init__(self) -> None:
        self.is_paused, self.speed = False, 1.0
        self.vantage: Vantage = "following"
        self._nudge_s = 0.0
        self._is_scrubbing = False
        self._browsing = Repeating(BROWSING)

    def start(self, projector: Projector) -> None:
        self.is_paused = False
        projector.look_from(self.vantage)

    def is_running(self, projector: Projector) -> bool:
        return not (self.is_paused or self._is_scrubbing or projector.has_ended)

    def frame(self, app: App, projector: Projector) -> Scene:
        if not (app.ui.is_inert or app.ui.focus):
            self._follow_keys(app, projector)
            self._follow_pad(app, projector)
        is_running = self.is_running(projector) and not app.ui.is_inert
        step_s, self._nudge_s = app.step_s * self.speed * is_running + self._nudge_s, 0.0
        scene = projector.frame(app, step_s)
        return scene._replace(is_moving=is_running or self._is_scrubbing or app.actions.is_holding)

    def key_hints(self, app: App, projector: Projector) -> list[hints.Hint]:
        actions, is_free = app.actions, projector.view.vantage == "free"
        if actions.pad:
            pause, second, more = (
                actions.name("confirm"),
                actions.name("previous", "next"),
                [(actions.name("to_buttons"), "buttons")],
            )
            flying = [
                (f"{actions.walking_name} {actions.name('camera_down', 'camera_up')}", "fly"),
                (actions.aiming_name, "look"),
            ]
        else:
            pause, second, more = "Space", "Shift ← →", []
            flying = [(f"{actions.walking_name} Q E", "fly"), (actions.name("look_around"), "look")]
        usual = [(pause, "pause"), ("← →", "step"), ("↑ ↓", "speed")]
        usual += [(actions.name("flip_board"), "camera")] * _has_cameras(projector)
        return usual + (flying if is_free else [(second, "a second")]) + more

    def draw_top(self, ui: Ui, row: Rect, projector: Projector) -> None:
        back, play, forth = row._replace(width=3 * _KEY + 2 * _GAP).columns(3, _GAP)
        if ui.button(back, "Step back", icon="first"):
            self._step(projector, -1 / TICKS_PER_S)
        is_on = not (self.is_paused or projector.has_ended)
        if ui.button(
            play, "Pause" if is_on else "Play", "primary", name="play", icon="pause" if is_on else "play"
        ):
            self._toggle(projector)
        if ui.button(forth, "Step on", icon="last"):
            self._step(projector, 1 / TICKS_PER_S)
        dragged_to = draw_timeline(
            ui, row._replace(x=forth.right + 8, width=row.right - forth.right - 8), projector
        )
        self._is_scrubbing = dragged_to is not None
        if dragged_to is not None:
            projector.seek(dragged_to)

    def draw_choices(self, ui: Ui, row: Rect, projector: Projector) -> None:
        speeds = row._replace(width=len(SPEEDS) * (_KEY + 2))
        for (speed, label), rect in zip(SPEEDS.items(), speeds.columns(len(SPEEDS), 2), strict=True):
            self.speed = speed if ui.option(rect, label, speed == self.speed) else self.speed
        rect = row._replace(x=speeds.right + 8, width=row.right - speeds.right - 8)
        if _has_cameras(projector) and ui.button(
            rect, _camera_name(ui, projector, rect.width), name="camera", cycles=True
        ):
            self._next_camera(projector)

    def _follow_keys(self, app: App, projector: Projector) -> None:
        inputs = app.ui.inputs
        if inputs.pressed and inputs.take_key(pygame.K_SPACE):
            self._toggle(projector)
        if way := inputs.take_key(pygame.K_RIGHT) - inputs.take_key(pygame.K_LEFT):
            self._step(projector, way * (1.0 if inputs.is_down(_SHIFT) else 1 / TICKS_PER_S))
        if way := inputs.take_key(pygame.K_UP) - inputs.take_key(pygame.K_DOWN):
            self._change_speed(way)
        if inputs.take_key(pygame.K_HOME):
            projector.seek(0.0)
        if app.actions.begins("flip_board") and _has_cameras(projector):
            self._next_camera(projector)
        projector.view.fly(app, app.actions.with_keys(_flying(app.settings.keys)))

    def _follow_pad(self, app: App, projector: Projector) -> None:
        pad, (across, up) = app.ui.pad, app.ui.take_step() or (0, 0)
        if pad.take("confirm"):
            self._toggle(projector)
        if way := self._browsing.read(pad, app.now):
            self._step(projector, way)
        if projector.view.vantage == "free" and any(pad.walk):  # the stick flies
            return
        if across:
            self._step(projector, across / TICKS_PER_S)
        self._change_speed(up)

    def _change_speed(self, way: int) -> None:
        speeds = list(SPEEDS)
        self.speed = speeds[max(0, min(len(speeds) - 1, speeds.index(self.speed) + way))]

    def _toggle(self, projector: Projector) -> None:
        self.is_paused = not (self.is_paused or projector.has_ended)
        if projector.has_ended:
            projector.seek(0.0)

    def _step(self, projector: Projector, by_s: float) -> None:
        """A single tick on is played, with its shots. Any other step is a jump."""
        self.is_paused |= abs(by_s) < 1
        if 0 < by_s < 1:
            self._nudge_s = by_s
        else:
            projector.seek(projector.time_s + by_s)

    def _next_camera(self, projector: Projector) -> None:
        offered = projector.view.vantages
        self.vantage = offered[(offered.index(projector.view.vantage) + 1) % len(offered)]
        projector.look_from(self.vantage)
