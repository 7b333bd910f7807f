"""The launcher, on a copy of itself beside a tiny project that installs without a network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

RUN_PY = Path(__file__).parents[2] / "run.py"
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(folder, *_, **__):
    if os.path.exists("fail"):
        raise SystemExit("no network")
    name = "tiny-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("fpschess.py", "import sys; print('played', *sys.argv[1:]); sys.exit(3)")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return name
"""
AS_OLD_PYTHON = (
    "import runpy, sys; sys.version_info = (3, 8, 0); runpy.run_path('run.py', run_name='__main__')"
)


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my games"
    folder.mkdir()
    shutil.copy(RUN_PY, folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    return folder


def launch(clone, *arguments, **environment):
    environment = os.environ | {"PIP_NO_INDEX": "1"} | environment
    return subprocess.run(
        [sys.executable, *arguments], cwd=clone, env=environment, capture_output=True, text=True, check=False
    )


def test_it_mends_a_half_finished_run_then_starts_at_once_and_follows_changed_dependencies(clone):
    (clone / ".venv" / "bin").mkdir(parents=True)
    (clone / ".venv" / "bin" / "python").touch()
    first, second = launch(clone, "run.py", "host", "--port", "0"), launch(clone, "run.py")
    assert (first.returncode, first.stdout) == (3, "played host --port 0\n")
    assert (second.stdout, second.stderr) == ("played\n", "")
    (clone / "pyproject.toml").write_text(PYPROJECT + "# changed\n")
    (clone / "fail").touch()
    failed = launch(clone, "run.py")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Updating" in failed.stderr
    assert "Check the connection" in failed.stderr
    assert not (clone / ".venv" / "fpschess-stamp").exists()  # so the next run is half-finished again


def test_an_old_python_says_how_to_get_a_newer_one(clone):
    done = launch(clone, "-c", AS_OLD_PYTHON, PATH=str(clone))
    assert done.returncode == 1
    assert "needs Python 3.11 or newer" in done.stderr
    assert "Install it" in done.stderr


def test_an_old_python_finds_a_newer_one_and_names_its_missing_venv(clone):
    newer = clone / "python3.12"
    newer.write_text('#!/bin/sh\ncase "$2" in *ensurepip*) exit 1;; esac\n')
    newer.chmod(0o755)
    done = launch(clone, "-c", AS_OLD_PYTHON, PATH=str(clone))
    assert done.returncode == 1
    assert "python3-venv" in done.stderr
