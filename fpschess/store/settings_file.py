"""The settings as a TOML file that a person may edit.

A mistake costs only its own line, and a file with a mistake in it is never written to. Comments, and
keys that this version does not know, survive a save.
"""

import logging
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from fpschess.store.bindings import ADDED_ACTIONS, with_free_keys
from fpschess.store.decoding import decoded
from fpschess.store.settings import Settings, check_meaning

log = logging.getLogger(__name__)

MAX_BYTES = 256 * 1024
_HEADER = "# FPS Chess settings. The game's settings screen writes this file, and so may you.\n"

_Place = tuple[str | None, str]
"""A key in its section, or a section."""


class SettingsFile:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path, self.warn = path, warn
        self._unsaved: dict[tuple[str, str], object] = {}
        self._has_warned_of_saving = False
        self.current, _, mistakes = self._read()
        for mistake in mistakes:
            warn(mistake)

    def change(self, section: str, **values: object) -> None:
        """Applies at once. `save` makes it last.

        A change that makes no sense is dropped: in the file it would be a mistake, and end all saving.
        """
        old = getattr(self.current, section)
        try:
            check_meaning(new := replace(old, **values))
        except ValueError as error:
            log.info("A change to %s is dropped: %s", section, error)
            return
        self.current = replace(self.current, **{section: new})
        self._unsaved |= {
            (section, key): value for key, value in values.items() if getattr(old, key) != value
        }

    def save(self) -> None:
        """Writes only what was changed here, over what the file holds now: two windows may share it."""
        if not self._unsaved:
            return
        import tomlkit  # only a save needs it, and starting should not wait for it

        unsaved, self._unsaved = self._unsaved, {}
        _, text, mistakes = self._read()
        if mistakes:
            self._cannot_save("its mistakes come first")
            return
        document: Any = tomlkit.parse(text or _HEADER + tomlkit.dumps(msgspec.to_builtins(Settings())))
        for (section, key), value in unsaved.items():
            document.setdefault(section, tomlkit.table())[key] = value
        try:
            self._write(tomlkit.dumps(document))
        except OSError as error:
            self._cannot_save(error.strerror or str(error))

    def _cannot_save(self, cause: str) -> None:
        if not self._has_warned_of_saving:
            self._has_warned_of_saving = True
            self.warn(f"Changes last only until you quit, since {self.path} cannot be saved: {cause}.")

    def _write(self, text: str) -> None:
        target = self.path.resolve()  # it may be a link into someone's dotfiles
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f"{target.name}.{os.getpid()}.new")
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8")
        draft.replace(target)

    def _read(self) -> tuple[Settings, str, list[str]]:
        """The settings, the file's text, and its mistakes."""
        text = ""
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
            if len(data) > MAX_BYTES:
                raise ValueError(f"it is over {MAX_BYTES // 1024} KB")
            sections = tomllib.loads(text := decoded(data))
        except (FileNotFoundError, NotADirectoryError):
            return Settings(), "", []
        except (OSError, ValueError, RecursionError) as error:
            cause = f"{error}.{_lookalike(text, str(error))}"
            return Settings(), "", [f"{self.path} cannot be read, so the defaults are used: {cause}"]
        settings, mistakes = _settings_in(sections)
        lines = (f"{self.path}, line {_line_of(text, *place)}: {cause}." for place, cause in mistakes.items())
        return settings, text, list(lines)


def _settings_in(sections: dict[str, Any]) -> tuple[Settings, dict[_Place, str]]:
    settings, mistakes = Settings(), _misspelled(None, sections, Settings.__struct_fields__)
    for name in Settings.__struct_fields__:
        values = sections.get(name, {})
        if not isinstance(values, dict):
            mistakes[None, name] = f"{name} must be a [section]"
            continue
        mistakes |= _misspelled(name, values, getattr(settings, name).__struct_fields__)
        for key, value in values.items():
            try:
                settings = _with_value(settings, name, key, value)
            except ValueError as error:
                cause = str(error).partition(" - at ")[0].rstrip(".")
                mistakes[name, key] = f"{key} is left at its default ({cause})"
        for action in (each for each in ADDED_ACTIONS if name == "keys" and each not in values):
            settings = replace(settings, keys=with_free_keys(settings.keys, action))
    return settings, mistakes


def _misspelled(section: str | None, keys: Iterable[str], known: Sequence[str]) -> dict[_Place, str]:
    """An unknown key may be a later version's, but not one of ours in other capitals or with a hyphen."""
    meant = {key: re.sub("[ -]", "_", key.lower()) for key in keys if key not in known}
    return {
        (section, key): f"{key} does nothing. Write {ours}" for key, ours in meant.items() if ours in known
    }


def _lookalike(text: str, complaint: str) -> str:
    """A word processor puts in spaces and quotes that look like the plain ones."""
    place = re.search(r"line (\d+), column (\d+)", complaint)
    char = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    return "" if char.isascii() else f" There stands a {unicodedata.name(char, 'strange character').lower()}."


def _with_value(settings: Settings, name: str, key: str, value: object) -> Settings:
    section = getattr(settings, name)
    if key not in section.__struct_fields__:
        return settings
    if isinstance(getattr(section, key), tuple) and isinstance(value, str):
        value = [value]
    section = msgspec.convert(msgspec.to_builtins(section) | {key: value}, type(section), strict=False)
    check_meaning(section)
    return replace(settings, **{name: section})


def _line_of(text: str, section: str | None, key: str) -> int:
    header = section and re.search(rf"(?m)^\s*\[\s*{section}\s*\]", text)
    found = re.compile(rf"(?m)^[^#\n]*\b{re.escape(key)}\b[\"']?\s*[=\]]").search(
        text, header.end() if header else 0
    )
    return text.count("\n", 0, found.start() if found else 0) + 1
