"""Pictures that the typeface lacks. A piece's icon is its mesh's outline, where that reads well small."""

import functools
import io
import math

import pygame

from assets.pieces import Detail, piece_mesh
from assets.symbols import symbol_svg

Outline = list[tuple[float, float]]

_OVERSAMPLING = 4
_WHITE = (255, 255, 255, 255)


def _star(points: int, inner: float) -> Outline:
    corners = [(0.5 if index % 2 == 0 else inner, index * math.pi / points) for index in range(2 * points)]
    return [(0.5 + reach * math.sin(angle), 0.52 - reach * math.cos(angle)) for reach, angle in corners]


_RIGHT: Outline = [(0.36, 0.16), (0.72, 0.5), (0.36, 0.84), (0.26, 0.74), (0.52, 0.5), (0.26, 0.26)]
_LEFT = [(1 - x, y) for x, y in _RIGHT]
_PLINTH: Outline = [(0.22, 0.84), (0.78, 0.84), (0.82, 0.96), (0.18, 0.96)]
_OUTLINES: dict[str, list[Outline]] = {
    "queen": [
        [(0.24, 0.8), (0.08, 0.24), (0.3, 0.5), (0.3, 0.12), (0.43, 0.46), (0.5, 0.04), (0.5, 0.8)],
        [(0.76, 0.8), (0.92, 0.24), (0.7, 0.5), (0.7, 0.12), (0.57, 0.46), (0.5, 0.04), (0.5, 0.8)],
        _PLINTH,
    ],
    "king": [
        [(0.27, 0.8), (0.12, 0.5), (0.18, 0.38), (0.5, 0.34), (0.82, 0.38), (0.88, 0.5), (0.73, 0.8)],
        [(0.45, 0.02), (0.55, 0.02), (0.55, 0.4), (0.45, 0.4)],
        [(0.35, 0.11), (0.65, 0.11), (0.65, 0.21), (0.35, 0.21)],
        _PLINTH,
    ],
    "star": [_star(5, 0.21)],
    "burst": [_star(8, 0.24)],
    "bolt": [[(0.62, 0.02), (0.2, 0.56), (0.46, 0.56), (0.36, 0.98), (0.8, 0.4), (0.53, 0.4)]],
    "tick": [[(0.08, 0.54), (0.2, 0.42), (0.4, 0.62), (0.82, 0.18), (0.94, 0.3), (0.4, 0.86)]],
    "cross": [
        [(0.14, 0.26), (0.26, 0.14), (0.86, 0.74), (0.74, 0.86)],
        [(0.74, 0.14), (0.86, 0.26), (0.26, 0.86), (0.14, 0.74)],
    ],
    "play": [[(0.24, 0.1), (0.88, 0.5), (0.24, 0.9)]],
    "pause": [[(x, 0.12), (x + 0.22, 0.12), (x + 0.22, 0.88), (x, 0.88)] for x in (0.2, 0.58)],
    "left": [_LEFT],
    "right": [_RIGHT],
    "first": [[(x + 0.1, y) for x, y in _LEFT], [(0.16, 0.18), (0.29, 0.18), (0.29, 0.82), (0.16, 0.82)]],
    "last": [[(x - 0.1, y) for x, y in _RIGHT], [(0.71, 0.18), (0.84, 0.18), (0.84, 0.82), (0.71, 0.82)]],
}


@functools.lru_cache(maxsize=128)
def paint_icon(name: str, size_px: int) -> pygame.Surface:
    """Shared, so not to be drawn on. The atlas starts afresh at times, and a piece is slow to trace."""
    size = size_px * _OVERSAMPLING
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    for outline in _OUTLINES.get(name) or _piece_outlines(name):
        pygame.draw.polygon(surface, _WHITE, [(x * size, y * size) for x, y in outline])
    return pygame.transform.smoothscale(surface, (size_px, size_px))


def paint_symbol(name: str, size_px: int, is_inside: bool) -> pygame.Surface:
    """A piece's whole shape, or only what lies between its lines."""
    surface = pygame.image.load(io.BytesIO(symbol_svg(name, size_px)), "symbol.svg")
    if is_inside:
        coverage = pygame.surfarray.pixels_alpha(surface)
        coverage[:] = coverage * (pygame.surfarray.array_red(surface) / 255)
    return surface


def _piece_outlines(name: str) -> list[Outline]:
    mesh = piece_mesh(name, Detail(sides=8, steps=2))
    scale = 1 / (
        0.35 + 0.8 * mesh.height
    )  # a pawn is smaller than a king, but not by as much as on the board
    across = mesh.positions[:, 2 if name == "knight" else 0] * scale * 1.15 + 0.5
    points = list(
        zip(
            across.tolist(),
            (0.5 + (mesh.height / 2 - mesh.positions[:, 1]) * scale * 0.98).tolist(),
            strict=True,
        )
    )
    return [[points[corner] for corner in triangle] for triangle in mesh.triangles.tolist()]
