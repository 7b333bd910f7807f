"""Which control the player means. Keys move the focus in the order of drawing, and a pad by direction."""

from collections.abc import Mapping
from typing import NamedTuple

import pygame

from fpschess.render.flat.canvas import Rect
from fpschess.store.settings import Settings
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.inputs import LEFT_BUTTON, Inputs
from fpschess.ui.devices.layouts import Action
from fpschess.ui.devices.repeating import STEPPING, Repeating, Step

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)

_ASIDE_COST = 2
_SIDEWAYS: tuple[Action, ...] = "step_left", "step_right"


class Touch(NamedTuple):
    is_hovered: bool = False
    is_held: bool = False
    is_focused: bool = False
    was_clicked: bool = False


class Focus:
    def __init__(self) -> None:
        self.inputs, self.pad = Inputs(), Actions(Settings())
        """What the keyboard and the mouse did in this frame, and what the pads did."""
        self.focus: str | None = None
        self.shows_focus = False
        """The player has moved the focus by key or pad since the last click."""
        self.is_inert = False
        """While set, controls are drawn but do nothing: a dialog is over them."""
        self.was_used = False
        self.has_moved_on = False
        """This frame's controls are those of another panel than the last's."""
        self.has_pad = False
        """In the frame just finished, the pad in use was among the controls and not the screen's."""
        self.rects: dict[str, Rect] = {}
        """This frame's live controls, in order."""
        self.text_fields: dict[str, str] = {}
        """Each with a word for what Enter does there, if a pad needs a key for that."""
        self._grabbed: str | None = None
        self._labels: dict[str, str] = {}
        self._labels_at_first_click: dict[str, str] = {}
        self._default: str | None = None
        self._last_default: str | None = None
        self._stepping = Repeating(STEPPING)
        self._now = 0.0
        self._is_step_taken = self._is_visiting = False

    @property
    def typing_area(self) -> Rect | None:
        return self.rects.get(self.focus) if self.focus in self.text_fields else None

    def listen(self, inputs: Inputs, pad: Actions, now: float) -> None:
        """Begins a frame."""
        if LEFT_BUTTON in inputs.pressed and not inputs.is_double_click:
            self._labels_at_first_click = self._labels
        self.inputs, self.pad, self.rects, self.text_fields, self._labels = inputs, pad, {}, {}, {}
        self.is_inert = self.was_used = self._is_step_taken = False
        self._last_default, self._default = self._default, None
        self._now = now
        self.shows_focus |= pad.pad is not None
        if LEFT_BUTTON in inputs.pressed:
            self.shows_focus, self.focus = False, None

    def finish(self) -> None:
        order, inputs = list(self.rects), self.inputs
        if self.focus not in self.rects:
            self.focus = self._default
        self.has_moved_on = self._default != self._last_default
        for stroke in inputs.strokes:
            if isinstance(stroke, tuple) and order and (step := self._focus_step(*stroke)):
                at = order.index(self.focus) if self.focus in order else min(0, -step)
                self.focus, self.shows_focus = order[(at + step) % len(order)], True
        self.has_pad = bool(self.pad.pad and order and (self.focus or not self._is_step_taken))
        if order and not self.has_moved_on:
            self._follow_pad(order)
        self._is_visiting &= self.focus is not None and self._default is None
        if LEFT_BUTTON not in inputs.held:
            self._grabbed = None

    def take_step(self) -> Step | None:
        """A pad's, once a frame. From then on the pad is the caller's, and moves no focus."""
        was_taken, self._is_step_taken = self._is_step_taken, True
        return None if was_taken else self._stepping.read(self.pad, self._now)

    def default(self, name: str) -> None:
        """The control that has the focus when no other does."""
        if name in self.rects:
            self._default = name

    def wants_back(self) -> bool:
        """A pad that has come over from a board to its buttons first goes back to that."""
        if self.is_inert or not self.pad.take("cancel"):
            return self._is_escaped()
        self.focus = None if self._is_visiting else self.focus
        return not self._is_visiting

    def wants_menu(self) -> bool:
        """For where a pad's way back, which lies beside its jump, must not stop the game."""
        return self._is_escaped() or (not self.is_inert and self.pad.take("menu"))

    def touch(self, name: str, rect: Rect, is_enabled: bool = True, label: str = "") -> Touch:
        """A double click's second half is not meant for what its first has brought up or relabelled."""
        if self.is_inert or not is_enabled:
            return Touch()
        self.rects[name], self._labels[name] = rect, label
        inputs, is_hovered = self.inputs, rect.contains(self.inputs.mouse) and not self.pad.pad
        is_meant = not inputs.is_double_click or self._labels_at_first_click.get(name) == label
        if is_hovered and is_meant and LEFT_BUTTON in inputs.pressed:
            self._grabbed = name
        is_grabbed = self._grabbed == name
        was_clicked = is_grabbed and is_hovered and LEFT_BUTTON in inputs.released
        return Touch(is_hovered, is_grabbed, self.focus == name, was_clicked)

    def is_activated(self, touch: Touch) -> bool:
        # Only a fresh press counts, so that a key held since the last screen, or from jumping, does nothing.
        keys = (*ENTER, pygame.K_SPACE) if self.shows_focus else ENTER
        is_used = touch.was_clicked or (
            touch.is_focused
            and (self.pad.take("confirm") or (bool(self.inputs.pressed) and self.inputs.take_key(*keys)))
        )
        self.was_used |= is_used
        return is_used

    def nudge(self, touch: Touch) -> int:
        """To the right or the left, for a control that holds a value."""
        if not touch.is_focused:
            return 0
        if any(self.pad.holds(each) or self.pad.begins(each) for each in _SIDEWAYS):
            return (self.take_step() or (0, 0))[0]
        return self.inputs.take_key(pygame.K_RIGHT) - self.inputs.take_key(pygame.K_LEFT)

    def _is_escaped(self) -> bool:
        """Only a fresh press counts: a key's repeats would go back through several screens."""
        return not self.is_inert and bool(self.inputs.pressed) and self.inputs.take_key(pygame.K_ESCAPE)

    def _focus_step(self, key: int, modifiers: int) -> int:
        if key == pygame.K_TAB:
            return -1 if modifiers & pygame.KMOD_SHIFT else 1
        arrows = {pygame.K_DOWN: 1, pygame.K_RIGHT: 1, pygame.K_UP: -1, pygame.K_LEFT: -1}
        return arrows.get(key, 0) if self.focus else 0  # with no focus, the arrows are the game's

    def _follow_pad(self, order: list[str]) -> None:
        is_taken, step = self._is_step_taken, self.take_step()
        is_switching = self.pad.take("to_buttons")
        if is_switching and self._default and self.focus:  # as Tab does, so that nothing is ever out of reach
            self.focus = order[(order.index(self.focus) + 1) % len(order)]
        elif is_switching:
            self._is_visiting, self.focus = is_taken, None if self._is_visiting else order[0]
        elif self.focus and step:
            self.focus = neighbour(self.rects, self.focus, step)
        elif not (self.focus or is_taken) and (step or self.pad.take("confirm")):
            self.focus = order[0]


def neighbour(rects: Mapping[str, Rect], name: str, step: Step) -> str:
    """The nearest control that way, best one in line with this. Past the top or the foot it comes round."""
    (start, end), (own_low, own_high) = _spans(rects[name], step)
    ranks: dict[str, tuple[bool, bool, float]] = {}
    for other, rect in rects.items():
        (near, far), (low, high) = _spans(rect, step)
        is_behind, aside = near < end - 1, max(0.0, low - own_high, own_low - high)
        if not is_behind or (step[1] and far <= start):
            ranks[other] = is_behind, aside > 0, near + _ASIDE_COST * aside + abs(low - own_low) / 100
    return min(ranks, key=ranks.__getitem__, default=name)


def _spans(rect: Rect, step: Step) -> tuple[tuple[float, float], tuple[float, float]]:
    """Where it begins and ends along the step, and across it."""
    wide, high = (rect.x, rect.right), (rect.y, rect.bottom)
    along, across = (wide, high) if step[0] else (high, wide)
    return (along if step in ((1, 0), (0, -1)) else (-along[1], -along[0])), across
