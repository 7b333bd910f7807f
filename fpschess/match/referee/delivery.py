"""Sends recordings in pieces, a few at a time, and none to a member whose fight is on."""

import math
from collections.abc import Iterable, Iterator

from fpschess.match import messages as m
from fpschess.match.protocol.features import RECORDINGS
from fpschess.match.recording.packed import MAX_PACKED_BYTES, Recording
from fpschess.match.referee.announcer import Announcer
from fpschess.match.referee.connection import Connection
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import Member

_PIECE_BYTES = 690  # as JSON it then fits one packet, and is too short to be packed again
_BURST, _BURST_EVERY_S = 4, 0.04
_LAST_BURST = 400  # well within what a link may have under way
_CLEAR_BEFORE_FIGHT_S = 1.0


class Delivery:
    def __init__(self, room: OpenRoom, announcer: Announcer) -> None:
        self._room, self._announcer = room, announcer
        self._sent_at = -math.inf

    def offer(self, recording: Recording) -> None:
        """To all who follow its game, or did as the duel ended."""
        self._announcer.recorder.hold(recording)
        for connection, member in self._announcer.listeners():
            if recording.game in (member.follows, connection.last_decided):
                _enqueue(connection, member, recording)

    def fetch(self, connection: Connection, member: Member, plies: Iterable[int]) -> None:
        if live := self._room.games.get(member.follows):
            for recording in self._announcer.recorder.recordings(live.state, plies):
                _enqueue(connection, member, recording)

    def advance(self, now: float) -> None:
        if now - self._sent_at < _BURST_EVERY_S:
            return
        for connection, member in self._announcer.listeners():
            if connection.owed_recordings and not self._is_fighting(member, now):
                self._sent_at = now
                self._send(connection, _BURST)

    def flush(self) -> None:
        """The host is leaving, and there is no play left to give way to."""
        for connection, _ in self._announcer.listeners():
            self._send(connection, 0 if connection.is_watching else _LAST_BURST)

    def _is_fighting(self, member: Member, now: float) -> bool:
        live = self._room.games.get(member.follows)
        return bool(live and live.stretch and live.stretch.countdown_s(now) < _CLEAR_BEFORE_FIGHT_S)

    def _send(self, connection: Connection, most: int) -> None:
        owed = connection.owed_recordings
        for _ in range(most):
            if not owed:
                return
            recording, pieces = next(iter(owed.items()))
            self._announcer.send(connection, piece := next(pieces))
            if piece.is_last:
                del owed[recording]


def _enqueue(connection: Connection, member: Member, recording: Recording) -> None:
    if RECORDINGS in member.features and not member.bot_level and len(recording.data) <= MAX_PACKED_BYTES:
        connection.owed_recordings.setdefault(recording, _pieces_of(recording.data))


def _pieces_of(data: bytes) -> Iterator[m.Piece]:
    for start in range(0, len(data), _PIECE_BYTES):
        yield m.Piece(data[start : start + _PIECE_BYTES], start + _PIECE_BYTES >= len(data))
