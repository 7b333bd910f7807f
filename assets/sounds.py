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
    "blaster": lambda: _mixed(
        0.75, _tone(1500, 0.16, 110), _hiss(1800, 0.12), _tone(130, 0.3, 45), _hiss(400, 0.4) / 2
    ),
    "pistol": lambda: _mixed(0.65, _hiss(2600, 0.07), _tone(420, 0.1, 120), _hiss(700, 0.2) / 3),
    "shotgun": lambda: _mixed(
        0.85, _hiss(900, 0.35), _tone(110, 0.3, 40), (0.4, _knock(700) / 4), (0.53, _knock(900) / 4)
    ),
    "revolver": lambda: _mixed(0.8, _hiss(1900, 0.14), _tone(240, 0.25, 60), _bell(1900, 0.5) / 5),
    "cannon": lambda: _mixed(0.9, _tone(95, 0.6, 32), _hiss(260, 0.6), _hiss(1200, 0.08) / 2),
    "automatic rifle": lambda: _mixed(0.5, _hiss(2200, 0.05), _tone(300, 0.09, 110)),
    "heavy rifle": lambda: _mixed(
        0.9, _hiss(3200, 0.08), _tone(170, 0.4, 42), _hiss(500, 0.8) / 2, (0.55, _knock(1100) / 4)
    ),
    "burst": lambda: _mixed(0.9, _hiss(180, 0.7), _tone(70, 0.6, 28), _hiss(1500, 0.2) / 2),
    "dash": lambda: _mixed(0.5, _hiss(900, 0.16), (0.09, _hiss(1400, 0.2))),
    "leap": lambda: _mixed(0.55, _knock(140), _tone(200, 0.45, 700) / 2, _hiss(1100, 0.4) / 2),
    "blink": lambda: _mixed(0.5, _tone(2400, 0.12, 500), (0.08, _tone(600, 0.25, 2800))),
    "wall": lambda: _mixed(0.65, *((i * 0.06, _knock(120 + 35 * i)) for i in range(4)), _hiss(250, 0.4)),
    "flight": lambda: _mixed(0.5, _hiss(700, 1.5), _tone(330, 1.2, 660) / 3, _tone(495, 1.2, 990) / 4),
    "shield": lambda: _mixed(0.5, _bell(392, 1.2), _bell(587, 1.2), _tone(98, 1.0)),
    "return": lambda: _mixed(0.6, _knock(420), _tone(840, 0.12) / 2),
    "bounce": lambda: _mixed(0.35, _knock(280)),
    "point": lambda: _tune(0.5, 0.08, 7, 14),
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
