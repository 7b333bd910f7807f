"""The window's loop: read the input, let the screen make a frame, show it, and wait."""

import contextlib
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import Protocol

from fpschess.match import events as e
from fpschess.render.renderer import Renderer
from fpschess.render.scene import Scene
from fpschess.store.games import Games
from fpschess.store.recordings import Recordings
from fpschess.store.settings import Settings
from fpschess.ui import hints, theme
from fpschess.ui.devices.actions import Actions, Device
from fpschess.ui.devices.claims import Claims
from fpschess.ui.devices.inputs import LEFT_BUTTON, Inputs
from fpschess.ui.devices.pad import Pad
from fpschess.ui.devices.pads import Pads
from fpschess.ui.speaker import Speaker
from fpschess.ui.text.screen_keyboard import ScreenKeyboard
from fpschess.ui.toasts import Toasts
from fpschess.ui.widgets import Ui
from fpschess.ui.window import Placing, Window, wake
from fpschess.wiring.launcher import Launcher, preload_network
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.network_thread import NetworkThread

_DESIGN_SIZE = (1080, 720)
_IDLE_S = 0.08
_MAX_STEP_S = 0.1


class Screen(Protocol):
    def frame(self, app: "App") -> Scene:
        """Handles this frame's input, draws the interface, and returns what lies behind it."""


class Overlay(Protocol):
    def draw(self, app: "App") -> None:
        """After the screen has drawn all of its own."""

    def close(self, app: "App") -> None:
        """Its screen no longer shows it, or the window is closing."""


class App:
    def __init__(
        self,
        launcher: Launcher,
        placing: Placing,
        home: Callable[["App"], Screen | None],
        open_file: Callable[["App", str], None] | None = None,
    ) -> None:
        """`home` makes the screen to which everything leads back, or None if that is the program's end.

        `open_file` takes what is dropped on the window.
        """
        self.launcher = launcher
        self.window = Window(placing)
        self.renderer = Renderer(self.window.context, self.settings.picture.quality)
        self.ui = Ui(self.renderer.canvas)
        self.pads, self.claims, self.screen_keyboard = Pads(), Claims(), ScreenKeyboard()
        self.actions = self.actions_of("keyboard")
        """Those of all devices together, unless two players have one each."""
        self.speaker = Speaker(launcher.settings)
        self.toasts = Toasts()
        self.games = Games(launcher.folders.database, self.toasts.add)
        self.recordings = Recordings(launcher.folders.recordings, self.toasts.add)
        self.screen: Screen | None = None
        self.events: list[e.Event] = []
        """The table's, since the last frame."""
        self.now = self._began_at = clock.now()
        self.step_s = self.frame_s = 0.0
        self.wants_mouse = False
        """A screen sets it, each frame, to turn the mouse from a pointer into a way of looking."""
        self.overlay: Overlay | None = None
        """A screen sets it each frame, too. So work that it shows ends with a screen that is just dropped."""
        self.menu_choice: str | None = None
        """The button by which keys or a pad left the first screen. They come back to it."""
        self._home, self._open_file = home, open_file
        self._threads: list[NetworkThread] = []
        self._arrived: deque[e.Event] = deque(maxlen=1024)
        self._wait_s = 0.0
        launcher.settings.warn = self.toasts.add
        launcher.listeners.append(self._hear)

    @property
    def settings(self) -> Settings:
        return self.launcher.settings.current

    def show(self, screen: Screen | None) -> None:
        for thread in self._threads:
            thread.leave()
        self.screen, self.ui.focus, self._threads, self.claims = screen, None, [], Claims()
        self.pads.hush()

    def actions_of(self, device: Device) -> Actions:
        return Actions.of(device, self.settings, self.ui.inputs)

    def heed_only(self, device: Device) -> bool:
        """For the rest of this frame. Says whether a player tried to choose with another device."""
        others, keys = [pad for pad in self.pads if pad is not device], self.settings.keys
        was_tried = Actions(self.settings, pads=others).begins("confirm")
        for pad in others:
            pad.hush()
        if isinstance(device, Pad):
            was_tried |= LEFT_BUTTON in self.ui.inputs.pressed
            self.ui.inputs.hush(spared=(*keys.full_screen, *keys.statistics))
        self.actions = self.actions_of(device)
        self.ui.pad.pad = self.actions.pad
        return was_tried

    def start_thread(self, work: Callable[[], Awaitable[None]]) -> NetworkThread:
        """It ends with the screen that started it."""
        self._threads.append(thread := NetworkThread(work, self.launcher.folders.log))
        return thread

    def go_home(self) -> None:
        self.show(self._home(self))

    def go_back(self, screen: Screen | None) -> None:
        """Home, if there is no screen to go back to."""
        self.show(screen or self._home(self))

    @contextlib.contextmanager
    def replaying(self, now: float, step_s: float, events: list[e.Event]) -> Iterator[None]:
        """Meanwhile the time and the events are a recording's, so that a live duel's views can draw it."""
        real = self.now, self.step_s, self.events
        self.now, self.step_s, self.events = now, step_s, events
        try:
            yield
        finally:
            self.now, self.step_s, self.events = real

    def call_player(self) -> None:
        self.speaker.play("attention")
        if not self.window.is_focused:
            self.window.ask_for_attention()

    def run(self) -> None:
        self.step()
        self.step()
        self.pads.open()
        self.speaker.open()  # these three come after the menu and its scene, which should not wait for them
        preload_network()
        while self.screen:
            self.step()
            self.pace()

    def pace(self) -> None:
        """Waits out the frame cap. pygame's own clock counts in whole milliseconds, and runs fast."""
        time.sleep(max(0.0, self._began_at + 1 / self.settings.picture.frame_cap - clock.now()))

    def step(self) -> None:
        """One frame."""
        inputs = self._begin_frame()
        if self.screen is None:
            return
        shown = self.screen
        scene = self._frame_of(shown)
        self._end_frame(inputs)
        is_busy = (
            scene.is_moving
            or self.screen is not shown
            or bool(inputs.strokes or inputs.pressed or inputs.released)
            or any(pad.was_touched or pad.held for pad in self.pads)
        )
        self._wait_s = 0.0 if is_busy and not self.window.is_hidden else _IDLE_S
        if self.window.was_exposed:
            self.renderer.invalidate()
        if not self.window.is_hidden and self.renderer.draw(scene, self.window.size):
            self.window.flip()
            self.frame_s = clock.now() - self._began_at
            self.renderer.adapt(scene, self.window.size, self.frame_s)

    def close(self) -> None:
        if self.overlay:
            self.overlay.close(self)
        self.launcher.listeners.remove(self._hear)
        self.launcher.settings.save()
        self.games.close()
        self.recordings.close()
        self.pads.close()
        self.window.close()

    def _begin_frame(self) -> Inputs:
        inputs = self.ui.inputs.next_frame(is_typing=self.ui.typing_area is not None)
        self.pads.begin_frame()
        self.window.read(inputs, self.pads, self.renderer.canvas.scale, self._wait_s)
        self.pads.note_use(inputs, self.window.is_focused)
        now = clock.now()
        self.step_s = min(now - self._began_at, _MAX_STEP_S)
        self.now = self._began_at = now
        self.events = [self._arrived.popleft() for _ in range(len(self._arrived))]
        width, height = self.window.size
        scale = (
            min(width / _DESIGN_SIZE[0], height / _DESIGN_SIZE[1])
            * self.settings.picture.interface_scale
            / 100
        )
        self.ui.begin(scale, self.window.size)
        self._listen(inputs)
        self.wants_mouse = False
        return inputs

    def _listen(self, inputs: Inputs) -> None:
        pads, pad = tuple(self.pads), self.pads.in_use
        self.actions = replace(Actions.of("keyboard", self.settings, inputs), pads=pads, pad=pad)
        self.ui.listen(inputs, Actions(self.settings, pads=pads, pad=pad), self.now)
        self.screen_keyboard.read(self.ui, self.now)
        for each in self.pads.gained:
            self.toasts.add(f"{each.name} is connected.", theme.GOOD)
        if self.pads.lost and self.pads.lost not in self.claims.held.values():
            self.toasts.add(
                f"{self.launcher.identity.name}’s pad is gone. The keyboard takes over.", theme.BAD
            )

    def _frame_of(self, screen: Screen) -> Scene:
        before, self.overlay = self.overlay, None
        try:
            scene = screen.frame(self)
        finally:
            if before and before is not self.overlay:
                before.close(self)
        if self.overlay:
            self.overlay.draw(self)
        return scene

    def _end_frame(self, inputs: Inputs) -> None:
        ui, picture = self.ui, self.settings.picture
        for event in self.events:
            self._announce(event)
        if inputs.dropped_file and self._open_file:
            self._open_file(self, inputs.dropped_file)
        self.screen_keyboard.draw(ui)
        ui.finish()
        hints.draw_steering_hints(ui)
        self.toasts.draw(ui, self.now)
        if ui.has_moved_on:
            self.pads.hush()
        if ui.was_used:
            self.speaker.play("click")
        self.speaker.hum(self.window.is_focused and not self.window.is_hidden, self.step_s)
        if inputs.wants_to_close:  # a screen that must ask first has cleared it
            self.show(None)
        if inputs.was_pressed(self.settings.keys.full_screen):
            self.launcher.settings.change("picture", full_screen=not picture.full_screen)
        if not (LEFT_BUTTON in inputs.held or ui.typing_area):
            self.launcher.settings.save()
        self._fit_window()

    def _fit_window(self) -> None:
        ui, picture = self.ui, self.settings.picture
        self.renderer.preset = picture.quality
        self.window.set_full_screen(picture.full_screen)
        self.window.set_vsync(picture.vsync)
        self.window.capture_mouse(self.wants_mouse)
        area, scale = ui.typing_area, ui.canvas.scale
        self.window.take_text(
            area and (area.x * scale, area.y * scale, area.width * scale, area.height * scale)
        )

    def _announce(self, event: e.Event) -> None:
        if isinstance(event, e.Notice):
            self.toasts.add(event.text)
        elif isinstance(event, e.Rejected):
            self.toasts.add(event.reason, theme.BAD)
            self.speaker.play("refused")

    def _hear(self, event: e.Event) -> None:
        self._arrived.append(event)
        wake()
