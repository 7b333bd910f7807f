"""The short cuts of a moving frame, judged by the pixels in a real window."""

import math

import numpy as np
import pytest

from fpschess.render.batches import Group
from fpschess.render.camera import Camera
from fpschess.render.flat.canvas import Rect
from fpschess.render.renderer import Renderer
from fpschess.render.scene import Material, Scene, placement, solid
from fpschess.render.things.arena import setting_of
from fpschess.ui.window import Placing, Window
from fpschess.wiring.arenas import load_arenas
from tests.support.window.desktop import Desktop

RED, GREEN = (1.0, 0.0, 0.0, 1.0), (0.0, 1.0, 0.0, 1.0)
PATCH = Rect(100, 100, 200, 200)


@pytest.fixture(scope="module")
def window():
    with Desktop(1920, 1080) as desktop, pytest.MonkeyPatch.context() as patch:
        for name, value in desktop.environment.items():
            patch.setenv(name, value)
        window = Window(Placing())
        yield window
        window.close()


@pytest.fixture
def renderer(window):
    return Renderer(window.context, "low")


def looking(yaw, arena="board", height=1.6):
    camera = Camera((3, height, 12), yaw, -0.1, math.radians(74))
    return Scene(camera, *setting_of(load_arenas()[arena]), is_moving=True)


def shown(window, renderer, scene, *boxes):
    renderer.canvas.begin(1)
    for color, blur in boxes:
        renderer.canvas.box(PATCH, color, blur=blur)
    renderer.draw(scene, window.size)
    pixels = np.frombuffer(window.context.screen.read((0, 0, *window.size)), np.uint8)
    return pixels.reshape(*window.size[::-1], 3)[::-1].astype(int)


@pytest.mark.parametrize("arena", ["board", "courtyard"])
def test_culling_changes_no_pixel(window, renderer, monkeypatch, arena):
    scenes = [looking(yaw, arena, height) for height in (1.6, 12) for yaw in (0, 0.13, 2, 4)]
    culled = [shown(window, renderer, scene) for scene in scenes]
    monkeypatch.setattr(Group, "cull", lambda *_: None)
    unculled = Renderer(window.context, "low")
    for scene, pixels in zip(scenes, culled, strict=True):
        assert (shown(window, unculled, scene) == pixels).all()


def test_a_caster_out_of_view_still_casts_its_shadow_when_the_light_moves(window, renderer):
    bare = looking(0)._replace(casters=())
    scene = bare._replace(casters=(solid("box", placement((3, 0, 20), (3, 9, 1)), Material((1, 1, 1))),))
    from_behind = scene.lighting._replace(to_key=(0, 0.4, 1))
    for each in (scene, scene._replace(camera=scene.camera._replace(yaw=0.01))):
        shown(window, renderer, each)
    shaded, lit = (shown(window, renderer, each._replace(lighting=from_behind)) for each in (scene, bare))
    assert (lit - shaded).max() > 30


@pytest.mark.parametrize("is_moving", [True, False])
def test_a_tint_neither_builds_up_nor_stays_behind(window, renderer, is_moving):
    scene, tint = looking(0)._replace(is_moving=is_moving), ((1.0, 0.0, 0.0, 0.5), 80)
    before, tinted = shown(window, renderer, scene), shown(window, renderer, scene, tint)
    assert tinted[200, 200] == pytest.approx((before[200, 200] + (255, 0, 0)) / 2, abs=2)
    renderer.invalidate()
    assert (shown(window, renderer, scene, tint) == tinted).all()
    assert (shown(window, renderer, scene) == before).all()


def test_a_tint_keeps_its_place_among_the_boxes_that_it_meets(window, renderer):
    assert shown(window, renderer, looking(0), (GREEN, 0), (RED, 80))[200, 200].tolist() == [255, 0, 0]
    assert shown(window, renderer, looking(0), (RED, 80), (GREEN, 0))[200, 200].tolist() == [0, 255, 0]


def test_the_stretched_picture_keeps_its_colours_in_every_part_of_the_window(window, renderer):
    scene = looking(0)
    fog_alone = Scene(scene.camera, scene.lighting._replace(fog=(1.0, 0.2, 0.0)), (), (), is_moving=True)
    assert (shown(window, renderer, fog_alone) == (255, 51, 0)).all()


def test_warming_up_leaves_no_mark(window, renderer):
    before = shown(window, renderer, looking(0))
    renderer.warm_up(looking(2, "courtyard"), window.size)
    assert (shown(window, renderer, looking(0)) == before).all()
