"""A seat's copy of the match: the referee's last word, the board that it leads to, and the running duel."""

import dataclasses
import random
from typing import Any, Literal

from msgspec.structs import replace

from battle.duel import ATTACKER, DEFENDER
from battle.registry import duel_for
from chess_rules.notation import parse_fen
from fpschess.match import events as e
from fpschess.match.duels.staging import standing_of
from fpschess.match.game.scoresheet import Scoresheet
from fpschess.match.messages import Decided
from fpschess.match.options import Color, color_of
from fpschess.match.seat.changes import changes
from fpschess.match.seat.view import Aftermath
from fpschess.match.state import MatchState, PendingDuel, Role
from fpschess.match.text import MAX_CHAT, clean, clean_name
from netcode.interpolation import Updates
from netcode.link import PeerError
from netcode.onlooker import Onlooker
from netcode.replica import Replica
from netcode.samples import Samples
from netcode.schedule import Schedule


class Mirror:
    def __init__(self, role: Role | Literal["spectator"], first: MatchState, seed: int) -> None:
        self.role: Role = "guest" if role == "spectator" else role
        self.is_watching = role == "spectator"
        self.state = first
        self.sheet = _sheet_for(first)
        self.replica: Replica[Any, Any] | Onlooker[Any, Any] | None = None
        self.aftermath: Aftermath | None = None
        self._frozen: Samples[Any, Any] | None = None
        self._has_followed = False
        self._chance = random.Random(seed)

    @property
    def samples(self) -> Samples[Any, Any] | None:
        return self.replica.samples() if self.replica else self._frozen

    def color_of_side(self, side: int) -> Color:
        return color_of(self.sheet.board.turn == (side == ATTACKER))

    def follow(self, state: MatchState) -> list[e.Event]:
        old, state = self.state if self._has_followed else None, _cleaned(state)
        try:
            if (state.options.rules, state.options.fen) != self.sheet.origin:
                self.sheet = _sheet_for(state)
            kept = self.sheet.follow(state.plies)
            self.state, self._has_followed = state, True
            self._follow_duel()
        except ValueError as error:
            raise PeerError(f"a game that cannot be played ({error})") from None
        return list(changes(old, state, None if self.is_watching else self.role, self.sheet, kept))

    def freeze(self) -> None:
        """Keeps the duel's last picture, and plays it no further."""
        self.replica, self._frozen = None, self.samples

    def conclude(self, decided: Decided, now: float) -> None:
        if samples := self.samples:
            world = standing_of(decided.checkpoint, samples.duel).world
            ended = dataclasses.replace(samples, worlds=Updates((samples.own_tick,), (world,)))
            self.aftermath = Aftermath(ended, decided.winner, now)

    def _follow_duel(self) -> None:
        pending = self.state.duel
        if pending is None:
            self.replica = self._frozen = None
        elif pending.schedule is None:
            self.freeze()
        elif self.replica is None or self.replica.schedule != pending.schedule:
            if not self.sheet.board.is_capture(self.sheet.board.parse_uci(pending.uci)):
                raise ValueError(f"{pending.uci} captures nothing")
            self.replica = self._replica_of(pending, pending.schedule)

    def _replica_of(self, pending: PendingDuel, schedule: Schedule) -> Replica[Any, Any] | Onlooker[Any, Any]:
        duel = duel_for(pending.setup)
        standing = standing_of(pending.checkpoint, duel)
        if self.is_watching:
            return Onlooker(duel, schedule, standing)
        side = ATTACKER if self.color_of_side(ATTACKER) == self.state.color(self.role) else DEFENDER
        return Replica(duel, schedule, side, standing, self._chance.randrange(schedule.send_ticks))


def _sheet_for(state: MatchState) -> Scoresheet:
    try:
        parse_fen(state.options.fen, state.options.rules)
    except ValueError as error:
        raise PeerError(f"a position that cannot be played ({error})") from None
    return Scoresheet(state.options.rules, state.options.fen)


def _cleaned(state: MatchState) -> MatchState:
    """The host's program is trusted with the game, but not with our terminal."""
    host, guest = (
        player and replace(player, name=clean_name(player.name)) for player in (state.host, state.guest)
    )
    outcome = state.outcome and state.outcome._replace(reason=clean(state.outcome.reason, MAX_CHAT))
    return replace(state, host=host, guest=guest, outcome=outcome)
