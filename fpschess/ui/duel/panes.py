"""A duel's views on this screen: one, or on a couch one for each fighter who needs eyes of their own."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from battle.duel import Sighting
from fpschess.match.kinds.kind import AnyDuel
from fpschess.render.scene import WHOLE, Scene
from fpschess.ui.app import App
from fpschess.ui.duel import hud
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.couch import Split, draw_seam, upper_half
from fpschess.ui.duel.views import DuelView, view_for


class Pane(NamedTuple):
    side: int
    view: DuelView

    def sighting(self, seen: Sighting[Any, Any], seen_by: int) -> Sighting[Any, Any]:
        """That of a seat, which on a couch may be the other side's."""
        return seen if seen_by == self.side else Sighting(seen.other, seen.own, seen.world)


class Panes:
    def __init__(self, duel: AnyDuel, side: int, bout: Bout) -> None:
        self.first = view_for(duel, side, bout)
        self._bout, self._panes = bout, [Pane(side, self.first)]
        self._split = Split() if bout.audience == "couch" and self.first.is_first_person else None
        if self._split:
            self._panes.append(Pane(1 - side, view_for(duel, 1 - side, bout)))

    @property
    def is_split(self) -> bool:
        return self._split is not None

    def is_stacked(self, app: App) -> bool:
        return self.is_split and app.settings.picture.stacked

    @contextlib.contextmanager
    def place_of_call(self, app: App) -> Iterator[float]:
        """How far down the count stands. Stacked, only the upper view's foot is free and near to both."""
        if self.is_stacked(app):
            with upper_half(app.ui):
                yield app.ui.screen.height - hud.COUNT_RADIUS
        else:
            yield hud.WordHeights.of(app.ui.screen, self.first.is_first_person).call

    def frame(self, app: App, draw: Callable[[Pane], Scene]) -> Scene:
        """`draw` finds the screen and the actions to be those of its pane."""
        scenes = []
        for pane in self._panes:
            half = (
                self._split.half(app, self._bout, pane.side) if self._split else contextlib.nullcontext(WHOLE)
            )
            with half as viewport:
                scenes.append(draw(pane)._replace(viewport=viewport))
        if self._split:
            draw_seam(app.ui, app.settings.picture.stacked)
        return scenes[0]._replace(beside=tuple(scenes[1:]))
