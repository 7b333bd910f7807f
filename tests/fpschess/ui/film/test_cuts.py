import chess
import numpy as np
import pytest
from msgspec.structs import replace

from assets.sounds import RATE
from battle.arena.state import World
from battle.pong.state import Court
from chess_rules.outcome import Outcome
from fpschess.failure import FailureError
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.film.cuts import Cut, cuts_of, projector_of
from fpschess.ui.film.highlights import Highlight, best_of, judged
from fpschess.ui.film.soundtrack import Soundtrack
from tests.support.films import short_game


def verdict(reserves, kind="arena", pieces="Pp", ends_game=False):
    """Of a duel that the attacker wins, in which the two had those shares left in turn."""
    projector = projector_of(short_game(kind), 3)
    playback, tick = projector.playback, projector.playback.ticks[0]
    if kind == "arena":
        full = playback.setup.kits[0].health
        worlds = [World(round(own * full), round(other * full)) for own, other in reserves]
    else:
        worlds = [Court(0, 0, 0, 0, 0, 0, 2 - 2 * other, 2 - 2 * own) for own, other in reserves]
    playback.ticks = [tick._replace(standing=tick.standing._replace(world=each)) for each in worlds]
    playback.winner, playback.hits = 0, []
    outcomes = Outcome("1-0", "checkmate") if ends_game else None, None
    bout = projector.bout._replace(pieces=tuple(map(chess.Piece.from_symbol, pieces)), outcomes=outcomes)
    return judged(3, bout, playback)


ROUT = [(1, 1), (1, 0)]


def test_each_merit_is_named_and_lifts_a_duel_over_a_plain_one():
    plain = verdict(ROUT)
    better = [
        verdict(ROUT, pieces="Qq"),
        verdict(ROUT, pieces="Pr"),
        verdict([(1, 1), (0.2, 0.2), (0.2, 0)]),
        verdict([(1, 1), (0.4, 1), (0.4, 0)]),
        verdict([(1, 1), (0.5, 1), (0.5, 0)], "pong"),
        verdict(ROUT, ends_game=True),
    ]
    assert [each.reason for each in (plain, *better)] == [
        "The pawn falls",
        "The queen falls",
        "A pawn fells a rook",
        "By a hair",
        "A comeback",
        "A comeback",
        "The deciding duel",
    ]
    assert all(each.points > plain.points for each in better)
    assert better[-1].points > verdict([(1, 1), (0.05, 1), (0.05, 0)], pieces="Pq").points


def test_the_five_best_are_kept_in_the_games_order():
    duels = [Highlight(ply, points, "") for ply, points in enumerate((9, 1, 5, 2, 7, 2, 0, 8), 1)]
    assert [each.ply for each in best_of(duels)] == [1, 3, 5, 6, 8]


def test_a_highlight_shows_only_a_long_duels_end():
    (cut,) = cuts_of(short_game(), "highlights")
    steps = cut.steps_s(600, 1 / 30)
    assert cut.start_s(600) + sum(steps) == pytest.approx(600.9, abs=0.04)
    assert (5 < len(steps) / 30 < 7, bool(cut.caption)) == (True, True)
    assert Cut(3).start_s(600) == 0


def test_what_has_no_recording_is_refused_with_the_plies_that_have_one():
    game = short_game()
    longer = game._replace(plies=(*game.plies, game.plies[-1]))
    peaceful = game._replace(plies=tuple(replace(each, duel=None) for each in game.plies), recordings={})
    for replay, subject, cause in [
        (longer, 4, "The duel of ply 4 has no recording. These plies have one: 3."),
        (game, 9, "The game ends with ply 3"),
        (game._replace(recordings={}), "highlights", "No duel of this game has a recording."),
        (peaceful, 3, "This game has no duel."),
        (game._replace(recordings={3: game.recordings[3]._replace(data=b"?")}), "highlights", "is cut off"),
    ]:
        with pytest.raises(FailureError, match=cause):
            cuts_of(replay, subject)


def test_a_sound_keeps_its_time_gain_and_side_and_many_at_once_do_not_clip(tmp_path):
    track = Soundtrack(SettingsFile(tmp_path / "none", pytest.fail))
    assert not track.take(0.1).any()
    track.play("pistol", "duel", 0.2, -1.0)
    left = np.hstack([track.take(0.05) for _ in range(10)])
    track.play("pistol", "duel", 0.1, 1.0)
    right = track.take(0.5)
    assert left.shape == right.shape == (2, RATE // 2)
    assert left[0].std() > 10 * left[1].std()
    assert left[::-1] == pytest.approx(2 * right, abs=0.002)
    for _ in range(30):
        track.play("cannon", "duel")
    assert 0.8 < np.abs(track.take(0.1)).max() < 1
