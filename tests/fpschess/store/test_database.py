"""The file itself: damage, newer versions, and the steps between formats."""

import contextlib
import sqlite3

import pytest

from fpschess.store.database import MIGRATIONS, StoreError, open_database
from tests.support.disks import small_disk
from tests.support.games import match, run_sql, stored


@pytest.mark.parametrize("padding_bytes", [0, 3_000_000], ids=["small", "too large to check on opening"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * (len(data) // 14),
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_database_is_set_aside_untouched(opened, path, damage, padding_bytes):
    with contextlib.closing(opened()) as games:
        games.save(stored(match("e2e4")))
    run_sql(path, "INSERT INTO seats VALUES ('', zeroblob(?))", padding_bytes)
    path.write_bytes(damaged := damage(path.read_bytes()))
    warnings = []
    games = opened(warnings.append)
    games.save(stored(match("d2d4", "next")))
    (aside,) = path.parent.glob("games-damaged-*.sqlite3")
    assert aside.read_bytes() == damaged
    assert str(aside) in warnings[0]
    assert [game.id for game in games.history()] == ["next"]


def test_damage_in_a_large_database_is_found_by_the_read_that_meets_it(opened, path):
    with contextlib.closing(opened()) as games:
        games.save(stored(match("e2e4")))
    run_sql(path, "INSERT INTO seats VALUES ('', zeroblob(3000000))")
    query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'plies'"
    ((page, size),) = run_sql(path, query)
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    warnings = []
    games = opened(warnings.append)
    assert (len(games.history()), warnings) == (1, [])
    assert games.find("aa11") == []
    assert "were damaged" in warnings[0]


def test_a_database_from_a_newer_version_is_left_alone(opened, path):
    with contextlib.closing(sqlite3.connect(path)) as newer:
        newer.executescript("CREATE TABLE novelties (x); PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer FPS Chess"):
        opened().save(stored(match()))
    assert path.read_bytes() == before


def test_a_migration_keeps_the_games_and_one_that_fails_changes_nothing(opened, path):
    with contextlib.closing(opened()) as games:
        games.save(stored(match("e2e4")))
    step = "ALTER TABLE games ADD COLUMN note TEXT DEFAULT 'new'"
    with pytest.raises(StoreError):
        open_database(path, pytest.fail, (*MIGRATIONS, (step, "NOT SQL")))
    with contextlib.closing(open_database(path, pytest.fail, (*MIGRATIONS, (step,)))) as database:
        assert database.execute("SELECT id, note FROM games").fetchall() == [("aa11", "new")]
        assert database.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS) + 1,)


@pytest.mark.parametrize("has_crashed", [False, True])
def test_a_full_disk_is_read_whole_and_written_again_once_it_has_room(opened, path, has_crashed):
    with small_disk(path.parent) as fill:
        with contextlib.closing(opened()) as games:
            games.save(stored(match("e2e4")))
            left = {each: each.read_bytes() for each in (path, path.with_name(f"{path.name}-wal"))}
        for file, data in left.items() if has_crashed else ():  # the game is then in the log alone
            file.write_bytes(data)
        filler, reader = fill(), opened()
        assert [game.id for game in reader.history()] == ["aa11"]
        assert len(reader.find("aa11")[0].game.plies) == 1
        reader.open()
        filler.unlink()
        opened().save(stored(match("d2d4", "next")))
        assert len(reader.history()) == 2
