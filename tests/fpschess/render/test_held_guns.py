import math
from typing import get_args

import numpy as np
import pytest

from assets.pieces import FINE
from battle.arena import tuning
from battle.arena.kit import WeaponName
from fpschess.render.camera import Camera
from fpschess.render.gpu import mesh_named
from fpschess.render.scene import placement_of
from fpschess.render.things.guns import gun, own_gun_placement

each_gun = pytest.mark.parametrize("name", get_args(WeaponName))


def in_own_hands(name, recoil, bob):
    """Its corners, from an eye that looks along -z."""
    things = gun(name, own_gun_placement(Camera((0, 0, 0), 0, 0), recoil, bob))
    frames = [(mesh_named(each.mesh, FINE), np.array(placement_of(each).to_list())) for each in things]
    return np.vstack([mesh.positions @ frame[:3, :3] + frame[3, :3] for mesh, frame in frames])


@each_gun
@pytest.mark.parametrize("recoil", [0, 1.5])
@pytest.mark.parametrize("bob", [0, 3 * math.pi / 2])
def test_ones_own_gun_stays_ten_degrees_from_the_crosshair(name, recoil, bob):
    x, y, z = in_own_hands(name, recoil, bob).T
    assert np.degrees(np.arctan2(np.hypot(x, y), -z)).min() > 10


@each_gun
def test_ones_own_gun_is_within_the_body_and_so_never_in_a_wall(name):
    assert np.linalg.norm(in_own_hands(name, 0, math.pi / 2), axis=1).max() < tuning.BODY_RADIUS_M
