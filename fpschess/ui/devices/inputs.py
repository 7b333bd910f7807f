"""What the player did since the last frame. Keys and mouse buttons share the codes of `store.keys`."""

from dataclasses import dataclass, field

import pygame

from fpschess.store.bindings import Binding
from fpschess.store.keys import CODES, code_of

LEFT_BUTTON, RIGHT_BUTTON = CODES["Left Mouse"], CODES["Right Mouse"]
CTRL, ALT = ("Left Ctrl", "Right Ctrl"), ("Left Alt", "Right Alt")
ARROWS = {CODES[name] for name in ("Left", "Right", "Up", "Down")}

_WHEEL_BUTTONS = (4, 5)
_NEVER_TYPED = {
    pygame.K_RETURN,
    pygame.K_KP_ENTER,
    pygame.K_ESCAPE,
    pygame.K_TAB,
    *range(pygame.K_F1, pygame.K_F12 + 1),
}


@dataclass
class Inputs:
    mouse: tuple[float, float] = (-1.0, -1.0)
    """In interface units."""
    held: set[int] = field(default_factory=set)
    pressed: set[int] = field(default_factory=set)
    """Also those let go again within the frame."""
    released: set[int] = field(default_factory=set)
    is_double_click: bool = False
    """The mouse button just pressed was also clicked a moment ago, in the same place."""
    strokes: list[tuple[int, int] | str] = field(default_factory=list)
    """In order: each key as the layout names it, with its modifiers, repeats too; and typed text."""
    composing: str = ""
    """What an input method shows before the player has chosen a word."""
    motion: tuple[float, float] = (0.0, 0.0)
    """In the mouse's own counts."""
    wheel: tuple[int, int] = (0, 0)
    """In notches."""
    dropped_file: str = ""
    wants_to_close: bool = False
    is_typing: bool = False
    """A text field has the keyboard."""
    typed: set[int] = field(default_factory=set)
    """Keys that went down in a field. They are never pressed or held, also once it has closed."""

    def next_frame(self, is_typing: bool) -> "Inputs":
        return Inputs(self.mouse, self.held, composing=self.composing, is_typing=is_typing, typed=self.typed)

    def is_down(self, binding: Binding) -> bool:
        return any(code_of(name) in self.held for name in binding)

    def was_pressed(self, binding: Binding) -> bool:
        return bool(self.pressed) and any(code_of(name) in self.pressed for name in binding)

    def take_key(self, *keys: int) -> bool:
        """Whether one of these was struck. Nothing else in this frame will see it."""
        for stroke in self.strokes:
            if isinstance(stroke, tuple) and stroke[0] in keys:
                self.strokes.remove(stroke)
                return True
        return False

    def hush(self, spared: Binding) -> None:
        """For a frame in which the keyboard and the mouse are not their player's to use."""
        self.pressed &= {*map(code_of, spared)}
        self.held.clear()
        self.strokes, self.wheel = [], (0, 0)

    def add(self, event: pygame.event.Event, units_per_point: float) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse = event.pos[0] * units_per_point, event.pos[1] * units_per_point
        self._add_press(event)
        self._add_gesture(event)

    def _add_press(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self.strokes.append((event.key, event.mod))
                if self.is_typing and event.key not in _NEVER_TYPED:
                    self.typed.add(event.scancode)
                elif event.scancode not in self.typed:
                    self._press(event.scancode)
            case pygame.KEYUP:
                self._release(event.scancode)
            case pygame.MOUSEBUTTONDOWN if event.button not in _WHEEL_BUTTONS:
                self._press(-event.button)
                self.is_double_click = event.clicks > 1
            case pygame.MOUSEBUTTONUP:
                self._release(-event.button)

    def _add_gesture(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self.motion = self.motion[0] + event.rel[0], self.motion[1] + event.rel[1]
            case pygame.MOUSEWHEEL:
                # Not the precise ones: pygame drops each part of a touchpad's swipe that SDL has not yet
                # added up to a whole notch.
                self.wheel = self.wheel[0] + event.x, self.wheel[1] + event.y
            case pygame.TEXTINPUT:
                self.strokes.append(event.text)
                self.composing = ""
            case pygame.TEXTEDITING:
                self.composing = event.text
            case pygame.DROPFILE:
                self.dropped_file = event.file

    def _press(self, code: int) -> None:
        if code not in self.held:
            self.held.add(code)
            self.pressed.add(code)

    def _release(self, code: int) -> None:
        self.held.discard(code)
        self.typed.discard(code)
        self.released.add(code)
