"""The page on which every key and button can be chosen."""

from msgspec import structs

from fpschess.render.canvas import Rect
from fpschess.store.keys import CODES, NAMES
from fpschess.store.settings import Keys
from fpschess.ui import theme
from fpschess.ui.app import App

_PER_COLUMN = 12


class KeySettings:
    def __init__(self) -> None:
        self._awaited: tuple[str, int] | None = None

    def listen(self, app: App) -> None:
        """Call it before anything else reads the input: the key that is chosen must do nothing more."""
        inputs = app.ui.inputs
        if self._awaited is None or not (
            code := next((code for code in inputs.pressed if code in NAMES), None)
        ):
            return
        (action, slot), self._awaited = self._awaited, None
        binding = list(getattr(app.settings.keys, action))
        if code != CODES["Escape"]:
            binding[slot : slot + 1] = [] if code == CODES["Backspace"] else [NAMES[code]]
            app.launcher.settings.change("keys", **{action: tuple(dict.fromkeys(binding))})
        inputs.pressed, inputs.strokes = set(), []

    def draw(self, app: App, body: Rect, foot: Rect) -> None:
        ui, columns = app.ui, body.columns(2, gap=32)
        for index, (action, binding) in enumerate(structs.asdict(app.settings.keys).items()):
            column = columns[index // _PER_COLUMN]
            row = Rect(column.x, column.y + index % _PER_COLUMN * 35, column.width, 30)
            ui.canvas.text(
                action.replace("_", " ").capitalize(), (row.x, row.centre[1]), theme.BODY, theme.QUIET
            )
            for slot, rect in enumerate(row._replace(x=row.right - 246, width=246).columns(2, gap=6)):
                is_awaited = self._awaited == (action, slot)
                label = "Press a key…" if is_awaited else binding[slot] if slot < len(binding) else "–"
                if ui.button(rect, label, "primary" if is_awaited else "plain", name=f"{action} {slot}"):
                    self._awaited = action, slot
        if self._awaited:
            ui.canvas.text(
                "Backspace clears it. Esc leaves it as it is.", foot.centre, theme.SMALL, theme.GOLD, "centre"
            )
        if ui.button(foot._replace(x=foot.right - 180, width=180), "Usual keys"):
            app.launcher.settings.change("keys", **structs.asdict(Keys()))
