"""The page on which every key and button can be chosen."""

from msgspec import structs

from fpschess.render.flat.canvas import Rect
from fpschess.store.keys import CODES, NAMES, code_of
from fpschess.store.settings import DUEL_ACTIONS, Keys, clash
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.inputs import LEFT_BUTTON

_PER_COLUMN, _ROW_STEP = 13, 33
_LABELS = {"tactic": "Second ability", "top_view": "Flat board", "replay": "Instant replay"}


def _label(action: str) -> str:
    return _LABELS.get(action, action.replace("_", " ").capitalize())


class KeySettings:
    def __init__(self) -> None:
        self._awaited: tuple[str, int] | None = None
        self._slot = Rect(0, 0, 0, 0)

    def listen(self, app: App) -> None:
        """Call it before anything else reads the input: the key that is chosen must do nothing more."""
        inputs = app.ui.inputs
        code = next((code for code in inputs.pressed if code in NAMES), None)
        if self._awaited is None or code is None:
            return
        (action, slot), self._awaited = self._awaited, None
        if code == LEFT_BUTTON and not (action in DUEL_ACTIONS and self._slot.contains(inputs.mouse)):
            return  # an ordinary click: outside a duel, that button is the pointer's
        if code != CODES["Escape"]:
            _bind(app, action, slot, None if code == CODES["Backspace"] else NAMES[code])
        inputs.pressed, inputs.strokes = set(), []

    def draw(self, app: App, body: Rect, foot: Rect) -> None:
        ui, columns = app.ui, body.columns(2, gap=32)
        for index, (action, binding) in enumerate(structs.asdict(app.settings.keys).items()):
            column = columns[index // _PER_COLUMN]
            row = Rect(column.x, column.y + index % _PER_COLUMN * _ROW_STEP, column.width, 30)
            ui.canvas.text(_label(action), (row.x, row.centre[1]), theme.BODY, theme.QUIET)
            for slot, rect in enumerate(row._replace(x=row.right - 246, width=246).columns(2, gap=6)):
                is_awaited = self._awaited == (action, slot)
                label = (
                    "Press a key…"
                    if is_awaited
                    else hints.label(binding[slot])
                    if slot < len(binding)
                    else "–"
                )
                if ui.button(rect, label, "primary" if is_awaited else "plain", name=f"{action} {slot}"):
                    self._awaited, self._slot = (action, slot), rect
        if self._awaited:
            ui.canvas.text(
                "Backspace clears it. Esc leaves it as it is.", foot.centre, theme.SMALL, theme.GOLD, "centre"
            )
        if ui.button(foot._replace(x=foot.right - 180, width=180), "Usual keys"):
            app.launcher.settings.change("keys", **structs.asdict(Keys()))


def _bind(app: App, action: str, slot: int, name: str | None) -> None:
    """None clears the slot. The key is taken from whatever else it would do at the same time."""
    bindings = structs.asdict(app.settings.keys)
    for other, names in bindings.items():
        kept = tuple(each for each in names if not name or code_of(each) != CODES[name])
        if name and kept != names and other != action and clash(action, other):
            bindings[other] = kept
            app.toasts.add(f"{hints.label(name)} is no longer a key for {_label(other)}.")
    binding = list(bindings[action])
    binding[slot : slot + 1] = [name] if name else []
    app.launcher.settings.change("keys", **bindings | {action: tuple(dict.fromkeys(binding))})
