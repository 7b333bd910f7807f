"""Records what happens at a table, on the release's own simulator.

A transcript's `steps` are `[time, who, what, detail]`, on the referee's clock. `what` is one of:

    connect, disconnect    the link opens (with its binding), or closes
    up, down               a frame reaches the referee, or the seat: a message, or a packet in hex
    type, ask              the player types a line, or a screen or a bot makes a request for it

From 0.2.0 on it also has the `room` and the `party` as they were opened, and the referee's `lots`.
"""

import json

import msgspec
from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.duels.stretches import Stretches
from fpschess.match.referee.referee import Referee
from fpschess.match.seat.intents import Typed
from fpschess.match.seat.seat import Identity, Seat
from netcode import packets
from netcode.link import Channel
from simulator.network import Conditions
from simulator.simulation import PERFECT, Simulation
from tests.releases.record.stores import keep

LINK = Conditions(round_trip_s=0.04)
_PULSE_EVERY_S = 0.19


class _NotedSeat(Seat):
    def __init__(self, identity, now, note):
        super().__init__(identity, 0, now)
        self._note = note

    def intend(self, intent, now):
        if isinstance(intent, Typed):
            self._note("type", intent.line)
        elif isinstance(intent, m.Message):
            self._note("ask", msgspec.to_builtins(intent))
        return super().intend(intent, now)


class _NotedStages(Stretches):
    def __init__(self, arenas, setups):
        super().__init__(arenas)
        self._setups = setups

    def set_up(self, kind, matchup, capture):
        self._setups.append(setup := super().set_up(kind, matchup, capture))
        return setup


class Recording(Simulation):
    """The guest's link is not open yet, so that the host can first lock the room."""

    def __init__(self, code, options, seed, stores, **more):
        self.steps, self.people, self.lots = [], {}, {"seed": seed, "tokens": [], "setups": []}
        self._code, self._is_open, self._pulsed_at = code, False, {}
        super().__init__(options, LINK, seed, **more)
        self._is_open = True
        self.on_outbox = lambda outbox: keep(stores["host"], outbox.keeps, outbox.to_record)
        if not self.room.company:
            self.guest.on_report = lambda report: keep(stores["guest"], report.keeps, report.recordings)
        self.run(0.1)

    def add_program(self, name, conditions, offset_s=0.0, rate=1.0, watches=False):
        self.people[name] = program = super().add_program(name, conditions, round(offset_s), rate)
        program.identity = Identity(name, len(self.people), name == "Guest", watches)
        program.seat = _NotedSeat(
            program.identity, program.clock(self.now), lambda *step: self._note(program, *step)
        )
        return program

    def arrive(self, name, password="", watches=False):
        program = self.people.get(name) or self.add_program(
            name, PERFECT, 1000 * len(self.people), 1, watches
        )
        program.seat.password = password
        self.connect(program, name)
        self.run(0.2)
        return program

    def connect(self, program, origin="guest"):
        if self._is_open or origin == "host":
            at = len(self.steps)
            super().connect(program, origin)
            self.steps.insert(
                at, [round(self.now, 4), program.identity.name, "connect", f"link {program.link}"]
            )

    def disconnect(self, program):
        self._note(program, "disconnect", None)
        link, program.link = program.link, 0
        self.close_link(link)
        self._report(program, program.seat.disconnect(program.clock(self.now)))

    def do(self, program, intent):
        self.intend(program, Typed(intent) if isinstance(intent, str) else intent)
        self.run(0.15)

    def transcript(self):
        people = {
            name: {
                "identity": program.identity._asdict(),
                "password": program.seat.password,
                "clock_offset_s": program.clock_offset_s,
                "events": program.events,
                "farewell": program.seat.farewell,
            }
            for name, program in self.people.items()
        }
        return msgspec.to_builtins(self._opened | {"lots": self.lots, "people": people, "steps": self.steps})

    def _token(self):
        self.lots["tokens"].append(token := super()._token())
        return token

    def _new_referee(self, opened):
        opened = opened._replace(
            room=replace(opened.room, code=self._code),
            party=opened.party and replace(opened.party, id=f"{self.lots['seed']:016x}"),
        )
        self._opened = {"room": opened.room, "party": opened.party}
        room = opened.opened(_NotedStages(self._arenas, self.lots["setups"]), self._token, self.lots["seed"])
        return Referee(room, opened.admission, self.now)

    def _note(self, program, what, detail):
        self.steps.append([round(self.now, 4), program.identity.name, what, detail])

    def _is_lost(self, way, frame):
        """The links lose most of their pulses, which would be most of a transcript."""
        if not frame.data.startswith(packets.PULSE):
            return False
        if self.now - self._pulsed_at.get(way, -1) < _PULSE_EVERY_S:
            return True
        self._pulsed_at[way] = self.now
        return False

    def _to_referee(self, link, frame):
        program = self._programs[link]
        if program is not self.host and self._is_lost((link, "up"), frame):
            return
        if program is not self.host or packets.holds_commands(frame.data):  # only its fighter matters
            self._note(program, "up", _detail(frame))
        super()._to_referee(link, frame)

    def _to_seat(self, program, link, frame):
        if program is not self.host and program.link == link:
            if self._is_lost((link, "down"), frame):
                return
            self._note(program, "down", _detail(frame))
        super()._to_seat(program, link, frame)


def _detail(frame):
    return frame.data.hex() if frame.channel is Channel.BATTLE else json.loads(frame.data)
