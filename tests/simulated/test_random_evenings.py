"""Random evenings in one room. Members come, go, lose their links and ask for anything at any time.

Nothing may raise, no honest program may be called misbehaved, and once the links have healed everyone must
see the same room and game. Some speak as release 0.1.0 does. A seed repeats a walk exactly.
"""

import random
from collections import defaultdict

import pytest
from msgspec.structs import replace

from chess_rules.clocks import TimeControl
from fpschess.match import messages as m
from fpschess.match.game.copies import copy_of
from fpschess.match.options import COLORS, Options
from fpschess.match.protocol.wire import REQUESTS, framed
from fpschess.match.seat.seat import Identity, Seat
from simulator.network import Conditions
from simulator.simulation import Simulation
from tests.support.tables import OPEN_FIELD

STEPS, MOST_PROGRAMS, HEALING_ROUNDS = 120, 5, 4
LAGGY = Conditions(round_trip_s=0.12, jitter_s=0.03)
NEAR_THE_END = "6k1/5ppp/8/3p4/4P3/8/5PPP/R5K1 w - - 0 1"


class Evening(Simulation):
    """Also does what the wiring does: closes links, keeps each guest's store, and calls again."""

    def __init__(self, seed):
        self.chance, self.log = random.Random(seed), []
        self.open_links, self.records, self.old = set(), [], set()
        super().__init__(self._options(), LAGGY, seed, arenas=OPEN_FIELD)
        self.on_record = self.records.append
        self.others, self.names = [self.guest], defaultdict(lambda: "Host", {self.guest: "Guest"})
        self.run(0.5)
        self.intend(self.host, m.Admit(True))

    def connect(self, program, origin="guest"):
        super().connect(program, origin)
        self.open_links.add(program.link)

    def walk(self):
        steps = {
            self.ask: 40, self.go_on: 30, self.join: 5, self.leave: 5, self.cut: 4, self.call_again: 6,
            self.restart_guest: 3, self.crash_host: 2, self.excuse: 1,
        }  # fmt: skip
        for _ in range(STEPS):
            self.chance.choices(list(steps), list(steps.values()))[0]()
            self.run(self.chance.choice((0, 0, 0.02, 0.07, 0.2, 0.2, 0.5, 1.5)))
            self._check_farewells()
        self.heal()
        self.check_agreement()

    def ask(self):
        program = self.chance.choice([self.host, self.host, *self.others])
        if program.seat.view:
            self._intend(program, self._any_request(program.view))

    def go_on(self):
        """What a willing player would do next, so that walks get into games and out of them."""
        program = self.chance.choice([self.host, *self.others[:2]])
        if (view := program.seat.view) is None:
            return
        if view.phase == "lobby":
            self._intend(program, m.Start() if view.is_host else m.Ready(view.room.revision))
        elif view.game.offer:
            self._intend(program, m.Reply(view.game.offer.number, True))
        elif view.phase == "over":
            self._intend(program, self.chance.choice((m.Propose("rematch"), m.Propose("rematch"), m.Lobby())))
        elif moves := list(program.seat.mirror.sheet.board.legal_moves):
            move = m.Move(len(view.game.plies) + 1, self.chance.choice(moves).uci())
            self._intend(program, m.Continue() if view.game.pause else move)

    def join(self):
        if len(self.others) < MOST_PROGRAMS:
            self._start(f"P{len(self.log)}", self.chance.random() < 0.5)

    def leave(self):
        if program := self._any_other():
            self._intend(program, m.Leave())
            self._stop(program)
            if self.chance.random() < 0.4:
                self._start(self.names[program], program.seat.watches, program.seat)

    def cut(self):
        if program := self._any_other():
            seconds, is_both_ways = self.chance.choice((0.7, 2, 4, 7)), self.chance.random() < 0.7
            self._note(f"{self.names[program]} is cut off for {seconds} s, both ways: {is_both_ways}")
            for path in (program.up, program.down) if is_both_ways else (program.up,):
                path.conditions = LAGGY._replace(outages=((self.now, self.now + seconds),))

    def call_again(self):
        for program in self.others:
            if program.seat.host_lost_at is not None or program.link not in self.open_links:
                self._note(f"{self.names[program]} calls again")
                self.connect(program)

    def restart_guest(self):
        if program := self._any_other():
            self._note(f"{self.names[program]} is killed")
            self._stop(program)
            self.run(self.chance.choice((0.1, 1.2, 4)))
            self._start(self.names[program], program.seat.watches, program.seat)

    def crash_host(self):
        """Now and then its disk had failed a while before."""
        if self.records:
            del self.records[max(1, len(self.records) - self.chance.choice((0, 0, 2, 6))) :]
            self._note(f"the host starts again from {m.Progress.of(self.records[-1].game)}")
            self.open_links.clear()
            self.restart_host(self.records[-1])
            self.run(0.01)
            for program in self.others:
                program.link = 0
                self._report(program, program.seat.disconnect(program.clock(self.now)))

    def excuse(self):
        self._note("the host has slept")
        self._dispatch(self.referee.excuse(lambda arrival: True, self.now))

    def heal(self):
        self.run(8)
        for _ in range(HEALING_ROUNDS):
            self._check_farewells()
            self.call_again()
            self.run(1.5)
        self._check_farewells()

    def check_agreement(self):
        for program in (self.host, *self.others):
            view = program.seat.view
            assert view, "a program is neither seated nor turned away"
            assert view.host_lost_at is None, "a program has not come back"
            if program in self.old:
                self._check_old(program)
                continue
            live = self.referee.room.followed_by(view.me)
            assert view.room == self.room, "a seat sees another room"
            truth = live and m.Progress.of(live.state)
            assert (view.followed and m.Progress.of(view.game)) == truth, "a seat sees another game"
            assert not program.seat.unanswered, "a request has no answer"
            assert not (live and live.state.color_of(view.me) in live.state.owed), "an ending stays owed"
        for game in (each.state for each in self.referee.room.games.values()):
            for color in COLORS if game.phase == "playing" else ():
                is_here = self.room.member(game.team(color).mover).is_present
                assert is_here != bool(game.absence(color)), "the game and the room differ on who is away"

    def _check_old(self, program):
        """Its member ids are its own."""
        game, truths = program.view.followed, self.referee.room.games
        truth = game and truths[game.id].state
        assert not game or (game.plies, game.outcome) == (truth.plies, truth.outcome), (
            "an old seat sees another game"
        )

    def _dispatch(self, outbox):
        super()._dispatch(outbox)
        self.open_links -= set(outbox.closed)

    def _check_farewells(self):
        for program in (self.host, *self.others):
            if farewell := program.seat.farewell:
                assert farewell.cause != "misbehaved", farewell.reason
                assert program is not self.host, farewell.reason
                self._note(f"{self.names[program]} is sent away: {farewell.cause}")
                self._stop(program)

    def _start(self, name, watches, earlier=None):
        self._note(f"{name} starts, watching: {watches}, with its store: {bool(earlier)}")
        program = self.add_program(name, LAGGY)
        program.seat = Seat(Identity(name, watches=watches), 0, self.now)
        program.seat.password = "pw"
        if earlier:
            program.seat.secret, program.seat.record = earlier.secret, earlier.record
        if self.chance.random() < 0.25:
            program.tamper = _as_first_release
            self.old.add(program)
        self.names[program] = name
        self.others.append(program)
        self.connect(program)

    def _stop(self, program):
        program.is_running = False
        self.others.remove(program)

    def _any_other(self):
        return self.chance.choice(self.others) if self.others else None

    def _intend(self, program, request):
        self._note(f"{self.names[program]}: {str(request)[:70]}")
        self.intend(program, request)

    def _note(self, text):
        self.log.append(f"{self.now:7.2f} {text}")

    def _options(self):
        pick = self.chance.choice
        clock = pick((None, TimeControl(60, 0), TimeControl(600, 0)))
        return Options(
            pick((*COLORS, "random")), NEAR_THE_END, clock, duel=pick(("off", "off", "pong", "arena"))
        )

    def _any_request(self, view):
        pick, game = self.chance.choice, view.followed
        member, flag = pick(view.room.members).id, self.chance.random() < 0.7
        copy = copy_of(game, "0.0.00") if game else m.Copy("", 0, (), None, "")
        return pick((
            m.Lock(pick(("", "pw"))), m.Admit(flag), m.Introduce(pick(("Host", "Guest", "")), 1),
            m.Configure(self._options()), m.Ready(pick((None, 0, view.room.revision))), m.Start(),
            m.Remove(member), m.Sit(), m.Sit(), m.Lobby(), m.Brace(), m.Resign(), m.Resign(), m.Abort(),
            m.Move(pick((0, 1, 2)), pick(("e4d5", "a1a8", "a1a1"))), m.Continue(), m.Say("hello"), m.Sync(),
            *(m.Propose(kind) for kind in ("draw", "takeback", "rematch", "pause")),
            m.Reply(game.offer.number if game and game.offer else 0, flag),
            m.Decide(pick(("claim", "wait"))), m.Stored(copy.id), m.Restore(copy),
            m.Seek((m.Missing(copy.id, "x"),)), m.Deliver(member, copy, "x"),
        ))  # fmt: skip


def _as_first_release(frame):
    """A hello that names no feature has both ends of its link translate."""
    is_hello = frame.data.startswith(b'{"type":"hello"')
    return [framed(replace(REQUESTS.read(frame.data), features=(), progress=None)) if is_hello else frame]


@pytest.mark.parametrize("seed", [*range(25), 411])
def test_a_random_evening_ends_with_everyone_agreed(seed):
    evening = Evening(seed)
    try:
        evening.walk()
    except Exception as error:
        error.add_note("\n".join(evening.log[-30:]))
        raise
