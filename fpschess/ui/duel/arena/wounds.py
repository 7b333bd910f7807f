"""How the loss of health is felt. Only the referee's word makes it a shot: no other loss passes for one."""

import math
from typing import NamedTuple

from battle.arena.geometry import Point
from battle.arena.sight import eye
from fpschess.match.events import Hit
from fpschess.match.options import turn_of
from fpschess.ui.app import App
from fpschess.ui.duel.arena.moment import ArenaMoment

NUMBER_LIFE_S = 0.9

_LOW_SHARE = 0.3
_BEAT_S, _SIZZLE_S = 0.8, 0.4
_RUN_S = 0.26  # hits nearer together than this add up to one number
_DRAIN_PER_S = 5.0
_HURT_RUMBLE_S, _HIT_RUMBLE = 0.18, (0.25, 0.06)


class Wound(NamedTuple):
    """One hit, or a quick run of them. Then all but the damage is the latest's."""

    side: int
    damage: int
    is_head: bool
    place: Point
    at: float
    is_aimed: bool
    """It came from where the other fighter is."""


class Wounds:
    """Its lists have the attacker first."""

    def __init__(self) -> None:
        self.recent: list[Wound] = []
        """The oldest first."""
        self.trailing_health = [0.0, 0.0]
        """It sinks after the real one, so that a bar shows what has just been lost."""
        self._beat_at = self._sizzled_at = -math.inf

    def follow(self, app: App, moment: ArenaMoment) -> None:
        self.recent = [each for each in self.recent if app.now - each.at < NUMBER_LIFE_S]
        for event in app.events:
            if isinstance(event, Hit):
                self._take(app, moment, event)
        for side, trailing in enumerate(self.trailing_health):
            health = moment.world.health(side)
            self.trailing_health[side] = health + max(0.0, trailing - health) * math.exp(
                -_DRAIN_PER_S * app.step_s
            )
        if moment.is_inside and is_low(moment, moment.side) and app.now - self._beat_at >= _BEAT_S:
            self._beat_at = app.now
            app.speaker.play("heartbeat", "duel")
        if moment.is_inside and moment.is_ringed(moment.side) and app.now - self._sizzled_at >= _SIZZLE_S:
            self._sizzled_at = app.now
            app.speaker.play("ring", "duel")

    def latest(self, side: int) -> Wound | None:
        return next((each for each in reversed(self.recent) if each.side == side), None)

    def freshness(self, moment: ArenaMoment, side: int, lasts_s: float) -> float:
        """1 as that side is hit, and 0 so much later."""
        wound = self.latest(side)
        return max(0.0, 1 - (moment.now - wound.at) / lasts_s) if wound else 0.0

    def pulse(self, moment: ArenaMoment) -> float:
        """From 1 at a heartbeat down to 0."""
        return 0.5 if moment.is_calm else max(0.0, 1 - (moment.now - self._beat_at) / _BEAT_S) ** 2

    def _take(self, app: App, moment: ArenaMoment, hit: Hit) -> None:
        side = [piece.color for piece in moment.bout.pieces].index(turn_of(hit.target))
        damage, last = hit.damage, self.latest(side)
        if last and app.now - last.at < _RUN_S:
            self.recent.remove(last)
            damage += last.damage
        place, is_aimed = eye(moment.fighters[side]), hit.means != "rally"
        self.recent.append(Wound(side, damage, hit.head, place, app.now, is_aimed))
        is_own = side == moment.side and not moment.is_free
        app.speaker.play("hurt" if is_own else "head hit" if hit.head else "hit", "duel")
        if not moment.is_watched:
            share = hit.damage / moment.kit(side).health
            app.actions.rumble(*((min(1.0, 0.45 + 2 * share), _HURT_RUMBLE_S) if is_own else _HIT_RUMBLE))


def is_low(moment: ArenaMoment, side: int) -> bool:
    return not moment.is_over and moment.world.health(side) <= _LOW_SHARE * moment.kit(side).health
