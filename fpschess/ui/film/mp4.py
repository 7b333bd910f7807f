"""Encodes a film as H.264 and AAC, in the form that chats and browsers play."""

from collections.abc import Iterable
from fractions import Fraction
from typing import IO

import av

from assets.sounds import RATE
from fpschess.ui.film.ffmpeg import chain, open_container
from fpschess.ui.film.soundtrack import Samples
from fpschess.ui.film.studio import SIZE, Pixels

FRAME_S = Fraction(1, 30)

_SOUND_BITS_PER_S = 128_000
X264_OPTIONS = {
    "preset": "veryfast",
    "crf": "20",
    # Any ten seconds hold at most ten times the rate and one buffer: 6.9 MB, and 7.2 with sound and index.
    "maxrate": "5000k",
    "bufsize": "5000k",
    "g": "60",
    "colorspace": "bt709",
    "color_primaries": "bt709",
    "color_trc": "bt709",
}
_INDEX_BYTES, _INDEX_BYTES_PER_FRAME = 4096, 100


def encode(file: IO[bytes], frames: Iterable[tuple[Pixels, Samples]], count: int) -> None:
    # The index goes first, so that a chat plays what it is still loading. FFmpeg's `faststart` would move it
    # there by opening the file again by its name, and ours has none yet.
    with open_container(
        file, "mp4", moov_size=str(_INDEX_BYTES + _INDEX_BYTES_PER_FRAME * count)
    ) as container:
        video = container.add_stream("libx264", 1 / FRAME_S, X264_OPTIONS)
        assert isinstance(video, av.VideoStream)
        (video.width, video.height), video.pix_fmt = SIZE, "yuv420p"
        audio = container.add_stream("aac", RATE, layout="stereo", bit_rate=_SOUND_BITS_PER_S)
        colors = chain(SIZE, "rgb24", ("scale", "out_color_matrix=bt709:out_range=tv"), ("format", "yuv420p"))
        for number, (pixels, samples) in enumerate(frames):
            colors.vpush(av.VideoFrame.from_ndarray(pixels, "rgb24"))
            picture, sound = colors.vpull(), av.AudioFrame.from_ndarray(samples, "fltp", "stereo")
            picture.pts, picture.time_base = number, FRAME_S
            sound.pts, sound.sample_rate = number * sound.samples, RATE
            container.mux([*video.encode(picture), *audio.encode(sound)])
        container.mux([*video.encode(), *audio.encode()])
