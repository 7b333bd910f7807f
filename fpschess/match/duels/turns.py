"""A stretch of a turn duel: it keeps the time, draws the lots, and tells each viewer only its own view."""

import random
from typing import Any

from msgspec.structs import replace

from battle.duel import SIDES
from battle.turns import Action, ActionError, TurnDuel, TurnState
from fpschess.match import messages as m
from fpschess.match.duels.checkpoints import fields_of, state_of
from fpschess.match.duels.stretch import Occasion, Stretch
from fpschess.match.happenings import Fought, Happening, Turned
from fpschess.match.recording.transcripts import Beat
from fpschess.match.refusals import RefusedError
from fpschess.match.state import PendingDuel

LINGER_S = 0.9
"""The last disc falls, or the mate is seen, before the duel is declared."""

_SCREEN_S = 0.25  # for the host's disk and a frame or two, even where there is no network


class TurnStretch(Stretch):
    def __init__(
        self, pending: PendingDuel, occasion: Occasion, rules: TurnDuel[Any, Any], seed: int
    ) -> None:
        super().__init__(pending, occasion)
        self.rules, self._chance = rules, random.Random(seed)
        self.state: TurnState = state_of(pending.state or {}, rules)
        self._age_ms = pending.age_ms
        self._cued_at: float | None = None
        self._changed_at, self._grace_s, self._is_declared = 0.0, _SCREEN_S, False

    @property
    def winner(self) -> int | None:
        return self.state.winner if self._is_declared else None

    def advance(self, now: float, transit_s: float) -> list[Happening]:
        state, rules, self._grace_s = self.state, self.rules, _SCREEN_S + transit_s
        if self.countdown_s(now) > 0:
            return []
        if state.winner is not None:
            return self.settle(now) if now - self._changed_at >= LINGER_S else []
        if self._cued_at is None:
            return self._become(rules.begin(state, self._chance), now)
        wait = rules.wait(state)
        is_due = now >= self._cued_at + wait.ms / 1000 + self._grace_s * wait.is_for_players
        return self._become(rules.expire(state, self._chance), now) if is_due else []

    def settle(self, now: float) -> list[Happening]:
        self._is_declared = self.state.winner is not None
        beat = self._beat(now)
        return [Fought(self.occasion.ply, self.duel.setup, [beat])] if self._is_declared else []

    def act(self, side: int, request: m.Act, now: float) -> list[Happening]:
        """Only a seat knows what its screen showed when. It is believed as far as its link could explain."""
        if self._cued_at is None or self.state.winner is not None:
            raise RefusedError("turn", "The duel is not on just now.")
        after_ms = request.after_ms or 0
        if request.cue == self.state.cue:
            elapsed_ms = round(1000 * (now - self._cued_at))
            least_ms = elapsed_ms - round(1000 * (self._grace_s + _SCREEN_S))
            after_ms = elapsed_ms if request.after_ms is None else max(least_ms, min(after_ms, elapsed_ms))
        action = Action(side, request.action.strip(), request.cue, after_ms)
        try:
            return self._become(self.rules.apply(self.state, action, self._chance), now, side)
        except ActionError as error:
            raise RefusedError(error.code, str(error)) from None

    def frozen(self) -> PendingDuel:
        return replace(self.current(), schedule=None, unready=())

    def current(self) -> PendingDuel:
        return replace(self.duel, state=fields_of(self.state), age_ms=self._age_ms)

    def _become(self, state: TurnState, now: float, actor: int | None = None) -> list[Happening]:
        """A viewer whose view is the same hears nothing: even an empty message could be a signal."""
        before, self.state, self._changed_at = self.state, state, now
        if state.cue != before.cue or self._cued_at is None:
            self._cued_at = now
        happened: list[Happening] = []
        for viewer in (*SIDES, None):
            seen, is_actor = self.rules.view_for(state, viewer), viewer is not None and viewer == actor
            if is_actor or seen != self.rules.view_for(before, viewer):
                color = None if viewer is None else self.occasion.colors[viewer]
                happened.append(Turned(color, m.Turn(fields_of(seen), is_actor)))
        return [*happened, Fought(self.occasion.ply, self.duel.setup, [self._beat(now)])]

    def _beat(self, now: float) -> Beat:
        self._age_ms = max(self._age_ms, self.duel.age_ms - round(1000 * self.countdown_s(now)))
        return Beat(self._age_ms, self.rules.view_for(self.state, None))
