"""Every action, and the keys or buttons that each device has for it."""

import functools
from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import structs

from fpschess.store.bindings import Binding, Buttons, Half, Keys
from fpschess.store.keys import button_called, code_of
from fpschess.ui.devices.pad import STICK_WAYS

_Fighting = Literal["fire", "jump", "ability", "tactic", "zoom"]
_Moving = Literal["forward", "back", "left", "right", "camera_up", "camera_down"]
_Looking = Literal["turn_left", "turn_right", "look_up", "look_down", "look_around", "free_look"]
_AtBoard = Literal["reset_camera", "flip_board", "top_view", "replay", "command_box", "chat", "to_buttons"]
_Steering = Literal["confirm", "cancel", "menu", "previous", "next", "skip", "full_screen"]
_Stepping = Literal["step_up", "step_right", "step_down", "step_left"]
_InTurns = Literal["ready", "choose", "turn_ship", "shuffle", "finish"]
_Typing = Literal["erase", "space", "shift"]
Action = Literal[_Fighting, _Moving, _Looking, _AtBoard, _Steering, _Stepping, _InTurns, _Typing]

STEP_ACTIONS: tuple[Action, ...] = "step_up", "step_right", "step_down", "step_left"

_ESCAPE, _ENTER = ("Escape",), ("Enter", "Keypad Enter")
_D_PAD = "D-pad Up", "D-pad Right", "D-pad Down", "D-pad Left"
_FIXED_BUTTONS: dict[str, Binding] = {
    **dict(zip(STEP_ACTIONS, zip(_D_PAD, STICK_WAYS, strict=True), strict=True)),
    "confirm": ("A",),
    "cancel": ("B",),
    "menu": ("Start",),
    "skip": ("B", "A"),
    "full_screen": ("A",),
    "camera_up": ("RT",),
    "camera_down": ("LT",),
    "turn_ship": ("X",),
    "shuffle": ("LB",),
    "finish": ("Y",),
    "erase": ("X",),
    "space": ("Y",),
    "shift": ("LT",),
}


class KeyLayout(NamedTuple):
    names: Mapping[str, Binding]
    codes: Mapping[str, frozenset[int]]

    @classmethod
    def of(cls, names: Mapping[str, Binding]) -> "KeyLayout":
        return cls(names, {action: frozenset(map(code_of, each)) for action, each in names.items()})


NO_KEYS = KeyLayout({}, {})


@functools.lru_cache(maxsize=4)
def pad_layout(buttons: Buttons) -> Mapping[str, Binding]:
    chosen = {action: tuple(map(button_called, each)) for action, each in structs.asdict(buttons).items()}
    return {**chosen, **dict.fromkeys(("ready", "choose"), ("A", *chosen["fire"])), **_FIXED_BUTTONS}


@functools.lru_cache(maxsize=4)
def whole_keyboard(keys: Keys) -> KeyLayout:
    left, right = _turn_keys(keys, is_left=True), _turn_keys(keys, is_left=False)
    return KeyLayout.of(
        structs.asdict(keys)
        | {action: (*left[action], *right[action]) for action in left}
        | {"menu": _ESCAPE, "cancel": _ESCAPE, "skip": (*_ESCAPE, "Left Mouse", "Space", *_ENTER)}
        | {"ready": _ENTER, "finish": _ENTER, "turn_ship": keys.ability, "shuffle": keys.tactic}
    )


@functools.lru_cache(maxsize=4)
def half_keyboard(keys: Keys, half: Half, is_left: bool) -> KeyLayout:
    in_turns = _turn_keys(keys, is_left)
    return KeyLayout.of(
        structs.asdict(half)
        | in_turns
        | {"menu": _ESCAPE, "ready": half.fire, "previous": half.ability, "next": half.tactic}
    )


def _turn_keys(keys: Keys, is_left: bool) -> dict[str, Binding]:
    """For the duels that need no aim. One who plays alone has both sets."""
    if is_left:
        ways = keys.forward, keys.right, keys.back, keys.left
        choose = *keys.jump, *(each for each in keys.fire if code_of(each) > 0)
    else:
        ways, choose = (keys.look_up, keys.turn_right, keys.look_down, keys.turn_left), ("Enter",)
    return {**dict(zip(STEP_ACTIONS, ways, strict=True)), "choose": choose}
