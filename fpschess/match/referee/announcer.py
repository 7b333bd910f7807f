"""Tells the seated what the match has done, in as few bytes as will do, and decides when it is stored."""

from collections.abc import Iterable

from battle.duel import ATTACKER
from fpschess.match import messages as m
from fpschess.match.game.game import Match
from fpschess.match.referee.connection import Member
from fpschess.match.referee.outbox import Outbox
from fpschess.match.room.spectators import OVERVIEW_S
from netcode.link import Channel, Frame

FULL_STATE_S = 5.0

_DUEL_RECORD_S = 1.0


class Announcer:
    def __init__(self, match: Match, members: Iterable[Member], now: float) -> None:
        """`members` is a live view."""
        self.outbox = Outbox()
        self._match, self._members = match, members
        self._told = match.state
        self._told_at = self._recorded_at = self._shown_at = now

    def send(self, member: Member | None, message: m.Announcement) -> None:
        if member:
            self.outbox.frames.append((member.link, m.framed(message)))

    def broadcast(self, message: m.Announcement, reaches_spectators: bool = True) -> None:
        frame = m.framed(message)
        self.outbox.frames += [
            (member.link, frame)
            for member in self._members
            if member.role or (member.is_watching and reaches_spectators)
        ]

    def tell(self, now: float) -> None:
        match, state = self._match, self._match.state
        for role, packet in match.packets:
            self.outbox.frames += [
                (each.link, Frame(Channel.BATTLE, packet)) for each in self._members if each.role == role
            ]
        self._show_duel(now)
        for news in match.news:
            self.broadcast(news)
        has_changed, is_due = (
            state is not self._told and state != self._told,
            now - self._told_at >= FULL_STATE_S and not match.stretch,  # it would hold up a duel's packets
        )
        moved = (
            m.Moved(len(state.plies), state.plies[-1], state.clocks) if has_changed and state.plies else None
        )
        if moved and moved.applied_to(self._told) == state:
            self.broadcast(moved)
        elif has_changed or is_due:
            self.broadcast(m.State(state), has_changed)
            self._told_at = now
        has_aged = is_due or (match.stretch is not None and now - self._recorded_at >= _DUEL_RECORD_S)
        if state.phase != "lobby" and (has_changed or match.news or (has_aged and state.phase == "playing")):
            self.outbox.record, self._recorded_at = match.record(now), now
        match.packets, match.news, self._told = [], [], state

    def _show_duel(self, now: float) -> None:
        if self._match.stretch and now - self._shown_at >= OVERVIEW_S:
            self._shown_at, links = now, [each.link for each in self._members if each.is_watching]
            if links:
                frame = Frame(Channel.BATTLE, self._match.stretch.authority.snapshot(ATTACKER))
                self.outbox.frames += [(link, frame) for link in links]

    def flush(self, now: float) -> Outbox:
        self.tell(now)
        outbox, self.outbox = self.outbox, Outbox()
        return outbox
