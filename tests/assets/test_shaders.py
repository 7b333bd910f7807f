"""Mesa's software renderer forgives what a graphics card's driver may not, so glslang reads every variant."""

import itertools
import re
import subprocess
from importlib import resources

import pytest

from assets.files import shader_source
from fpschess.render.auto_quality import LEVELS
from tests.support.needs import need

STAGES = ("vert", "frag")
FILES = [file.name for file in resources.files("assets").joinpath("shaders").iterdir()]
TAPS = sorted({quality.shadow_taps for level in LEVELS for quality in level})


def variants():
    for name in sorted({file.partition(".")[0] for file in FILES if file.endswith(STAGES)}):
        source = "".join(shader_source(f"{name}.{stage}") for stage in STAGES)
        switches = sorted(set(re.findall(r"#if (\w+)", source)))
        for values in itertools.product(*(TAPS if each == "SHADOW_TAPS" else (0, 1) for each in switches)):
            yield pytest.param(name, dict(zip(switches, values, strict=True)), id=f"{name}{values}")


def glslang(*arguments):
    need("glslangValidator")
    done = subprocess.run(["glslangValidator", *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    assert "WARNING" not in done.stdout
    return done.stdout


@pytest.mark.parametrize(("name", "switches"), list(variants()))
def test_a_variant_links_and_does_nothing_that_glsl_leaves_undefined(tmp_path, name, switches):
    files = [tmp_path / f"{name}.{stage}" for stage in STAGES]
    for file in files:
        file.write_text(shader_source(file.name, **switches))
    glslang("-l", *files)
    vertex, fragment = (glslang("-E", file) for file in files)

    def declared(way, source):
        return set(re.findall(rf"^\s*(flat |){way} (\w+) (\w+)\s*;", source, re.MULTILINE))

    assert declared("in", fragment) == declared("out", vertex)
    assert declared("out", vertex) or name == "shadow"
    for source in (vertex, fragment):
        for _, _, output in declared("out", source):
            assert re.search(rf"\b{output}\s*=[^=]", source), f"{output} is never written"
        for low, high in re.findall(r"smoothstep\s*\(([^,]+),([^,]+),", source):
            assert float(low.replace(" ", "")) < float(high.replace(" ", ""))
