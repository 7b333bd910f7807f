"""Names for keys, mouse buttons and a pad's buttons.

A key is named after its place on a US keyboard, and its code is that place's USB scancode, so the
default W, A, S and D lie under the same fingers on any layout. Mouse buttons have negative codes.
"""

import string


def _run(first: int, names: str) -> dict[str, int]:
    return {name: code for code, name in enumerate(names.split(","), first)}


CODES = {
    **_run(4, ",".join(string.ascii_uppercase + "1234567890")),
    **_run(40, "Enter,Escape,Backspace,Tab,Space,Minus,Equals,Left Bracket,Right Bracket,Backslash,Hash"),
    **_run(51, "Semicolon,Apostrophe,Grave,Comma,Period,Slash,Caps Lock"),
    **_run(58, ",".join(f"F{number}" for number in range(1, 13))),
    **_run(72, "Pause,Insert,Home,Page Up,Delete,End,Page Down,Right,Left,Down,Up,Num Lock"),
    **_run(84, ",".join(f"Keypad {key}" for key in ["/", "*", "-", "+", "Enter", *"1234567890."])),
    **_run(224, "Left Ctrl,Left Shift,Left Alt,Left Meta,Right Ctrl,Right Shift,Right Alt,Right Meta"),
    "Left Mouse": -1,
    "Middle Mouse": -2,
    "Right Mouse": -3,
    "Mouse 4": -6,
    "Mouse 5": -7,
}
NAMES = {code: name for name, code in CODES.items()}
_BY_LOWER_NAME = {name.lower(): code for name, code in CODES.items()}


def code_of(name: str) -> int:
    try:
        return _BY_LOWER_NAME[name.strip().lower()]
    except KeyError:
        raise ValueError(f"there is no key called {name!r}") from None


PAD_BUTTONS = (
    *("A", "B", "X", "Y", "Back", "Guide", "Start", "LS", "RS", "LB", "RB"),
    *("D-pad Up", "D-pad Down", "D-pad Left", "D-pad Right"),
    *("Misc", "Paddle 1", "Paddle 2", "Paddle 3", "Paddle 4", "Touchpad"),
)
"""In SDL's order, and named as on an Xbox pad."""
TRIGGERS = "LT", "RT"
_BUTTONS_BY_LOWER_NAME = {name.lower(): name for name in (*PAD_BUTTONS, *TRIGGERS)}


def button_called(name: str) -> str:
    try:
        return _BUTTONS_BY_LOWER_NAME[name.strip().lower()]
    except KeyError:
        raise ValueError(f"a pad has no button called {name!r}") from None
