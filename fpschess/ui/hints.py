"""A row of keys, each with what it does."""

from collections.abc import Sequence

from fpschess.render.flat.canvas import Rect
from fpschess.store.keys import NAMES, code_of
from fpschess.store.settings import Binding, Keys
from fpschess.ui import theme
from fpschess.ui.sdl import character_at
from fpschess.ui.widgets import Ui

Hint = tuple[str, str]

_LAST_LATIN = 0x24F


def label(key: str) -> str:
    """What is printed on that key. Keyboards for other alphabets also show the US keyboard's letters."""
    name = NAMES[code := code_of(key)]
    typed = character_at(code) if code > 0 and not name.isdigit() else ""
    if not (typed and typed.isprintable()) or ord(typed) > _LAST_LATIN:
        return name
    return typed.upper() if len(typed.upper()) == 1 else typed


def named(*bindings: Binding, joint: str = "") -> str:
    """The first key of each."""
    return joint.join(
        label(binding[0]).removeprefix("Left ") if "Shift" in binding[0] else label(binding[0])
        for binding in bindings
        if binding
    )


def movement(keys: Keys) -> str:
    bindings = keys.forward, keys.left, keys.back, keys.right
    return named(*bindings) if len(named(*bindings)) <= len(bindings) else named(*bindings, joint=" ")


def draw_hints(ui: Ui, area: Rect, hints: Sequence[Hint]) -> None:
    """In the middle of the area. Those that do not fit are left out."""
    canvas, fitting, total = ui.canvas, [], 8.0
    for key, action in hints:
        key_width = canvas.width(key, theme.CAPTION) + 12
        width = key_width + canvas.width(action, theme.SMALL) + 18
        if total + width <= area.width:
            fitting.append((key, action, total, key_width))
            total += width
    row = area.centred(total - 2, 30)
    canvas.box(row, theme.GLASS, theme.RADIUS)
    for key, action, x, key_width in fitting:
        cap = Rect(row.x + x, row.y + 5, key_width, 20)
        canvas.box(cap, theme.RAISED_HOVER, 4)
        canvas.text(key, cap.centre, theme.CAPTION, theme.TEXT, "centre")
        canvas.text(action, (cap.right + 6, cap.centre[1]), theme.SMALL, theme.QUIET)
