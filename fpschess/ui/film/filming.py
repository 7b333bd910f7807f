"""Carries out an order: plays its cuts in the studio, and hands each frame to an encoder."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO

from fpschess.render.flat.canvas import Rect
from fpschess.render.quality import Quality
from fpschess.render.scene import Scene
from fpschess.store.files.drafts import write_whole
from fpschess.ui import theme
from fpschess.ui.duel.replay.projector import Projector
from fpschess.ui.film import gif, mp4
from fpschess.ui.film.cuts import Cut, cuts_of, projector_of
from fpschess.ui.film.order import FilmOrder
from fpschess.ui.film.soundtrack import Samples
from fpschess.ui.film.studio import Pixels, Studio, open_studio
from fpschess.ui.widgets import Ui

Progress = Callable[[float], None]
"""Takes the share that is done. To cancel, it raises."""

_VERDICT_AFTER_S = 0.3  # so that it does not cover the slowed shot


def film(
    order: FilmOrder, progress: Progress, cuts: Sequence[Cut] | None = None, quality: Quality | None = None
) -> Path:
    """Returns where it went. Raises FailureError. `cuts` take the place of those of the order's subject."""
    is_gif = order.path.suffix.lower() == ".gif"
    encode = partial(gif.encode, folder=order.path.parent) if is_gif else mp4.encode
    frame_s = float(gif.FRAME_S if is_gif else mp4.FRAME_S)
    chosen = cuts or cuts_of(order.replay, order.subject)
    count = sum(len(cut.steps_s(order.replay.recordings[cut.ply].seconds, frame_s)) for cut in chosen)

    def frames(studio: Studio) -> Iterator[tuple[Pixels, Samples]]:
        pictures = (each for cut in chosen for each in _pictures(studio, order, cut, frame_s))
        for number, picture in enumerate(pictures):
            progress(number / count)
            yield picture, studio.soundtrack.take(frame_s)

    def write(file: IO[bytes]) -> None:
        with open_studio(quality) as studio:
            encode(file, frames(studio), count)
        progress(1.0)

    return write_whole(order.path, order.if_taken, write)


def _pictures(studio: Studio, order: FilmOrder, cut: Cut, frame_s: float) -> Iterator[Pixels]:
    projector, seconds = projector_of(order.replay, cut.ply), order.replay.recordings[cut.ply].seconds
    projector.seek(cut.start_s(seconds))
    projector.look_from(projector.winners_eyes if order.camera == "winner" else order.camera)
    for step_s in cut.steps_s(seconds, frame_s):
        yield studio.picture_of(partial(_frame, studio, projector, step_s, cut.caption))


def _frame(studio: Studio, projector: Projector, step_s: float, caption: str) -> Scene:
    scene, bout = projector.frame(studio, step_s), projector.bout
    if projector.fallen_s > _VERDICT_AFTER_S:
        projector.draw_verdict(studio)
    if caption:
        place = f"Duel {bout.ply + 1}" if bout.score else f"Move {bout.board.fullmove_number}: {bout.banner}"
        _draw_caption(studio.ui, caption, place)
    return scene


def _draw_caption(ui: Ui, title: str, detail: str) -> None:
    canvas = ui.canvas
    title = canvas.shortened(title, theme.TITLE, ui.screen.width / 2)
    width = max(canvas.width(title, theme.TITLE), canvas.width(detail, theme.HEADING)) + 48
    rect = Rect(16, ui.screen.height - 104, width, 88)
    canvas.box(rect, theme.faded(theme.PANEL, 0.92), 12)
    canvas.text(title, (rect.x + 24, rect.y + 28), theme.TITLE, theme.GOLD_BRIGHT)
    canvas.text(detail, (rect.x + 24, rect.y + 63), theme.HEADING, theme.TEXT)
