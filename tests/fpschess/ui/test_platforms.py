"""What differs from one computer to the next: displays, graphics cards, touchpads and keyboards."""

import subprocess

import pygame
import pytest

from fpschess.render.auto_quality import LEVELS
from fpschess.render.pipeline import Pipeline
from fpschess.store.settings import Settings
from fpschess.ui import placement
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.inputs import Inputs
from fpschess.ui.devices.labels import key_label
from fpschess.ui.placement import Monitor, first_place
from tests.support.needs import need
from tests.support.window.desktop import Desktop


@pytest.mark.parametrize(
    ("desktop_size", "percent", "size"),
    [
        ((1920, 1080), 100, (1280, 720)),
        ((1920, 1080), 125, (1600, 900)),
        ((1920, 1080), 150, (1920, 960)),
        ((2880, 1800), 200, (2560, 1440)),
        ((3840, 2160), 100, (2560, 1440)),
        ((1366, 768), 100, (1280, 688)),
    ],
)
def test_the_first_window_follows_the_scale_and_clears_the_taskbar(monkeypatch, desktop_size, percent, size):
    usable = pygame.Rect(0, 0, desktop_size[0], desktop_size[1] - 48 * percent // 100)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop_size])
    monkeypatch.setattr(placement, "usable_area", lambda: usable)
    monkeypatch.setattr(placement, "display_dpi", lambda: 96 * percent / 100)
    whole, left, right = (first_place(Monitor.first(), half) for half in (None, 0, 1))
    assert whole.size == size
    assert not left.colliderect(right)
    for place in (whole, left, right):
        assert usable.contains(place)
        assert place.top >= 31 * percent / 100  # the title bar


def test_a_gentle_swipe_counts_its_whole_notches():
    inputs = Inputs()
    for _ in range(10):  # of each eight parts of a notch, pygame passes on the last
        inputs.add(pygame.event.Event(pygame.MOUSEWHEEL, x=0, y=-1, precise_x=0.0, precise_y=-0.125), 1)
    assert inputs.wheel == (0, -10)


@pytest.fixture
def screen(request):
    """With a keyboard layout of its own."""
    need("setxkbmap")
    with Desktop(1920, 1080) as made:
        subprocess.run(["setxkbmap", "-display", made.environment["DISPLAY"], request.param], check=True)
        yield made


@pytest.mark.parametrize(
    ("screen", "movement", "ability"),
    [("us", "WASD", "Q"), ("fr", "ZQSD", "A"), ("ru", "WASD", "Q")],
    indirect=["screen"],
)
def test_keys_are_named_as_the_keyboard_labels_them(window, movement, ability):
    assert Actions.of("keyboard", Settings(), Inputs()).walking_name == movement
    assert [key_label(each) for each in ("1", "space", "Left Mouse")] == ["1", "Space", "Left Mouse"]
    window.click("How to play")
    window.see(f"Move with {movement}")
    window.see(f"an ability on {ability} or Right Mouse")
    window.pixels(f"guide-{movement}")
    window.click("Back")
    window.click("Settings")
    window.click("tab Keys")
    window.until(lambda: window.texts[window.texts.index("Forward") + 1] == movement[0])
    window.pixels(f"keys-{movement}")


@pytest.mark.parametrize("screen", ["us"], indirect=True)
def test_automatic_quality_times_real_pictures_and_keeps_only_the_level_in_use(window, monkeypatch):
    renderer, timed, costs = window.app.renderer, Pipeline.cost_s, []
    renderer.gpu.is_software = False
    window.step(2)
    scene, size, pretended_s = window.scene._replace(is_moving=True), (160, 90), 1.0
    monkeypatch.setattr(Pipeline, "cost_s", lambda *given: costs.append(timed(*given)) or pretended_s)
    for _ in range(15):
        renderer.adapt(scene, size, 0.4)
    assert (renderer.level, len(costs)) == (LEVELS[0], 3)
    assert not renderer._pipelines
    assert min(costs) > 0
    pretended_s = 0.001
    for _ in range(600):
        renderer.adapt(scene, size, 0.01)
    assert renderer.level == LEVELS[0]
    renderer.adapt(scene._replace(is_moving=False), size, 0.01)
    assert list(renderer._pipelines) == [renderer.level.moving] == [LEVELS[-1].moving]
