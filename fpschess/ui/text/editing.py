"""One line of text being edited: a caret, a selection, and the usual keys."""

import re
import unicodedata

import pygame

from fpschess.ui.window import copy_text, pasted_text

_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_GUI


def is_shortcut(stroke: tuple[int, int] | str, key: int) -> bool:
    return isinstance(stroke, tuple) and stroke[0] == key and _has_shortcut_key(stroke[1])


def is_paste(stroke: tuple[int, int] | str) -> bool:
    return is_shortcut(stroke, pygame.K_v)


def _has_shortcut_key(modifiers: int) -> bool:
    return bool(modifiers & _SHORTCUT) and not modifiers & pygame.KMOD_ALT  # AltGr is Ctrl with Alt


class Editing:
    def __init__(self, text: str = "", limit: int = 200) -> None:
        self.limit = limit
        self.set(text)

    def set(self, text: str) -> None:
        self.text = text[: self.limit]
        self.anchor = self.caret = len(self.text)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def insert(self, text: str) -> None:
        start, end = self.selection
        text = re.sub(r"\s", " ", text[: self.limit])
        text = "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))
        text = text[: self.limit - len(self.text) + end - start]
        self.text = self.text[:start] + text + self.text[end:]
        self.anchor = self.caret = start + len(text)

    def strike(self, key: int, modifiers: int) -> bool:
        """Says whether the key was one for editing."""
        has_shortcut_key = _has_shortcut_key(modifiers)
        if key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self.anchor == self.caret:
                self.caret = self._beside(-1 if key == pygame.K_BACKSPACE else 1, has_shortcut_key)
            self.insert("")
        elif key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_HOME, pygame.K_END):
            self._move(key, has_shortcut_key, is_selecting=bool(modifiers & pygame.KMOD_SHIFT))
        else:
            return has_shortcut_key and self._shortcut(key)
        return True

    def _move(self, key: int, by_word: bool, is_selecting: bool) -> None:
        if key in (pygame.K_HOME, pygame.K_END):
            self.caret = 0 if key == pygame.K_HOME else len(self.text)
        elif self.anchor != self.caret and not is_selecting:
            self.caret = self.selection[key == pygame.K_RIGHT]
        else:
            self.caret = self._beside(-1 if key == pygame.K_LEFT else 1, by_word)
        if not is_selecting:
            self.anchor = self.caret

    def _beside(self, way: int, by_word: bool) -> int:
        passed = self.text[self.caret :] if way > 0 else self.text[: self.caret][::-1]
        found = re.match(r"\W*\w*" if by_word else r".?", passed)
        return self.caret + way * (found.end() if found else 0)

    def _shortcut(self, key: int) -> bool:
        start, end = self.selection
        if key == pygame.K_a:
            self.select_all()
        elif key == pygame.K_v:
            self.insert(pasted_text().strip())
        elif key in (pygame.K_c, pygame.K_x) and start != end:
            copy_text(self.text[start:end])
            if key == pygame.K_x:
                self.insert("")
        else:
            return False
        return True
