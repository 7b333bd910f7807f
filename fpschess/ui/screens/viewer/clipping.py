"""The dialog of Save clip and of Highlights: it asks for the format, shows the progress, and says where."""

import contextlib
from pathlib import Path

from fpschess.failure import FailureError
from fpschess.store.files.exports import stem_for
from fpschess.store.replays import Replay
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.dialogs import ask, open_dialog
from fpschess.ui.duel.bout import Vantage
from fpschess.ui.film.background import BackgroundFilming
from fpschess.ui.film.highlights import MOST_DUELS
from fpschess.ui.film.order import FilmOrder, Subject, Viewpoint
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Look, Ui
from fpschess.ui.window import copy_text

_FORMATS: list[tuple[str, Look]] = [("Cancel", "plain"), ("GIF", "plain"), ("MP4", "primary")]
_ABOUT_FORMATS = (
    "An MP4 is sharp, has sound, and suits a chat. A GIF is half as wide, has no sound, and loops."
)


class ClipDialog:
    def __init__(self, replay: Replay, subject: Subject, vantage: Vantage | None) -> None:
        """With no vantage, each duel is seen as its winner saw it."""
        self.is_closed = False
        self._replay, self._subject, self._vantage = replay, subject, vantage
        self._filming: BackgroundFilming | None = None

    def draw(self, app: App) -> None:
        if self._filming:
            self._follow(app, self._filming)
        else:
            self._ask_format(app)

    def close(self, app: App) -> None:
        if self._filming and not self.is_closed:
            self._filming.cancel()
            if isinstance(outcome := self._filming.outcome, Path):
                app.toasts.add(f"Saved as {outcome}", theme.GOOD)
            else:
                app.toasts.add(str(outcome or "The filming was stopped, since the viewer has closed."))
        self.is_closed = True

    def _ask_format(self, app: App) -> None:
        title, what = "Save clip", "The whole duel, from the camera that you have chosen."
        if self._subject == "highlights":
            count = min(MOST_DUELS, len(self._replay.recordings))
            duels = f"{count} best duels" if count > 1 else "one recorded duel"
            title, what = "Highlights", f"The last seconds of this game’s {duels}, as the winner saw them."
        elif self._vantage is None:
            what = "The whole duel."
        elif self._vantage == "free":
            what = "The whole duel. The free camera cannot be filmed, so the following one is."
        answer = ask(app.ui, title, f"{what}\n{_ABOUT_FORMATS}", _FORMATS, escape="Cancel")
        if answer == "Cancel":
            self.is_closed = True
        elif answer:
            self._start(app, f".{answer.lower()}")

    def _start(self, app: App, suffix: str) -> None:
        replay, subject, folders = self._replay, self._subject, app.launcher.folders
        camera: Viewpoint = "following" if self._vantage == "free" else self._vantage or "winner"
        part = subject if subject == "highlights" else f"ply-{subject}"
        path = folders.exports / f"{stem_for(replay.id, replay.started_at)}-{part}{suffix}"
        with contextlib.suppress(OSError):  # the filming then says that there is no such folder
            folders.exports.mkdir(parents=True, exist_ok=True)
        self._filming = BackgroundFilming(FilmOrder(replay, subject, path, camera, "rename"), folders.log)
        self._filming.start()

    def _follow(self, app: App, filming: BackgroundFilming) -> None:
        has_ended, outcome = filming.has_ended, filming.outcome
        if isinstance(outcome, Path):
            self._say_where(app, outcome)
        elif isinstance(outcome, FailureError):
            self.is_closed = bool(ask(app.ui, "Nothing was saved", str(outcome), [("OK", "primary")], "OK"))
        elif has_ended:
            self.is_closed = True
        elif _draw_progress(app.ui, filming):
            filming.cancel()

    def _say_where(self, app: App, path: Path) -> None:
        answer = ask(app.ui, "Saved", str(path), [("Copy the path", "plain"), ("OK", "primary")], "OK")
        if answer == "Copy the path":
            copy_text(str(path))
        self.is_closed = answer is not None


def _draw_progress(ui: Ui, filming: BackgroundFilming) -> bool:
    """Says whether it is to be cancelled."""
    rows = Stack(open_dialog(ui, 560, 2 * theme.PAD + 40 + 18 + 12 + 30 + theme.ROW), gap=18)
    rows.heading(ui, "Stopping…" if filming.is_cancelled else f"Filming… {int(filming.share * 100)}%")
    bar = rows.take(12)
    ui.canvas.box(bar, theme.RAISED_HOVER, 6)
    ui.canvas.box(bar._replace(width=bar.width * filming.share), theme.GOLD, 6)
    rows.y += 12
    is_pressed = ui.button(rows.take(), "Cancel", name="Cancel filming")
    ui.default("Cancel filming")
    return is_pressed or ui.wants_back()
