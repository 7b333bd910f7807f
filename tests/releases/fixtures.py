"""Reads and writes what was recorded from a release. A released folder is never recorded again."""

import json
import lzma
from pathlib import Path

FIRST, ROOMS = RELEASES = "0.1.0", "0.2.0"
"""The second is the first to speak of rooms."""


def path_of(name, release):
    return Path(__file__).with_name(release) / name


def load(name, release=FIRST):
    return json.loads(_unpacked(path_of(f"{name}.json.xz", release)))


def save(name, content, release):
    _pack(json.dumps(content).encode(), path_of(f"{name}.json.xz", release))


def save_folder(folder, name, release):
    """The databases of a data folder."""
    for path in folder.glob("*.sqlite3"):
        _pack(path.read_bytes(), path_of(name, release) / f"{path.name}.xz")


def load_folder(name, release, folder):
    folder.mkdir()
    for path in path_of(name, release).glob("*.xz"):
        (folder / path.stem).write_bytes(_unpacked(path))
    return folder


def _pack(data, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lzma.compress(data, preset=9 | lzma.PRESET_EXTREME))


def _unpacked(path):
    return lzma.decompress(path.read_bytes())
