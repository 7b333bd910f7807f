"""A seat's copy of one turn duel. It reads its events off two views, as the seat does off two games."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from battle.duel import ATTACKER
from battle.turns import Prompt, TurnDuel
from fpschess.match import events as e
from fpschess.match.duels.checkpoints import state_of
from fpschess.match.options import Color
from fpschess.match.state import Fields, PendingDuel
from netcode.link import PeerError
from netcode.schedule import Schedule
from netcode.turns import TurnMoment, TurnSamples

_MOST_UNANSWERED = 64


class TurnMirror:
    def __init__(
        self,
        duel: TurnDuel[Any, Any],
        pending: PendingDuel,
        schedule: Schedule,
        colors: tuple[Color, Color],
        viewer: int | None,
        now: float,
    ) -> None:
        """`colors` are the attacker's and the defender's. All that takes a state raises PeerError."""
        self._colors, self._viewer = colors, viewer
        state = _read(pending.state or {}, duel)
        is_running = viewer is None and state.cue > 0  # a fighter never comes in the middle of a stretch
        self.samples = TurnSamples(
            duel, schedule, viewer or ATTACKER, TurnMoment(state, now, now, is_running)
        )
        self._told_deeds = len(duel.deeds(state))
        self._told_prompt: tuple[int, Prompt | None] | None = None

    def follow(self, pending: PendingDuel, now: float) -> None:
        """From the whole game."""
        is_same_stretch = pending.schedule == self.samples.schedule
        self.take(pending.state or {}, now)
        is_running = self.samples.world.is_running and is_same_stretch
        self.samples = replace(self.samples, schedule=pending.schedule or self.samples.schedule)
        self._change(is_running=is_running and pending.schedule is not None)

    def take(self, fields: Fields, now: float) -> None:
        moment = self.samples.world.followed_by(_read(fields, self.samples.duel), now)
        self.samples = replace(self.samples, world=moment)

    def note_act(self, action: str) -> None:
        self._change(unanswered=(*self.samples.world.unanswered, action)[-_MOST_UNANSWERED:])

    def note_answer(self) -> None:
        self._change(unanswered=self.samples.world.unanswered[1:])

    def freeze(self) -> None:
        """What a link did not bring is lost with it."""
        self._change(is_running=False, unanswered=())

    def events(self) -> Iterator[e.Event]:
        """Those since the last call."""
        duel, moment = self.samples.duel, self.samples.world
        deeds = duel.deeds(moment.state)
        for side, action, effect, is_forced in deeds[self._told_deeds :]:
            yield e.DuelAction(self._colors[side], action, effect, is_forced)
        is_on = moment.is_running and moment.state.winner is None
        prompt = duel.prompt(moment.state, self._viewer) if is_on else None
        if prompt and (moment.state.cue, prompt) != self._told_prompt:
            to, (name, value, picture) = None if self._viewer is None else self._colors[self._viewer], prompt
            yield e.DuelCue(to, name, value, duel.wait(moment.state).ms / 1000, picture)
        self._told_deeds, self._told_prompt = len(deeds), (moment.state.cue, prompt)

    def _change(self, **fields: Any) -> None:
        self.samples = replace(self.samples, world=replace(self.samples.world, **fields))


def _read(fields: Fields, duel: TurnDuel[Any, Any]) -> Any:
    try:
        return state_of(fields, duel)
    except ValueError as error:
        raise PeerError(f"a duel that cannot be shown ({error})") from None
