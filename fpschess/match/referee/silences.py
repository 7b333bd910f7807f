"""What a link's silence does to its member's game, and whose fault it is."""

from collections.abc import Callable

from fpschess.match.game import absence
from fpschess.match.game.game import LiveGame
from fpschess.match.protocol.features import ENDINGS
from fpschess.match.referee.connection import Arrival, Connection
from fpschess.match.referee.seating import Seating
from fpschess.match.room.room import OpenRoom
from fpschess.match.state import MemberId

HELLO_S = 10.0
SPECTATOR_GONE_S = 5.0

_STALL_S = 0.4
_EXCUSED_S = 10.0  # an absence shows seconds after the outage that caused it
_SURELY_ARRIVED_S = 1.0
_OUR_OUTAGE = "This computer was cut off, so the other player is not to blame. The game waits for them."


class Silences:
    def __init__(self, room: OpenRoom, seating: Seating, now: float) -> None:
        self._room, self._seating = room, seating
        self._awake_at = now

    def catch_up(self, now: float) -> None:
        """If this program stood still, nobody pays for it: not in health, on the clock, or as silence."""
        stalled_at, self._awake_at = self._awake_at, now
        if now - stalled_at < _STALL_S:
            return
        for live in self._room.games.values():
            live.skip(stalled_at, now)
        for connection in self._seating.connections.values():
            connection.heartbeat.heard_at += now - stalled_at
        if now - stalled_at > absence.PAUSE_AFTER_S:  # long enough for a guest to have given the link up
            self.excuse(lambda arrival: True, now)

    def excuse(self, is_cut_off: Callable[[Arrival], bool], now: float) -> None:
        """The host's side has failed those members, so no win can be claimed for their absence."""
        for member, arrival in self._seating.arrivals.items():
            if not arrival.is_local and is_cut_off(arrival):
                self._seating.excused_until[member] = now + _EXCUSED_S
                if (played := self._room.played_by(member)) and played[0].excuse(played[1], now):
                    self._seating.notify_host(_OUR_OUTAGE)

    def watch(self, now: float) -> None:
        for connection in list(self._seating.connections.values()):
            silence_s = connection.silence_s(now)
            if connection.member is None or connection.owes_copy:
                if now - connection.connected_at > HELLO_S:
                    self._seating.drop(connection, None, now)
            elif connection.is_watching:
                if silence_s > SPECTATOR_GONE_S:
                    self._seating.drop(connection, None, now)
            elif silence_s > absence.PAUSE_AFTER_S:
                self._seating.lose(connection.member, now)
            elif silence_s > absence.FREEZE_AFTER_S:
                self._stumble(connection, connection.member, now)

    def hear(self, connection: Connection, member: MemberId, now: float) -> None:
        """A packet has come. Messages do not count: only packets keep a duel going."""
        if not self._room.state.member(member).is_present:
            self._room.regain(member, now)
        if (played := self._room.played_by(member)) is None:
            return
        live, color = played
        if live.state.duel and not live.stretch and not self.is_truce(live, now):
            live.thaw(now)
        if color in live.state.owed and ENDINGS not in self._room.state.member(member).features:
            # It cannot say that it has the ending, but a link that stays up has delivered that.
            connection.ending_sent_at = connection.ending_sent_at or now
            if now - connection.ending_sent_at > _SURELY_ARRIVED_S:
                live.note_stored(color, live.state.id)
        else:
            connection.ending_sent_at = None

    def is_truce(self, live: LiveGame, now: float) -> bool:
        """With the freezes used up, a silence leaves both standing: nobody can tell whose link broke."""
        fighters = live.state.fighters
        return any(
            each.member in fighters and each.silence_s(now) > absence.FREEZE_AFTER_S
            for each in self._seating.connections.values()
        )

    def _stumble(self, connection: Connection, member: MemberId, now: float) -> None:
        connection.ending_sent_at = None
        live = self._room.followed_by(member)
        if live and live.stretch and live.stretch.may_freeze and self.is_truce(live, now):
            live.freeze(now, is_counted=True)
