"""What the big screen replays while the boards are quiet: the duels that it has shown, each twice at most."""

from collections import deque
from typing import NamedTuple

from fpschess.match.recording.packed import Recording
from fpschess.match.seat.view import View
from fpschess.ui.app import App
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.replay.instant import InstantReplay

AFTER_DUEL_S, BETWEEN_S = 2.0, 20.0
"""For how long the boards and the standings are shown first."""


class _Shown(NamedTuple):
    game: str
    recording: Recording
    bout: Bout


class Reruns:
    def __init__(self) -> None:
        self.game = ""
        """That of the duel which is being replayed. The screen may be following another by now, or none."""
        self._awaited: dict[tuple[str, int], Bout] = {}
        self._fresh: deque[_Shown] = deque(maxlen=4)
        self._seen: deque[_Shown] = deque(maxlen=8)
        self._current: InstantReplay | None = None
        self._quiet_since = 0.0

    def expect(self, game: str, bout: Bout) -> None:
        self._awaited = dict([*self._awaited.items(), ((game, bout.ply + 1), bout)][-4:])

    def follow(self, app: App, view: View, is_busy: bool) -> InstantReplay | None:
        """Every frame. It stops at once for what `is_busy` with news, such as a duel."""
        for key in self._awaited.keys() & view.recordings.keys():
            self._fresh.append(_Shown(key[0], view.recordings[key], self._awaited.pop(key)))
        if is_busy or (self._current and self._current.has_ended):
            self._current, self._quiet_since = None, app.now
        quiet_s = app.now - self._quiet_since
        if self._current is None and self._fresh and quiet_s > AFTER_DUEL_S:
            self._seen.append(self._fresh.pop())
            self._begin(app, self._seen[-1])
        elif self._current is None and self._seen and quiet_s > BETWEEN_S:
            self._begin(app, self._seen.popleft())
        return self._current

    def _begin(self, app: App, shown: _Shown) -> None:
        self.game, self._current = shown.game, InstantReplay.of(app, shown.recording, shown.bout)
