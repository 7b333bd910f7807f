"""One party on the simulated network. Each program has a real store, and a new one knows only that."""

import contextlib
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.party.state import Party, PartyRules
from fpschess.match.referee.outbox import Outbox
from fpschess.match.seat.report import Report
from fpschess.players.duel_bot import DuelBot
from fpschess.players.unattended import Unattended
from fpschess.store.games import Games
from fpschess.wiring.host.refereeing import continued
from fpschess.wiring.runners.saver import store
from simulator.duels import PAWNS
from simulator.network import Conditions
from simulator.party.brief_player import BriefPlayer
from simulator.simulation import PERFECT, SimulatedProgram, Simulation

LIMIT_S = 3600
_LINK = Conditions(0.03, jitter_s=0.01, loss=0.02)
_MISHAP_EVERY_S, _MISHAPS = 2.0, 6


@dataclass(eq=False)
class Friend:
    name: str
    games: Games
    program: SimulatedProgram
    events: list[e.Event] = field(default_factory=list)
    """Of all of its programs."""
    has_gone_home: bool = False


class Evening:
    def __init__(self, rules: PartyRules, players: int, seed: int, folder: Path) -> None:
        """The last of three or more players comes late."""
        self._chance, self._folder = random.Random(seed), folder
        self.warnings: list[str] = []
        self.mishaps: list[str] = []
        self.simulation = simulation = Simulation(PAWNS, _LINK, seed, party=rules)
        simulation.on_outbox = self._on_outbox
        self._founders = players - (players > 2)
        self.host, self.guests = (
            self._friend("Host", simulation.host),
            [self._friend("Guest", simulation.guest)],
        )
        for number in range(2, players + 1 - rules.host_plays):
            is_late = players > 2 and number == players - rules.host_plays
            simulation.at(
                self._chance.uniform(1, 5) if is_late else 0.0, partial(self._arrive, f"Guest {number}")
            )

    @property
    def party(self) -> Party:
        party = self.simulation.referee.room.party
        assert party
        return party

    def run(self) -> None:
        """Raises TimeoutError for a party that does not end, or whose end does not reach all who stayed."""
        simulation = self.simulation
        simulation.run_until(lambda: self.party.stage != "gathering")
        for _ in range(_MISHAPS):
            simulation.run(self._chance.uniform(0, 2 * _MISHAP_EVERY_S))
            if self.party.stage == "running":
                mishap = self._chance.choice(self._mishaps())
                self.mishaps.append(mishap.__name__.strip("_"))
                mishap(
                    self._chance.choice(
                        [each for each in self.guests if each.program.is_running] or self.guests
                    )
                )
        simulation.run_until(self._has_ended, LIMIT_S)
        simulation.run(1)

    def close(self) -> None:
        for friend in (self.host, *self.guests):
            friend.games.close()

    def _has_ended(self) -> bool:
        return self.party.stage == "over" and all(
            each.program.is_running and (party := each.program.seat.mirror.party) and party.stage == "over"
            for each in self.guests
            if not each.has_gone_home
        )

    def _mishaps(self) -> list[Callable[[Friend], None]]:
        return [
            self._host_crash,
            self._host_crash,
            self._crash,
            self._crash,
            self._rest,
            self._departure,
            self._removal,
            self._ruling,
        ]

    def _host_crash(self, friend: Friend) -> None:
        self.host.games.close()
        (record,) = self.host.games.open_parties("host")
        self.simulation.restart_host(continued(record, "", self.host.games))
        self._man(self.host, self.simulation.host)
        for each in self.guests:
            self._later(partial(self._reconnect, each.program), 0.5, 4)

    def _crash(self, friend: Friend) -> None:
        if friend.program.is_running:
            friend.program.is_running = False
            self._later(partial(self._start_again, friend), 1.5, self._chance.choice((3, 20, 45)))

    def _rest(self, friend: Friend) -> None:
        self._ask(friend, m.Rest(True))
        self._later(partial(self._ask, friend, m.Rest(False)), 1, 10)

    def _departure(self, friend: Friend) -> None:
        if friend.program.is_running:
            self._ask(friend, m.Leave())
            friend.program.is_running, friend.has_gone_home = False, True

    def _removal(self, friend: Friend) -> None:
        if friend.program.is_running and friend.program.seat.view:
            self._ask(self.host, m.Remove(friend.program.view.me))
            friend.program.is_running, friend.has_gone_home = False, True

    def _ruling(self, friend: Friend) -> None:
        if fixtures := self.party.fixtures:
            self._ask(
                self.host, m.Rule(self._chance.choice(fixtures).number, self._chance.choice(("1-0", "0-1")))
            )

    def _ask(self, friend: Friend, request: m.Request) -> None:
        if friend.program.is_running:
            self.simulation.intend(friend.program, request)

    def _later(self, action: Callable[[], None], least_s: float, most_s: float) -> None:
        self.simulation.at(self.simulation.now + self._chance.uniform(least_s, most_s), action)

    def _reconnect(self, program: SimulatedProgram) -> None:
        """Not while its link is up, when a host would refuse it."""
        if program.is_running and not self.simulation.is_linked(program):
            self.simulation.connect(program)

    def _arrive(self, name: str) -> None:
        self.guests.append(friend := self._friend(name, self._program(name)))
        self.simulation.connect(friend.program)

    def _start_again(self, friend: Friend) -> None:
        self._man(friend, program := self._program(friend.name))
        program.seat.secret = friend.games.secret_at(self.simulation.room.code)
        program.seat.record = friend.games.latest_in(self.simulation.room.code, "guest")
        self.simulation.connect(program)

    def _program(self, name: str) -> SimulatedProgram:
        return self.simulation.add_program(
            name, self._chance.choice((PERFECT, _LINK)), self._chance.uniform(-1e4, 1e4)
        )

    def _friend(self, name: str, program: SimulatedProgram) -> Friend:
        friend = Friend(name, Games(self._folder / f"{name}.sqlite3", self.warnings.append), program)
        self._man(friend, program)
        return friend

    def _man(self, friend: Friend, program: SimulatedProgram) -> None:
        def on_report(report: Report) -> None:
            store(friend.games, report.keeps)
            friend.events += report.events

        seed = self._chance.getrandbits(32)
        friend.program, program.on_report = program, on_report
        program.players = [Unattended(True, self._founders), BriefPlayer(seed), DuelBot(5, seed)]

    def _on_outbox(self, outbox: Outbox) -> None:
        store(self.host.games, outbox.keeps)


@contextlib.contextmanager
def played(rules: PartyRules, players: int, seed: int, folder: Path) -> Iterator[Evening]:
    with contextlib.closing(Evening(rules, players, seed, folder)) as evening:
        evening.run()
        yield evening
