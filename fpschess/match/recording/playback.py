"""A recorded duel at any instant, in the shape in which a live one reaches a screen."""

import bisect
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from battle.duel import ATTACKER, DEFENDER, SIDES, TICKS_PER_S, Duel, Shot, Sighting
from battle.turns import TurnDuel, TurnState
from fpschess.match.kinds.registry import Setup, duel_for
from fpschess.match.recording.packed import Recording
from fpschess.match.recording.transcripts import Beat
from netcode.authority import Lag, Resolved
from netcode.turns import TurnMoment

_SLACK_S = 1e-7  # so that a sum of frames reaches the tick that it is meant to


class TimedShot(NamedTuple):
    at_s: float
    shot: Shot


class Playback(ABC):
    hits: list[TimedShot]

    def __init__(self, recording: Recording, setup: Setup) -> None:
        self.setup, self.duel, self.seconds = setup, duel_for(setup), recording.seconds
        self.winner = ATTACKER if recording.played.duel == "won" else DEFENDER

    @staticmethod
    def of(recording: Recording) -> "Playback":
        """Raises UnreadableError."""
        setup, ticks = recording.unpacked()
        if beats := [each for each in ticks if isinstance(each, Beat)]:
            return TurnPlayback(recording, setup, beats)
        return TimedPlayback(recording, setup, [each for each in ticks if isinstance(each, Resolved)])

    @property
    @abstractmethod
    def worlds(self) -> list[Any]:
        """In order, as the duel's `reserve` takes them."""

    @abstractmethod
    def at(self, time_s: float, eyes: int | None = None) -> Sighting[Any, Any]:
        """From the attacker's side."""

    def hits_between(self, earlier_s: float, later_s: float) -> list[Shot]:
        """Those whose damage shows at the later instant, and did not at the earlier."""
        return [shot for at_s, shot in self.hits if earlier_s + _SLACK_S < at_s <= later_s + _SLACK_S]


class TurnPlayback(Playback):
    duel: TurnDuel[Any, Any]

    def __init__(self, recording: Recording, setup: Setup, beats: list[Beat]) -> None:
        super().__init__(recording, setup)
        self._times_s = [(each.at_ms - beats[0].at_ms) / 1000 for each in beats]
        self._moments: list[TurnMoment[Any]] = []
        self.hits = []
        for at_s, (_, seen) in zip(self._times_s, beats, strict=True):
            before = self._moments[-1] if self._moments else TurnMoment(seen, at_s, at_s, True)
            self._moments.append(before if seen == before.state else before.followed_by(seen, at_s))
            self.hits += [TimedShot(at_s, each) for each in self._blows(before.state, seen)]

    @property
    def worlds(self) -> list[Any]:
        return [each.state for each in self._moments]

    def at(self, time_s: float, eyes: int | None = None) -> Sighting[Any, Any]:
        place = bisect.bisect(self._times_s, time_s + _SLACK_S)
        return Sighting(None, None, self._moments[max(0, place - 1)])

    def _blows(self, before: TurnState, after: TurnState) -> list[Shot]:
        """What brought a side nearer to losing is a hit by the other, in percent."""
        reserves = (
            (side, *(round(100 * self.duel.reserve(each, 1 - side)) for each in (before, after)))
            for side in SIDES
        )
        return [Shot(side, left, had - left) for side, had, left in reserves if left < had]


class TimedPlayback(Playback):
    duel: Duel[Any, Any]

    def __init__(self, recording: Recording, setup: Setup, ticks: list[Resolved]) -> None:
        super().__init__(recording, setup)
        self.ticks = ticks
        fired = [(number, *each) for number, tick in enumerate(self.ticks) for each in tick.shots]
        self.shots = [TimedShot(number / TICKS_PER_S, shot) for number, shot, _ in fired]
        self._lags = [[(number, lag) for number, shot, lag in fired if shot.side == side] for side in SIDES]
        self.hits = [each for each in self.shots if each.shot.health_left is not None]

    @property
    def worlds(self) -> list[Any]:
        return [tick.standing.world for tick in self.ticks]

    def at(self, time_s: float, eyes: int | None = None) -> Sighting[Any, Any]:
        """With `eyes`, both fighters stand where that side's screen showed them, which is where the referee
        judged its shots."""
        tick = max(0.0, min((time_s + _SLACK_S) * TICKS_PER_S, len(self.ticks) - 1))
        fighters = [self._fighter(side, tick) for side in SIDES]
        if eyes is not None:
            lag, own, other = self._lag(eyes, tick), fighters[eyes], fighters[1 - eyes]
            behind = self.duel.blend(self._fighter(eyes, tick - lag.own_ticks), own, 0.0)
            fighters[eyes] = self.duel.hold(behind, self.duel.rest(own))  # the aim was never behind
            fighters[1 - eyes] = self.duel.blend(self._fighter(1 - eyes, tick - lag.other_ticks), other, 0.0)
        return Sighting(fighters[ATTACKER], fighters[DEFENDER], self._world(tick))

    def _around(self, tick: float) -> tuple[int, int, float]:
        before = max(0, int(tick))
        return before, min(before + 1, len(self.ticks) - 1), max(0.0, tick - before)

    def _fighter(self, side: int, tick: float) -> Any:
        """What is not blended, such as a shot, is the earlier tick's: it must not come before its hit."""
        before, after, fraction = self._around(tick)
        earlier, later = (self.ticks[each].standing.fighters[side] for each in (before, after))
        return self.duel.blend(later, earlier, 1 - fraction)

    def _world(self, tick: float) -> Any:
        before, after, fraction = self._around(tick)
        earlier, later = (self.ticks[each].standing.world for each in (before, after))
        foresight = self.duel.foresight
        return foresight.shown(earlier, earlier, later, fraction) if foresight else earlier

    def _lag(self, side: int, tick: float) -> Lag:
        """It is known at each shot, and slides from one to the next."""
        known = self._lags[side]
        if not known:
            return Lag()
        place = bisect.bisect(known, tick, key=lambda each: each[0])
        (start, earlier), (end, later) = known[max(0, place - 1)], known[min(place, len(known) - 1)]
        share = (tick - start) / (end - start) if end > start else 0.0
        return Lag(*(one + (other - one) * share for one, other in zip(earlier, later, strict=True)))
