import functools
import json
import random
import struct
import tracemalloc
import zlib

import pytest
from msgspec.structs import replace

from fpschess.failure import FailureError
from fpschess.match.recording.playback import Playback
from fpschess.match.state import Ply
from fpschess.store.files.exports import export
from fpschess.store.files.game_file import MAX_BYTES, SIGNATURE, game_file
from fpschess.store.files.opening import loaders_in
from tests.support.recorded import recorded_game


@functools.cache
def bomb():
    return zlib.compress(bytes(200_000_000))


@pytest.fixture
def opened(tmp_path):
    def open_file(data, name="game.fpschess"):
        (tmp_path / name).write_bytes(data)
        (load,) = loaders_in(tmp_path / name)
        return load()

    return open_file


def with_first_duel(change):
    """A file in which that has been done to the JSON of the first duel, or which has those bytes for it."""
    replay = recorded_game()
    if not isinstance(data := change, bytes):
        change(duel := json.loads(zlib.decompress(replay.recordings[3].data)))
        data = zlib.compress(json.dumps(duel).encode())
    return game_file(
        replay._replace(recordings=replay.recordings | {3: replay.recordings[3]._replace(data=data)})
    )


@pytest.mark.parametrize("kind", ["arena", "pong"])
@pytest.mark.parametrize("name", ["game.fpschess", "GAME.FPSCHESS", "renamed.pgn", "download"])
def test_a_file_gives_back_its_game_and_its_duels_whatever_it_is_called(opened, kind, name):
    replay = recorded_game(kind)
    assert [(ply, each.kind) for ply, each in replay.recordings.items()] == [(3, kind), (6, kind)]
    assert opened(game_file(replay), name) == replay._replace(is_stored=False)


def test_pgn_opens_under_our_suffix_as_the_first_release_exports_it(opened):
    assert opened(b'[Event "FPS Chess game"]\n\n1. e4 e5 *').plies == (Ply("e2e4"), Ply("e7e5"))


def test_a_file_that_is_cut_anywhere_is_refused_or_says_what_it_lacks_and_plays_the_rest(opened):
    replay, outcomes = recorded_game(), set()
    data = game_file(replay)
    for end in sorted({*range(1, 30), *range(30, len(data), 37), data.rindex(b"DUEL"), len(data) - 1}):
        try:
            cut = opened(data[:end])
        except FailureError as error:
            outcomes.add((None, "is cut off" in str(error)))
        else:
            assert (cut.plies, cut.recordings.items() <= replay.recordings.items()) == (replay.plies, True)
            outcomes.add((len(cut.recordings), "is cut off" in cut.troubles[0]))
    assert outcomes == {(None, True), (0, True), (1, True)}


@pytest.mark.parametrize("last", [b"\n", b" "])
def test_a_cut_file_is_another_file_even_if_all_it_lacks_looks_like_white_space(tmp_path, last):
    data = game_file(recorded_game())[:-1] + last  # it ends in a checksum, which may end in any byte
    first = export(tmp_path / "game.fpschess", data)
    assert export(first, data) == first
    first.write_bytes(data[:-1])
    assert export(first, data) != first


def test_a_changed_byte_costs_at_most_its_own_chunk_and_never_passes_unnoticed(opened):
    replay, chance = recorded_game(), random.Random(0)
    data = game_file(replay)
    first, second = data.index(b"DUEL"), data.rindex(b"DUEL")
    for at in [
        *range(first, first + 8),
        *range(second, second + 8),
        *chance.sample(range(first, len(data)), 60),
    ]:
        damaged = opened(data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])
        spared = 6 if at < second else 3
        assert damaged.recordings[spared] == replay.recordings[spared]
        if len(damaged.recordings) == 1:
            assert "1 of its 2 duels cannot be shown" in damaged.troubles[0]
        else:
            assert (
                Playback.of(damaged.recordings[9 - spared]).ticks
                == Playback.of(replay.recordings[9 - spared]).ticks
            )
    for at in (0, 3, *chance.sample(range(len(SIGNATURE) + 10, first), 20)):
        with pytest.raises(FailureError, match=r"damaged|cut off"):
            opened(data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: random.Random(0).randbytes(999), "is no FPS Chess file"),
        (lambda data: data.replace(b"\r\n", b"\n"), "sent as text"),
        (lambda data: data.decode("latin-1").encode(), "sent as text"),
        (lambda data: SIGNATURE + b"\2\0" + data[len(SIGNATURE) + 2 :], "newer FPS Chess"),
        (lambda data: data + bytes(MAX_BYTES), "is over 16 MB"),
        (
            lambda data: SIGNATURE + struct.pack("<H4sI", 1, b"GAME", len(bomb())) + bomb(),
            "unpacks to over 1 MB",
        ),
    ],
    ids=["empty", "noise", "newlines", "recoded", "newer", "large", "bomb"],
)
def test_a_file_that_cannot_be_played_is_refused_with_its_cause(opened, change, cause):
    with pytest.raises(FailureError, match=cause):
        opened(change(game_file(recorded_game())))


def test_a_game_that_breaks_the_rules_is_refused(opened):
    replay = recorded_game()
    with pytest.raises(FailureError, match="a1a8 is not a legal move"):
        opened(game_file(replay._replace(plies=(Ply("a1a8"),))))
    with pytest.raises(FailureError, match="cannot be played"):
        opened(game_file(replay._replace(options=replace(replay.options, fen="8/8/8/8/8/8/8/8 w - - 0 1"))))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (bomb, "unpacks to over 8 MB"),
        (lambda duel: duel.update(version=2), "from a newer FPS Chess"),
        (lambda duel: duel["setup"].update(kind="darts"), "from a newer FPS Chess"),
        (lambda duel: duel["take"].update(ticks=10**6), "is damaged"),
        (lambda duel: duel["take"]["world"]["age_ticks"]["changes"].pop(), "too few ticks"),
        (lambda duel: duel["take"]["fighters"][0]["z"].update(steps_per_unit=1), "z is out of range"),
        (lambda duel: duel.update(ply=2), "is damaged"),
    ],
    ids=["bomb", "version", "kind", "long", "short", "range", "ply"],
)
def test_a_duel_that_cannot_be_shown_is_named_and_the_other_plays(opened, change, cause):
    replay = opened(with_first_duel(bomb() if change is bomb else change))
    assert (list(replay.recordings), cause in replay.troubles[0]) == ([6], True)


def test_many_chunks_that_unpack_hugely_are_given_up_early(opened):
    data = game_file(recorded_game()) + (struct.pack("<4sI", b"DUEL", len(bomb())) + bomb()) * 60
    tracemalloc.start()
    try:
        assert list(opened(data).recordings) == [3, 6]
        assert tracemalloc.get_traced_memory()[1] < len(data) + 40_000_000
    finally:
        tracemalloc.stop()


def test_fields_go_by_name_so_a_later_one_is_passed_over_and_a_missing_one_is_zero(opened):
    def change(duel):
        fighter = duel["take"]["fighters"][0]
        duel["weather"], fighter["stamina"] = "rain", fighter.pop("pitch", fighter["z"])
        duel["take"]["fighters"][0] = dict(reversed(fighter.items()))

    ticks, original = (
        Playback.of(each.recordings[3]).ticks for each in (opened(with_first_duel(change)), recorded_game())
    )
    expected = [replace(tick.standing.fighters[0], pitch=0) for tick in original]
    assert [tick.standing.fighters[0] for tick in ticks] == expected


def test_names_come_out_as_plain_text(opened):
    replay = opened(game_file(recorded_game()._replace(white="A\x1b[2Jda\n", black="")))
    assert replay.white.isprintable()
    assert replay.black
