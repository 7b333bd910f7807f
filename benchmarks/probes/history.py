"""The real window on a given data folder: its menu, then History, then Profile, each until it is filled."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame

from benchmarks.harness.resident import resident_mb
from benchmarks.harness.stage import open_window
from fpschess.ui.app import App
from fpschess.ui.screens.menus.guide import GuideScreen

_LINGERING_FRAMES = 10
_GIVING_UP_S = 60


class _Visitor:
    def __init__(self, app: App) -> None:
        self._app, self._texts, self._frames_ms = app, list[str](), list[float]()
        draw_text = app.renderer.canvas.text

        def noting_text(text: str, *arguments: Any) -> float:
            self._texts.append(text)
            return draw_text(text, *arguments)

        app.renderer.canvas.text = noting_text  # type: ignore[assignment, method-assign]

    def visit(self, go: Callable[[], None], *signs: str) -> dict[str, float]:
        """The time until a text that starts with one of the signs is shown, and the longest frame."""
        start, self._frames_ms = time.perf_counter(), []
        go()
        while not any(text.startswith(signs) for text in self._texts):
            assert time.perf_counter() < start + _GIVING_UP_S, f"the screen says {self._texts}"
            self.step()
        taken_s = time.perf_counter() - start
        for _ in range(_LINGERING_FRAMES):
            self.step()
        return {"s": taken_s, "longest_ms": max(self._frames_ms)}

    def click(self, name: str) -> None:
        at = tuple(each * self._app.ui.canvas.scale for each in self._app.ui.rects[name].centre)
        pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=at, rel=(0, 0)))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.event.Event(kind, pos=at, button=1, clicks=1))
            self.step()

    def step(self) -> None:
        self._texts.clear()
        self._app.step()
        self._frames_ms.append((time.perf_counter() - self._app.now) * 1000)  # without its wait for input
        self._app.pace()


def main(folder: str, is_empty: bool) -> None:
    with open_window(Path(folder)) as app:
        visitor = _Visitor(app)
        app.show(GuideScreen())  # the first frames of any window build its scene, and read no games
        for _ in range(_LINGERING_FRAMES):
            visitor.step()
        figures = {
            "menu": visitor.visit(app.go_home, *(["Host game"] if is_empty else ["Continue with", "Rejoin"])),
            "History": visitor.visit(lambda: visitor.click("History"), "Replay", "The games that you play"),
            "Profile": visitor.visit(lambda: visitor.click("tab Profile"), "Against each opponent"),
        }
        print(json.dumps(figures | {"mb": resident_mb()}))


if __name__ == "__main__":
    main(sys.argv[1], is_empty=sys.argv[2] == "empty")
