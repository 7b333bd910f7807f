"""The real referee and two real seats, on a simulated network and a simulated clock.

No socket is opened and no time passes, so a whole game takes a fraction of a second and a seed
repeats it exactly. The tests use this too.
"""

import heapq
import itertools
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from battle.arena.setup import Arena
from fpschess.match.duels.stretches import Stretches
from fpschess.match.events import Event
from fpschess.match.game.game import LiveGame
from fpschess.match.options import Options
from fpschess.match.party.state import Party, PartyRules
from fpschess.match.record import Record
from fpschess.match.recording.packed import Fight
from fpschess.match.referee.connection import HOST_ARRIVAL, Arrival
from fpschess.match.referee.outbox import Outbox
from fpschess.match.referee.referee import Referee
from fpschess.match.room.admission import Admission
from fpschess.match.room.records import Opening, reopened
from fpschess.match.seat.intents import Intent
from fpschess.match.seat.report import Report
from fpschess.match.seat.seat import Identity, Seat
from fpschess.match.seat.view import View
from fpschess.match.state import Company, Game, Room
from fpschess.players.player import Player
from fpschess.players.unattended import Unattended
from fpschess.wiring.arenas import load_arenas
from netcode.authority import Authority
from netcode.link import Frame
from simulator.network import Conditions, SimulatedPath

PERFECT = Conditions()


@dataclass(eq=False)
class SimulatedProgram:
    """A seat, with a clock of its own and a path each way to the referee."""

    seat: Seat
    conditions: Conditions
    up: SimulatedPath
    down: SimulatedPath
    clock_offset_s: float = 0.0
    clock_rate: float = 1.0
    link: int = 0
    players: list[Player] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    on_report: Callable[[Report], None] = lambda report: None
    """Called before its frames leave, as a saver is."""
    wakes_at: float = 0.0
    is_running: bool = True
    tamper: Callable[[Frame], list[Frame]] = lambda frame: [frame]
    """Stands between the seat and its link, as a modified program would."""

    def clock(self, time: float) -> float:
        return time * self.clock_rate + self.clock_offset_s

    @property
    def record(self) -> Record | None:
        return self.seat.record

    @property
    def view(self) -> View:
        view = self.seat.view
        assert view is not None, "not seated yet"
        return view


class Simulation:
    def __init__(
        self,
        options: Options,
        conditions: Conditions = PERFECT,
        seed: int = 0,
        drift: float = 0.0,
        authority_type: type[Authority[Any, Any]] = Authority,
        arenas: Mapping[str, Arena] | None = None,
        party: PartyRules | None = None,
        company: Company | None = None,
    ) -> None:
        self._arenas, self._authority_type = arenas or load_arenas(), authority_type
        self.now = 0.0
        self.record: Record | None = None
        """The host's latest."""
        self.on_record: Callable[[Record], None] = lambda record: None
        self.on_outbox: Callable[[Outbox], None] = lambda outbox: None
        self.on_frame: Callable[[SimulatedProgram, Frame, bool], None] = lambda program, frame, is_upward: (
            None
        )
        self._chance = random.Random(seed)
        self._queue: list[tuple[float, int, Callable[[], None]]] = []
        self._order, self._links = itertools.count(), itertools.count(1)
        self._programs: dict[int, SimulatedProgram] = {}
        room = Room("TABLE7", options, admits_spectators=party is not None, company=company)
        self.referee = self._new_referee(
            Opening(room, Admission(self._token, "", {}), party=Party("party", party) if party else None)
        )
        self.host = self.add_program("Host", PERFECT)
        self.guest = self.add_program("Guest", conditions, self._chance.uniform(-1e4, 1e4), 1 + drift)
        self.connect(self.host, "host")
        self.connect(self.guest)
        self.at(0.0, self._advance_referee)

    @property
    def room(self) -> Room:
        return self.referee.room.state

    @property
    def live(self) -> LiveGame:
        """The game on the first board."""
        return next(iter(self.referee.room.games.values()))

    @property
    def game(self) -> Game:
        return self.live.state

    def add_program(
        self, name: str, conditions: Conditions, offset_s: float = 0.0, rate: float = 1.0
    ) -> SimulatedProgram:
        up, down = (SimulatedPath(conditions, self._chance.getrandbits(32)) for _ in range(2))
        seat = Seat(Identity(name), self._chance.getrandbits(32), self.now * rate + offset_s)
        return SimulatedProgram(seat, conditions, up, down, offset_s, rate)

    def add_spectator(
        self, name: str = "Spectator", conditions: Conditions = PERFECT, password: str = ""
    ) -> SimulatedProgram:
        program = self.add_program(name, conditions, self._chance.uniform(-1e4, 1e4))
        program.seat = Seat(Identity(name, watches=True), 0, program.clock(self.now))
        program.seat.password = password
        self.connect(program, name)
        return program

    def connect(self, program: SimulatedProgram, origin: str = "guest") -> None:
        program.link = next(self._links)
        program.up, program.down = (
            SimulatedPath(program.conditions, self._chance.getrandbits(32)) for _ in range(2)
        )
        self._programs[program.link] = program
        arrival = HOST_ARRIVAL if origin == "host" else Arrival("direct", f"link {program.link}", origin)
        self._dispatch(self.referee.connect(program.link, arrival, self.now))
        self._report(program, program.seat.connect(arrival.binding, program.clock(self.now)))

    def is_linked(self, program: SimulatedProgram) -> bool:
        """To the host that now runs."""
        return program.link in self._programs

    def close_link(self, link: int) -> None:
        self._dispatch(self.referee.disconnect(link, self.now))

    def set_conditions(self, program: SimulatedProgram, conditions: Conditions) -> None:
        program.conditions = program.up.conditions = program.down.conditions = conditions

    def restart_host(self, stored: Record | Opening) -> None:
        """As if the host's program had been killed, and started again from what it had stored."""
        self.host.is_running = False
        self._programs.clear()
        self.referee = self._new_referee(
            reopened(stored, self._token) if isinstance(stored, Record) else stored
        )
        self.host = self.add_program("Host", PERFECT)
        self.connect(self.host, "host")

    def start(self) -> "Simulation":
        """Takes both seats through the lobby."""
        for program in (self.host, self.guest):
            program.players.append(Unattended(claims=False))
        self.run_until(lambda: all(each.seat.mirror.game for each in (self.host, self.guest)))
        return self

    def intend(self, program: SimulatedProgram, intent: Intent) -> None:
        self._report(program, program.seat.intend(intent, program.clock(self.now)))

    def send(self, program: SimulatedProgram, frame: Frame) -> None:
        self.on_frame(program, frame, True)
        for time in program.up.arrivals(frame.channel, self.now, len(frame.data)):
            self.at(time, partial(self._to_referee, program.link, frame))

    def at(self, time: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._queue, (time, next(self._order), action))

    def run(self, seconds: float) -> None:
        end = self.now + seconds
        while self._queue[0][0] <= end:
            self._step()
        self.now = end

    def run_until(self, is_done: Callable[[], object], limit_s: float = 120) -> None:
        end = self.now + limit_s
        while not is_done():
            if self.now > end:
                raise TimeoutError(f"still waiting after {limit_s} simulated seconds")
            self._step()

    def _token(self) -> str:
        return f"{self._chance.getrandbits(64):016x}"

    def _new_referee(self, opened: Opening) -> Referee:
        stretches, seed = Stretches(self._arenas, self._authority_type), self._chance.getrandbits(32)
        return Referee(opened.opened(stretches, self._token, seed), opened.admission, self.now)

    def _step(self) -> None:
        time, _, action = heapq.heappop(self._queue)
        self.now = max(self.now, time)
        action()

    def _advance_referee(self) -> None:
        self._dispatch(self.referee.advance(self.now))
        self.at(self.referee.next_due(self.now), self._advance_referee)

    def _to_referee(self, link: int, frame: Frame) -> None:
        if link in self._programs:
            self._dispatch(self.referee.handle(link, frame, self.now))

    def _dispatch(self, outbox: Outbox) -> None:
        self.on_outbox(outbox)
        for record in outbox.records:
            self.record = record
            self.on_record(record)
        for each in outbox.to_record:
            if isinstance(each, Fight):
                self.referee.deliver(each.packed())
        for link, frame in outbox.frames:
            program = self._programs[link]
            self.on_frame(program, frame, False)
            for time in program.down.arrivals(frame.channel, self.now, len(frame.data)):
                self.at(time, partial(self._to_seat, program, link, frame))

    def _to_seat(self, program: SimulatedProgram, link: int, frame: Frame) -> None:
        if program.is_running and program.link == link:
            self._report(program, program.seat.handle(frame, program.clock(self.now)))

    def _wake(self, program: SimulatedProgram, time: float) -> None:
        if not program.is_running or time != program.wakes_at:
            return
        now, seat = program.clock(self.now), program.seat
        program.wakes_at = 0.0
        if program.players and (view := seat.view):
            for player in program.players:
                for intent in player.play(view, now):
                    self._pass_on(program, seat.intend(intent, now))
        self._report(program, seat.advance(now))

    def _pass_on(self, program: SimulatedProgram, report: Report) -> None:
        program.events += report.events
        program.on_report(report)
        for frame in report.frames:
            for sent in program.tamper(frame):
                self.send(program, sent)

    def _report(self, program: SimulatedProgram, report: Report) -> None:
        self._pass_on(program, report)
        due = (program.seat.next_due(program.clock(self.now)) - program.clock_offset_s) / program.clock_rate
        due = max(due, self.now) + 1e-7
        if not program.wakes_at or due < program.wakes_at:
            program.wakes_at = due
            self.at(due, partial(self._wake, program, due))
