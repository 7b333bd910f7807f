"""What is printed on a key, and on a pad's button."""

from fpschess.store.keys import NAMES, button_called, code_of
from fpschess.ui.devices.pad import Make
from fpschess.ui.sdl import character_at

_LAST_LATIN = 0x24F
_STICKS = {"LS": "L3", "RS": "R3"}
_PRINTED: dict[Make, dict[str, str]] = {
    "xbox": {"LS": "L stick click", "RS": "R stick click", "Back": "View"},
    "playstation": {"A": "Cross", "B": "Circle", "X": "Square", "Y": "Triangle"}
    | {"LB": "L1", "RB": "R1", "LT": "L2", "RT": "R2", "Back": "Share", "Start": "Options", **_STICKS},
    "switch": {"LB": "L", "RB": "R", "LT": "ZL", "RT": "ZR", "Back": "Minus", "Start": "Plus", **_STICKS},
}


def key_label(key: str) -> str:
    """Keyboards for other alphabets also show the US keyboard's letters."""
    name = NAMES[code := code_of(key)]
    typed = character_at(code) if code > 0 and not name.isdigit() else ""
    if not (typed and typed.isprintable()) or ord(typed) > _LAST_LATIN:
        return "Esc" if name == "Escape" else name
    return typed.upper() if len(typed.upper()) == 1 else typed


def button_label(button: str, make: Make) -> str:
    return _PRINTED[make].get(name := button_called(button), name)
