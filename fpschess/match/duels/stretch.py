"""Runs a room's duels for the referee: starts each stretch, counts the shots, and freezes it."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import chess
from msgspec.structs import replace

from battle.arena.setup import Arena
from battle.duel import ATTACKER, TICKS_PER_S
from battle.registry import AnyDuel, Setup, duel_for
from chess_rules.board import DuelBoard
from fpschess.match.duels.staging import checkpoint_of, pending_in, stage, standing_of, without_tactics
from fpschess.match.game.absence import FREEZES_PER_DUEL
from fpschess.match.options import Options
from fpschess.match.state import PendingDuel, Ply, Tally
from netcode.authority import Authority, Ruling
from netcode.packets import pack_snapshot
from netcode.schedule import Rate, Schedule

CHALLENGE_S = 1.2
"""Before a duel's countdown, the board shows which piece attacks which."""
COUNTDOWN_S = 3
BRIEFING_S = 15


@dataclass
class Stretch:
    """A duel between one countdown and its end or its next freeze."""

    duel: PendingDuel
    """As the seats were told it."""
    authority: Authority[Any, Any]
    tallies: list[Tally]

    @property
    def may_freeze(self) -> bool:
        """A few times, so that it is no tactic. A ball would not keep a truce, so there always."""
        return self.duel.freezes < FREEZES_PER_DUEL or self.authority.duel.foresight is not None

    def countdown_s(self, now: float) -> float:
        schedule = self.authority.schedule
        return schedule.time_of(schedule.countdown_ticks) - now

    def overview(self, knows_tactics: bool) -> bytes:
        """A snapshot for a spectator. One whose program lacks tactics sees all but those."""
        duel = self.authority.duel if knows_tactics else self._plain_duel
        return pack_snapshot(duel, self.authority.snapshot(ATTACKER))

    @functools.cached_property
    def _plain_duel(self) -> AnyDuel:
        return duel_for(without_tactics(self.duel).setup)

    def count(self, ruling: Ruling) -> None:
        for side, health_left, *_ in ruling.shots:
            shots, hits = self.tallies[side]
            self.tallies[side] = Tally(shots + 1, hits + (health_left is not None))

    def frozen(self) -> PendingDuel:
        """The duel as it stands, to be gone on with."""
        checkpoint, (attacker, defender) = checkpoint_of(self.authority.standing), self.tallies
        return replace(
            self.duel, checkpoint=checkpoint, schedule=None, tallies=(attacker, defender), unready=()
        )

    def ply(self) -> Ply:
        """The move that the finished duel makes."""
        attacker, defender = self.tallies
        return Ply(
            self.duel.uci, "won" if self.authority.winner == ATTACKER else "lost", (attacker, defender)
        )


class Stretches:
    """One for a room, so that no packet of one game's duel is taken for another's."""

    def __init__(
        self,
        arenas: Mapping[str, Arena],
        authority_type: type[Authority[Any, Any]] = Authority,
        setup: Setup | None = None,
    ) -> None:
        self.arenas, self._authority_type, self._setup = arenas, authority_type, setup
        self._serial = 0

    def stage(
        self, board: DuelBoard, capture: chess.Move, options: Options, seed: int, has_tactics: bool
    ) -> PendingDuel:
        if self._setup:
            return pending_in(self._setup, capture)
        return stage(board, capture, options, self.arenas, seed, has_tactics)

    def open(self, pending: PendingDuel, rate: Rate, now: float, lead_s: float = 0.0) -> Stretch:
        """`lead_s` passes before the countdown that the players see."""
        self._serial = (self._serial + 1) % 0x10000
        countdown_s = lead_s + COUNTDOWN_S + (BRIEFING_S if pending.unready else 0)
        schedule = Schedule(self._serial, now, round(countdown_s * TICKS_PER_S), rate)
        duel = duel_for(pending.setup)
        authority = self._authority_type(duel, schedule, standing_of(pending.checkpoint, duel))
        return Stretch(replace(pending, schedule=schedule), authority, list(pending.tallies))
