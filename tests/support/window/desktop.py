"""A virtual screen with a real mouse and keyboard: Xvfb and xdotool."""

import os
import shutil
import struct
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.support.needs import need


def eventually(condition, what, timeout_s=40):
    end = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < end, f"never saw {what}"
        time.sleep(0.1)
    return result


class Desktop:
    def __init__(self, width=1280, height=720):
        need("Xvfb", "xdotool")
        self._size, self._folder = (width, height), Path(tempfile.mkdtemp())
        command = [
            "Xvfb",
            "-displayfd",
            "1",
            "-screen",
            "0",
            f"{width}x{height}x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]
        self._server = subprocess.Popen(
            [*command, "-fbdir", self._folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.environment = {
            "DISPLAY": f":{int(self._server.stdout.readline())}",
            "SDL_VIDEODRIVER": "x11",
            "LP_NUM_THREADS": "0",  # software OpenGL would take every core from the other tests
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.terminate()
        self._server.communicate(timeout=10)
        shutil.rmtree(self._folder)

    def do(self, *command):
        done = subprocess.run(
            ["xdotool", *map(str, command)],
            env=os.environ | self.environment,
            capture_output=True,
            text=True,
            timeout=40,
            check=True,
        )
        return done.stdout

    def window(self, title="FPS Chess"):
        def titled():  # xdotool cannot search by a title in UTF-8
            windows = self.do("search", "--sync", "--onlyvisible", "--class", "fpschess").split()
            return next((each for each in windows if self.do("getwindowname", each).strip() == title), None)

        return eventually(titled, f"a window called {title}")

    def focus(self, title="FPS Chess"):
        self.do("windowfocus", "--sync", self.window(title))

    def click(self, x, y):
        self.do("mousemove", round(x), round(y), "sleep", 0.05, "click", 1)

    def pixels(self):
        """As rows of RGB. Xvfb keeps the screen in a file, whose pixels come last."""
        width, height = self._size
        data = (self._folder / "Xvfb_screen0").read_bytes()
        (row_bytes,) = struct.unpack_from(">I", data, 48)
        rows = np.frombuffer(data[-row_bytes * height :], np.uint8).reshape(height, -1, 4)
        return rows[:, :width, 2::-1].astype(np.int16)

    def find(self, color, at_least=3000):
        """The middle of the pixels of that colour, if there are enough."""
        pixels = self.pixels()
        near = [np.abs(pixels[..., index] - round(color[index] * 255)) < 3 for index in range(3)]
        rows, columns = np.nonzero(np.logical_and.reduce(near))
        return (float(np.median(columns)), float(np.median(rows))) if len(rows) >= at_least else None

    def keep(self, name):
        """Saves a screenshot, if FPSCHESS_SCREENSHOTS names a folder for them."""
        if folder := os.environ.get("FPSCHESS_SCREENSHOTS"):
            import pygame

            pygame.image.save(
                pygame.surfarray.make_surface(self.pixels().swapaxes(0, 1)), Path(folder, f"{name}.png")
            )
