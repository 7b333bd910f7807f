"""Every sound, made from tones and noise. Each is mono, from -1 to 1."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from assets.shapes import Floats

RATE = 44_100

_AMBIENCE_S = 12


def _times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def _shaped(wave: Floats) -> Floats:
    """Rises in 2 ms and dies away to nothing, so that neither end clicks."""
    share = np.linspace(0, 1, len(wave))
    return np.asarray(wave * np.minimum(1, np.arange(len(wave)) / 88) * np.exp(-5 * share) * (1 - share))


def _tone(hertz: float, seconds: float, to_hertz: float | None = None) -> Floats:
    pitch = np.geomspace(hertz, to_hertz or hertz, len(_times(seconds)))
    return _shaped(np.sin(np.cumsum(pitch) * math.tau / RATE))


def _noise(hertz: float, count: int, rate: int = RATE) -> Floats:
    """Within about an octave of that pitch. Its end runs on into its start."""
    octaves = np.log2((np.fft.rfftfreq(count, 1 / rate) + 1) / hertz)
    noise = np.fft.irfft(
        np.fft.rfft(np.random.default_rng(1).standard_normal(count)) * np.exp(-(octaves**2)), count
    )
    return np.asarray(noise / np.abs(noise).max())


def _hiss(hertz: float, seconds: float) -> Floats:
    return _shaped(_noise(hertz, len(_times(seconds))))


def _swell(wave: Floats) -> Floats:
    """Played backwards, what dies away grows, and so warns of something to come."""
    return wave[::-1]


def _pitch(semitones: int) -> float:
    """Counted from the A above middle C."""
    return 440 * 2 ** (semitones / 12)


def _horn(semitones: int, seconds: float) -> Floats:
    """Holds its note, and is brightest where it is loudest."""
    times = _times(seconds).astype(np.float32)
    loudness = np.minimum(1, times / 0.03) * np.minimum(1, (times[-1] - times) / (0.6 * seconds))
    phase = times * (math.tau * _pitch(semitones))
    return np.asarray(loudness * np.sin(phase + 1.6 * loudness * np.sin(phase)))


def _drum(hertz: float) -> Floats:
    return _mixed(1, _tone(hertz * 1.6, 0.5, hertz * 0.7), _tone(hertz * 3.1, 0.15) / 3, _hiss(300, 0.1) / 2)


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
    return _mixed(peak, *((index * step_s, _bell(_pitch(note), 0.9)) for index, note in enumerate(semitones)))


def _knock(hertz: float) -> Floats:
    return _mixed(1, _tone(hertz, 0.11), 0.5 * _tone(hertz * 2.4, 0.05), _hiss(1400, 0.035))


def _chime(semitones: int) -> Floats:
    return _mixed(0.45, _bell(_pitch(semitones), 0.5))


def _shelled(peak: float, *landing: Floats) -> Floats:
    """A gun, and then what its shell does."""
    return _mixed(peak, _tone(140, 0.15, 60) / 2, *((0.3, part) for part in landing))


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
    "decoy": lambda: _mixed(
        0.5,
        *((i * 0.09, _tone(520 + 130 * (i % 2), 0.16, 900) * 0.75**i) for i in range(4)),
        _hiss(1600, 0.2) / 3,
    ),
    "fork": lambda: _mixed(0.55, _bell(880, 0.3), (0.11, _bell(880, 0.3)), (0.22, _bell(1319, 0.5))),
    "skewer": lambda: _mixed(
        0.5, _swell(_tone(2600, 0.6, 700)), _swell(_hiss(4000, 0.6)) / 3, _bell(700, 0.3)
    ),
    "castle": lambda: _mixed(0.65, _knock(130), (0.12, _knock(175)), (0.12, _bell(349, 0.8) / 2)),
    "sacrifice": lambda: _mixed(
        0.7, _hiss(3500, 0.12), _drum(70), (0.05, _horn(-19, 0.7) / 3), (0.05, _horn(-13, 0.7) / 3)
    ),
    "rally": lambda: _mixed(0.5, _horn(-2, 0.13), (0.14, _horn(-2, 0.13)), (0.28, _horn(3, 0.5))),
    "strike": lambda: _mixed(0.8, _tone(2800, 0.2, 240), _hiss(2400, 0.14), _tone(120, 0.4, 48)),
    "swap": lambda: _mixed(0.6, _swell(_hiss(800, 0.12)), (0.11, _knock(150)), (0.11, _bell(523, 0.4) / 2)),
    "climb": lambda: _mixed(0.4, _knock(170), (0.04, _hiss(650, 0.22)), (0.2, _knock(230) / 2)),
    "head hit": lambda: _mixed(0.7, _knock(1200), _bell(2637, 0.45), (0.04, _bell(3520, 0.5))),
    "heartbeat": lambda: _mixed(
        0.7, _tone(105, 0.2, 50), _hiss(160, 0.08) / 2, (0.19, _tone(120, 0.17, 58) * 0.7)
    ),
    "ring": lambda: _mixed(0.35, _hiss(4500, 0.3), (0.06, _hiss(3000, 0.22)), _tone(190, 0.3, 170) / 2),
    "challenge": lambda: _mixed(0.5, _hiss(5000, 0.25) / 2, _drum(98), (0.03, _bell(1175, 0.6) / 2)),
    "decisive": lambda: _mixed(
        0.75,
        _drum(62),
        (0.22, _drum(62)),
        *((0.44, part) for part in (_drum(55), _horn(-19, 1.2) / 2, _horn(-12, 1.2) / 3)),
    ),
    "start": lambda: _mixed(0.45, _knock(210), (0.1, _tune(1, 0.11, -2, 3, 10))),
    "victory": lambda: _mixed(
        0.6,
        *((index * 0.14, _horn(note, 0.16)) for index, note in enumerate((-9, -5, -2))),
        *((0.42, _horn(note, 1.3) / 2) for note in (-9, -2, 3, 7)),
        (0.42, _drum(65)),
        (0.55, _tune(0.5, 0.09, 15, 19, 22, 27)),
    ),
    "return": lambda: _mixed(0.6, _knock(420), _tone(840, 0.12) / 2),
    "bounce": lambda: _mixed(0.35, _knock(280)),
    "point": lambda: _tune(0.5, 0.08, 7, 14),
    "disc": lambda: _mixed(0.55, _hiss(2500, 0.06) / 4, (0.26, _knock(520)), (0.33, _knock(610) / 3)),
    "splash": lambda: _shelled(0.4, _hiss(1500, 0.4), _tone(320, 0.14, 760) / 2),
    "ship hit": lambda: _shelled(0.7, _hiss(300, 0.4), _tone(110, 0.35, 45), _knock(800) / 2),
    "sinking": lambda: _shelled(0.85, _hiss(200, 0.7), _tone(80, 0.7, 30), _tone(420, 0.8, 110) / 3),
    "lamp": lambda: _mixed(0.4, _knock(900), _tone(1320, 0.12) / 2),
    **{f"pad {number}": partial(_chime, note) for number, note in enumerate((10, 7, -2, 3), 1)},
    "slip": lambda: _mixed(0.5, _horn(-14, 0.16), (0.17, _horn(-20, 0.35))),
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


def ambience_wave() -> Floats:
    """Slow wind over a faint chord. Every part makes whole turns in the loop, so it has no seam."""
    rate = RATE // 10  # nothing in it is high, and start-up should not pay for the full rate
    count = _AMBIENCE_S * rate
    turn = np.arange(count) * (math.tau / count)
    wave = _noise(130, count, rate) * (0.7 + 0.2 * np.sin(turn))
    wave += _noise(380, count, rate) * (0.3 + 0.15 * np.sin(2 * turn + 1) + 0.1 * np.sin(3 * turn))
    for index, note in enumerate((-21, -14, -9, -7)):
        breath = 1 + np.sin((1 + index % 2) * turn + 1.9 * index)
        wave += 0.035 * breath * np.sin(round(_pitch(note) * _AMBIENCE_S) * turn)
    wave = np.fft.irfft(np.fft.rfft(wave), _AMBIENCE_S * RATE)
    return np.asarray(wave * 0.16 / np.abs(wave).max())
