import math

import numpy as np
import pygame
import pytest

from assets.textures import BOARD_RIM_PX, BOARD_SQUARE_PX
from fpschess.render.coordinates import board_texture, with_coordinates
from fpschess.render.flat import fonts

SIZE = 8 * BOARD_SQUARE_PX + 2 * BOARD_RIM_PX


@pytest.fixture
def lettered():
    pygame.font.init()
    yield lambda yaw: with_coordinates(np.zeros((SIZE, SIZE, 3), np.uint8), board_texture(yaw))[..., 0] > 110
    fonts.forget()


def sixes(ink, quarters):
    """From both ends of the sixth rank, cut to their ink and turned as that camera sees them."""
    top = BOARD_RIM_PX + 2 * BOARD_SQUARE_PX
    for columns in (slice(0, BOARD_RIM_PX), slice(-BOARD_RIM_PX, None)):
        cell = ink[top : top + BOARD_SQUARE_PX, columns]
        yield np.rot90(cell[cell.any(axis=1)][:, cell.any(axis=0)], -quarters)


@pytest.mark.parametrize("quarters", range(4))
def test_a_six_is_a_six_on_both_edges_from_every_side(lettered, quarters):
    upright = next(sixes(lettered(0), 0))
    assert upright[len(upright) // 2 :].sum() > upright[: len(upright) // 2].sum()  # its loop is below
    for six in sixes(lettered(quarters * math.pi / 2 + 0.7), quarters):
        assert np.array_equal(six, upright)
