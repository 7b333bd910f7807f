"""The operating system's window, with its OpenGL context, its events and the mouse."""

import contextlib
import os
import time
from collections import deque
from typing import NamedTuple

import moderngl
import pygame

from fpschess.failure import FailureError
from fpschess.render.flat import fonts
from fpschess.ui.devices.inputs import Inputs
from fpschess.ui.devices.pads import Pads, is_noise
from fpschess.ui.emblem import paint_emblem
from fpschess.ui.placement import Monitor, first_place
from fpschess.ui.sdl import drawable_width, set_relative_mouse, set_vsync

MIN_SIZE = (640, 450)
_NAP_S = 0.008  # pygame's own wait wakes every millisecond, a third of a still board's cost
_STEERING_KEYS = (
    pygame.K_RETURN,
    pygame.K_ESCAPE,
    pygame.K_TAB,
    pygame.K_UP,
    pygame.K_DOWN,
    pygame.K_LEFT,
    pygame.K_RIGHT,
)
_CLICKS = (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT)
_SDL_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # the click that focuses a window also picks a piece
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_IME_SHOW_UI": "1",
    "SDL_NO_SIGNAL_HANDLERS": "1",
}
_NO_DISPLAY = (
    "There is no display to open a window on. Run the game from a desktop, or add --headless to play in "
    "this terminal. `fpschess pair --headless` shows a whole game between two bots."
)
_NO_OPENGL = (
    "FPS Chess needs OpenGL 3.3, which this computer's graphics driver does not offer. Update the driver "
    "(on Linux, install Mesa: libgl1 and libgl1-mesa-dri), or add --headless to play in a terminal."
)


class NoDisplayError(FailureError):
    pass


class Placing(NamedTuple):
    title: str = "FPS Chess"
    half: int | None = None
    """0 for the left half of the desktop and 1 for the right, or None for a window in the middle."""
    is_hidden: bool = False


class Window:
    def __init__(self, placing: Placing) -> None:
        """Raises FailureError where there is no display or no OpenGL 3.3."""
        _start_display()
        try:
            self._window = _open(placing)
            self.context = moderngl.create_context(require=330)
        except Exception as error:  # moderngl's loader raises a bare Exception
            raise FailureError(f"{_NO_OPENGL} ({error})") from error
        self._pixels_per_point = max(1.0, self.context.viewport[2] / self._window.size[0])
        self._window.minimum_size = MIN_SIZE
        self._window.set_icon(paint_emblem(64))
        self.is_focused = bool(self._window.focused)
        self.is_hidden = self.was_exposed = self._is_captured = self._is_full_screen = False
        self._backlog: deque[pygame.event.Event] = deque(maxlen=4096)
        self._has_vsync: bool | None = None
        self._typing_at: tuple[int, ...] | None = None
        pygame.key.set_repeat(400, 35)
        pygame.key.stop_text_input()  # or an input method would take W, A, S and D for a word

    @property
    def size(self) -> tuple[int, int]:
        """In pixels."""
        width, height = self._window.size
        return max(1, round(width * self._pixels_per_point)), max(1, round(height * self._pixels_per_point))

    def read(self, inputs: Inputs, pads: Pads, scale: float, wait_s: float) -> None:
        """Adds what has happened, after waiting up to that long for something to.

        A frame ends with a click or with a key that moves the focus, and the rest waits for the next:
        however slow the frames, two clicks never become one, and nothing lands on the wrong control.
        It ends before a pad's second press, so that two pads are heard at once.
        """
        self._await_events(wait_s)
        self.was_exposed = False
        if width := drawable_width():
            self._pixels_per_point = max(1.0, width / self._window.size[0])
        while self._backlog and (self._is_captured or not pads.is_second_press(self._backlog[0])):
            pads.add(event := self._backlog.popleft())
            # Any fresh key may open a text field, and the keys after it are then that field's.
            may_open_field = (
                event.type == pygame.KEYDOWN and not self._typing_at and event.scancode not in inputs.held
            )
            inputs.add(event, self._pixels_per_point / scale)
            if not self._is_captured and (may_open_field or _is_decisive(event)):
                return
            self._follow(event, inputs)

    def _follow(self, event: pygame.event.Event, inputs: Inputs) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            inputs.wants_to_close = True
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            self.is_focused = event.type == pygame.WINDOWFOCUSGAINED
            if not self.is_focused:
                inputs.held.clear()
        elif event.type in (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED):
            self.is_hidden = True
        elif event.type in (pygame.WINDOWSHOWN, pygame.WINDOWRESTORED, pygame.WINDOWEXPOSED):
            self.is_hidden, self.was_exposed = False, True

    def _await_events(self, wait_s: float) -> None:
        self._backlog += pygame.event.get()
        for _ in range(round(wait_s / _NAP_S)):
            if all(map(is_noise, self._backlog)):
                time.sleep(_NAP_S)
                self._backlog += pygame.event.get()

    def flip(self) -> None:
        self._window.flip()

    def capture_mouse(self, wanted: bool) -> None:
        """Only with the focus: two windows that both held the mouse would both get every movement."""
        wanted = wanted and self.is_focused
        if wanted != self._is_captured:
            self._is_captured = self._window.grab_mouse = wanted
            set_relative_mouse(wanted)

    def take_text(self, area_px: tuple[float, float, float, float] | None) -> None:
        """Turns typing on, and tells an input method where to show its choices; None turns it off."""
        area = area_px and tuple(round(value / self._pixels_per_point) for value in area_px)
        if area != self._typing_at:
            if area and not self._typing_at:
                self._recover_typing()
            self._typing_at = area
            if area:
                pygame.key.set_text_input_rect(area)
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()

    def _recover_typing(self) -> None:
        """Keys struck before a slow frame could open the field came as keys alone, with no text."""
        events, self._backlog = [*self._backlog, *pygame.event.get()], deque(maxlen=self._backlog.maxlen)
        for event in events:
            self._backlog.append(event)
            is_plain_key = event.type == pygame.KEYDOWN and not event.mod & (
                pygame.KMOD_CTRL | pygame.KMOD_GUI
            )
            if is_plain_key and (text := getattr(event, "unicode", "")) and text.isprintable():
                self._backlog.append(pygame.event.Event(pygame.TEXTINPUT, text=text))

    def set_title(self, title: str) -> None:
        if title != self._window.title:
            self._window.title = title

    def set_vsync(self, wanted: bool) -> None:
        if wanted != self._has_vsync:
            self._has_vsync = wanted
            set_vsync(wanted)

    def set_full_screen(self, wanted: bool) -> None:
        if wanted != self._is_full_screen:
            self._is_full_screen = wanted
            if wanted:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()

    def ask_for_attention(self) -> None:
        with contextlib.suppress(pygame.error):  # not every desktop can
            self._window.flash(pygame.FLASH_UNTIL_FOCUSED)

    def close(self) -> None:
        fonts.forget()
        self._window.destroy()
        pygame.quit()


def wake() -> None:
    """Ends the window's wait for events. Any thread may call it."""
    with contextlib.suppress(pygame.error):
        pygame.event.post(pygame.event.Event(pygame.USEREVENT))


def copy_text(text: str) -> None:
    with contextlib.suppress(pygame.error):
        pygame.scrap.put_text(text)


def pasted_text() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def _is_decisive(event: pygame.event.Event) -> bool:
    if event.type == pygame.KEYDOWN:
        return event.key in _STEERING_KEYS
    return event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button in _CLICKS


def _start_display() -> None:
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "fpschess"  # pygame has set it to the script's name
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(_NO_DISPLAY) from error
    # Finding no display, SDL silently picks a driver that shows nothing.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise NoDisplayError(_NO_DISPLAY)
    pygame.font.init()


def _open(placing: Placing) -> pygame.Window:
    for attribute, value in (
        (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
        (pygame.GL_CONTEXT_MINOR_VERSION, 3),
        (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
        (pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG),  # macOS offers 3.3 no other way
        (pygame.GL_DEPTH_SIZE, 0),
    ):
        pygame.display.gl_set_attribute(attribute, value)
    place = first_place(Monitor.first(), placing.half)
    return pygame.Window(
        placing.title,
        place.size,
        place.topleft,
        opengl=True,
        resizable=True,
        allow_high_dpi=True,
        hidden=placing.is_hidden,
    )
