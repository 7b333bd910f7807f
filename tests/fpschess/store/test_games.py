import contextlib
import sqlite3
import threading
from pathlib import Path

import chess
import pytest
from msgspec.structs import replace

from chess_rules.clocks import Clocks
from chess_rules.outcome import ABORTED, Outcome
from fpschess.match.game import absence
from fpschess.match.state import Company
from fpschess.store.career import Marksmanship, career_of
from fpschess.store.database import MIGRATIONS, StoreError, open_database
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.store.occupancy import Occupancy
from fpschess.wiring.resuming import resumable
from tests.support.games import GUEST, HOST, WHITE_WINS, match, stored
from tests.support.tables import table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def opened(path):
    """Opens the same file again, as another window would."""
    with contextlib.ExitStack() as stack:
        yield lambda warn=pytest.fail: stack.enter_context(contextlib.closing(Games(path, warn)))


def test_a_game_comes_back_whole_with_any_name(opened):
    names = ("x'); DROP TABLE games;--", 'a "b"\nc 王')
    state = replace(
        match("e2e4 d7d5 e4d5- d8d6", outcome=WHITE_WINS, names=names, rate=60), clocks=Clocks(1234, 5)
    )
    opened().save(state, HOST)
    (game,) = opened().history()
    assert (game.state, game.claim, game.is_both_sides) == (state, HOST, False)


def test_saving_again_follows_moves_and_takebacks(opened):
    games = opened()
    for moves in ("e2e4", "e2e4 e7e5 g1f3", "e2e4", "e2e4 c7c5", "d2d4 d7d5"):
        games.save(match(moves), HOST)
        assert [game.state for game in games.history()] == [match(moves)]


def test_history_is_newest_first_and_lists_a_game_of_two_windows_once(opened):
    games = opened()
    games.save(match("e2e4", "old"), GUEST)
    games.save(match("e2e4", "new"), GUEST)
    games.save(match("e2e4 e7e5", "new"), HOST)
    games.save(match("e2e4 c7c5", "old"), GUEST)
    listed = [(game.state.id, game.claim.role, game.is_both_sides) for game in games.history()]
    assert listed == [("new", "host", True), ("old", "guest", False)]


def test_only_unfinished_games_whose_seat_is_free_can_be_resumed(opened, tmp_path):
    games, folders = opened(), Folders.within(tmp_path)
    games.save(match(game="done"), GUEST)
    games.save(match(game="done", outcome=WHITE_WINS), HOST)
    games.save(match(game="open"), HOST)
    games.save(match(game="open"), GUEST)
    assert [(game.state.id, game.claim.role) for game in resumable(games, folders)] == [
        ("open", "host"),
        ("open", "guest"),
    ]
    running = Occupancy(folders.locks, "TABLE7", "host")
    assert running.take()
    assert [game.claim.role for game in resumable(games, folders)] == ["guest"]
    running.release()
    assert len(resumable(games, folders)) == 2


def test_windows_that_start_and_write_at_once_lose_nothing(opened):
    def write(games, game):
        for count in range(1, 25):
            games.save(match(" ".join((["g1f3", "g8f6", "f3g1", "f6g8"] * 6)[:count]), game), HOST)

    threads = [threading.Thread(target=write, args=(opened(), f"game{number}")) for number in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [len(game.state.plies) for game in opened().history()] == [24] * 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_database_is_set_aside_untouched(opened, path, damage):
    with contextlib.closing(opened()) as games:
        games.save(match("e2e4"), HOST)
    path.write_bytes(damaged := damage(path.read_bytes()))
    warnings = []
    games = opened(warnings.append)
    games.save(match("d2d4", "next"), HOST)
    (aside,) = path.parent.glob("games-damaged-*.sqlite3")
    assert aside.read_bytes() == damaged
    assert str(aside) in warnings[0]
    assert [game.state.id for game in games.history()] == ["next"]


def test_a_database_from_a_newer_version_is_left_alone(opened, path):
    with contextlib.closing(sqlite3.connect(path)) as newer:
        newer.executescript("CREATE TABLE novelties (x); PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer FPS Chess"):
        opened().save(match(), HOST)
    assert path.read_bytes() == before


def test_one_unreadable_game_does_not_hide_the_others(opened, path):
    warnings = []
    games = opened(warnings.append)
    for game in ("good", "bad"):
        games.save(match(game=game), HOST)
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE games SET options = '{' WHERE id = 'bad'")
    assert [game.state.id for game in games.history()] == ["good"]
    assert "bad cannot be read" in warnings[0]


def test_a_migration_keeps_the_games_and_one_that_fails_changes_nothing(opened, path):
    with contextlib.closing(opened()) as games:
        games.save(match("e2e4"), HOST)
    step = "ALTER TABLE games ADD COLUMN note TEXT DEFAULT 'new'"
    with pytest.raises(StoreError):
        open_database(path, pytest.fail, (*MIGRATIONS, (step, "NOT SQL")))
    with contextlib.closing(open_database(path, pytest.fail, (*MIGRATIONS, (step,)))) as database:
        assert database.execute("SELECT id, note FROM games").fetchall() == [("aa11", "new")]
        assert database.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS) + 1,)


def test_a_database_of_format_1_opens_whole_and_its_duel_goes_on(opened, path):
    """The fixture was written by real programs of version 0.1.0. Never write it again."""
    path.write_bytes((Path(__file__).parent / "format-1.sqlite3").read_bytes())
    couch, solo, interrupted, resigned, mated = opened().history()
    assert (couch.state.is_couch, couch.state.duel.checkpoint.world["defender_points"]) == (True, 1)
    assert (solo.state.company, solo.state.duel.setup.kits[1].weapon.name) == (Company("bot", 2, 4), "cannon")
    assert (mated.state.outcome, mated.is_both_sides) == (Outcome("0-1", "checkmate"), True)
    assert [ply.uci for ply in mated.state.plies] == ["f2f3", "e7e5", "g2g4", "d8h4"]
    assert (resigned.claim.role, resigned.state.name("white"), resigned.state.options.rules) == (
        "guest",
        'Zoë "Z" O\'N',
        "regicide",
    )
    assert (resigned.state.plies[0].duel, resigned.state.plies[0].tallies[0].hits) == ("won", 2)
    assert interrupted.state.duel.checkpoint.world["attacker_health"] == 60
    simulation = table()
    simulation.referee.admission.secret = simulation.guest.seat.secret = interrupted.claim.secret
    simulation.restart_host(absence.reopened(interrupted.state))
    simulation.connect(simulation.guest)
    simulation.run(1)
    assert simulation.guest.view.duel.world.attacker_health == 60


def test_a_career_counts_results_opponents_and_duels_but_no_game_against_oneself():
    career = career_of(
        [
            stored(match("e2e4 d7d5 e4d5+ d8d5-", outcome=WHITE_WINS)),
            stored(match("e2e4 d7d5 e4d5+ d8d5-", outcome=WHITE_WINS), GUEST),
            stored(match(outcome=Outcome.draw("agreement"), host_color="black")),
            stored(match(outcome=ABORTED)),
            stored(match()),
            stored(match("e2e4 d7d5 e4d5+", outcome=WHITE_WINS), is_both_sides=True),
        ]
    )
    assert career.results == {"won": 1, "lost": 1, "drawn": 1}
    assert career.opponents == {"Guest": {"won": 1, "drawn": 1}, "Host": {"lost": 1}}
    assert career.pieces == {chess.PAWN: Marksmanship(3, 2, 24, 12), chess.QUEEN: Marksmanship(1, 0, 4, 1)}
