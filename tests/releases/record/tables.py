"""Records an evening at a table, on the release's own simulator.

A transcript's `steps` are `[time, who, what, detail]`, on the referee's clock. `what` is one of:

    connect, disconnect    the link opens (with its binding), or closes
    up, down               a frame reaches the referee, or the seat: a message, or a packet in hex
    type, ask              the player types a line, or a screen makes a request for it
"""

# ruff: noqa: I001 (these are the release's modules, which ruff does not find here)
import json

import msgspec
from msgspec.structs import replace

from benchmarks.simulation import Simulation
from chess_rules.clocks import TimeControl
from fpschess.match import messages as m
from fpschess.match.intents import Typed
from fpschess.match.options import Options
from fpschess.match.seat import Identity, Seat
from fpschess.players.duel_bot import DuelBot
from netcode import packets
from netcode.link import Channel
from netcode.simulated import Conditions

PASSWORD = "sesäme"
LINK = Conditions(round_trip_s=0.04)
_FEN = "r3k3/7p/8/3p4/4P3/2N5/7P/4K2R w - - 0 1"
_CHOSEN = Options(fen=_FEN, clock=TimeControl(300, 2))
TABLES = {
    "classic": replace(_CHOSEN, handicap=(80, 60)),
    "champions": replace(_CHOSEN, loadout="champions", arena="courtyard", rules="regicide", rate=60),
    "pong": replace(_CHOSEN, duel="pong"),
}


class Recording(Simulation):
    def __init__(self, options, seed):
        self.steps, self.people = [], {}
        super().__init__(options, LINK, seed)

    def add_program(self, name, conditions, offset_s=0.0, rate=1.0):
        self.people[name] = program = super().add_program(name, conditions, round(offset_s), rate)
        program.name = name
        self.identify(program, Identity(name, len(self.people), wants_briefing=name == "Guest"))
        return program

    def identify(self, program, identity, password=""):
        program.identity, program.seat = identity, Seat(identity, 0, program.clock(self.now))
        program.seat.password = password

    def arrive(self, name, password, watches):
        program = self.add_program(name, LINK, 1000 * len(self.people))
        self.identify(program, Identity(name, watches=watches), password)
        self.connect(program, name)
        self.run(0.2)
        return program

    def connect(self, program, origin="guest"):
        if program.name == "Guest" and not self.state.is_locked:
            program.seat.password = PASSWORD  # it comes once the table is locked
            return
        at = len(self.steps)
        super().connect(program, origin)
        self.steps.insert(at, [round(self.now, 4), program.name, "connect", f"link {program.link}"])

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
                "events": msgspec.to_builtins(program.events),
                "farewell": msgspec.to_builtins(program.seat.farewell),
            }
            for name, program in self.people.items()
        }
        return {"code": self.state.code, "people": people, "steps": self.steps}

    def _note(self, program, what, detail):
        self.steps.append([round(self.now, 4), program.name, what, detail])

    def intend(self, program, intent):
        what = ("type", intent.line) if isinstance(intent, Typed) else ("ask", msgspec.to_builtins(intent))
        self._note(program, *what)
        super().intend(program, intent)

    def _to_referee(self, link, frame):
        program = self._programs[link]
        if program is not self.host or frame.data.startswith(packets.COMMANDS):  # only its fighter matters
            self._note(program, "up", _detail(frame))
        super()._to_referee(link, frame)

    def _to_seat(self, program, link, frame):
        if program is not self.host and program.link == link:
            self._note(program, "down", _detail(frame))
        super()._to_seat(program, link, frame)


def _detail(frame):
    return frame.data.hex() if frame.channel is Channel.BATTLE else json.loads(frame.data)


def transcripts():
    return {name: _evening(options, seed) for seed, (name, options) in enumerate(TABLES.items())}


def _evening(options, seed):
    table = Recording(Options(), seed)
    for part in (_lobby, _chess, _duel, _ending):
        part(table, table.host, table.guest, options)
    return table.transcript()


def _lobby(table, host, guest, options):
    table.run(0.1)
    table.do(host, m.Lock(PASSWORD))
    table.do(host, m.Admit(True))
    table.arrive("Stranger", "open", watches=False).is_running = False
    table.connect(guest)
    table.run(0.3)
    table.arrive("Spectator", PASSWORD, watches=True)
    table.do(guest, m.Introduce("Gäst", 5))
    table.do(guest, m.Ready(table.state.options))
    table.do(host, m.Configure(options))
    table.do(host, m.Start())  # refused: the guest agreed to other options
    table.do(guest, "/say Ready when you are")
    table.do(guest, m.Ready(options))
    table.do(host, m.Start())


def _chess(table, host, guest, options):
    spectator = table.people["Spectator"]
    for program, line in [
        (host, "h3"),
        (guest, "h6"),
        (guest, "/takeback"),
        (host, "/accept"),
        (guest, "h5"),
        (guest, "/abort"),  # refused: too late
        (host, "/draw"),
        (guest, "/decline"),
        (spectator, "/say Boo"),
        (host, "/say Hush"),
        (host, "Rg1"),
        (guest, "/draw"),
        (host, "/decline"),
    ]:
        table.do(program, line)
    for absent in ([guest], [guest, spectator]):  # the second time, the guest comes back to empty stands
        for turn in (table.disconnect, table.connect):
            for program in absent:
                turn(program)
                table.run(0.6)
    table.do(guest, "Rb8")


def _duel(table, host, guest, options):
    """The link falls silent in the middle, for long enough to pause the game."""
    table.do(host, "Nxd5")
    table.do(guest, m.Brace())
    host.players, guest.players = [DuelBot(2, 1)], [DuelBot(4, 2)]
    table.run_until(lambda: _has_scored(table.referee.match.stretch.authority.standing.world, host.events))
    table.run(0.2)
    table.set_conditions(guest, LINK._replace(outages=((table.now, table.now + 3.5),)))
    table.run_until(lambda: not table.state.duel)
    host.players = guest.players = []
    table.run(0.3)


def _has_scored(world, events):
    is_hit = any(type(event).__name__ == "Hit" for event in events)
    return is_hit or (hasattr(world, "points") and world.points(0) + world.points(1))


def _ending(table, host, guest, options):
    table.do(guest, "/resign")
    table.do(guest, m.Propose("rematch", (70, 120)))
    table.do(host, "/accept")
    table.do(guest, "h4")
    table.do(host, "/draw")
    table.do(guest, "/draw")
    table.do(host, "/rematch")
    table.do(guest, "/accept")
    table.do(host, "Kd2")
    table.do(host, m.Leave())
