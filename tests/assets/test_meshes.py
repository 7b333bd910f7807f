import numpy as np
import pytest

from assets import shapes
from assets.pieces import COARSE, FINE, PIECE_NAMES, draughtsman, draughtsmans_face, piece_mesh
from assets.sounds import SOUND_NAMES, sound_wave
from battle.arena import tuning
from fpschess.render.scene import placement
from fpschess.render.things.fighters import fit_to_hit_shape
from fpschess.render.things.guns import muzzle_of

MESHES = {
    **{
        f"{name} {detail.sides}": piece_mesh(name, detail)
        for name in PIECE_NAMES
        for detail in (COARSE, FINE)
    },
    **{
        f"draughtsman {detail.sides}": shapes.joined(draughtsman(detail), draughtsmans_face(detail))
        for detail in (COARSE, FINE)
    },
    "sleeve": shapes.sleeve(),
    "box": shapes.box(),
    "ball": shapes.ball(12),
    "cylinder": shapes.cylinder(12),
}


@pytest.mark.parametrize("name", MESHES)
def test_faces_and_normals_point_outwards(name):
    mesh = MESHES[name]
    first, second, third = mesh.positions[mesh.triangles].transpose(1, 0, 2)
    areas = np.cross(second - first, third - first)
    sizes = np.linalg.norm(areas, axis=1)
    agrees = (areas * mesh.normals[mesh.triangles].sum(axis=1)).sum(axis=1) > 0
    assert (first * areas).sum() > 0  # six times the volume
    assert sizes[agrees].sum() > 0.99 * sizes.sum()


def test_the_pieces_fit_a_square_and_rank_by_height():
    meshes = [piece_mesh(name, FINE) for name in ("pawn", "rook", "knight", "bishop", "queen", "king")]
    assert all(mesh.radius < 0.45 for mesh in meshes)
    assert [mesh.height for mesh in meshes] == sorted(mesh.height for mesh in meshes)


@pytest.mark.parametrize("name", PIECE_NAMES)
@pytest.mark.parametrize("detail", [COARSE, FINE])
def test_a_fighter_is_drawn_as_tall_and_as_wide_as_what_shots_hit(name, detail):
    drawn = piece_mesh(name, detail).placed(scale=fit_to_hit_shape(name))
    assert (drawn.radius, drawn.height) == pytest.approx(
        (tuning.BODY_RADIUS_M, tuning.BODY_HEIGHT_M), abs=0.02
    )


@pytest.mark.parametrize("name", SOUND_NAMES)
def test_a_sound_is_audible_and_neither_clips_nor_clicks(name):
    wave = np.abs(sound_wave(name))
    assert 0.1 < wave.max() < 1
    assert max(wave[0], wave[-1]) < 0.001


@pytest.mark.parametrize("kit", [tuning.CLASSIC, *tuning.CHAMPIONS.values()], ids=lambda kit: kit.weapon.name)
def test_every_weapon_has_a_model_and_a_sound_and_every_ability_a_sound(kit):
    assert muzzle_of(kit.weapon.name, placement((0, 0, 0)))[2] < -0.3
    assert {kit.weapon.name, kit.ability.name if kit.ability else "step"} <= set(SOUND_NAMES)
