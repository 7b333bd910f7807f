"""The packages in `dist`, as players get them. `.ci/windows` builds them, and takes the network away."""

import contextlib
import os
import tarfile

import pytest

from fpschess.packaged import Package
from tests.packages.systems import DIST, IN_DEBIAN, Windows

collect_ignore_glob = [] if os.environ.get("FPSCHESS_WINE") else ["test_*.py"]


@pytest.fixture(scope="session")
def linux_folder(tmp_path_factory):
    package = Package(tmp_path_factory.mktemp("Mes jeux d'été 100%"), "linux")
    with tarfile.open(DIST / package.archive_name) as archive:
        archive.extractall(package.folder, filter="data")
    return package.folder / package.name


@pytest.fixture
def linux(run, linux_folder):
    """Runs the Linux package on a newer Debian than it was built on, which has no Python."""

    def start(*arguments, folder="linux", game=linux_folder, **options):
        return run(*arguments, folder=folder, launch=(IN_DEBIAN, game / "fpschess"), **options)

    return start


@pytest.fixture
def windows(desktop):
    """Wine, freshly started on a screen of its own."""
    with contextlib.closing(Windows(desktop(1366, 768))) as made:
        yield made
