"""Every sound, made from tones and noise. Each is mono, from -1 to 1."""

import math
from collections.abc import Callable

import numpy as np

from assets.shapes import Floats

RATE = 44_100


def _times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def _shaped(wave: Floats) -> Floats:
    """Rises in 2 ms and dies away to nothing, so that neither end clicks."""
    share = np.linspace(0, 1, len(wave))
    return np.asarray(wave * np.minimum(1, np.arange(len(wave)) / 88) * np.exp(-5 * share) * (1 - share))


def _tone(hertz: float, seconds: float, to_hertz: float | None = None) -> Floats:
    pitch = np.geomspace(hertz, to_hertz or hertz, len(_times(seconds)))
    return _shaped(np.sin(np.cumsum(pitch) * math.tau / RATE))


def _hiss(hertz: float, seconds: float) -> Floats:
    """Noise within about an octave of that pitch."""
    count = len(_times(seconds))
    octaves = np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / hertz)
    noise = np.fft.irfft(
        np.fft.rfft(np.random.default_rng(1).standard_normal(count)) * np.exp(-(octaves**2)), count
    )
    return _shaped(noise / np.abs(noise).max())


def _mixed(peak: float, *parts: Floats | tuple[float, Floats]) -> Floats:
    """A part may come with the second at which it starts."""
    timed = [(round(part[0] * RATE), part[1]) if isinstance(part, tuple) else (0, part) for part in parts]
    mix = np.zeros(max(start + len(wave) for start, wave in timed))
    for start, wave in timed:
        mix[start : start + len(wave)] += wave
    return np.asarray(mix * peak / np.abs(mix).max())


def _bell(hertz: float, seconds: float) -> Floats:
    return _mixed(
        1, _tone(hertz, seconds), 0.4 * _tone(2 * hertz, seconds / 2), 0.15 * _tone(3.01 * hertz, seconds / 3)
    )


def _tune(peak: float, step_s: float, *semitones: int) -> Floats:
    return _mixed(
        peak, *((index * step_s, _bell(440 * 2 ** (note / 12), 0.9)) for index, note in enumerate(semitones))
    )


def _knock(hertz: float) -> Floats:
    return _mixed(1, _tone(hertz, 0.11), 0.5 * _tone(hertz * 2.4, 0.05), _hiss(1400, 0.035))


_MAKERS: dict[str, Callable[[], Floats]] = {
    "click": lambda: _mixed(0.2, _tone(1100, 0.04), _hiss(3000, 0.015)),
    "move": lambda: _mixed(0.6, _knock(210)),
    "capture": lambda: _mixed(0.7, _knock(330), (0.07, _knock(190))),
    "check": lambda: _mixed(0.6, _knock(210), (0.04, _bell(740, 0.5)), (0.16, _bell(1047, 0.6))),
    "refused": lambda: _mixed(0.35, _tone(170, 0.14), (0.1, _tone(140, 0.2))),
    "attention": lambda: _tune(0.5, 0.12, 7, 12),
    "low time": lambda: _mixed(0.45, *((index * 0.15, _bell(1320, 0.14)) for index in range(3))),
    "countdown": lambda: _mixed(0.4, _bell(523, 0.35)),
    "fight": lambda: _mixed(0.55, _bell(1047, 0.8), _tone(131, 0.6)),
    "shot": lambda: _mixed(
        0.75, _tone(1500, 0.16, 110), _hiss(1800, 0.12), _tone(130, 0.3, 45), _hiss(400, 0.4) / 2
    ),
    "hit": lambda: _mixed(0.55, _bell(1760, 0.16), (0.03, _bell(2349, 0.16))),
    "hurt": lambda: _mixed(0.8, _tone(160, 0.3, 55), _hiss(600, 0.18)),
    "step": lambda: _mixed(0.35, _hiss(450, 0.08), _tone(95, 0.07)),
    "shatter": lambda: _mixed(
        0.8, _hiss(2500, 0.5), *((i * 0.055, _knock(900 - 70 * i) * 0.8**i) for i in range(9))
    ),
    "won": lambda: _tune(0.55, 0.13, 3, 7, 10, 15),
    "lost": lambda: _tune(0.5, 0.2, 3, -2, -6, -9),
    "drawn": lambda: _tune(0.5, 0.2, 3, -2, 3),
}
SOUND_NAMES = tuple(_MAKERS)


def sound_wave(name: str) -> Floats:
    return _MAKERS[name]()
