"""Lends one real window, with its compiled shaders and its textures, to one test after another."""

import contextlib
import copy

import pygame
import pytest

from fpschess.render import renderer
from fpschess.render.gpu import Gpu
from fpschess.ui import app
from fpschess.ui.window import Placing, Window


class SharedWindow:
    def __init__(self):
        self._window = self._gpu = None

    @contextlib.contextmanager
    def lent(self):
        """An `App` that is made meanwhile gets copies, so nothing that a test sets on them outlasts it."""
        if self._window is None:
            self._window = Window(Placing())
            self._gpu = Gpu(self._window.context)
        window, size = copy.copy(self._window), self._window.size
        window.close = lambda: None
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(app, "Window", lambda placing: window)
            patch.setattr(renderer, "Gpu", lambda context: copy.copy(self._gpu))
            yield
        _put_back(window, size)

    def close(self):
        """pygame has one display, so this comes before any other window is opened."""
        if self._window:
            self._window.close()
        self._window = self._gpu = None


def _put_back(window, size):
    window.set_full_screen(False)
    window.take_text(None)
    window.set_title(Placing().title)
    if window.size != size:
        window._window.size = size
        window._window.flip()
    pygame.mixer.quit()
    pygame.event.clear()
    window._backlog.clear()
    window.context.gc()
