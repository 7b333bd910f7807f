"""Puts today's seat, or today's referee, where the release's stood in a transcript.

`record/tables.py` says what a transcript holds.
"""

import hashlib
import hmac
import itertools
import json
from collections import defaultdict, deque

import msgspec

from battle.arena.setup import ArenaSetup
from fpschess.match import messages as m
from fpschess.match.duels.stretches import Stretches
from fpschess.match.kinds.registry import Setup
from fpschess.match.options import Options
from fpschess.match.party.state import Party
from fpschess.match.recording.packed import Fight
from fpschess.match.referee.connection import HOST_ARRIVAL, Arrival
from fpschess.match.referee.referee import Referee
from fpschess.match.room.admission import Admission
from fpschess.match.room.records import Opening
from fpschess.match.room.room import OpenRoom
from fpschess.match.seat.intents import Typed
from fpschess.match.seat.seat import Identity, Seat
from fpschess.match.state import Room
from fpschess.wiring.arenas import load_arenas
from netcode import packets
from netcode.link import Channel, Frame

_HOST_LINK = 0
_INSTANT_S = 1e-7


def frame_of(detail):
    if isinstance(detail, str):
        return Frame(Channel.BATTLE, bytes.fromhex(detail))
    return Frame(Channel.STATE, json.dumps(detail).encode())


def detail_of(frame):
    return frame.data.hex() if frame.channel is Channel.BATTLE else json.loads(frame.data)


def recorded(transcript, name, direction):
    return [detail for _, who, what, detail in transcript["steps"] if (who, what) == (name, direction)]


def messages_in(details):
    return [each for each in details if isinstance(each, dict)]


class TodaysSeat:
    """Does what that person did. Times are on the referee's clock."""

    def __init__(self, person):
        self.events, self.sent = [], deque()
        self._offset_s, self._now = person["clock_offset_s"], 0.0
        self.seat = Seat(Identity(**person["identity"]), 0, self._offset_s)
        self.seat.password = person["password"]

    @property
    def due(self):
        return max(self.seat.next_due(self._now + self._offset_s) - self._offset_s, self._now) + _INSTANT_S

    def call(self, method, *arguments, now):
        self._now = now
        report = method(*arguments, now + self._offset_s)
        self.events += json.loads(msgspec.json.encode(report.events))
        self.sent += report.frames

    def take(self, now, what, detail):
        match what:
            case "connect":
                self.call(self.seat.connect, detail, now=now)
            case "disconnect":
                self.call(self.seat.disconnect, now=now)
            case "down":
                self.call(self.seat.handle, frame_of(detail), now=now)
            case "type":
                self.call(self.seat.intend, Typed(detail), now=now)
            case "ask" if detail["type"] == "ready" and "revision" not in detail:
                self.call(self.seat.intend, m.Ready(self.seat.view.room.revision), now=now)
            case "ask":
                self.call(self.seat.intend, msgspec.convert(detail, m.Request), now=now)


def replay_to_seat(transcript, name):
    today = TodaysSeat(transcript["people"][name])
    for time, who, what, detail in transcript["steps"]:
        while (due := today.due) <= time:
            today.call(today.seat.advance, now=due)
        if who == name:
            today.take(time, what, detail)
    return today


class _SameStages(Stretches):
    """A recorded paddle cannot follow another ball, nor a recorded fighter start from another place."""

    def __init__(self, transcript):
        super().__init__(load_arenas())
        states = (
            each["match"] for each in messages_in(recorded(transcript, "Guest", "down")) if "match" in each
        )
        self._duels = {
            (len(state["plies"]), duel["uci"]): duel
            for state in reversed([*states])
            if (duel := state["duel"])
        }

    def set_up(self, kind, matchup, capture):
        setup = msgspec.convert(
            self._duels[len(capture.board.move_stack), capture.move.uci()]["setup"], Setup
        )
        todays = super().set_up(kind, matchup, capture._replace(seed=getattr(setup, "seed", capture.seed)))
        return msgspec.structs.replace(todays, arena=setup.arena) if isinstance(setup, ArenaSetup) else todays


class TodaysHost:
    """The referee with its own seat, whose fighter gets the recorded host's commands."""

    def __init__(self, transcript):
        self.referee = self._referee_for(transcript)
        self.host = TodaysSeat(transcript["people"]["Host"])
        self.heard = defaultdict(list)
        """By each of the others, as the transcript would have it."""
        self._links, self._names, self._bindings = {"Host": _HOST_LINK}, {}, {}
        self._referee_due = 0.0

    def run_to(self, time):
        while (now := min(self._referee_due, self.host.due)) <= time:
            if now == self._referee_due:
                self._dispatch(self.referee.advance(now), now)
                self._referee_due = self.referee.next_due(now)
            else:
                self.host.call(self.host.seat.advance, now=now)
            self._pass_on_hosts_frames(now)

    def take(self, now, who, what, detail):
        if what == "up":
            frame = frame_of(self._echoed(who, detail))
            self._dispatch(self.referee.handle(self._links[who], frame, now), now)
        elif who == "Host":
            if what == "connect":
                self.referee.connect(_HOST_LINK, HOST_ARRIVAL, now)
            self.host.take(now, what, "" if what == "connect" else detail)
        elif what == "connect":
            link = self._links[who] = len(self._names) + 1
            self._names[link], self._bindings[who] = who, detail
            self._dispatch(self.referee.connect(link, Arrival("direct", detail, who), now), now)
        elif what == "disconnect":
            self._dispatch(self.referee.disconnect(self._links[who], now), now)
        self._pass_on_hosts_frames(now)

    def _referee_for(self, transcript):
        tokens = (f"{number:016x}" for number in itertools.count(1)).__next__
        room = OpenRoom(Room(transcript["code"], Options()), _SameStages(transcript), tokens, 0)
        return Referee(room, Admission(tokens, "", {}), 0.0)

    def _echoed(self, who, detail):
        """A referee chooses secrets and numbers freely. An old seat gives back those that it was told."""
        told = messages_in(self.heard["Guest" if who == "Host" else who])
        match detail:
            case {"type": "hello", "seat_proof": proof} if proof:
                secret = next(each["secret"] for each in told if each["type"] == "welcome")
                proof = hmac.new(secret.encode(), self._bindings[who].encode(), hashlib.sha256)
                return detail | {"seat_proof": proof.hexdigest()}
            case {"type": "reply"}:
                state = next(each["match"] for each in reversed(told) if "match" in each)
                return detail | {"offer": state["offer"]["number"]}
        return detail

    def _pass_on_hosts_frames(self, now):
        while self.host.sent:
            frame = self.host.sent.popleft()
            if not packets.holds_commands(frame.data):
                self._dispatch(self.referee.handle(_HOST_LINK, frame, now), now)

    def _dispatch(self, outbox, now):
        for link, frame in outbox.frames:
            if link == _HOST_LINK:
                self.host.call(self.host.seat.handle, frame, now=now)
            else:
                self.heard[self._names[link]].append(detail_of(frame))


class _RecordedStages(Stretches):
    def __init__(self, setups):
        super().__init__(load_arenas())
        self._setups = iter(setups)

    def set_up(self, kind, matchup, capture):
        return msgspec.convert(next(self._setups), Setup)


class TodaysRoomHost(TodaysHost):
    """From release 0.2.0 on. It is given the recorded lots, since a recorded shell cannot find another
    fleet. So if a duel of turns comes to draw otherwise from its seed, its old draws must be put in here."""

    def _referee_for(self, transcript):
        lots = transcript["lots"]
        tokens = iter(lots["tokens"]).__next__
        room, party = msgspec.convert((transcript["room"], transcript["party"]), tuple[Room, Party | None])
        opening = Opening(room, Admission(tokens, "", {}), party=party)
        room = opening.opened(_RecordedStages(lots["setups"]), tokens, lots["seed"])
        return Referee(room, opening.admission, 0.0)

    def _echoed(self, who, detail):
        return detail

    def _dispatch(self, outbox, now):
        for fight in (each for each in outbox.to_record if isinstance(each, Fight)):
            self.referee.deliver(fight.packed())
        super()._dispatch(outbox, now)


def replay_to_referee(transcript):
    today = TodaysRoomHost(transcript) if "lots" in transcript else TodaysHost(transcript)
    for time, who, what, detail in transcript["steps"]:
        today.run_to(time)
        today.take(time, who, what, detail)
    return today
