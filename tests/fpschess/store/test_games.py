"""Saving records, and finding them again."""

import threading

import pytest
from msgspec.structs import replace

from chess_rules.clocks import Clocks
from fpschess.match.state import Company, Tally
from fpschess.store.folders import Folders
from fpschess.store.games import MAX_RECORDS
from fpschess.store.occupancy import Occupancy
from fpschess.store.sql.seats import MAX_SEATS
from fpschess.wiring.resuming import newest_resumable, resumable
from tests.support.games import WHITE_WINS, in_duel, match, run_sql, stored


def keys(records):
    return [(record.game.id, record.role) for record in records]


def test_a_game_comes_back_whole_with_any_name(opened):
    names = ("x'); DROP TABLE games;--", 'a "b"\nc 王')
    game = match("e2e4 d7d5 e4d5- d8d6", outcome=WHITE_WINS, names=names, takebacks=2, rate=60)
    game = replace(
        game,
        clocks=Clocks(1234, 5),
        owed=("white", "black"),
        white=replace(game.white, points=1.5),
        black=replace(game.black, away_s=12.25),
    )
    details = {"secrets": ("one", "two"), "seal": "key", "password": "pä ss", "address": "::1", "port": 9}
    record = stored(game, by_invite=True, admits_spectators=True, company=Company("bot", 1, 5), **details)
    opened().save(record)
    (found,) = opened().copies("aa11")
    assert found == replace(record, started_at=found.started_at)


@pytest.mark.parametrize("kind", ["arena", "pong"])
def test_a_duel_comes_back_as_it_last_stood_and_goes_with_its_move(opened, path, kind):
    games, game = opened(), in_duel(duel=kind)
    checkpoint = replace(game.duel.checkpoint, world={"x": -1 / 3, "returns": 4})
    later = replace(game.duel, checkpoint=checkpoint, tallies=(Tally(3, 2), Tally(1, 0)), freezes=1)
    another = in_duel(arena="courtyard").duel
    for duel in (game.duel, later, another, None):
        games.save(stored(replace(game, duel=duel)))
        assert opened().copies("aa11")[0].game.duel == duel
    assert run_sql(path, "SELECT count(*) FROM setups") == [(0,)]


def test_a_hit_rewrites_neither_the_set_up_nor_the_moves(opened, path):
    games, game, log = opened(), in_duel(), path.with_name(f"{path.name}-wal")
    games.save(stored(game))
    before, ((page_bytes,),) = log.stat().st_size, run_sql(path, "PRAGMA page_size")
    for hits in range(1, 51):
        games.save(stored(replace(game, duel=replace(game.duel, tallies=(Tally(hits, hits), Tally())))))
    assert (log.stat().st_size - before) // page_bytes == 50


def test_saving_again_follows_moves_and_takebacks(opened):
    games = opened()
    for moves, takebacks in (
        ("e2e4", 0),
        ("e2e4 e7e5 g1f3", 0),
        ("e2e4", 1),
        ("e2e4 c7c5", 1),
        ("d2d4 d7d5", 2),
    ):
        games.save(stored(game := match(moves, takebacks=takebacks)))
        assert [record.game for record in games.copies("aa11")] == [game]
        assert [summary.plies for summary in games.history()] == [len(game.plies)]


def test_history_is_newest_first_and_lists_a_game_of_two_windows_once(opened):
    games = opened()
    games.save(stored(match("e2e4", "old"), "guest"))
    games.save(stored(match("e2e4", "new"), "guest"))
    games.save(stored(match("e2e4 e7e5", "new")))
    games.save(stored(match("e2e4 c7c5", "old"), "guest"))
    listed = [(game.id, game.role, game.is_both_sides) for game in games.history()]
    assert listed == [("new", "host", True), ("old", "guest", False)]
    assert keys(games.copies("new")) == [("new", "host"), ("new", "guest")]


def test_a_game_is_found_once_by_the_start_of_its_id(opened):
    games = opened()
    for game, role in (("ab12", "guest"), ("ab12", "host"), ("abff", "guest"), ("ac00", "host")):
        games.save(stored(match(game=game), role))
    assert keys(games.find("AB")) == [("abff", "guest"), ("ab12", "host")]
    assert keys(games.find("ab12")) == [("ab12", "host")]
    assert [games.find(text) for text in ("", "b", "a%", "a_", "ab123", "\udcff")] == [[]] * 6
    assert games.copies("ab") == []


def test_a_search_is_bounded(opened):
    games = opened()
    for number in range(MAX_RECORDS + 1):
        games.save(stored(match(game=f"a{number}")))
    assert len(games.find("a")) == len(games.unfinished("host")) == MAX_RECORDS
    assert keys(games.unfinished("host", limit=1)) == [(f"a{MAX_RECORDS}", "host")]


def test_the_latest_game_of_a_room_is_found_by_its_code_and_role(opened):
    games = opened()
    games.save(stored(match(game="first", outcome=WHITE_WINS)))
    games.save(stored(match(game="rematch")))
    games.save(stored(match(game="elsewhere"), code="OTHER7"))
    games.save(stored(match(game="roomless"), code=""))
    assert games.latest_in("TABLE7", "host").game.id == "rematch"
    assert (games.latest_in("TABLE7", "guest"), games.latest_in("", "host")) == (None, None)


def test_a_seats_secret_is_known_before_any_game_and_else_from_the_latest(opened):
    games = opened()
    games.save(stored(match(game="hosted"), secrets=("", "theirs")))
    assert games.secret_at("TABLE7") == ""
    games.save(stored(match(game="first"), "guest"))
    games.save(stored(match(game="rematch"), "guest", color="white", secrets=("later", "")))
    assert games.secret_at("TABLE7") == "later"
    games.save_secret("TABLE7", "welcomed")
    assert opened().secret_at("TABLE7") == "welcomed"


def test_only_the_latest_secrets_are_kept(opened):
    games = opened()
    for code in ("AGAIN", "ONCE", "AGAIN", *range(MAX_SEATS - 1)):
        games.save_secret(str(code), "secret")
    assert (games.secret_at("AGAIN"), games.secret_at("ONCE")) == ("secret", "")


def test_only_unfinished_games_whose_seat_is_free_can_be_resumed(opened, tmp_path):
    games, folders = opened(), Folders.within(tmp_path)
    games.save(stored(match(game="done"), "guest"))
    games.save(stored(match(game="done", outcome=WHITE_WINS)))
    games.save(stored(match(game="roomless"), code=""))
    games.save(stored(match(game="open")))
    games.save(stored(match(game="open"), "guest"))
    assert keys(resumable(games, folders)) == [("open", "host"), ("open", "guest")]
    assert [game.reopens_as for game in games.history()] == [("host", "guest"), (), ()]
    running = Occupancy(folders.locks, "TABLE7", "host")
    assert running.take()
    assert keys(resumable(games, folders)) == keys(newest_resumable(games, folders)) == [("open", "guest")]
    running.release()
    assert len(resumable(games, folders)) == 2
    assert keys(newest_resumable(games, folders)) == [("open", "host")]


def test_many_games_against_a_bot_hide_no_other_from_resuming(opened, tmp_path):
    games = opened()
    games.save(stored(match(game="network")))
    games.save(stored(match(game="couch"), company=Company("couch")))
    for number in range(50):
        games.save(stored(match(game=f"bot{number}"), company=Company("bot")))
    found = [record.game.id for record in resumable(games, Folders.within(tmp_path))]
    assert (found[0], found[-2:]) == ("bot49", ["couch", "network"])
    assert len(found) < 50


@pytest.mark.parametrize("owed", [(), ("white",), ("black",), ("white", "black")])
@pytest.mark.parametrize(
    "fields", [{}, {"color": "black"}, {"color": None}, {"role": "guest"}, {"company": Company("bot")}]
)
def test_a_finished_game_reopens_only_if_its_ending_is_owed(opened, owed, fields):
    games, record = opened(), stored(replace(match(outcome=WHITE_WINS), owed=owed), **fields)
    games.save(record)
    assert games.history()[0].reopens_as == (("host",) if record.is_owed else ())


def test_windows_that_start_and_write_at_once_lose_nothing(opened):
    def write(games, game):
        for count in range(1, 25):
            games.save(stored(match(" ".join((["g1f3", "g8f6", "f3g1", "f6g8"] * 6)[:count]), game)))

    threads = [threading.Thread(target=write, args=(opened(), f"game{number}")) for number in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [len(record.game.plies) for record in opened().find("game")] == [24] * 4


def test_one_unreadable_game_does_not_hide_the_others(opened, path):
    warnings = []
    games = opened(warnings.append)
    for game in ("good", "bad"):
        games.save(stored(match(game=game)))
    run_sql(path, "UPDATE games SET options = '{' WHERE id = 'bad'")
    assert [game.id for game in games.history()] == ["good"]
    assert keys(games.unfinished("host", limit=1)) == [("good", "host")]
    assert ["bad cannot be read" in warning for warning in warnings] == [True, True]


def test_a_password_that_is_cleared_is_no_longer_in_the_file(opened, path):
    games = opened()
    games.save(stored(match(), password="open sesame" * 3))
    games.save(stored(match(outcome=WHITE_WINS)))
    games.close()
    assert b"sesame" not in path.read_bytes()
