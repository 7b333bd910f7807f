"""What a duel of two queens writes to the host's database."""

import contextlib
import sqlite3
import statistics
import tempfile
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self
from unittest import mock

import msgspec

from benchmarks.figures import Figure
from benchmarks.harness.positions import CAPTURE, QUEENS
from fpschess.match.record import Record
from fpschess.store.games import Games
from simulator.duels import by_side, fought
from simulator.simulation import Simulation

DUELS = 40
LEAST_S = 4.4
LIMIT_BYTES = 30_000


class Written(NamedTuple):
    bound_bytes: int
    records: int
    json_bytes: int
    """Had each record been written whole."""
    log_bytes: int
    seconds: float
    """Of fighting, after the countdown."""


class _Metered(sqlite3.Connection):
    """Counts the values that are bound to any statement which changes a row. A number is 8 bytes."""

    bound_bytes = 0

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        with self._counting([values]):
            return super().execute(sql, values)

    def executemany(self, sql: str, rows: Iterable[Any], /) -> sqlite3.Cursor:
        with self._counting(rows := list(rows)):
            return super().executemany(sql, rows)

    @contextlib.contextmanager
    def _counting(self, rows: list[Any]) -> Iterator[Self]:
        before = self.total_changes
        yield self
        if self.total_changes != before:
            for row in rows:
                self.bound_bytes += sum(map(_size_of, row.values() if isinstance(row, dict) else row))


def _size_of(value: object) -> int:
    if isinstance(value, str | bytes):
        return len(value.encode() if isinstance(value, str) else value)
    return 0 if value is None else 8


@contextlib.contextmanager
def _metered_games(path: Path) -> Iterator[tuple[Games, _Metered]]:
    connect, opened = sqlite3.connect, list[_Metered]()

    def metered(*arguments: Any, **options: Any) -> _Metered:
        opened.append(connect(*arguments, **options, factory=_Metered))
        return opened[-1]

    with contextlib.closing(Games(path, print)) as games:
        with mock.patch("sqlite3.connect", metered):
            games.open()
        (connection,) = opened
        connection.execute("PRAGMA wal_autocheckpoint = 0")  # so that the log only grows
        yield games, connection


def written(seed: int) -> Written:
    """From the capture's request to the record of its result."""
    simulation, records = Simulation(QUEENS, seed=seed).start(), list[Record]()
    opening, simulation.on_record = simulation.record, records.append
    simulation.intend(by_side(simulation)[0], CAPTURE)
    simulation.run_until(lambda: simulation.live.stretch)
    assert opening
    assert simulation.live.stretch
    began = simulation.now + simulation.live.stretch.countdown_s(simulation.now)
    fought(simulation, seed)
    with tempfile.TemporaryDirectory() as folder, _metered_games(Path(folder, "games")) as (games, meter):
        games.save(opening)
        log = Path(folder, "games-wal")
        meter.bound_bytes, log_bytes = 0, log.stat().st_size
        for record in records:
            games.save(record)
        if not meter.bound_bytes or games.copies(opening.game.id)[0].game.plies != simulation.game.plies:
            raise SystemExit("The duel was not seen to reach the database, so this measures nothing.")
        json_bytes = sum(len(msgspec.json.encode(record)) for record in records)
        grown = log.stat().st_size - log_bytes
        return Written(meter.bound_bytes, len(records), json_bytes, grown, simulation.now - began)


def measure(call: Namespace) -> Iterator[Figure]:
    duels = [each for each in map(written, range(DUELS)) if each.seconds >= LEAST_S]
    yield Figure(f"Queen duels of at least {LEAST_S} s, of {DUELS}", len(duels), "", at_least=1)
    if not duels:
        return
    lengths_s = [each.seconds for each in duels]
    yield Figure("Their median length", statistics.median(lengths_s), "s")
    yield Figure("The longest", max(lengths_s), "s")
    shortest = min(duels, key=lambda each: each.seconds)
    for name, duel in (("the shortest", shortest), ("the one that wrote most", max(duels))):
        name = f"Values written in {name}, {duel.seconds:.1f} s"
        yield Figure(name, duel.bound_bytes, "bytes", None, LIMIT_BYTES, duel.json_bytes)
        yield Figure("Its records", duel.records, "")
        yield Figure("What SQLite's log grew by, in whole pages", duel.log_bytes, "bytes")
