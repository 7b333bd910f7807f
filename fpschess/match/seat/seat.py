"""One participant's side of a table: intents become requests, announcements a view and events.

Every public method that takes `now` returns a report. A seat outlives its links: after `disconnect`,
`connect` takes the same place back.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fpschess import __version__
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game import absence
from fpschess.match.room.admission import proof_of
from fpschess.match.seat.chat import MAX_REASON, SeatChat
from fpschess.match.seat.intents import Intent, Typed
from fpschess.match.seat.mirror import Mirror
from fpschess.match.seat.typed_lines import request_for
from fpschess.match.seat.view import View
from fpschess.match.state import MatchState, RefusedError, Role
from fpschess.match.text import clean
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


@dataclass
class Report:
    frames: list[Frame] = field(default_factory=list)
    events: list[e.Event] = field(default_factory=list)
    record: MatchState | None = None
    """The guest's own copy, to be stored before the events are shown."""


class Seat:
    def __init__(self, identity: Identity, seed: int, now: float) -> None:
        self.secret = self.password = ""
        self.has_conceded = False
        self.farewell: m.Farewell | None = None
        self.heartbeat = Heartbeat(now)
        self.mirror: Mirror | None = None
        self.host_lost_at: float | None = None
        self._identity, self._seed = identity, seed
        self._role: Role | Literal["spectator"] | None = None
        self._chat = SeatChat()
        self._is_linked = self._is_new_link = self._is_paused = self._is_awaiting_answer = False
        self._report = Report()

    @property
    def view(self) -> View | None:
        """None until the referee has seated us."""
        if (mirror := self.mirror) is None:
            return None
        return View(
            mirror.role,
            mirror.state,
            mirror.sheet.entries,
            mirror.sheet.fen,
            mirror.samples,
            mirror.aftermath,
            self.heartbeat.offset_s,
            self.host_lost_at,
            self._is_awaiting_answer,
            mirror.is_watching,
            self._chat.spectators,
            self._chat.is_muted,
        )

    @property
    def _replica(self) -> Replica[Any, Any] | Onlooker[Any, Any] | None:
        """The running duel. Its ticks mean nothing until a pulse has told us the referee's time."""
        return self.mirror.replica if self.mirror and self.heartbeat.knows_offset else None

    @property
    def _is_remote(self) -> bool:
        return self._role in ("guest", "spectator")

    def next_due(self, now: float) -> float:
        """When to call `advance` if nothing arrives."""
        due = now + PULSE_S if self._is_mute(now) else self.heartbeat.next_pulse_at
        replica = self._replica
        return min(due, replica.next_tick_at - self.heartbeat.offset_s) if replica else due

    def connect(self, binding: str, now: float) -> Report:
        self.heartbeat, self.farewell = Heartbeat(now), None
        self._is_linked = self._is_new_link = True
        self._is_awaiting_answer = False
        if self.mirror:
            self.mirror.freeze()  # no stretch of a duel outlives its link
        self._request(
            m.Hello(
                m.PROTOCOL,
                __version__,
                *self._identity[:3],
                proof_of(self.secret, binding),
                proof_of(self.password, binding),
                self._identity.watches,
            )
        )
        return self.advance(now)

    def disconnect(self, now: float) -> Report:
        self._is_linked = False
        self._lose_host(now)
        return self._flush()

    def intend(self, intent: Intent, now: float) -> Report:
        try:
            if isinstance(intent, Control):
                if self._replica:
                    self._replica.control(intent, now + self.heartbeat.offset_s)
            elif isinstance(intent, Typed) and (answer := self._chat.answer(intent.line)):
                self._report.events.append(answer)
            elif self.mirror is None or (self.host_lost_at is not None and not isinstance(intent, m.Leave)):
                raise RefusedError("There is no connection to the host.")
            else:
                self._request(request_for(intent.line, self.mirror) if isinstance(intent, Typed) else intent)
        except RefusedError as refusal:
            self._report.events.append(e.Rejected(str(refusal)))
        return self._flush()

    def handle(self, frame: Frame, now: float) -> Report:
        if self._is_remote and now - self.heartbeat.heard_at > absence.FREEZE_AFTER_S:
            self.heartbeat.forget_clock()
            if self.host_lost_at is not None:
                self._request(m.Sync())
        self.heartbeat.heard_at = now
        try:
            if frame.channel is Channel.BATTLE:
                self._on_packet(frame.data, now)
            else:
                self._on_announcement(m.read_announcement(frame.data), now)
        except PeerError as error:
            self.farewell = m.Farewell("misbehaved", clean(f"The host sent {error}.", MAX_REASON))
        return self._flush()

    def advance(self, now: float) -> Report:
        if self._is_remote and now - self.heartbeat.heard_at > absence.PAUSE_AFTER_S:
            self._lose_host(now)
        replica = self._replica
        commands = replica.advance(now + self.heartbeat.offset_s) if replica else None
        if not self._is_mute(now):
            pulse = self.heartbeat.pulse(
                now, PULSE_IN_DUEL_S if replica or self._identity.watches else PULSE_S
            )
            self._report.frames += [Frame(Channel.BATTLE, data) for data in (commands, pulse) if data]
        return self._flush()

    def _is_mute(self, now: float) -> bool:
        """A guest that hears nothing says nothing, so that a link broken one way stops the game too."""
        is_deaf = self._role == "guest" and now - self.heartbeat.heard_at > absence.FREEZE_AFTER_S
        return is_deaf or not self._is_linked

    def _request(self, request: m.Request) -> None:
        is_couch = self.mirror is not None and self.mirror.state.is_couch  # there, to propose is to agree
        self._is_awaiting_answer |= isinstance(request, m.Move | m.Propose if is_couch else m.Move)
        self.has_conceded = isinstance(request, m.Resign | m.Abort) or self.has_conceded
        self._report.frames.append(m.framed(request))

    def _lose_host(self, now: float) -> None:
        if self.host_lost_at is None:
            self.host_lost_at = now

    def _on_packet(self, data: bytes, now: float) -> None:
        if data.startswith(packets.PULSE):
            self.heartbeat.receive(data, now)
        elif data.startswith(packets.SNAPSHOT) and self._replica:
            self._replica.receive(data, now + self.heartbeat.offset_s)

    def _on_announcement(self, message: m.Announcement, now: float) -> None:
        match message:
            case m.Welcome(role, secret):
                self._role, self.secret = role, secret or self.secret
            case m.Farewell(cause, reason):
                self.farewell = m.Farewell(cause, clean(reason, MAX_REASON))
            case m.State(state) if self._role:
                self.mirror = self.mirror or Mirror(self._role, state, self._seed)
                self.host_lost_at = None
                self._follow(self.mirror, state, now)
            case _ if self.mirror:
                self._on_news(self.mirror, message, now)
            case _:
                raise PeerError("news of a game before the welcome")

    def _on_news(self, mirror: Mirror, message: m.Announcement, now: float) -> None:
        events = self._report.events
        match message:
            case m.Moved(ply) if ply == len(mirror.state.plies) + 1:
                self._follow(mirror, message.applied_to(mirror.state), now)
            case m.Moved():
                self._request(m.Sync())
            case m.Fired(side, health_left):
                events.append(e.Shot(mirror.color_of_side(side)))
                if health_left is not None:
                    events.append(e.Hit(mirror.color_of_side(1 - side), health_left))
            case m.Decided():
                mirror.conclude(message, now)
            case _:
                self._is_awaiting_answer &= not isinstance(message, m.Refused)
                events += self._chat.hear(message, mirror, self._identity.name)

    def _follow(self, mirror: Mirror, state: MatchState, now: float) -> None:
        old = mirror.state
        events = mirror.follow(state)
        if (old.id, old.plies, old.phase, bool(old.duel)) != (
            state.id,
            state.plies,
            state.phase,
            bool(state.duel),
        ):
            self._is_awaiting_answer = False
        if mirror.role == "guest":
            if self._is_new_link and mirror.state.host:
                events.insert(0, e.Connected(state.route, mirror.state.host.name))
                is_restarted = state is old and state.phase == "playing" and not mirror.is_watching
                self._is_paused |= is_restarted
                self._is_new_link = False
            if state.phase != "lobby" and not mirror.is_watching:
                self._report.record = absence.as_stored(mirror.state, now + self.heartbeat.offset_s)
        self._report.events += events

    def _note_pause(self, mirror: Mirror) -> None:
        state = mirror.state
        is_paused = state.phase == "playing" and (state.pause is not None or self.host_lost_at is not None)
        if is_paused and not self._is_paused:
            has_countdown = state.pause.until is not None if state.pause else not state.by_invite
            self._report.events.append(e.Paused(absence.GRACE_S if has_countdown else None))
        elif self._is_paused and not is_paused and state.phase == "playing":
            self._report.events.append(e.Resumed(mirror.sheet.fen))
        self._is_paused = is_paused

    def _flush(self) -> Report:
        if self.mirror:
            self._note_pause(self.mirror)
        report, self._report = self._report, Report()
        return report
