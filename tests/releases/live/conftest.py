"""Real programs of two versions, over real WebRTC on loopback. `.ci/play-release` runs these."""

import os
import subprocess
import sys

import pytest

from fpschess import __version__
from tests.releases.fixtures import FIRST
from tests.releases.live.playing import Version

# Isolated, because `-m` would otherwise find today's game in the working directory.
OLD_LAUNCH = (os.environ["FPSCHESS_RELEASE_PYTHON"], "-I", "-m", "fpschess")
NEW_LAUNCH = (sys.executable, "-m", "fpschess")


@pytest.fixture(scope="session", autouse=True)
def two_versions():
    for launch, version in ((OLD_LAUNCH, FIRST), (NEW_LAUNCH, __version__)):
        done = subprocess.run([*launch, "--version"], capture_output=True, text=True, timeout=60, check=True)
        assert done.stdout.split()[:2] == ["fpschess", version]
    assert __version__ != FIRST


@pytest.fixture
def old(run, tmp_path):
    return Version(OLD_LAUNCH, lambda *call, folder: run(*call, folder=folder, launch=OLD_LAUNCH), tmp_path)


@pytest.fixture
def new(run, tmp_path):
    return Version(NEW_LAUNCH, run, tmp_path)


@pytest.fixture(params=["old hosts", "new hosts"])
def both_ways(request, old, new):
    """The host's version, and the other."""
    return (old, new) if request.param == "old hosts" else (new, old)
