"""The real window in this process, with input posted as events and controls found by name."""

import os
import time
from functools import partial

import chess
import numpy as np
import pygame

from fpschess.render.things.board import centre_of
from fpschess.store.keys import CODES
from fpschess.ui.app import App
from fpschess.ui.screens.history.dropping import open_dropped
from fpschess.ui.screens.menus.menu import MenuScreen
from fpschess.ui.window import Placing


class Driver:
    def __init__(self, launcher):
        self.app = App(launcher, Placing(), MenuScreen, open_dropped)
        self.app.window.is_focused = True
        self.texts, self.sounds = [], []
        self.values = set()
        """The names of the controls that step through values."""
        canvas, draw_text, draw = (
            self.app.renderer.canvas,
            self.app.renderer.canvas.text,
            self.app.renderer.draw,
        )

        def noting_text(text, *arguments):
            self.texts.append(text)
            return draw_text(text, *arguments)

        def noting_value(rect, label, *arguments, draw):
            self.values.add(label)
            return draw(rect, label, *arguments)

        def noting_sound(name, *arguments, **named):
            if self.app.speaker.admits is None or self.app.speaker.admits(name):
                self.sounds.append((name, *arguments))

        def noting_scene(scene, size):
            self.scene = scene
            return self._is_looking and draw(scene, size)  # only a frame that is looked at is worth its time

        canvas.text, self.app.renderer.draw, self._is_looking = noting_text, noting_scene, False
        for kind in ("choice", "slider"):
            setattr(self.app.ui, kind, partial(noting_value, draw=getattr(self.app.ui, kind)))
        self.app.speaker.play = noting_sound
        self.app.window.capture_mouse = lambda wanted: None
        self.app.window.flip = self.app.renderer.warm_up = lambda *_: None
        self.app.go_home()
        self.step()

    def close(self):
        self.app.close()

    def step(self, frames=1):
        for _ in range(frames):
            self.texts.clear()
            self.app.step()

    def until(self, condition, what="it"):
        end = time.monotonic() + 40
        while not (result := condition()):
            assert time.monotonic() < end, f"never saw {what}; the screen says {self.texts}"
            time.sleep(0.03)
            self.step()
        return result

    def settle(self):
        self.step(2)
        self.until(lambda: not self.scene.is_moving, "a still board")

    def shows(self, text):
        return text in " ".join(self.texts)

    def see(self, text):
        self.until(lambda: self.shows(text), repr(text))

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def point(self, at):
        self._at = tuple(each * self.app.ui.canvas.scale for each in at)
        self.post(pygame.MOUSEMOTION, pos=self._at, rel=(0, 0))
        self.step()

    def mouse(self, kind, button=1, clicks=1):
        self.post(kind, pos=getattr(self, "_at", (0, 0)), button=button, clicks=clicks)
        self.step()

    def click_at(self, at):
        self.point(at)
        self.mouse(pygame.MOUSEBUTTONDOWN)
        self.mouse(pygame.MOUSEBUTTONUP)
        self.step()

    def click(self, name):
        self.step()  # the table's thread may have moved the control since the last frame
        self.click_at(self.until(lambda: self.app.ui.rects.get(name), f"a control called {name!r}").centre)

    def click_again(self, clicks=2):
        """The later part of a double click."""
        self.mouse(pygame.MOUSEBUTTONDOWN, clicks=clicks)
        self.mouse(pygame.MOUSEBUTTONUP, clicks=clicks)
        self.step()

    def key(self, name, kind=None, modifiers=0):
        key = pygame.key.key_code({"Enter": "return", "Slash": "/"}.get(name, name.lower()))
        for each in [kind] if kind else [pygame.KEYDOWN, pygame.KEYUP]:
            self.post(each, key=key, scancode=CODES[name], mod=modifiers)
            self.step()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.step(2)

    def square(self, name, height=0.1):
        x, _, z = centre_of(chess.parse_square(name))
        return self.scene.camera.project((x, height, z), self.app.ui.screen[2:])

    def move(self, start, end):
        self.click_at(self.square(start))
        self.click_at(self.square(end))

    def resize(self, size):
        self.app.window._window.size = size
        self.until(lambda: self.app.window.size == size)
        self.app.window._window.flip()  # Mesa fits its buffer to the window only then
        self.step(2)

    def pixels(self, keep_as=None):
        """A frame as rows of RGB. FPSCHESS_SCREENSHOTS names a folder in which to keep the named ones."""
        self._is_looking = True
        self.app.renderer.invalidate()
        self.step()
        self._is_looking, (width, height) = False, self.app.window.size
        pixels = np.frombuffer(self.app.window.context.screen.read((0, 0, width, height)), np.uint8).reshape(
            height, width, 3
        )[::-1]
        if keep_as and (folder := os.environ.get("FPSCHESS_SCREENSHOTS")):
            pygame.image.save(pygame.surfarray.make_surface(pixels.swapaxes(0, 1)), f"{folder}/{keep_as}.png")
        return pixels.astype(np.int16)
