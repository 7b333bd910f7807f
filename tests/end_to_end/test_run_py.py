"""The launcher, on a copy of itself beside a tiny project that installs without a network."""

import os
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

RUN_PY = Path(__file__).parents[2] / "run.py"
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(folder, *_, **__):
    if os.path.exists("fail"):
        raise SystemExit("an odd fault")
    needs = open("needs").read() if os.path.exists("needs") else ""
    name = "tiny-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("fpschess.py", "import sys; print('played', *sys.argv[1:]); sys.exit(3)")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1" + needs)
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return name
"""
QUICK_VENV = """
if __name__ == "__main__":
    import glob, os, sys

    del sys.path[0]
    import pip, venv

    venv.create(sys.argv[1], symlinks=True)
    (packages,) = glob.glob(os.path.join(glob.escape(sys.argv[1]), "lib", "*", "site-packages"))
    os.symlink(os.path.dirname(pip.__file__), os.path.join(packages, "pip"))
"""
"""Links to the pip that is installed here, since installing another takes seconds."""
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
    assert len(first.stderr.splitlines()) == 4
    assert "Successfully installed" in (clone / "setup.log").read_text()
    assert (second.stdout, second.stderr) == ("played\n", "")
    (clone / "fail").touch()
    assert launch(clone, "run.py", "package").returncode == 1
    assert launch(clone, "run.py").stdout == "played\n"  # a tool that could not be had has not cost the game
    (clone / "pyproject.toml").write_text(PYPROJECT + "# changed\n")
    failed = launch(clone, "run.py")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Updating" in failed.stderr
    assert f"The details are in {clone / 'setup.log'}" in failed.stderr
    assert "an odd fault" in (clone / "setup.log").read_text()
    assert "connection" not in failed.stderr
    assert not (clone / ".venv" / "fpschess-stamp").exists()  # so the next run is half-finished again


def test_an_old_python_says_how_to_get_a_newer_one(clone):
    done = launch(clone, "-c", AS_OLD_PYTHON, PATH=str(clone))
    assert done.returncode == 1
    assert "needs Python 3.11 or newer" in done.stderr
    assert "\nInstall " in done.stderr


def test_an_old_python_finds_a_newer_one_and_names_its_missing_venv(clone):
    newer = clone / "python3.12"
    newer.write_text('#!/bin/sh\ncase "$2" in *ensurepip*) exit 1;; esac; echo Python 3.12\n')
    newer.chmod(0o755)
    done = launch(clone, "-c", AS_OLD_PYTHON, PATH=str(clone))
    assert done.returncode == 1
    assert "python3-venv" in done.stderr


@pytest.fixture
def shelf(clone):
    """Where pip finds a library that the project needs, as source alone."""
    (clone / "venv.py").write_text(QUICK_VENV)
    (clone / "needs").write_text("\nRequires-Dist: native")
    (folder := clone.parent / "shelf").mkdir()
    with zipfile.ZipFile(folder / "native-1.zip", "w") as source:
        source.writestr("native-1/setup.py", f"open({str(clone / 'compiled')!r}, 'w')")
    return folder


def test_without_a_wheel_it_compiles_nothing_and_says_which_python_to_get(clone, shelf):
    done = launch(clone, "run.py", PATH=str(clone), PIP_FIND_LINKS=str(shelf))
    assert done.returncode == 1
    assert "has no ready-made build of native.\nInstall " in done.stderr
    assert "connection" not in done.stderr
    assert not (clone / "compiled").exists()


def test_without_a_wheel_it_goes_on_to_another_python_that_has_one(clone, shelf):
    with zipfile.ZipFile(wheel := clone / "native-1-py3-none-any.whl", "w") as archive:
        archive.writestr("native-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: native\nVersion: 1")
        archive.writestr("native-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr("native-1.dist-info/RECORD", "")
    # The same Python under another description, for which the wheel appears.
    (other := clone / "python3.13").write_text(
        f"""#!/bin/sh
        case "$2" in *sysconfig*) echo Python Other; exit;; venv) /bin/cp '{wheel}' '{shelf}';; esac
        exec '{sys.executable}' "$@"
        """
    )
    other.chmod(0o755)
    done = launch(clone, "run.py", PATH=str(clone), PIP_FIND_LINKS=str(shelf))
    assert (done.returncode, done.stdout) == (3, "played\n")
    assert "Preparing Python Other" in done.stderr


def test_an_index_out_of_reach_is_blamed_on_the_connection(clone, shelf):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{closed.getsockname()[1]}"
        pip = {"PIP_NO_INDEX": "0", "PIP_INDEX_URL": index, "PIP_EXTRA_INDEX_URL": index, "PIP_RETRIES": "1"}
        done = launch(clone, "run.py", no_proxy="*", **pip)
    assert done.returncode == 1
    assert "Check the connection" in done.stderr
    assert "Retrying" not in done.stderr
