"""The instant replay: a duel's last seconds from the winner's eyes, slowed at the deciding shot."""

from fpschess.match.recording.packed import Recording, UnreadableError
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.replay.projector import Projector
from fpschess.ui.widgets import Ui

LEAD_S, TAIL_S = 3.0, 0.9
"""How much is shown before the end, and after it."""

_SLOW_PACE = 0.25
_SLOW_FROM_S, _SLOW_UNTIL_S, _EASING_S = -0.3, 0.1, 0.15
_BADGE_HEIGHT, _BADGE_MARGIN = 44, 16


def pace_at(past_end_s: float) -> float:
    """The share of its own speed at which a duel runs, so long after its end; before it, that is negative."""
    outside_s = max(_SLOW_FROM_S - past_end_s, past_end_s - _SLOW_UNTIL_S, 0.0)
    return _SLOW_PACE + (1 - _SLOW_PACE) * min(1.0, outside_s / _EASING_S)


class InstantReplay:
    def __init__(self, projector: Projector, is_calm: bool) -> None:
        """One who wants reduced motion is not put in another's eyes."""
        self.projector, self._end_s = projector, projector.playback.seconds
        projector.seek(self._end_s - LEAD_S)
        projector.look_from("following" if is_calm else projector.winners_eyes)
        self._start_s, self._has_begun = projector.time_s, False

    @classmethod
    def of(cls, app: App, recording: Recording, bout: Bout) -> "InstantReplay | None":
        """The player has been told why, if there is none."""
        try:
            return cls(Projector(recording, bout), app.settings.picture.reduced_motion)
        except UnreadableError as error:
            app.toasts.add(f"That duel’s recording {error}.", theme.BAD)
            return None

    @property
    def has_ended(self) -> bool:
        return self.projector.time_s >= self._end_s + TAIL_S

    def frame(self, app: App) -> Scene:
        projector = self.projector
        step_s = app.step_s * pace_at(projector.time_s - self._end_s) * self._has_begun
        scene, self._has_begun = projector.frame(app, step_s), True
        self._draw_badge(app.ui)
        return scene

    def _draw_badge(self, ui: Ui) -> None:
        """So that nobody takes it for a duel to be fought."""
        canvas, projector = ui.canvas, self.projector
        name = canvas.shortened(projector.bout.names[projector.playback.winner], theme.STRONG, 220)
        words = f"{name} wins" if projector.view.vantage == "following" else f"as {name} saw it"
        title_width = canvas.width("REPLAY", theme.HEADING)
        rect = Rect(_BADGE_MARGIN, 92, title_width + canvas.width(words, theme.STRONG) + 62, _BADGE_HEIGHT)
        share = (projector.time_s - self._start_s) / (self._end_s + TAIL_S - self._start_s)
        canvas.box(rect, theme.faded(theme.PANEL, 0.92), 10)
        canvas.disc((rect.x + 20, rect.centre[1] - 2), 6, theme.ARROW)
        canvas.text("REPLAY", (rect.x + 34, rect.centre[1] - 2), theme.HEADING, theme.GOLD_BRIGHT)
        canvas.text(words, (rect.x + 46 + title_width, rect.centre[1] - 1), theme.STRONG, theme.TEXT)
        canvas.box(Rect(rect.x + 10, rect.bottom - 7, (rect.width - 20) * min(1.0, share), 3), theme.GOLD, 1)
