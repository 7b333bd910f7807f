"""The game's typeface and, for scripts that it lacks, whichever of the system's has them."""

import functools
import itertools
import warnings
from typing import Literal

import font_source_sans_pro
import pygame
import pygame.freetype

Weight = Literal["regular", "bold", "black"]

_FILES = {
    "regular": font_source_sans_pro.font_files_ttf["SourceSansPro"],
    "bold": font_source_sans_pro.font_files_ttf["SourceSansProSemibold"],
    "black": font_source_sans_pro.font_files_ttf["SourceSansProBlack"],
}
_WIDE_FAMILIES = (
    "noto",
    "segoe",
    "microsoft",
    "yugothic",
    "malgun",
    "nirmala",
    "pingfang",
    "hiragino",
    "arial",
)
_MAX_FONTS_TRIED = 400


def font(size_px: int, weight: Weight) -> pygame.font.Font:
    return _font(_FILES[weight], size_px)


def runs(text: str, size_px: int, weight: Weight) -> list[tuple[pygame.font.Font, str]]:
    """The text in stretches, each with a font that can show it."""
    if text.isascii():
        return [(font(size_px, weight), text)]
    stretches = itertools.groupby(text, _fallback_for)
    return [(_font(path or _FILES[weight], size_px), "".join(chars)) for path, chars in stretches]


def forget() -> None:
    """Fonts do not outlive `pygame.quit`."""
    _font.cache_clear()
    _face.cache_clear()


@functools.lru_cache(maxsize=64)
def _font(path: str, size_px: int) -> pygame.font.Font:
    return pygame.font.Font(path, size_px)


@functools.lru_cache(maxsize=16)
def _face(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path, 12)


def _has(path: str, char: str) -> bool:
    try:
        return _face(path).get_metrics(char)[0] is not None
    except (OSError, RuntimeError):  # a file that FreeType cannot read or scale
        return False


_found: list[str] = []


@functools.lru_cache(maxsize=4096)
def _fallback_for(char: str) -> str | None:
    if _has(_FILES["regular"], char):
        return None
    for path in (*_found, *_system_fonts()):
        if _has(path, char):
            if path not in _found:
                _found.append(path)
            return path
    return None


@functools.cache
def _system_fonts() -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # pygame warns where fontconfig is missing
        names = sorted(pygame.font.get_fonts(), key=lambda name: (not name.startswith(_WIDE_FAMILIES), name))
        return [path for name in names[:_MAX_FONTS_TRIED] if (path := pygame.font.match_font(name))]
