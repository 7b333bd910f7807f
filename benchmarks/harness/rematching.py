"""Keeps two real programs playing for as long as a benchmark needs, and times one of them."""

import random
import time
from collections.abc import Iterator

from msgspec.structs import replace

from battle.duel import FIRE
from benchmarks.harness.positions import CAPTURE, QUEENS, long_game
from benchmarks.harness.seats import Ears
from benchmarks.harness.witness import Witness
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.options import Color, Options
from fpschess.match.seat.view import View
from fpschess.wiring.runtime import clock
from fpschess.wiring.table import Table
from netcode.replica import Control
from netcode.schedule import Schedule

OPTIONS = {
    "moves": Options(clock=None, duel="off"),
    "shots": replace(QUEENS, clock=None, rate=60, handicap=(500, 500)),
}
"""Queens fire often. At 60 Hz no shot waits for the next update, which would hide a slow host."""

_LINES = {"off": long_game(0), "arena": [CAPTURE.uci]}
_WAIT_S = 60


def _move_in(view: View) -> m.Move | None:
    """None once the line is played out."""
    line, plies = _LINES[view.options.duel], len(view.entries)
    return m.Move(plies + 1, line[plies]) if plies < len(line) else None


def _poll(what: str) -> Iterator[None]:
    end = time.monotonic() + _WAIT_S
    while time.monotonic() < end:
        yield
        time.sleep(0.01)
    raise TimeoutError(f"no {what} in {_WAIT_S} s")


class Rematcher:
    """Plays its line, resigns, and asks for a rematch."""

    def __init__(self, moves: bool = True) -> None:
        self._moves = moves
        self._asked: tuple[str, str] | None = None

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        if view.may_move and (move := _move_in(view)):
            yield from [move] if self._moves else []
        elif (view.may_move or view.phase == "over") and self._asked != (view.game.id, view.phase):
            self._asked = view.game.id, view.phase
            yield m.Resign() if view.may_move else m.Propose("rematch")


def time_moves(table: Table, ears: Ears, chance: random.Random, count: int) -> list[float]:
    """From each request to its confirmation, in ms."""
    times_ms = []
    for _ in _poll("move"):
        if (view := table.view) and view.may_move and (move := _move_in(view)):
            time.sleep(chance.uniform(0.01, 0.03))
            ears.forget()
            sent = time.time()
            table.submit(move)
            times_ms.append((ears.wait_for(e.Move)[0] - sent) * 1000)
        if len(times_ms) == count:
            break
    return times_ms


class ShotTimer:
    """A player that fires all the time, and a listener to its seat.

    Its finger is unsteady, or each shot of a duel would wait equally long for the next update.
    Its host is on this machine, so their clocks are the same.
    """

    def __init__(self) -> None:
        self._stretches: list[tuple[Witness, list[float]]] = []
        self._schedule: Schedule | None = None
        self._color: Color | None = None
        self._chance = random.Random(0)

    def play(self, view: View, now: float) -> Iterator[Control]:
        if view.duel:
            if view.duel.schedule != self._schedule:
                self._schedule, self._color = view.duel.schedule, view.color
                self._stretches.append((Witness(len(self._stretches)), []))
            for control in self._stretches[-1][0].play(view, now):
                buttons = control.command.buttons & ~FIRE | FIRE * self._chance.getrandbits(1)
                yield control._replace(command=control.command._replace(buttons=buttons))

    def hear(self, event: e.Event) -> None:
        if isinstance(event, e.Shot) and event.by == self._color:
            self._stretches[-1][1].append(clock.now())

    def timed(self, first_stretch: int = 0) -> list[tuple[float, float]]:
        """The time of each confirmed shot's tick, and how many ms later it was confirmed."""
        return [
            (shot.time, (at - shot.time) * 1000)
            for witness, confirmed in self._stretches[first_stretch:]
            for shot, at in zip(witness.shots, confirmed, strict=False)
        ]

    def time_shots(self, count: int) -> list[float]:
        """From the tick of each of the next shots to its confirmation, in ms."""
        start, times_ms = clock.now(), []
        for _ in _poll("shot"):
            time.sleep(0.05)
            times_ms = [delay for at, delay in self.timed(-2) if at > start]
            if len(times_ms) >= count:
                break
        return times_ms[:count]
