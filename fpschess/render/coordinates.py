"""Letters the board's rim. As on a real board, each player can read the near edge and the left one."""

import numpy as np
import pygame

from assets.textures import BOARD_RIM_PX, BOARD_SQUARE_PX, Pixels
from fpschess.render.flat.fonts import font

_INK = (226, 196, 138)


def with_coordinates(board: Pixels) -> Pixels:
    size = len(board)
    surface = pygame.image.frombytes(board.tobytes(), (size, size), "RGB")
    edge = (BOARD_RIM_PX - 5) / 2
    for files, ranks in (("abcdefgh", "87654321"), ("hgfedcba", "12345678")):
        for index, (file, rank) in enumerate(zip(files, ranks, strict=True)):
            along = BOARD_RIM_PX + (index + 0.5) * BOARD_SQUARE_PX
            for text, centre in ((file, (along, size - edge - 2)), (rank, (edge, along))):
                label = font(36, "bold").render(text, True, _INK)
                surface.blit(label, label.get_rect(center=centre))
        surface = pygame.transform.rotate(surface, 180)
    return np.frombuffer(pygame.image.tobytes(surface, "RGB"), dtype=np.uint8).reshape(board.shape)
