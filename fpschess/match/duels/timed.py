"""A stretch of a timed duel: its authority's rulings become happenings, and its shots are counted."""

import functools
from typing import Any

from msgspec.structs import replace

from battle.duel import ATTACKER, TICKS_PER_S, Duel, Standing
from battle.layout import Layout
from fpschess.match import messages as m
from fpschess.match.duels.checkpoints import checkpoint_of, standing_of
from fpschess.match.duels.stretch import Occasion, Stretch
from fpschess.match.game.absence import FREEZES_PER_DUEL
from fpschess.match.happenings import Fought, Happening, Packet
from fpschess.match.kinds.arena.kits import plain_duel_of
from fpschess.match.state import PendingDuel, Tally
from netcode.authority import Authority, Ruling
from netcode.packets import pack_snapshot


class TimedStretch(Stretch):
    def __init__(self, pending: PendingDuel, occasion: Occasion, authority: Authority[Any, Any]) -> None:
        super().__init__(pending, occasion)
        self.authority, self._fought_ticks = authority, 0

    @property
    def winner(self) -> int | None:
        return self.authority.winner

    @property
    def may_freeze(self) -> bool:
        """A few times, so that it is no tactic. A ball would not keep a truce, so there always."""
        return self.duel.freezes < FREEZES_PER_DUEL or self.authority.duel.foresight is not None

    def advance(self, now: float, transit_s: float) -> list[Happening]:
        return self._told(self.authority.advance(now))

    def settle(self, now: float) -> list[Happening]:
        return self._told(self.authority.settle(now))

    def receive(self, side: int, data: bytes, now: float, round_trip_s: float) -> list[Happening]:
        return self._told(self.authority.receive(side, data, now, round_trip_s))

    def frozen(self) -> PendingDuel:
        checkpoint, (attacker, defender) = checkpoint_of(self.authority.standing), self.tallies
        age_ms = self.duel.age_ms + self._fought_ticks * 1000 // TICKS_PER_S
        duel = replace(self.duel, checkpoint=checkpoint, tallies=(attacker, defender), age_ms=age_ms)
        return replace(duel, schedule=None, unready=())

    def current(self) -> PendingDuel:
        """Its checkpoint is that of tick 0, from which snapshots go on."""
        return self.duel

    def overview(self, knows_tactics: bool) -> bytes:
        """A snapshot for a spectator. One whose program lacks tactics sees all but those."""
        duel = self.authority.duel if knows_tactics else self._plain_duel
        return pack_snapshot(duel, self.authority.snapshot(ATTACKER))

    @functools.cached_property
    def _plain_duel(self) -> Duel[Any, Any]:
        return plain_duel_of(self.duel.setup) or self.authority.duel

    def _told(self, ruling: Ruling) -> list[Happening]:
        self._fought_ticks += len(ruling.ticks)
        for side, health_left, *_ in ruling.shots:
            shots, hits = self.tallies[side]
            self.tallies[side] = Tally(shots + 1, hits + (health_left is not None))
        return [
            *(Packet(self.occasion.colors[side], packet) for side, packet in ruling.packets),
            *(m.Fired(*shot) for shot in ruling.shots),
            *([Fought(self.occasion.ply, self.duel.setup, ruling.ticks)] if ruling.ticks else ()),
        ]


def without_tactics(pending: PendingDuel) -> PendingDuel:
    """The same duel, standing as it stands, as release 0.1.0 can fight it."""
    if (duel := plain_duel_of(pending.setup)) is None:
        return pending
    world, fighters = standing_of(pending.checkpoint, duel)
    attacker, defender = (_as_sent(duel.fighter_layout, each) for each in fighters)
    standing = Standing(_as_sent(duel.world_layout, world), (attacker, defender))
    return replace(pending, setup=duel.setup, checkpoint=checkpoint_of(standing))


def _as_sent(layout: Layout[Any], state: Any) -> Any:
    return layout.unpack(layout.pack(state))[0]
