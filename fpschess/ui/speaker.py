"""Plays the game's sounds. With no audio device it is silent."""

import contextlib
import logging
import math
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

import numpy as np
import pygame

from assets.shapes import Floats
from assets.sounds import RATE, SOUND_NAMES, ambience_wave, sound_wave
from fpschess.store.settings_file import SettingsFile

log = logging.getLogger(__name__)

_AMBIENCE_FADE_S = 0.8


def open_mixer() -> bool:
    """Says whether there is a device to play on."""
    try:
        with _alsa_hushed():
            pygame.mixer.init(RATE, -16, 2, buffer=512, allowedchanges=0)
    except pygame.error as error:
        log.info("No sound: %s", error)
        return False
    return True


@contextlib.contextmanager
def _alsa_hushed() -> Iterator[None]:
    """Finding no sound card, ALSA writes eight lines about it straight to standard error."""
    if sys.platform != "linux" or sys.stderr is None:
        yield
        return
    with os.fdopen(os.dup(2), "wb") as original, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original.fileno(), 2)


def panned(gain: float, pan: float) -> tuple[float, float]:
    """The left gain and the right."""
    angle = (1 + 0.9 * pan) * math.pi / 4
    return gain * math.cos(angle), gain * math.sin(angle)


def _sound_of(wave: Floats) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=np.repeat((wave * 32767).astype(np.int16), 2).tobytes())


class Speaker:
    def __init__(self, settings: SettingsFile) -> None:
        self.admits: Callable[[str], bool] | None = None
        """While it is set, it is asked about each sound."""
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._ambience: pygame.mixer.Channel | None = None
        self._presence = self._ambience_gain = 0.0

    def open(self) -> None:
        if not open_mixer():
            return
        pygame.mixer.set_num_channels(24)
        pygame.mixer.set_reserved(1)
        self._sounds = {name: _sound_of(sound_wave(name)) for name in SOUND_NAMES}
        self._ambience = pygame.mixer.Channel(0)

    def hum(self, is_present: bool, step_s: float) -> None:
        """Every frame. The ambience fades out while the player is in another window."""
        if self._ambience is None:
            return
        change = (step_s if is_present else -step_s) / _AMBIENCE_FADE_S
        self._presence = max(0.0, min(1.0, self._presence + change))
        gain = self._presence * self._gain("ambience")
        if gain == self._ambience_gain:
            return
        self._ambience_gain = gain
        if gain and not self._ambience.get_busy():
            self._ambience.play(_sound_of(ambience_wave()), loops=-1)
        self._ambience.set_volume(gain)

    def play(
        self, name: str, kind: Literal["board", "duel"] = "board", gain: float = 1.0, pan: float = 0.0
    ) -> None:
        """`pan` is from -1, all left, to 1, all right."""
        gain *= self._gain(kind) * (self.admits is None or self.admits(name))
        if gain > 0 and name in self._sounds and (channel := self._sounds[name].play()):
            channel.set_volume(*panned(gain, pan))

    def _gain(self, kind: Literal["board", "duel", "ambience"]) -> float:
        volumes = self._settings.current.sound
        return float((volumes.master / 100) ** 2 * getattr(volumes, kind) / 100)
