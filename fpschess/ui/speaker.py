"""Plays the game's sounds. With no audio device it is silent."""

import contextlib
import logging
import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import numpy as np
import pygame

from assets.sounds import RATE, SOUND_NAMES, sound_wave
from fpschess.store.settings_file import SettingsFile

log = logging.getLogger(__name__)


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


class Speaker:
    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def open(self) -> None:
        if not open_mixer():
            return
        pygame.mixer.set_num_channels(24)
        for name in SOUND_NAMES:
            mono = (sound_wave(name) * 32767).astype(np.int16)
            self._sounds[name] = pygame.mixer.Sound(buffer=np.repeat(mono, 2).tobytes())

    def play(
        self, name: str, kind: Literal["board", "duel"] = "board", gain: float = 1.0, pan: float = 0.0
    ) -> None:
        """`pan` is from -1, all left, to 1, all right."""
        volumes = self._settings.current.sound
        gain *= (volumes.master / 100) ** 2 * getattr(volumes, kind) / 100
        if gain > 0 and name in self._sounds and (channel := self._sounds[name].play()):
            angle = (1 + 0.9 * pan) * math.pi / 4
            channel.set_volume(gain * math.cos(angle), gain * math.sin(angle))
