"""The game's typeface and, for scripts that it lacks, whichever of the system's has them."""

import contextlib
import functools
import itertools
import unicodedata
import warnings
from typing import Literal

import font_source_sans_pro
import pygame
import pygame.freetype

Weight = Literal["regular", "bold", "black"]

FILES = {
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
# Those whose letters join, stack or change places, by the first word of their Unicode names.
_SCRIPTS = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "SYRIAC": "Syrc",
    "THAANA": "Thaa",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "GURMUKHI": "Guru",
    "GUJARATI": "Gujr",
    "ORIYA": "Orya",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "KANNADA": "Knda",
    "MALAYALAM": "Mlym",
    "SINHALA": "Sinh",
    "THAI": "Thai",
    "LAO": "Laoo",
    "TIBETAN": "Tibt",
    "MYANMAR": "Mymr",
    "KHMER": "Khmr",
}


def font(size_px: int, weight: Weight) -> pygame.font.Font:
    return _font(FILES[weight], size_px)


def runs(text: str, size_px: int, weight: Weight) -> list[tuple[pygame.font.Font, str]]:
    """The text in stretches, each with a font that can show it and is set up for its script."""
    if text.isascii():
        return [(font(size_px, weight), text)]
    stretches: list[tuple[str | None, str]] = []
    # A space between two words of one script stays with them, so that right-to-left words keep their order.
    for path, chars in itertools.groupby(text, _fallback_for):
        run = "".join(chars)
        if path and len(stretches) > 1 and stretches[-1][1].isspace() and stretches[-2][0] == path:
            run = stretches.pop(-2)[1] + stretches.pop()[1] + run
        stretches.append((path, run))
    return [
        (_shaping(path, size_px, *_script_of(run)) if path else font(size_px, weight), run)
        for path, run in stretches
    ]


def _script_of(run: str) -> tuple[str, bool]:
    """Its ISO 15924 tag, and whether it runs from right to left."""
    name = unicodedata.name(run[0], "").partition(" ")[0]
    return _SCRIPTS.get(name, "Zyyy"), unicodedata.bidirectional(run[0]) in ("R", "AL")


@functools.lru_cache(maxsize=64)
def _shaping(path: str, size_px: int, script: str, is_right_to_left: bool) -> pygame.font.Font:
    shaped = pygame.font.Font(path, size_px)
    with contextlib.suppress(pygame.error):  # an SDL_ttf built without HarfBuzz
        shaped.set_script(script)
        shaped.set_direction(pygame.DIRECTION_RTL if is_right_to_left else pygame.DIRECTION_LTR)
    return shaped


def forget() -> None:
    """Fonts do not outlive `pygame.quit`."""
    _font.cache_clear()
    _shaping.cache_clear()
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
    if _has(FILES["regular"], char):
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
