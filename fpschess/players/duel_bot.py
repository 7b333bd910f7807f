"""Puts a duel's bot in a seat. It looks at the same samples as the window does."""

import random
from collections.abc import Iterator
from typing import Any

import chess

from battle.duel import Bot
from battle.turns import Plan, TurnBot
from fpschess.match.messages import Act, Brace, Choose
from fpschess.match.protocol.features import CHOICE
from fpschess.match.seat.view import View
from netcode.replica import Control
from netcode.samples import Samples
from netcode.schedule import Schedule
from netcode.turns import TurnSamples


class DuelBot:
    def __init__(self, level: int, seed: int) -> None:
        self.is_active = True
        """Another thread may clear it, to hand the fighter to a person."""
        self._level = level
        self._chance = random.Random(seed)
        self._hand: _TimedHand | _TurnHand | None = None
        self._schedule: Schedule | None = None
        self._braced: Schedule | None = None
        self._chosen_for: tuple[str, int] | None = None

    def play(self, view: View, now: float) -> Iterator[Control | Act | Brace | Choose]:
        samples = view.duel
        if samples is None or not (self.is_active and view.is_fighter):
            self._hand = None
            return
        if self._hand is None or samples.schedule != self._schedule:
            self._schedule, seed = samples.schedule, self._chance.getrandbits(32)
            self._hand = (
                _TurnHand(samples.duel.bot(samples.side, self._level, seed))
                if isinstance(samples, TurnSamples)
                else _TimedHand(samples.duel.bot(samples.side, self._level, seed))
            )
        yield from self._prepare(view, samples.schedule)
        yield from self._hand.play(view, now)

    def _prepare(self, view: View, schedule: Schedule) -> Iterator[Brace | Choose]:
        game, duel = view.game, (view.game.id, len(view.game.plies))
        if game.offers_pieces and game.options.loadout == "champions" and self._chosen_for != duel:
            self._chosen_for = duel
            if not view.obstacle(CHOICE):
                yield Choose(chess.piece_name(self._chance.choice(chess.PIECE_TYPES)))
        if game.duel and view.color in game.duel.unready and self._braced != schedule:
            self._braced = schedule
            yield Brace()


class _TimedHand:
    def __init__(self, bot: Bot[Any, Any]) -> None:
        self._bot, self._tick = bot, 0

    def play(self, view: View, now: float) -> Iterator[Control]:
        samples, time = view.duel, view.referee_time(now)
        assert isinstance(samples, Samples), "a stretch keeps its kind"
        tick = int(samples.schedule.tick_at(time))
        if samples.schedule.countdown_ticks < tick != self._tick:
            self._tick = tick
            glimpse = samples.at(time)
            yield Control(samples.schedule.serial, self._bot.command(glimpse.scene), glimpse.sight)


class _TurnHand:
    """It is called only so often, so an act tells the time that the bot had planned."""

    def __init__(self, bot: TurnBot[Any]) -> None:
        self._bot = bot
        self._planned_for: object = None
        self._plan: Plan | None = None

    def play(self, view: View, now: float) -> Iterator[Act]:
        samples = view.turn_duel
        if not (samples and samples.may_act) or samples.world.unanswered or view.is_paused:
            return
        moment = samples.world
        if self._plan is None or moment.state != self._planned_for:
            self._plan, self._planned_for = self._bot.plan(moment.state), moment.state
        if self._plan and 1000 * (now - moment.cued_at) >= self._plan.after_ms:
            yield Act(self._plan.text, moment.state.cue, self._plan.after_ms)
