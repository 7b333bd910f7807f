import asyncio
import contextlib
import sqlite3

import pytest

from fpschess.match.seat.keeping import SeatSecret
from fpschess.store.games import Games
from fpschess.wiring.runners.saver import Saver
from tests.support.games import WHITE_WINS, match, records_in, stored
from tests.support.network.event_loop import run_async

OPENING = [[stored(match("e2e4"))], [], [stored(match("e2e4 e7e5"))], []]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


@contextlib.asynccontextmanager
async def saving(path):
    warnings = []
    with contextlib.closing(Games(path, warnings.append)) as games:
        saver = Saver(games, lambda record: record, warnings.append)
        async with asyncio.timeout(30):
            yield saver, warnings
            await saver.close()


@contextlib.contextmanager
def locked(path):
    with contextlib.closing(Games(path, pytest.fail)) as games:
        games.check_writable()
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


async def until(condition):
    while not condition():
        await asyncio.sleep(0.02)


def announced(path):
    """For each announcement in order: its number, and how many plies another reader then finds on disk."""
    told = []

    def announce(number):
        told.append((number, len(records_in(path)[0].game.plies) if path.is_file() else None))

    async def play():
        async with saving(path) as (saver, warnings):
            for number, records in enumerate(OPENING):
                saver.after(records, lambda number=number: announce(number))
                await asyncio.sleep(0.05 * (number % 2))
        return told, warnings

    return run_async(play())


def test_nothing_is_announced_before_it_is_on_disk_or_out_of_its_order(path):
    told, warnings = announced(path)
    assert [number for number, _ in told] == [0, 1, 2, 3]
    assert all(plies >= least for (_, plies), least in zip(told, (1, 1, 2, 2), strict=True))
    assert warnings == []


def test_a_disk_that_fails_gives_one_warning_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    told, warnings = announced(tmp_path / "file" / "games.sqlite3")
    assert told == [(0, None), (1, None), (2, None), (3, None)]
    assert len(warnings) == 1
    assert "not being saved" in warnings[0]


def test_nothing_waits_for_a_locked_database_twice_and_all_is_saved_once_it_is_free(path):
    async def play():
        async with saving(path) as (saver, warnings):
            with locked(path):
                told = []
                saver.after([SeatSecret("TABLE7", "mine"), *OPENING[0]], lambda: told.append("first"))
                await until(lambda: told)
                saver.after([stored(match("e2e4 e7e5", outcome=WHITE_WINS))], lambda: told.append("second"))
                assert told == ["first", "second"]
            await until(lambda: "The game is being saved again." in warnings)
            assert records_in(path)[0].game.outcome == WHITE_WINS
            assert len(warnings) == 2

    run_async(play())
    with contextlib.closing(Games(path, pytest.fail)) as games:
        assert games.secret_at("TABLE7") == "mine"


def test_a_result_outlasts_a_program_that_ends_while_the_database_is_locked(path):
    async def play():
        async with saving(path) as (saver, _):
            saver.after(OPENING[0], lambda: None)
            await asyncio.sleep(0.1)
            saver.after([stored(match("e2e4 e7e5", outcome=WHITE_WINS))], lambda: None)

    with locked(path):
        run_async(play())
    assert [(len(each.game.plies), each.game.outcome) for each in records_in(path)] == [(2, WHITE_WINS)]
