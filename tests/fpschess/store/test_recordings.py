import contextlib
import random

import pytest
from msgspec.structs import replace

from fpschess.match.recording.packed import Fight, Footage
from fpschess.match.recording.playback import Playback
from fpschess.store.database import StoreError
from fpschess.store.recordings import Recordings
from tests.support.games import in_duel, run_sql
from tests.support.recorded import recorded_game

PLENTY = 10**9


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def path(tmp_path):
    return tmp_path / "recordings.sqlite3"


@pytest.fixture
def store(path, warnings):
    with contextlib.closing(Recordings(path, warnings.append)) as opened:
        yield opened


def game_and_recording(name):
    replay = recorded_game()
    playback = Playback.of(replay.recordings[3])
    fight = Fight(name, 3, replay.plies[2], playback.setup, playback.ticks)
    return replace(replay.before(4), id=name), fight.packed()


def test_the_oldest_make_room_and_a_starred_one_never_does(store, path):
    games, space = [game_and_recording(f"g{number}") for number in range(60)], 60_000
    for number, (_, recording) in enumerate(games):
        store.save(recording, space)
        if number == 1:
            store.star(recording, True)
    kept = [number for number, (game, _) in enumerate(games) if store.of_game(game)]
    assert kept == [1, *range(kept[1], 60)]
    assert 5 < len(kept) < 50
    store.close()
    assert path.stat().st_size <= space


def test_with_no_space_only_the_starred_stay_and_the_file_shrinks(store, path):
    games = [game_and_recording(f"g{number}") for number in range(30)]
    for _, recording in games:
        store.save(recording, PLENTY)
    store.star(games[7][1], True)
    store.close()
    before = path.stat().st_size
    store.save(games[7][1], 0)
    assert [game.id for game, _ in games if store.of_game(game)] == ["g7"]
    assert store.is_starred(games[7][1])
    store.star(games[7][1], False)
    store.save(games[0][1], 0)
    assert store.of_game(games[7][0]) == {}
    store.close()
    assert path.stat().st_size < before / 3


def test_footage_is_joined_in_order_until_a_new_attempt_or_the_whole_recording_replaces_it(store):
    game, (_, recording) = in_duel("aa11"), game_and_recording("aa11")
    ticks = Playback.of(recording).ticks
    for first, end in ((0, 40), (40, 41), (41, 90)):
        store.save_footage(Footage(game.id, 3, first, game.duel.setup, ticks[first:end]))
    assert store.unfinished(game) == ticks[:90]
    store.save_footage(Footage(game.id, 3, 0, game.duel.setup, ticks[:5]))
    assert store.unfinished(game) == ticks[:5]
    store.save(recording, PLENTY)
    assert store.unfinished(game) == []


def test_a_damaged_recording_is_reported_and_left_out(store, path, warnings):
    replay = recorded_game()
    for recording in replay.recordings.values():
        store.save(recording, PLENTY)
    run_sql(path, "UPDATE recordings SET data = substr(data, 1, 99) WHERE ply = 3")
    assert list(store.of_game(replay.before(7))) == [6]
    assert warnings == [f"The recording of ply 3 in game {replay.id} is cut off."]


def test_a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone(store, path, warnings):
    game, recording = game_and_recording("aa11")
    path.write_bytes(random.Random(0).randbytes(9000))
    store.save(recording, PLENTY)
    assert (store.of_game(game), "recordings were damaged" in warnings[0]) == ({3: recording}, True)
    store.close()
    run_sql(path, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer"):
        store.save(recording, PLENTY)
    assert (store.at_hand(game), "newer" in warnings[1]) == ({}, True)


def test_looking_for_recordings_makes_no_file(store, path):
    assert (store.of_game(in_duel()), store.unfinished(in_duel()), path.exists()) == ({}, [], False)
