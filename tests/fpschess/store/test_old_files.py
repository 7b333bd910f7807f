"""What earlier releases wrote goes on opening. Real programs wrote the fixtures: never write one again."""

import contextlib
import shutil
from pathlib import Path

import chess
import msgspec
import pytest

from chess_rules.outcome import Outcome
from fpschess.match.duels.checkpoints import state_of
from fpschess.match.kinds.registry import duel_for
from fpschess.match.party.standings import standings
from fpschess.match.recording.playback import Playback
from fpschess.match.state import Company
from fpschess.store.career import career_of
from fpschess.store.database import StoreError
from fpschess.store.files.opening import loaders_in
from fpschess.store.marksmanship import Marksmanship
from fpschess.store.recordings import Recordings
from fpschess.store.settings import Settings
from fpschess.store.settings_file import SettingsFile
from fpschess.wiring.host.refereeing import continued
from simulator.simulation import PERFECT
from tests.support.games import match, records_in, run_sql, stored
from tests.support.tables import table

FIXTURES = Path(__file__).parent
MATED, RESIGNED, INTERRUPTED, SOLO, COUCH = "dad6c5ea", "2877d3b2", "4245b12c", "c1ed9907", "3c6fe6f3"


@pytest.fixture
def format_1(path):
    return shutil.copyfile(FIXTURES / "format-1.sqlite3", path)


def test_a_database_of_format_1_opens_whole(format_1):
    couch, solo, interrupted, resigned, mated = records_in(format_1, pytest.fail)
    assert (couch.is_couch, couch.game.duel.checkpoint.world["defender_points"]) == (True, 1)
    assert (solo.company, solo.game.duel.setup.kits[1].weapon.name) == (Company("bot", 2, 4), "cannon")
    assert (mated.game.outcome, mated.is_both_sides) == (Outcome("0-1", "checkmate"), True)
    assert [ply.uci for ply in mated.game.plies] == ["f2f3", "e7e5", "g2g4", "d8h4"]
    assert (mated.game.black.points, mated.game.clocks[:2]) == (1, (599986, 599994))
    assert (mated.game.owed, mated.seal, mated.game.members("black")) == ((), "", (2, 2))
    assert (resigned.role, resigned.color, resigned.game.options.rules) == ("guest", "black", "regicide")
    assert resigned.game.name("white") == 'Zoë "Z" O\'N'
    assert (resigned.game.plies[0].duel, resigned.game.plies[0].tallies[0].hits) == ("won", 2)
    assert interrupted.game.duel.checkpoint.world["attacker_health"] == 60
    assert interrupted.secrets == ("", "a9b0281da41c0544867ebdec952e7469")


@pytest.mark.parametrize(("number", "game_id"), [(1, INTERRUPTED), (2, "e2f11b24")])
def test_a_stored_duel_goes_on(path, opened, number, game_id):
    shutil.copyfile(FIXTURES / f"format-{number}.sqlite3", path)
    (record,) = opened().copies(game_id)
    simulation = table()
    simulation.guest = simulation.add_program("Guest", PERFECT)
    simulation.guest.seat.secret = record.secrets[1]
    simulation.restart_host(record)
    simulation.connect(simulation.guest)
    simulation.run(1)
    assert simulation.guest.view.duel.world.attacker_health == 60


def test_a_database_of_format_2_opens_whole(path, opened):
    shutil.copyfile(FIXTURES / "format-2.sqlite3", path)
    couch, interrupted, owed, resigned, mated = records_in(path, pytest.fail)
    assert (couch.is_couch, couch.game.duel.checkpoint.world["defender_points"]) == (True, 1)
    assert (interrupted.password, interrupted.admits_spectators) == ("sesame", True)
    assert (interrupted.seal, interrupted.game.duel.tallies[1]) == (
        "2c6ab4698c796913c5511eb6860ecf3a",
        (2, 2),
    )
    assert (owed.color, owed.game.owed, owed.is_owed) == ("black", ("white",), True)
    assert (resigned.role, resigned.color, resigned.game.name("black")) == ("guest", "white", 'Zoë "Z" O\'N')
    assert (mated.game.outcome, mated.is_both_sides) == (Outcome("0-1", "checkmate"), True)
    assert [ply.uci for ply in mated.game.plies] == ["f2f3", "e7e5", "g2g4", "d8h4"]
    games = opened()
    assert games.secret_at(resigned.code) == resigned.secrets[0] == "fb19b9720dcd107d1e56067b9731e68c"
    career = career_of(games.history())
    assert (career.results, career.pieces) == ({"won": 1, "lost": 1}, {chess.PAWN: Marksmanship(1, 1, 2, 2)})


def test_a_seat_and_the_profile_outlast_format_1(format_1, opened):
    games = opened()
    assert games.secret_at("PGKEY2") == "2257fb257dfbc16b8be0cb93b80fbf37"
    career = career_of(games.history())
    assert (career.results, career.pieces) == ({"lost": 1}, {chess.PAWN: Marksmanship(1, 0, 0, 0)})


def test_a_host_who_had_black_in_format_1_still_has(format_1, opened):
    run_sql(format_1, "UPDATE games SET host_color = 'black' WHERE id = ?", MATED)
    host, guest = opened().copies(MATED)
    assert (host.color, guest.color) == ("black", "white")
    assert (host.game.white.name, host.game.white.points, host.game.black.name) == ("Guest", 1, "Host")
    assert host.secrets == guest.secrets == ("17c1230f7c0e195f0136c875ef91af4e", "")


def test_games_that_began_at_the_same_time_keep_their_order(format_1, opened):
    run_sql(format_1, "UPDATE games SET started_at = 1, host_color = iif(rowid % 2, 'black', 'white')")
    assert [game.id for game in opened().history()] == [COUCH, SOLO, INTERRUPTED, RESIGNED, MATED]


def test_a_duel_whose_host_was_still_reading_the_controls_outlasts_format_1(format_1, opened):
    run_sql(format_1, """UPDATE games SET duel = replace(duel, '"unready":[]', '"unready":["host"]')""")
    assert opened().copies(INTERRUPTED)[0].game.duel.uci == "e4d5"


def test_a_migrated_game_is_saved_again_without_loss(format_1, opened):
    games, before = opened(), records_in(format_1)
    for record in before:
        games.save(record)
    assert records_in(format_1) == before


@pytest.mark.parametrize(
    "fault",
    [
        "games SET options = '{'",
        "games SET options = x'ff'",
        "games SET options = replace(options, '4k3', 'no board')",
        "games SET host_color = 'green', host_name = CAST(x'ff' AS TEXT)",
        "games SET host_avatar = 'many', started_at = 'never'",
        "games SET duel = '['",
        "games SET duel = '{\"setup\": 7}'",
        "plies SET uci = 'what'",
        "plies SET uci = x'ff', number = 9",
        "plies SET attacker_hits = NULL, defender_shots = 'some'",
    ],
)
def test_one_faulty_row_of_format_1_fails_no_other(format_1, opened, fault):
    run_sql(format_1, f"UPDATE {fault} WHERE {'id' if fault.startswith('games') else 'game'} = ?", RESIGNED)
    games = opened(print)
    assert [game.id for game in games.history() if game.id != RESIGNED] == [COUCH, SOLO, INTERRUPTED, MATED]
    assert len(games.copies(RESIGNED)) <= 1
    assert run_sql(format_1, "SELECT count(*), user_version FROM games, pragma_user_version") == [(6, 3)]


def test_a_duel_that_cannot_be_read_costs_its_game_nothing_else(format_1, opened):
    run_sql(format_1, "UPDATE games SET duel = '{' WHERE id = ?", INTERRUPTED)
    warnings = []
    (record,) = opened(warnings.append).copies(INTERRUPTED)
    assert (record.code, record.game.duel) == ("6KMYNE", None)
    assert f"duel in the stored game {INTERRUPTED} cannot be read" in warnings[0]


def test_a_database_of_format_1_that_cannot_be_written_is_read_and_left_as_it_is(format_1, opened):
    format_1.with_suffix(".lock").mkdir()  # fails as a read-only disk does, even for root
    games = opened()
    assert len(games.history()) == 5
    assert games.copies(INTERRUPTED)[0].game.duel.checkpoint.world["attacker_health"] == 60
    for _ in range(2):
        with pytest.raises(StoreError):
            games.save(stored(match()))
    assert format_1.read_bytes() == (FIXTURES / "format-1.sqlite3").read_bytes()


def test_the_settings_of_0_1_0_open_whole(tmp_path):
    path = Path(shutil.copyfile(FIXTURES / "settings-0.1.0.toml", tmp_path / "settings.toml"))
    written, defaults = msgspec.toml.decode(path.read_text("utf-8")), msgspec.json.encode(Settings())
    read = msgspec.json.decode(msgspec.json.encode(SettingsFile(path, pytest.fail).current))
    assert len(written) == 9
    for section, values in written.items():
        assert {name: read[section][name] for name in values} == values
        assert read[section] != msgspec.json.decode(defaults)[section]


def test_a_database_of_format_3_opens_whole_and_its_party_goes_on(path, opened):
    shutil.copyfile(FIXTURES / "format-3.sqlite3", path)
    games = opened()
    interrupted, finished = games.parties()
    assert [(each.name, each.points) for each in standings(finished.party)] == [("Pawn bot", 1), ("Zoë", 0)]
    assert games.ratings()["zoë"].games == interrupted.party.contestant(0).first_ratings.games
    assert games.ratings()["zoë"].games.mu < 25
    simulation = table()
    simulation.restart_host(continued(interrupted, "", games))
    simulation.run(1)
    view = simulation.host.view
    assert (view.game.name("white"), [each.san for each in view.entries]) == ("Ann & Zoë", ["e4"])


def test_duels_of_turns_are_replayed_as_they_were_stored_and_an_unfinished_one_goes_on(tmp_path):
    folder = shutil.copytree(FIXTURES / "turns", tmp_path / "turns")
    (record,) = records_in(folder / "games.sqlite3", pytest.fail)
    with contextlib.closing(Recordings(folder / "recordings-1.sqlite3", pytest.fail)) as store:
        recordings, footage = store.of_game(record.game).values(), store.unfinished(record.game)
    kinds = [each.name for each, _ in zip(record.game.options.kinds_drawn(), recordings, strict=False)]
    assert ([each.kind for each in recordings], len(set(kinds))) == (kinds, 5)
    for playback in map(Playback.of, recordings):
        last = playback.worlds[-1]
        assert (last.winner, bool(playback.duel.deeds(last))) == (playback.winner, True)
    sea = state_of(record.game.duel.state, duel_for(record.game.duel.setup))
    assert (list(map(len, sea.fleets)), footage[-1].seen.shells[:4]) == ([3, 3], sea.shells[:4])
    assert len(sea.shells) >= 4


def test_recordings_of_format_1_and_a_file_of_version_1_play_as_they_were_fought(tmp_path):
    folder = shutil.copytree(FIXTURES / "recorded", tmp_path / "recorded")
    pong, kings = (each.game for each in records_in(folder / "games.sqlite3", pytest.fail))
    with contextlib.closing(Recordings(folder / "recordings-1.sqlite3", pytest.fail)) as store:
        of_pong, of_kings = store.of_game(pong), store.of_game(kings)
    (load,) = loaders_in(folder / "version-1.fpschess")
    assert (load().plies, load().options, load().recordings) == (kings.plies, kings.options, of_kings)
    assert [each.kind for each in (*of_pong.values(), *of_kings.values())] == ["pong", *["arena"] * 3]
    for recording in (*of_pong.values(), *of_kings.values()):
        playback = Playback.of(recording)
        assert playback.duel.winner(playback.at(recording.seconds).world) == playback.winner
        assert len(playback.hits) == sum(each.hits for each in recording.played.tallies)
        assert len({tick.standing.fighters for tick in playback.ticks}) > 100
