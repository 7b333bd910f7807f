"""Encodes a film as a looping GIF, with one palette that is made for it.

The palette is known only after the last frame. Until then the frames wait on the disk, and not in memory.
"""

import contextlib
import gzip
import tempfile
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import IO

import av
import numpy as np
from av.filter import Graph

from fpschess.ui.film.ffmpeg import add_source, chain, open_container
from fpschess.ui.film.soundtrack import Samples
from fpschess.ui.film.studio import Pixels

FRAME_S = Fraction(8, 100)
"""A GIF counts in hundredths."""

_SIZE = _WIDTH, _HEIGHT = 640, 360
_PALETTE, _PALETTE_SIZE = "max_colors=128", (16, 16)
# An ordered dither stays put from frame to frame, and so packs far better than a diffused one.
_DITHER = "dither=bayer:bayer_scale=5:diff_mode=rectangle"


def encode(file: IO[bytes], frames: Iterable[tuple[Pixels, Samples]], count: int, folder: Path) -> None:
    """The frames wait in that folder, since the system's temporary one may be memory."""
    with tempfile.TemporaryFile(dir=folder) as spool:
        with gzip.GzipFile("", "wb", 1, spool) as waiting:
            palette = _palette_of(_shrunk(pixels for pixels, _ in frames), waiting)
        spool.seek(0)
        with gzip.GzipFile("", "rb", fileobj=spool) as waiting:
            rows = (np.frombuffer(waiting.read(_WIDTH * _HEIGHT * 4), np.uint8) for _ in range(count))
            pictures = (av.VideoFrame.from_ndarray(each.reshape(_HEIGHT, _WIDTH, 4), "bgra") for each in rows)
            _write(file, _painted(pictures, palette))


def _shrunk(frames: Iterable[Pixels]) -> Iterator[av.VideoFrame]:
    for pixels in frames:
        yield av.VideoFrame.from_ndarray(pixels, "rgb24").reformat(*_SIZE, "bgra", interpolation="AREA")


def _palette_of(pictures: Iterable[av.VideoFrame], waiting: gzip.GzipFile) -> av.VideoFrame:
    graph = chain(_SIZE, "bgra", ("palettegen", _PALETTE))
    for picture in pictures:
        waiting.write(picture.to_ndarray().tobytes())
        graph.vpush(picture)
        with contextlib.suppress(BlockingIOError):  # it takes a picture in only when asked for a result
            graph.vpull()
    graph.vpush(None)
    return graph.vpull()


def _painted(pictures: Iterable[av.VideoFrame], palette: av.VideoFrame) -> Iterator[av.VideoFrame]:
    graph = Graph()
    source, colors = add_source(graph, _SIZE, "bgra"), add_source(graph, _PALETTE_SIZE, "bgra")
    painter, sink = graph.add("paletteuse", _DITHER), graph.add("buffersink")
    source.link_to(painter, 0, 0)
    colors.link_to(painter, 0, 1)
    painter.link_to(sink)
    graph.configure()
    palette.pts = 0
    colors.push(palette)
    colors.push(None)
    for number, picture in enumerate(pictures):
        picture.pts = number
        source.push(picture)
        yield graph.vpull()


def _write(file: IO[bytes], pictures: Iterable[av.VideoFrame]) -> None:
    with open_container(file, "gif", loop="0") as container:
        video = container.add_stream("gif", 1 / FRAME_S)
        assert isinstance(video, av.VideoStream)
        (video.width, video.height), video.pix_fmt = _SIZE, "pal8"
        for number, picture in enumerate(pictures):
            picture.pts, picture.time_base = number, FRAME_S
            container.mux(video.encode(picture))
        container.mux(video.encode())
