"""The game's icon, for its window and its packages."""

import pygame

from fpschess.render.flat.icons import paint_icon
from fpschess.ui import theme


def paint_emblem(size_px: int) -> pygame.Surface:
    emblem = pygame.Surface((size_px, size_px), pygame.SRCALPHA)
    gold = pygame.Color.from_normalized(theme.GOLD)
    pygame.draw.rect(emblem, gold, emblem.get_rect(), border_radius=size_px * 7 // 32)
    knight = paint_icon("knight", size_px * 13 // 16).copy()
    knight.fill(pygame.Color.from_normalized(theme.INK), special_flags=pygame.BLEND_RGBA_MULT)
    emblem.blit(knight, knight.get_rect(center=emblem.get_rect().center))
    return emblem
