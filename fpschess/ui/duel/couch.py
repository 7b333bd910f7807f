"""Two fighters at one computer: each has a device and, in a first-person duel, half of the screen."""

import contextlib
import math
from collections.abc import Callable, Iterator
from functools import partial

from fpschess.match.options import color_of
from fpschess.render.scene import Viewport
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.bout import Bout
from fpschess.ui.hints import Hint
from fpschess.ui.widgets import Ui

_SIDE_BY_SIDE = Viewport(right=0.5), Viewport(left=0.5)
_STACKED = Viewport(bottom=0.5), Viewport(top=0.5)
_LEAST_SIZE = 720, 470
_SEAM = 4
_ECHO_S = 0.25  # longer than one seat's view lags behind the other's


def actions_for(app: App, bout: Bout, side: int) -> Actions:
    """Of the one who fights for that side."""
    if bout.audience != "couch":
        return app.actions
    return app.actions_of(app.claims.device_of(bout.fighters[side], color_of(bout.pieces[side].color)))


def couch_hints(app: App, bout: Bout, keys_of: Callable[[Actions], str]) -> list[Hint]:
    """Each player's keys beside their name, White's first."""
    sides = bout.white_side, 1 - bout.white_side
    return [(keys_of(actions_for(app, bout, side)), bout.names[side]) for side in sides]


def fitted_slope(slope: float, aspect: float) -> float:
    """Of the top of a half screen, so that it shows as much in all as a 4:3 picture with that slope."""
    return slope * math.sqrt(4 / 3 / aspect)


def upper_half(ui: Ui) -> contextlib.AbstractContextManager[None]:
    return ui.within(_STACKED[0], _LEAST_SIZE)


def draw_seam(ui: Ui, is_stacked: bool) -> None:
    size = (ui.screen.width, _SEAM) if is_stacked else (_SEAM, ui.screen.height)
    ui.canvas.box(ui.screen.centred(*size), theme.INK)


class Echoes:
    """Both views notice each shot, its shooter's first. Only that one is heard."""

    def __init__(self) -> None:
        self._awaited: list[tuple[int, str, float]] = []

    def is_new(self, side: int, now: float, sound: str) -> bool:
        self._awaited = [each for each in self._awaited if now - each[2] < _ECHO_S]
        if echo := next((each for each in self._awaited if each[:2] == (side, sound)), None):
            self._awaited.remove(echo)
        else:
            self._awaited.append((1 - side, sound, now))
        return echo is None


class Split:
    def __init__(self) -> None:
        self._echoes = Echoes()

    @contextlib.contextmanager
    def half(self, app: App, bout: Bout, side: int) -> Iterator[Viewport]:
        """Meanwhile the screen, the actions and the ears are that side's. White has the left or the top."""
        viewport = (_STACKED if app.settings.picture.stacked else _SIDE_BY_SIDE)[side != bout.white_side]
        together, app.actions = app.actions, actions_for(app, bout, side)
        app.speaker.admits = partial(self._echoes.is_new, side, app.now)
        with app.ui.within(viewport, _LEAST_SIZE):
            yield viewport
        app.actions, app.speaker.admits = together, None
