"""Reads the data files that are installed with the game."""

import json
import re
import tomllib
from importlib import resources
from typing import Any

_ROOT = resources.files("assets")


def shader_source(name: str, **switches: int) -> str:
    """Ready to compile."""
    defines = "".join(f"#define {switch} {value:d}\n" for switch, value in switches.items())
    return f"#version 330 core\n{defines}{_with_includes(name)}"


def _with_includes(name: str) -> str:
    """With each `#include "NAME"` replaced by that file, which GLSL itself cannot do."""
    text = (_ROOT / "shaders" / name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda line: _with_includes(line[1]), text)


def read_colliders() -> dict[str, dict[str, list[list[float]]]]:
    """For each piece, the upright cylinders that stop bodies and those that stop shots, in squares."""
    return dict(json.loads((_ROOT / "colliders.json").read_text(encoding="utf-8")))


def arena_names() -> list[str]:
    files = (_ROOT / "arenas").iterdir()
    return sorted(file.name.removesuffix(".toml") for file in files if file.name.endswith(".toml"))


def read_arena(name: str) -> dict[str, Any]:
    """The file's data, with each solid under `pairs` standing twice: half a turn apart."""
    arena = tomllib.loads((_ROOT / "arenas" / f"{name}.toml").read_text(encoding="utf-8-sig"))
    pairs = arena.pop("pairs", [])
    turned = [{**solid, "x": -solid["x"], "z": -solid["z"]} for solid in pairs]
    return {**arena, "solids": [*arena.get("solids", []), *pairs, *turned]}
