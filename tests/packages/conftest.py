"""The packages in `dist`, as players get them. `.ci/windows` builds them, and takes the network away."""

import contextlib
import tarfile

import ifaddr
import pytest

from fpschess.packaged import Package
from tests.packages.systems import DIST, DRIVE_C, IN_DEBIAN, Windows


@pytest.fixture(scope="session", autouse=True)
def offline_with_wine():
    """Some of these tests listen on every address."""
    if [adapter.name for adapter in ifaddr.get_adapters()] != ["lo"] or not DRIVE_C.is_dir():
        pytest.exit("These tests need FPSCHESS_WINE, and no network but loopback: run .ci/windows.", 1)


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
