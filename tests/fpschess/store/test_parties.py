import contextlib
import sqlite3

import pytest
from msgspec.structs import replace

from chess_rules.board import KingsBoard
from chess_rules.outcome import Outcome
from fpschess.match.options import Options
from fpschess.match.record import PartyRecord
from fpschess.match.state import Ply, Room, Tally
from fpschess.store.career import career_of
from fpschess.store.database import StoreError
from fpschess.store.files.exports import export_pgn
from fpschess.store.files.pgn import read_loaders
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.store.replays import stored_replay
from fpschess.wiring.resuming import newest_resumable, resumable
from tests.support.games import WHITE_WINS, match, stored
from tests.support.parties import after, running

CODE = stored(match()).code


def record_of(party, role="host"):
    return PartyRecord(party.at_rest(), Room(CODE, Options()), role, 0)


@pytest.fixture
def folders(tmp_path):
    return Folders.within(tmp_path)


@pytest.fixture
def store(folders):
    with contextlib.closing(Games(folders.database, (warnings := []).append)) as games:
        games.warnings = warnings
        yield games


def run_sql(folders, statement):
    with contextlib.closing(sqlite3.connect(folders.database, isolation_level=None)) as database:
        database.execute(statement)


def test_only_a_host_keeps_ratings_and_a_name_is_never_more_than_text(store):
    party = after(running("round-robin", 2), "A")
    party = party.with_contestant(replace(party.contestant(0), name="Zoë'); DROP TABLE x;--"))
    store.save_party(record_of(party, "guest"))
    assert store.ratings() == {}
    store.save_party(record_of(party))
    assert store.ratings() == {
        "zoë'); drop table x;--": party.contestant(0).ratings,
        "b": party.contestant(1).ratings,
    }
    assert [(each.role, each.party) for each in store.parties()] == [("host", party)]


def test_a_party_is_not_stored_without_its_games(store, folders):
    store.open()
    run_sql(folders, "CREATE TRIGGER broken BEFORE INSERT ON plies BEGIN SELECT RAISE(ABORT, 'no room'); END")
    with pytest.raises(StoreError):
        store.save_party(record_of(running("knockout", 2)), [stored(match("e2e4"))])
    assert (store.parties(), store.history(), store.ratings()) == ([], [], {})


def test_a_partys_game_is_continued_only_as_the_party(store, folders):
    party = running("round-robin", 2)
    store.save_party(record_of(party), [stored(match("e2e4"))])
    assert [each.party for each in (*resumable(store, folders), *newest_resumable(store, folders))] == [
        party.at_rest()
    ] * 2
    store.save_party(record_of(after(party, "A")))
    assert resumable(store, folders) == []


def test_a_party_that_cannot_be_read_is_named_and_hides_no_other(store, folders):
    for name in ("first", "second"):
        store.save_party(record_of(replace(running("knockout", 2), id=name)))
    run_sql(folders, "UPDATE parties SET record = x'00' WHERE id = 'second'")
    assert (
        [each.party.id for each in store.parties()],
        "party second cannot be read" in store.warnings[0],
    ) == (["first"], True)


def test_two_guests_in_one_data_folder_do_not_undo_each_others_moves(store):
    for moves, secrets in (("e2e4 e7e5", ("white", "")), ("e2e4", ("", "black"))):
        store.save(stored(match(moves), "guest", secrets=secrets))
    assert ([each.plies for each in store.history()], store.warnings) == ([2], [])


def test_a_game_of_duels_only_is_replayed_exported_and_counted(store, tmp_path):
    tallies = Tally(4, 2), Tally(4, 1)
    plies = Ply("e4e5", "won", tallies), Ply("e5e4", "won", tallies), Ply("e4e5", "won", tallies)
    options = Options(fen=KingsBoard.FEN, rules="regicide", duels_only=2)
    store.save(
        stored(
            replace(
                match("", outcome=WHITE_WINS), options=options, plies=plies, outcome=Outcome("1-0", "duels")
            )
        )
    )
    (record,) = store.copies(match().id)
    path = export_pgn(tmp_path, record)
    assert (stored_replay(record).plies, '[Duels "2-1"]' in path.read_text()) == (plies, True)
    assert [each().result for each in read_loaders(path)] == ["1-0"]
    career = career_of(store.history())
    assert (career.duels_only.duels, career.duels_only.won, dict(career.pieces)) == (3, 2, {})
