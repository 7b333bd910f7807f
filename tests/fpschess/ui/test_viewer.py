import math

import pygame
import pytest

from battle.arena.sight import eye
from chess_rules.board import KingsBoard
from fpschess.match.recording.playback import Playback
from fpschess.store.files.game_file import game_file
from fpschess.store.files.opening import loaders_in
from fpschess.store.replays import stored_replay
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.replay.projector import Projector
from fpschess.ui.screens.connect.table import open_join
from fpschess.ui.screens.party import reruns
from fpschess.wiring.guest.joining import JoinPlan
from signaling.addresses import parse_target
from tests.support.games import match, stored
from tests.support.recorded import recorded_game, recordings_in

KING_ATTACKS = "4k3/7p/8/8/8/8/4n2P/4K3 w - - 0 1"


@pytest.fixture
def dropped(window, tmp_path):
    def drop(data=None):
        (tmp_path / "game.fpschess").write_bytes(data or game_file(recorded_game()))
        window.post(pygame.DROPFILE, file=str(tmp_path / "game.fpschess"))
        window.step(2)

    return drop


def clock(window):
    return float(next(text for text in window.texts if " / " in text and text.endswith(" s")).split()[0])


def paused_at_start(window):
    for key in ("V", "Space", "Home"):
        window.key(key)
    assert clock(window) == 0


def test_a_duel_can_be_paused_stepped_and_scrubbed(window, dropped, size):
    dropped()
    paused_at_start(window)
    seconds, timeline = recorded_game().recordings[3].seconds, window.app.ui.rects["timeline"]
    for _ in range(6):
        window.key("Right")
    assert clock(window) == 0.1
    window.click("Step back")
    window.step(5)
    assert (clock(window), window.scene.is_moving) == (0.08, False)
    window.point((timeline.x + 12, timeline.centre[1]))
    window.mouse(pygame.MOUSEBUTTONDOWN)
    window.point((timeline.right + 500, 10))
    window.mouse(pygame.MOUSEBUTTONUP)
    assert (clock(window), window.shows("wins the duel")) == (round(seconds, 2), True)
    window.pixels(f"viewer-end-{size}")
    window.click("play")
    assert (clock(window) < 0.5, window.scene.is_moving) == (True, True)


@pytest.mark.parametrize(("label", "speed"), [("¼×", 0.25), ("4×", 4)])
def test_a_duel_runs_from_a_quarter_to_four_times_its_speed(window, dropped, label, speed):
    dropped()
    paused_at_start(window)
    window.click(label)
    window.key("Space")
    before, passed_s = clock(window), 0
    while passed_s < 0.2:
        window.step()
        passed_s += window.app.step_s
    assert clock(window) - before == pytest.approx(speed * passed_s, abs=0.011)


def test_the_camera_goes_through_both_fighters_eyes_to_a_free_one_and_stays_for_the_next_duel(
    window, dropped
):
    dropped()
    paused_at_start(window)
    for fighter, name in zip(
        Playback.of(recorded_game().recordings[3]).at(0).fighters(0), ("Guest", "Host"), strict=True
    ):
        window.click("camera")
        assert window.shows(f"{name}’s eyes")
        assert math.dist(window.scene.camera.position, eye(fighter)) < 0.01
    for clicks in range(2, 6):  # once round all four cameras
        window.click_again(clicks)
        assert window.shows("Host’s eyes") == (clicks == 5)
    window.key("F")
    before = window.scene.camera.position
    window.key("E", pygame.KEYDOWN)
    window.until(lambda: window.scene.camera.position[1] > before[1] + 0.5)
    window.key("E", pygame.KEYUP)
    assert clock(window) == 0
    window.click("Duel after")
    assert (window.shows("Duel 2 of 2"), window.shows("Free camera")) == (True, True)


def test_the_game_plays_by_itself_through_its_duels(window, dropped):
    dropped()
    window.click("play game")
    window.see("Duel 1 of 2")
    window.click("4×")
    for text in ("bxc4", "Duel 2 of 2", "No result", "Autoplay"):
        window.see(text)


def test_try_this_duel_is_the_same_set_up_from_either_side_and_comes_back(window, dropped):
    dropped()
    window.key("V")
    for side, label in enumerate(("Black pawn", "White pawn")):
        window.click("Try this duel")
        window.click(label)
        table = window.app.screen.table
        samples = window.until(lambda table=table: table.view and table.view.duel)
        assert (samples.duel.setup, samples.side) == (Playback.of(recorded_game().recordings[3]).setup, side)
        window.key("Escape")
        window.click("Stop practising")
        window.see("Duel 1 of 2")
    assert window.app.games.history() == []


def test_each_point_of_pong_is_a_mark_on_its_timeline():
    replay = recorded_game("pong")
    projector = Projector(replay.recordings[3], Bout.recalled(replay, 3))
    court, marks = projector.playback.worlds[-1], sorted(projector.blows)
    assert [sum(shot.side == side for _, shot in marks) for side in (0, 1)] == [
        court.points(0),
        court.points(1),
    ]
    assert (marks[-1].at_s, marks[-1].shot.side) == (projector.playback.seconds, projector.playback.winner)


def test_a_duel_offers_only_the_cameras_that_it_has_and_no_notice_covers_its_score(window, dropped):
    dropped(game_file(recorded_game("pong")))
    window.key("V")
    assert window.shows("From the side")
    assert window.app.ui.notice_area.y > 80
    dropped(game_file(recorded_game("quick-draw")))
    window.key("V")
    assert (window.shows("speed"), window.shows("camera")) == (True, False)
    window.click("Save clip")
    assert (window.shows("The whole duel."), window.shows("camera")) == (True, False)


def test_a_game_of_duels_only_is_listed_by_its_winners_and_the_score(window, dropped):
    dropped(game_file(stored_replay(stored(match("e4e5+ e5e4+ e4e5-", fen=KingsBoard.FEN, duels_only=2)))))
    window.key("Right")
    assert window.shows("Duel 1 Host won it: 1 – 0")
    assert window.shows("1. 1 – 0 Host won 2. 1 – 1 Guest won 3. 1 – 2 Guest won")
    assert not window.shows("Kx")


def test_a_cut_file_says_so_and_plays_what_is_whole_and_noise_leaves_the_screen_as_it_is(window, dropped):
    window.click("Settings")
    dropped(b"\0" * 99)
    assert (window.shows("is no FPS Chess file"), window.shows("Your avatar")) == (True, True)
    dropped(game_file(recorded_game())[:-9])
    window.see("is cut off")
    window.key("V")
    assert window.shows("Duel 1 of 1")
    assert "Star" not in window.app.ui.rects


def test_the_viewer_opens_from_the_result_inside_the_room_and_its_duel_stays_in_the_history(
    window, game, dropped
):
    guest = game("--bot", 5, fen=KING_ATTACKS, rules="regicide", handicap=(10, 100))
    window.move("e1", "e2")
    window.until(lambda: window.table.view.duel)
    window.key("Enter")
    window.see("REPLAY")
    window.key("Escape")
    window.see("Replay and review")
    window.pixels("result-with-viewer")
    window.click("Replay and review")
    window.click("Save to share")
    (load,) = loaders_in(next(window.app.launcher.folders.exports.glob("*.fpschess")))
    assert guest.finish() == 0
    assert load().recordings == recordings_in(window.app.launcher.folders.data.parent / "guest") != {}
    window.key("V")
    window.click("Star")
    assert "Try this duel" not in window.app.ui.rects
    dropped()
    window.see("Leave this game first")
    window.key("Escape")
    window.click("Back to the result")
    assert not window.table.has_ended
    for name in ("Menu", "History", f"replay {load().id}", "Watch duel", "Star"):
        window.click(name)
    assert window.shows("No longer starred")


def test_the_big_screen_replays_a_duel_while_the_boards_are_quiet_and_stops_for_the_next(
    window, host, join, monkeypatch
):
    monkeypatch.setattr(reruns, "BETWEEN_S", 0.5)
    monkeypatch.setattr(reruns, "AFTER_DUEL_S", 0.1)
    first = host("--spectators", "--fen", "4k3/8/8/3p3p/3PP2P/8/8/3BK3 w - - 0 1", "--handicap", "10:100")
    open_join(window.app, JoinPlan(parse_target(first.address), watches=True, is_tv=True))
    window.until(lambda: window.app.screen.table.view)
    join(first.address, "--bot", 5).wait_for("started")
    first.type("exd5")
    window.see("REPLAY")
    window.pixels("tv-replay")
    assert window.shows("as Guest saw it")
    first.wait_for("move", 2)
    first.type("Bxh5")
    window.until(lambda: window.app.screen.table.view.game.duel)
    window.step()
    assert (window.shows("REPLAY"), window.shows("Bishop attacks Pawn")) == (False, True)
