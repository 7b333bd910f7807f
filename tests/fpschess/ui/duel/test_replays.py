import itertools
import math

import pytest

from battle.arena.duel import ArenaDuel
from battle.arena.geometry import angles_to
from battle.arena.setup import ArenaSetup
from battle.arena.sight import chest, eye
from battle.arena.state import Fighter
from battle.arena.tuning import CLASSIC
from fpschess.match.recording.playback import Playback
from fpschess.render.things.effects import ShotEffect
from fpschess.store.replays import followed_replay
from fpschess.ui.duel.arena.landing import Landing
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.replay.instant import LEAD_S, TAIL_S
from fpschess.ui.duel.replay.projector import Projector
from simulator.duels import champions, fought, staged
from simulator.network import Conditions
from tests.support.window.duelling import OPEN
from tests.support.window.staging import Staged

TWO_CAPTURES = "4k3/7p/8/3p2p1/4P2P/8/8/4K3 w - - 0 1"


def after_a_duel(window, **options):
    stage = Staged(window, levels=(None, 5), fen=TWO_CAPTURES, **options)
    stage.play("exd5")
    stage.see("You lose the duel")
    stage.see("replay")
    return stage


def test_one_key_shows_the_last_seconds_from_the_winners_eyes_and_slows_the_deciding_shot(window, size):
    stage = after_a_duel(window)
    window.key("V")
    stage.see("as Guest saw it")
    playback, projector = Playback.of(stage.view.recording(1)), stage.game._replays.current.projector
    assert projector.time_s == pytest.approx(playback.seconds - LEAD_S, abs=0.2)
    assert math.dist(window.scene.camera.position, eye(playback.at(projector.time_s, 1).other)) < 0.3
    times = []
    while window.shows("REPLAY") and len(times) < 999:
        times.append(projector.time_s - playback.seconds)
        stage.step()
        if times[-1] < 0 <= projector.time_s - playback.seconds:
            window.pixels(f"instant-replay-{size}")
    steps = {round(then, 1): later - then for then, later in itertools.pairwise(times)}
    assert steps[-0.1] == pytest.approx(steps[-2.0] / 4)
    assert times[-1] == pytest.approx(TAIL_S, abs=0.1)
    stage.see("Guest to move")


def test_the_other_player_moves_on_meanwhile_and_a_new_duel_ends_the_replay(window):
    stage = after_a_duel(window)
    window.key("V")
    stage.see("REPLAY")
    stage.play("gxh4")
    stage.step()
    assert (len(stage.view.game.plies), stage.view.game.duel.uci, window.shows("REPLAY")) == (
        1,
        "g5h4",
        False,
    )
    stage.see("Pawn attacks Pawn")


def test_a_replay_says_whose_clock_runs_and_esc_leaves_it_without_opening_the_menu(window):
    stage = after_a_duel(window)
    stage.play("h6")
    window.key("V")
    stage.see("REPLAY")
    assert window.shows("Your move: ")
    window.key("Escape")
    assert (window.shows("REPLAY"), window.shows("Back to the game")) == (False, False)


@pytest.mark.parametrize(
    ("duel", "is_calm", "words"), [("arena", True, "Guest wins"), ("pong", False, "as Guest saw it")]
)
def test_the_duel_that_ends_the_game_is_shown_by_itself_before_the_result(window, duel, is_calm, words):
    window.app.launcher.settings.change("picture", reduced_motion=is_calm)
    stage = Staged(window, levels=(None, 5), duels_only=1, duel=duel)
    stage.see("REPLAY")
    assert (window.shows(words), window.shows("Rematch")) == (True, False)
    window.pixels(f"ending-replay-{duel}")
    window.key("Space")
    stage.see("Rematch")
    window.key("V")
    assert (window.shows("REPLAY"), window.shows("Rematch")) == (True, False)
    window.key("Enter")
    assert (window.shows("Rematch"), stage.view.game.offer) == (True, None)


def test_a_move_can_be_typed_straight_out_of_a_replay(window):
    stage = after_a_duel(window)
    stage.play("h6")
    window.key("V")
    stage.see("REPLAY")
    window.key("Enter")
    window.type("Kd2")
    window.key("Enter")
    stage.until(lambda: len(stage.view.game.plies) == 3, limit_s=2)


@pytest.mark.parametrize("vantage", ["following", "attacker", "defender", "free"])
def test_every_shot_that_hit_is_seen_to_hit_from_every_camera(window, monkeypatch, vantage):
    simulation = fought(staged(Conditions(0.15, 0.02), 1), 1)
    simulation.run(2)
    replay, drawn = followed_replay(simulation.guest.view, 0), []
    projector, glows = Projector(replay.recordings[1], Bout.recalled(replay, 1)), ShotEffect.glows
    monkeypatch.setattr(ShotEffect, "glows", lambda shot, *rest: drawn.append(shot) or glows(shot, *rest))
    projector.look_from(vantage)
    for at_s, shot in projector.playback.hits:
        projector.seek(at_s - 0.05)
        for step_s in (0, 0.05):
            drawn.clear()
            projector.frame(window.app, step_s)
        eyes = {"attacker": 0, "defender": 1}.get(vantage)
        target = projector.playback.at(at_s, eyes).fighters(0)[1 - shot.side]
        assert any(
            trace.is_hit and math.dist(trace.end, chest(target)) < 1.5
            for each in drawn
            for trace in each.traces
        )
    assert len(projector.playback.hits) > 4


@pytest.mark.parametrize("seed", range(0, 24, 4))
def test_every_champions_duel_can_be_drawn_at_any_pace_and_after_any_jump(window, seed):
    simulation = fought(champions(Conditions(0.05), seed), seed)
    simulation.run(2)
    replay = followed_replay(simulation.guest.view, 0)
    projector = Projector(replay.recordings[1], Bout.recalled(replay, 1))
    for vantage in projector.view.vantages:
        projector.look_from(vantage)
        projector.seek(0)
        window.sounds.clear()
        for frame in range(2000):
            camera = projector.frame(window.app, (0, 0.004, 0.4)[frame % 3]).camera
            assert all(map(math.isfinite, (*camera.position, camera.yaw, camera.pitch, camera.fov)))
            if projector.has_ended:
                break
        heard = [name for name, *_ in window.sounds]
        assert sum(map(heard.count, ("hit", "head hit", "hurt"))) == len(projector.playback.hits)
        assert heard.count("shatter") == 1


def test_a_winner_who_comes_down_from_a_leap_keeps_looking_at_the_loser():
    loser = Fighter(0, 0, -3)
    winner = Fighter(0, 5, 0, pitch=angles_to(eye(Fighter(0, 5, 0)), chest(loser))[1])
    landed, _ = Landing(ArenaDuel(ArenaSetup(OPEN, (CLASSIC, CLASSIC))), 0, winner).applied(
        (winner, loser), 2
    )
    assert (landed.y, landed.pitch) == pytest.approx((0, angles_to(eye(landed), chest(loser))[1]))
