"""Reads and writes what was recorded from a release. A released folder is never recorded again."""

import json
import lzma
from pathlib import Path

RELEASE = "0.1.0"


def path_of(name, release=RELEASE):
    return Path(__file__).with_name(release) / name


def load(name):
    return json.loads(lzma.decompress(path_of(f"{name}.json.xz").read_bytes()))


def save(name, content, release):
    path = path_of(f"{name}.json.xz", release)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(lzma.compress(json.dumps(content).encode(), preset=9 | lzma.PRESET_EXTREME))
