"""Takes the speaker's place, and mixes what is played into samples. It needs no audio device."""

import functools
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from assets.sounds import RATE, sound_wave
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.speaker import Speaker, panned

Samples = NDArray[np.float32]
"""The left row and the right, from -1 to 1."""

_HEADROOM = 0.9  # an encoder overshoots


class Soundtrack(Speaker):
    def __init__(self, settings: SettingsFile) -> None:
        super().__init__(settings)
        self._wave = functools.cache(sound_wave)
        self._ahead: Samples = np.zeros((2, 0), np.float32)

    def play(
        self, name: str, kind: Literal["board", "duel"] = "board", gain: float = 1.0, pan: float = 0.0
    ) -> None:
        """It starts with the next samples that are taken. The player's volumes do not count."""
        wave = self._wave(name)
        self._extend_to(len(wave))
        self._ahead[:, : len(wave)] += np.outer(panned(gain, pan), wave)

    def take(self, seconds: float) -> Samples:
        """Many sounds at once are squeezed, and not clipped."""
        self._extend_to(count := round(seconds * RATE))
        taken, self._ahead = self._ahead[:, :count], self._ahead[:, count:]
        return np.ascontiguousarray(_HEADROOM * np.tanh(taken / _HEADROOM), np.float32)

    def _extend_to(self, count: int) -> None:
        self._ahead = np.pad(self._ahead, ((0, 0), (0, max(0, count - self._ahead.shape[1]))))
