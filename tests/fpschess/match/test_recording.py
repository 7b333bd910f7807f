import contextlib
import itertools

from battle.duel import TICKS_PER_S, Standing
from battle.four_in_a_row.state import Drop, Rack, RackSetup
from battle.pong.state import Court, Paddle
from fpschess.match.recording import packed
from fpschess.match.recording.packed import Fight, Footage
from fpschess.match.recording.playback import Playback
from fpschess.match.recording.transcripts import Beat
from fpschess.match.state import Ply
from fpschess.store.recordings import Recordings
from netcode.authority import Resolved
from tests.support.games import in_duel

WON = Ply("e4d5", "won")
PONG = in_duel(duel="pong")


def rally(ticks):
    """The ball waits for its serve, so each tick has a number of its own."""
    courts = (Court(0.0, 0.0, 0.0, 0.0, tick, 0, 0, 0) for tick in range(ticks))
    return [Resolved(Standing(each, (Paddle(), Paddle()))) for each in courts]


def drops_at(*times_ms):
    """The attacker wins with the last."""
    racks = [Rack((Drop(0),) * number, cue=number + 1) for number in range(len(times_ms) - 1)]
    beats = itertools.starmap(Beat, zip(times_ms, [*racks, Rack(winner=0)], strict=True))
    return Playback.of(Fight("aa11", 1, WON, RackSetup(), list(beats)).packed())


def test_a_duel_that_is_too_long_to_keep_loses_its_beginning_and_never_its_end(monkeypatch):
    monkeypatch.setattr(packed, "MAX_TICKS", 10)
    ticks = rally(30)
    assert Fight("aa11", 1, WON, PONG.duel.setup, ticks).packed().unpacked()[1] == ticks[-10:]


def test_a_duel_of_turns_whose_clock_a_crash_set_back_still_plays_to_its_end():
    playback = drops_at(0, 4000, 9000, 7000, 8000)
    assert playback.seconds == 9
    assert [playback.at(each).world.state.winner for each in (8.5, playback.seconds)] == [None, 0]


def test_a_replay_shows_each_hit_once_also_one_that_falls_on_a_frame():
    playback = drops_at(0, 500, 1000)
    frames = itertools.pairwise(each / TICKS_PER_S for each in range(2 * TICKS_PER_S))
    assert [hit.side for frame in frames for hit in playback.hits_between(*frame)] == [0]


def test_a_recording_that_is_stored_late_leaves_the_footage_of_the_next_duel(tmp_path):
    setup, ticks = PONG.duel.setup, rally(5)
    with contextlib.closing(Recordings(tmp_path / "recordings.sqlite3", print)) as store:
        store.save_footage(Footage(PONG.id, 3, 0, setup, ticks))
        store.save(Fight(PONG.id, 2, WON, setup, ticks).packed(), 10**9)
        assert store.unfinished(PONG) == ticks
