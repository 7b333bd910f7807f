from collections import Counter
from typing import get_args

import numpy as np
import pytest

from assets.guns.models import finishes_of, gun_meshes, muzzle_place
from assets.pieces import COARSE, FINE
from assets.plates import eased, plate, strip
from assets.shapes import joined
from battle.arena.kit import WeaponName
from fpschess.render.quality import RESTING

each_gun = pytest.mark.parametrize("name", get_args(WeaponName))
each_detail = pytest.mark.parametrize("detail", [COARSE, RESTING.detail, FINE])
ELL = [(0, 0), (3, 0), (3, 1), (1, 1), (1, 2), (0, 2)]


def whole(name, detail):
    return joined(*gun_meshes(name, detail).values())


def is_closed(mesh):
    """Each edge is walked as often one way as the other."""
    corners = np.round(mesh.positions * 1e6 + 0.123).astype(int)[mesh.triangles].tolist()
    edges = Counter((tuple(each[index - 1]), tuple(each[index])) for each in corners for index in range(3))
    return all(edges[end, start] == count for (start, end), count in edges.items())


def areas(mesh):
    first, second, third = mesh.positions[mesh.triangles].transpose(1, 0, 2)
    return np.cross(second - first, third - first) / 2


def volume(mesh):
    return (mesh.positions[mesh.triangles[:, 0]] * areas(mesh)).sum() / 3


@pytest.mark.parametrize("outline", [ELL, ELL[::-1]])
def test_a_plate_fills_a_hollow_outline_exactly_whichever_way_round_it_is_given(outline):
    mesh = plate(outline, half_width=0.5)
    assert is_closed(mesh)
    assert volume(mesh) == pytest.approx(4)
    assert np.abs(areas(mesh)[:, 2]).sum() == pytest.approx(8)


def test_a_bevel_takes_from_a_plate_only_along_its_edges():
    mesh = plate(ELL, half_width=0.5, bevel=0.1)
    assert is_closed(mesh)
    assert volume(mesh) == pytest.approx(4 - 10 * 0.1**2, abs=0.01)


def test_an_outline_that_crosses_itself_is_refused():
    with pytest.raises(ValueError, match="crosses itself"):
        plate([(0, 0), (2, 2), (2, 0), (0, 2)], half_width=1)


def test_easing_rounds_a_gentle_corner_and_keeps_a_sharp_one():
    outline = eased([(0, 0), (4, 0), (4, 4), (2, 4.4), (0, 4)]).tolist()
    assert outline == [[0, 0], [4, 0], [4, 4], [2.5, pytest.approx(4.3)], [1.5, pytest.approx(4.3)], [0, 4]]


def test_a_strip_is_as_wide_as_asked():
    assert volume(plate(strip([(0, 0), (1, 0), (5, 0)], width=0.2), half_width=0.5)) == pytest.approx(1)


@each_gun
@each_detail
def test_a_gun_has_no_hole_and_faces_outwards(name, detail):
    mesh = whole(name, detail)
    agrees = (areas(mesh) * mesh.normals[mesh.triangles].sum(axis=1)).sum(axis=1) > 0
    assert is_closed(mesh)
    assert volume(mesh) > 0
    assert agrees.all()


@each_gun
def test_a_gun_is_few_draws_and_few_triangles_for_a_slow_machine(name):
    assert list(gun_meshes(name, COARSE)) == finishes_of(name)
    assert len(finishes_of(name)) <= 5
    assert len(whole(name, COARSE).triangles) <= 500


@each_gun
def test_shots_leave_from_the_front_of_the_gun(name):
    assert muzzle_place(name)[2] == pytest.approx(whole(name, COARSE).positions[:, 2].min(), abs=0.02)
