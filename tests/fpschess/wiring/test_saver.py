import asyncio

from fpschess.store.games import Games
from fpschess.wiring.runners.saver import Saver
from tests.support.games import HOST, match


def announced(path, records):
    """For each announcement in order: its number, and how many plies another reader then finds on disk."""
    told, warnings = [], []

    def announce(number):
        reader = Games(path, warnings.append)
        told.append((number, len(reader.history()[0].state.plies) if path.is_file() else None))
        reader.close()

    async def play():
        games = Games(path, warnings.append)
        saver = Saver(games, lambda: HOST, warnings.append)
        for number, record in enumerate(records):
            saver.after(record, lambda number=number: announce(number))
            await asyncio.sleep(0.05 * (number % 2))
        await saver.close()
        games.close()

    asyncio.run(play())
    return told, warnings


def test_nothing_is_announced_before_it_is_on_disk_or_out_of_its_order(tmp_path):
    told, warnings = announced(tmp_path / "games.sqlite3", [match("e2e4"), None, match("e2e4 e7e5"), None])
    assert [number for number, _ in told] == [0, 1, 2, 3]
    assert all(plies >= least for (_, plies), least in zip(told, (1, 1, 2, 2), strict=True))
    assert warnings == []


def test_a_disk_that_fails_gives_one_warning_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    told, warnings = announced(tmp_path / "file" / "games.sqlite3", [match("e2e4"), None, match("e2e4 e7e5")])
    assert told == [(0, None), (1, None), (2, None)]
    assert len(warnings) == 1
    assert "not being saved" in warnings[0]
