"""Going back and forth through a game's moves: by the list, by its four buttons, and by keys."""

from collections.abc import Sequence

import chess
import pygame

from fpschess.match.game.scoresheet import Entry
from fpschess.render.flat.canvas import Rect
from fpschess.ui.app import App
from fpschess.ui.board.move_list import Duelists, MoveList, score_after
from fpschess.ui.devices.inputs import ALT, CTRL
from fpschess.ui.devices.repeating import BROWSING, Repeating

_ALL = 100_000
_STEPS = (
    ("first", (pygame.K_HOME, pygame.K_UP), -_ALL),
    ("left", (pygame.K_LEFT,), -1),
    ("right", (pygame.K_RIGHT,), 1),
    ("last", (pygame.K_END, pygame.K_DOWN), _ALL),
)
_BUTTONS_HEIGHT, _LEAST_LIST_HEIGHT = 30, 34


class Stepper:
    def __init__(self, duelists: Duelists | None) -> None:
        self.ply = 0
        """How many are on the board."""
        self.list = MoveList(duelists)
        self._repeating: str | None = None
        self._browsing = Repeating(BROWSING)

    def jump_to(self, ply: int) -> None:
        self.ply, self._repeating = ply, None

    def follow_keys(self, app: App, count: int) -> None:
        """With Ctrl or Alt the arrows are the camera's, and so are they for one who flies by them.

        A key repeats only if it went down here, and not in a duel.
        """
        inputs, keys = app.ui.inputs, app.settings.keys
        self.go_by(app, self._browsing.read(app.ui.pad, app.now) or 0, count)
        if inputs.is_down((*CTRL, *ALT, *keys.forward, *keys.back, *keys.left, *keys.right)):
            return
        for name, strokes, step in _STEPS:
            if inputs.take_key(*strokes) and (inputs.pressed or name == self._repeating):
                self._repeating = name
                self.go_by(app, step, count)

    def go_by(self, app: App, plies: int, count: int) -> None:
        if (ply := max(0, min(count, self.ply + plies))) != self.ply:
            self.ply = ply
            app.speaker.play("move")

    def draw(self, app: App, area: Rect, entries: Sequence[Entry]) -> None:
        """As much as there is room for."""
        above = area._replace(height=area.height - _BUTTONS_HEIGHT - 4)
        if above.height >= _LEAST_LIST_HEIGHT and (
            clicked := self.list.draw(app.ui, above, entries, self.ply)
        ):
            self.go_by(app, clicked - self.ply, len(entries))
        if area.height < _BUTTONS_HEIGHT:
            return
        row = area._replace(y=area.bottom - _BUTTONS_HEIGHT, height=_BUTTONS_HEIGHT)
        for (icon, _, step), rect in zip(_STEPS, row.columns(len(_STEPS), gap=4), strict=True):
            has_room = self.ply < len(entries) if step > 0 else self.ply > 0
            if app.ui.button(rect, icon, is_enabled=has_room, icon=icon):
                self.go_by(app, step, len(entries))


def last_move_text(shown: Sequence[Entry], duelists: Duelists | None) -> tuple[str, str]:
    """The move that led to a position, and how its duel went."""
    if not shown:
        return "Start", ""
    last = shown[-1]
    if duelists:
        return f"Duel {len(shown)}", f"{duelists.winner(last)} won it: {score_after(shown)}"
    duel = f"The {chess.piece_name(last.mover.piece_type)} {last.ply.duel} its duel" if last.ply.duel else ""
    return f"{last.number}{'.' if last.mover.color else '…'} {last.san}", duel
