"""All that the viewer needs for one game's review: the button, the work, and what it found."""

import asyncio
import contextlib
import weakref

from fpschess.render.flat.canvas import Rect
from fpschess.review.engines import choose_engine
from fpschess.review.findings import Review
from fpschess.review.process import ReviewProcess
from fpschess.review.scales import MARKS
from fpschess.store.replays import Replay
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.board.arrow import draw_shape
from fpschess.ui.board.display import MARGIN, BoardDisplay
from fpschess.ui.board.move_list import Remark
from fpschess.ui.board.panel import foot_of
from fpschess.ui.board.stepper import Stepper
from fpschess.ui.review import colors
from fpschess.ui.review.card import HEIGHT, ReviewCard
from fpschess.ui.widgets import Ui

_BUTTON_SIZE = 170, 36


class _Job:
    def __init__(self, app: App, replay: Replay) -> None:
        self.progress = 0.0
        self.found: Review | None = None
        self.thread = app.start_thread(lambda: self._follow(replay))

    async def _follow(self, replay: Replay) -> None:
        with contextlib.closing(ReviewProcess(replay, choose_engine())) as process:
            while not (found := process.wait()):
                self.progress = process.progress
                await asyncio.sleep(0)  # where leaving stops it
            self.found = found


class Reviewer:
    """Its work also ends when it is dropped, or another screen is shown. The button then offers it again."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._job: _Job | None = None
        self._card: ReviewCard | None = None
        self._remarks: dict[int, Remark] = {}
        self._is_hidden = False

    def draw(self, app: App, display: BoardDisplay, stepper: Stepper) -> None:
        """Every frame, after the board and before the panel."""
        self._collect(app)
        if self._replay.plies:
            self._draw_button(app)
        card = None if self._is_hidden else self._card
        display.covered_foot, stepper.list.remarks = (HEIGHT, self._remarks) if card else (0, {})
        if card is None:
            return
        if (move := card.move_at(stepper.ply)) and move.better:
            squares = move.better.move.from_square, move.better.move.to_square
            draw_shape(app.ui, display.camera, squares, colors.BETTER)
        foot = foot_of(app.ui.screen)
        pressed = card.draw(app.ui, foot._replace(y=foot.y - HEIGHT - 4, height=HEIGHT), stepper.ply)
        if pressed is not None:
            stepper.jump_to(pressed)

    def close(self) -> None:
        if self._job:
            self._job.thread.leave()

    def _draw_button(self, app: App) -> None:
        ui = app.ui
        rect = Rect(foot_of(ui.screen).right - _BUTTON_SIZE[0], MARGIN, *_BUTTON_SIZE)
        ui.canvas.box(rect, theme.GLASS, theme.RADIUS)
        if self._job:
            self._draw_progress(ui, rect, self._job.progress)
        elif self._card:
            self._is_hidden ^= ui.button(rect, "Review" if self._is_hidden else "Hide review", name="Review")
        elif ui.button(rect, "Review", "primary"):
            self._job = _Job(app, self._replay)
            weakref.finalize(self, self._job.thread.leave)

    def _draw_progress(self, ui: Ui, rect: Rect, progress: float) -> None:
        track = Rect(rect.x + 10, rect.bottom - 7, rect.width - 20, 3)
        ui.canvas.box(track, theme.RAISED_HOVER, 2)
        ui.canvas.box(track._replace(width=track.width * progress), theme.GOLD, 2)
        if ui.button(rect, f"Reviewing {progress:.0%} · Stop", "bare", name="Stop review"):
            self.close()

    def _collect(self, app: App) -> None:
        if not (self._job and self._job.thread.has_ended):
            return
        failure, found, self._job = self._job.thread.failure, self._job.found, None
        if failure:
            app.toasts.add(str(failure), theme.BAD)
        elif found:
            self._card = ReviewCard(found, (self._replay.white, self._replay.black))
            self._remarks = {
                ply: (MARKS[move.judgement], colors.JUDGEMENTS[move.judgement])
                for ply, move in enumerate(found.moves, 1)
                if move.judgement
            }
            for note in found.notes:
                app.toasts.add(note)
