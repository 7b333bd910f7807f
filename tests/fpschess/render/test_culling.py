import math
import random

import numpy as np
import pytest

from assets.pieces import COARSE
from fpschess.render.camera import Camera
from fpschess.render.culling import Frustum, box_round, placed_boxes
from fpschess.render.gpu import mesh_named
from fpschess.render.scene import Material, outline, placement, placement_of, solid
from fpschess.render.things.arena import setting_of
from fpschess.wiring.arenas import load_arenas

ASPECT = 16 / 9
GREY = Material((0.5, 0.5, 0.5))
GROUND = solid("square", placement((0, 0, 0), 20), GREY)
EYES = Camera((0, 2, 0), 0, 0, math.radians(70))


def boxes_of(things):
    boxes = {name: box_round(mesh_named(name, COARSE)) for name in {thing.mesh for thing in things}}
    rows = np.array([np.frombuffer(thing.instance, np.float32) for thing in things])
    return placed_boxes(np.array([boxes[thing.mesh] for thing in things]), rows)


def is_kept(thing, camera=EYES, ground=GROUND):
    return Frustum(camera, ASPECT, ground).may_see(boxes_of([thing]))[0]


def box_at(*place):
    return solid("box", placement(place), GREY)


@pytest.mark.parametrize("place", [(0, 0, 10), (40, 0, -10), (-40, 0, -10), (0, 30, -10), (0, -5, -30)])
def test_what_is_behind_beside_above_or_under_the_ground_is_dropped(place):
    assert not is_kept(box_at(*place))


def test_the_ground_is_kept_with_what_stands_on_it_or_shows_past_its_edge():
    assert all(map(is_kept, [GROUND, box_at(0, 0, -10), box_at(0, -0.5, -10), box_at(0, -5, -90)]))


def test_only_a_level_square_below_the_eye_hides_anything():
    buried = box_at(0, -5, -30)
    assert is_kept(buried, ground=None)
    assert is_kept(buried, ground=solid("disc", placement((0, 0, 0), 20), GREY))
    assert is_kept(buried, ground=solid("square", placement((0, -9, 0), 20), GREY))
    assert is_kept(buried, EYES._replace(position=(0, -1, 0)))


def test_a_swollen_mesh_is_kept_where_only_its_swelling_shows():
    where = placement((26, 0, -10))
    assert not is_kept(solid("pawn", where, GREY))
    assert is_kept(outline("pawn", where, (1, 0, 0), width=12))


def test_a_sight_is_kept_through_small_movements_only():
    sight = Frustum(EYES, ASPECT, GROUND)
    assert sight.holds_for(EYES._replace(position=(0.5, 2, 0), yaw=math.tau - 0.05), ASPECT, GROUND)
    changes = [{"position": (2, 2, 0)}, {"position": (0, 2.5, 0)}, {"yaw": 0.3}, {"fov": 2}, {"shift": 0.2}]
    assert not any(sight.holds_for(EYES._replace(**change), ASPECT, GROUND) for change in changes)
    assert not sight.holds_for(EYES, 2.4, GROUND)
    assert not sight.holds_for(EYES, ASPECT, None)


def shows(points, camera, half_ground):
    x, y, _, w = (points @ np.array(camera.matrix(ASPECT).to_list())).transpose(2, 0, 1)
    eye, depth = np.array(camera.position), np.maximum(0, -points[..., 1:2])
    crossing = eye + (points[..., :3] - eye) * eye[1] / (eye[1] + depth)
    is_covered = (depth[..., 0] > 0) & (np.abs(crossing[..., ::2]).max(axis=2) < half_ground)
    return (np.maximum(np.abs(x), np.abs(y)) < w) & ~is_covered


def test_no_corner_that_a_camera_can_see_is_dropped_by_a_sight_that_holds_for_it():
    setting, chance = setting_of(load_arenas()["board"]), random.Random(1)
    things = [*setting.sparse_scenery, *setting.casters]
    ground, boxes, dropped = things[0], boxes_of(things), []
    meshes = {name: mesh_named(name, COARSE).positions for name in {thing.mesh for thing in things}}
    corners = np.array([np.resize(meshes[each.mesh], (48, 3)) for each in things])
    points = np.insert(corners, 3, 1, axis=2) @ np.array([placement_of(each).to_list() for each in things])
    for _ in range(150):
        place = chance.uniform(-30, 30), chance.choice([0.5, 1.6, 4, 17]), chance.uniform(-30, 30)
        first = Camera(place, chance.uniform(-4, 4), chance.uniform(-1.5, 1), chance.uniform(0.4, 1.8))
        sight = Frustum(first, ASPECT, ground)
        is_dropped = ~sight.may_see(boxes)
        moved = tuple(
            each + chance.uniform(-1, 1) * most for each, most in zip(place, (0.7, 0.015, 0.7), strict=True)
        )
        later = first._replace(position=moved, yaw=first.yaw + chance.choice([-0.139, 0.139]))
        assert sight.holds_for(later, ASPECT, ground)
        assert not shows(points[is_dropped], later, placement_of(ground)[0].x).any()
        dropped.append(is_dropped.mean())
    assert np.mean(dropped) > 0.6
