"""One member's side of a room: intents become requests, announcements a view and events.

A seat outlives its links: after `disconnect`, `connect` takes the same place back.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from fpschess import __version__
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game import absence
from fpschess.match.game.copies import copy_of
from fpschess.match.protocol import features
from fpschess.match.protocol.proofs import proof_of
from fpschess.match.record import Record
from fpschess.match.refusals import RefusedError
from fpschess.match.seat.chat import MAX_REASON, SeatChat
from fpschess.match.seat.collection import Collection
from fpschess.match.seat.intents import Intent, Typed
from fpschess.match.seat.keeping import Keeping
from fpschess.match.seat.mirror import Mirror
from fpschess.match.seat.pauses import Pauses
from fpschess.match.seat.report import Report
from fpschess.match.seat.thought import ThoughtTimer
from fpschess.match.seat.typed_lines import request_for
from fpschess.match.seat.unanswered import Unanswered
from fpschess.match.seat.uplink import Uplink
from fpschess.match.seat.view import View
from fpschess.match.state import HOST, Game
from fpschess.match.text import MAX_CHAT, clean
from netcode import packets
from netcode.heartbeat import PULSE_IN_DUEL_S, PULSE_S, Heartbeat
from netcode.link import Channel, Frame, PeerError
from netcode.onlooker import Onlooker
from netcode.replica import Control, Replica


class Identity(NamedTuple):
    name: str
    avatar: int = 0
    wants_briefing: bool = False
    watches: bool = False


class Seat:
    def __init__(self, identity: Identity, seed: int, now: float) -> None:
        self.secret = self.password = ""
        self.record: Record | None = None
        """A guest's own copy of its latest game in this room. A program that starts again gives it back."""
        self.farewell: m.Farewell | None = None
        self.mirror = Mirror(seed)
        self.host_lost_at: float | None = None
        self.unanswered = Unanswered()
        self._identity = identity
        self._uplink = Uplink(m.Hello(m.PROTOCOL, __version__), False, now)
        self._uplink.is_open = False
        self._chat, self._pauses = SeatChat(), Pauses()
        self._keeping, self._collection = Keeping(), Collection()
        self._thought = ThoughtTimer()
        self._report = Report()

    @property
    def heartbeat(self) -> Heartbeat:
        return self._uplink.heartbeat

    @property
    def view(self) -> View | None:
        """None until the referee has seated us."""
        mirror = self.mirror
        if mirror.room is None:
            return None
        return View(
            mirror.me,
            mirror.room,
            mirror.game,
            mirror.sheet.entries,
            mirror.sheet.fen,
            mirror.samples,
            mirror.aftermath,
            self.heartbeat.offset_s,
            self.host_lost_at,
            self.unanswered.holds_turn(mirror.game, mirror.room.is_couch),
            self._chat.is_muted,
            mirror.party,
            mirror.glances,
            mirror.partner_shapes,
            self._collection.recordings,
        )

    @property
    def watches(self) -> bool:
        return self._identity.watches

    @property
    def awaits_recording(self) -> bool:
        view = self.view
        return bool(
            self._collection.awaited and view and not features.lacking(view.room, features.RECORDINGS)
        )

    @property
    def _replica(self) -> Replica[Any, Any] | Onlooker[Any, Any] | None:
        """The running duel. Its ticks mean nothing until a pulse has told us the referee's time."""
        return self.mirror.replica if self.heartbeat.knows_offset else None

    def next_due(self, now: float) -> float:
        """When to call `advance` if nothing arrives."""
        due = now + PULSE_S if self._is_mute(now) else self.heartbeat.next_pulse_at
        replica = self._replica
        return min(due, replica.next_tick_at - self.heartbeat.offset_s) if replica else due

    def connect(self, binding: str, now: float) -> Report:
        """A link within this program has no binding."""
        hello = m.Hello(
            m.PROTOCOL,
            __version__,
            *self._identity[:3],
            proof_of(self.secret, binding),
            proof_of(self.password, binding),
            self.watches,
            features.FEATURES,
            m.Progress.of(self.record.game) if self.record else None,
        )
        self._uplink, self.farewell = Uplink(hello, bool(binding), now), None
        self._keeping.acknowledged.clear()
        self._collection.start_link()
        self.mirror.freeze()  # no stretch of a duel outlives its link
        self._send(hello)
        return self.advance(now)

    def disconnect(self, now: float) -> Report:
        self._uplink.is_open = False
        self._lose_host(now)
        return self._flush()

    def intend(self, intent: Intent, now: float) -> Report:
        try:
            if isinstance(intent, Control):
                self.control(intent, now)
            elif isinstance(intent, Typed) and (
                answer := self._chat.answer(intent.line, bool(self.mirror.party))
            ):
                self._report.events.append(answer)
            elif isinstance(intent, m.Leave | m.Seek | m.Deliver):
                self._send(intent)
            else:
                self._ask(intent, now)
        except RefusedError as refusal:
            self._report.events.append(e.Rejected(str(refusal), refusal.code))
        return self._flush()

    def control(self, control: Control, now: float) -> None:
        """Nothing comes of it until the next tick, so there is nothing to report."""
        if self._replica:
            self._replica.control(control, now + self.heartbeat.offset_s)

    def handle(self, frame: Frame, now: float) -> Report:
        if self._uplink.is_deaf(now):
            self.heartbeat.forget_clock()
            if self.host_lost_at is not None:
                self._send(m.Sync())
        self.heartbeat.heard_at = now
        try:
            if frame.channel is Channel.BATTLE:
                self._on_packet(frame.data, now)
            else:
                self._on_announcement(self._uplink.wire.read(frame.data), now)
        except PeerError as error:
            self.farewell = m.Farewell("misbehaved", clean(f"The host sent {error}.", MAX_REASON))
        return self._flush()

    def advance(self, now: float) -> Report:
        if self._uplink.silence_s(now) > absence.PAUSE_AFTER_S:
            self._lose_host(now)
        replica = self._replica
        commands = replica.advance(now + self.heartbeat.offset_s) if replica else None
        if not self._is_mute(now):
            pulse = self.heartbeat.pulse(now, PULSE_IN_DUEL_S if replica or self.watches else PULSE_S)
            self._report.frames += [Frame(Channel.BATTLE, data) for data in (commands, pulse) if data]
        return self._flush()

    def _is_mute(self, now: float) -> bool:
        """A player that hears nothing says nothing, so that a link broken one way stops the game too."""
        return not self._uplink.is_open or (self._uplink.is_deaf(now) and not self.watches)

    def _lose_host(self, now: float) -> None:
        if self.host_lost_at is None:
            self.host_lost_at = now
            self._report.events += self._pauses.follow(view) if (view := self.view) else []

    def _send(self, request: m.Request) -> None:
        self._report.frames += self._uplink.wire.write(request)

    def _ask(self, intent: m.Request | Typed, now: float) -> None:
        if (view := self.view) is None or self.host_lost_at is not None or self._uplink.is_new:
            raise RefusedError("lost", "There is no connection to the host.")
        board = self.mirror.sheet.board
        request = request_for(intent.line, view, board, now) if isinstance(intent, Typed) else intent
        if (feature := features.needed_for(request)) and (reason := view.obstacle(feature)):
            raise RefusedError("feature", reason)
        if isinstance(request, m.Say | m.Whisper):
            request = replace(request, text=clean(request.text, MAX_CHAT))
            if not request.text:
                return
        elif isinstance(request, m.Move):
            request = replace(request, thought_ms=self._thought.elapsed_ms(now, self.heartbeat.offset_s))
            self.heartbeat.give_way(now)
        elif isinstance(request, m.Act) and self.mirror.turns:
            self.mirror.turns.note_act(request.action)
        self.unanswered.add(request, view.followed)
        self._send(request)

    def _on_packet(self, data: bytes, now: float) -> None:
        if data.startswith(packets.PULSE):
            self.heartbeat.receive(data, now)
        elif data.startswith(packets.SNAPSHOT) and self._replica:
            self._replica.receive(data, now + self.heartbeat.offset_s)

    def _on_announcement(self, message: m.Announcement | m.Unknown, now: float) -> None:
        match message:
            case m.Unknown():
                pass
            case m.Welcome(secret):
                self._uplink.take_welcome(message, self.mirror.room)
                self.secret = secret or self.secret
                if message.wants_copy and self.record:
                    self._send(m.Restore(copy_of(self.record.game, self.record.seal)))
            case m.Farewell(cause, reason):
                self.farewell = m.Farewell(cause, clean(reason, MAX_REASON))
            case m.Update():
                self._follow(message, now)
            case m.Piece():
                self._report.recordings += self._collection.take(message)
            case _ if self._uplink.is_new and not isinstance(message, m.Notice):  # only that needs no game
                pass
            case m.Moved(ply) if (game := self.mirror.game) and ply == len(game.plies) + 1:
                self._follow(m.Update(None, message.applied_to(game), message.seal), now)
            case _:
                self._on_news(message, now)

    def _on_news(self, message: m.Announcement, now: float) -> None:
        """What changes neither the room nor the game."""
        mirror, events = self.mirror, self._report.events
        match message:
            case m.Moved():  # out of step
                self._send(m.Sync())
            case m.Fired() | m.Turn() | m.Refused(request="act"):
                events += mirror.follow_fight(message, now)
            case m.Decided():
                mirror.conclude(message, now)
                self._collection.expect(mirror.game)
            case m.Glances() | m.Drawn():
                mirror.look_round(message)
            case m.Sought() | m.Delivered():
                self._report.mail.append(message)
            case m.Refused(request=tag):
                self.unanswered.answer(tag)
            case m.Said(mirror.me, _, text, _, is_whisper):
                self.unanswered.answer((m.Whisper if is_whisper else m.Say)(text).tag)
        events += self._chat.hear(message, mirror.me)

    def _follow(self, update: m.Update, now: float) -> None:
        if (me := self._uplink.member) is None:
            raise PeerError("news of a game before the welcome")
        is_first = self.mirror.room is None
        events = self.mirror.follow(me, update, now)
        self.host_lost_at = None
        view = self.view
        assert view
        self._identity = self._identity._replace(watches=not view.member.is_seated)
        self._thought.follow(view.game.clocks if view.followed else None, now)
        if self._uplink.is_new and not view.is_host:
            self._report.events.append(
                e.Connected(view.member.route, host.name if (host := view.room.find(HOST)) else "")
            )
        if is_first and view.phase == "playing" and not (view.is_host or view.is_watching):
            self._pauses.note_absence()
        self._report.events += events
        keeps, stored = self._keeping.follow(view, update, self.secret, now)
        self._report.keeps += keeps if self._uplink.is_remote else []
        if fetch := self._collection.follow(view.followed, not view.is_watching):
            self._send(fetch)  # first, since a host that hears of the ending may leave
        for each in stored:
            self._send(each)
        if self._uplink.is_remote:
            self.record = next((each for each in keeps if isinstance(each, Record)), self.record)
        self._catch_up(view.followed)
        self._report.events += self._pauses.follow(view)

    def _catch_up(self, game: Game | None) -> None:
        if not self._uplink.is_new:
            self.unanswered.follow(game)
            return
        self._uplink.is_new, self._report.is_new_link = False, True
        for each in list(self.unanswered.after_break(game)):
            if isinstance(each, e.Rejected):
                self._report.events.append(each)
            else:
                self.unanswered.add(each, game)
                self._send(each)

    def _flush(self) -> Report:
        report, self._report = self._report, Report()
        return report
