"""Letters the board's rim. It has a lettering for each of four sides, so that all of it reads upright."""

import functools
import math

import pygame

from assets.textures import BOARD_RIM_PX, BOARD_SQUARE_PX, Pixels, texture_pixels
from fpschess.render.flat.fonts import font

BOARD = "board"
"""The texture as it was last lettered, for an arena, which is seen from all sides."""
BOARD_TEXTURES = tuple(f"board from the {side}" for side in ("south", "east", "north", "west"))
"""By the quarter turns from White's side."""

_INK = (226, 196, 138)


@functools.cache
def unlettered_board() -> Pixels:
    return texture_pixels(BOARD)


def board_texture(yaw: float) -> str:
    """For a camera that is turned so."""
    return BOARD_TEXTURES[round(yaw / (math.pi / 2)) % 4]


def with_coordinates(board: Pixels, texture: str) -> Pixels:
    size, degrees = len(board), 90 * BOARD_TEXTURES.index(texture)
    surface = pygame.image.frombuffer((lettered := board.copy()).data, (size, size), "RGB")
    near = (BOARD_RIM_PX - 5) / 2
    for index, (file, rank) in enumerate(zip("abcdefgh", "87654321", strict=True)):
        along = BOARD_RIM_PX + (index + 0.5) * BOARD_SQUARE_PX
        for edge in (near, size - near):
            for text, centre in ((file, (along, edge)), (rank, (edge, along))):
                label = pygame.transform.rotate(font(36, "bold").render(text, True, _INK), degrees)
                surface.blit(label, label.get_rect(center=centre))
    return lettered
