"""The review in the viewer, in a real window."""

import numpy as np
import pytest

from fpschess.ui.review import colors, reviewer
from fpschess.ui.screens.history.replay import ReplayScreen
from tests.support.needs import posix_only
from tests.support.reviews import Dummy, put_on_path, replay_of

LUCKY_QUEEN = replay_of("e2e4 e7e5 d1h5 a7a6 h5e5+ f8e7")


def start_review(window, *replays):
    window.app.show(ReplayScreen([lambda each=each: each for each in replays], back=None))
    window.click("Review")


def count_of(color, pixels):
    return int((np.abs(pixels - np.array(color[:3]) * 255).max(axis=2) < 6).sum())


def test_the_review_shows_its_answer_a_graph_to_click_and_the_better_move(window, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    start_review(window, LUCKY_QUEEN)
    window.see("Reviewing")
    window.see("Reviewed by FPS Chess's own search")
    assert window.shows("It was ")
    assert "??" in window.texts
    graph = window.app.ui.rects["review graph"]
    window.click_at((graph.x + graph.width * 5 / 6, graph.centre[1]))
    window.settle()
    assert window.shows("3. Qxe5+?? is a blunder")
    assert window.shows("was better")
    assert window.square("e1", 0)[1] < graph.y - 40
    pixels, scale = window.pixels("review"), window.app.ui.canvas.scale
    top, bottom, right = (round(each * scale) for each in (graph.y, graph.bottom, graph.right))
    assert count_of(colors.DUEL, pixels[top:bottom, :right]) > 20
    assert count_of(colors.BETTER, pixels[:top, : round(window.square("h1")[0] * scale) + 40]) > 100
    window.click("Review")
    assert not window.shows("Reviewed by")
    assert "??" not in window.texts


@pytest.mark.parametrize("control", ["Stop review", "Game after", "Back", None])
def test_the_work_stops_when_its_game_is_left_or_dropped(window, monkeypatch, tmp_path, control):
    dummy = Dummy("hangs", tmp_path)
    monkeypatch.setattr(reviewer, "choose_engine", lambda: dummy.engine(patience_s=200))
    start_review(window, LUCKY_QUEEN, replay_of("d2d4"))
    window.until(lambda: len(dummy.positions) == 2, "the engine hang")
    if control:
        window.click(control)
    else:
        window.app.screen = ReplayScreen([lambda: LUCKY_QUEEN], back=None)
    window.until(lambda: dummy.has_ended() and "Stop review" not in window.app.ui.rects, "the engine's end")
    assert not window.shows("Reviewed by")


@posix_only
def test_the_viewer_goes_on_and_says_so_when_the_engine_dies(window, monkeypatch, tmp_path):
    put_on_path(monkeypatch, Dummy("dies", tmp_path).installed(tmp_path / "bin"))
    start_review(window, LUCKY_QUEEN)
    window.see("Reviewed by FPS Chess's own search")
    assert window.shows("died")
    window.key("Right")
    assert window.shows("1. e4 leaves White at")
