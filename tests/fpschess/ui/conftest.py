import contextlib

import pytest

from assets.sounds import SOUND_NAMES
from fpschess.match.options import Options
from fpschess.store.folders import Folders
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.screens.connect.table import open_host
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.launcher import Launcher
from tests.support.window.desktop import Desktop
from tests.support.window.driver import Driver
from tests.support.window.pads import Thumbs
from tests.support.window.real_driver import RealDriver
from tests.support.window.sharing import SharedWindow


@pytest.fixture(scope="session")
def quiet_screen():
    with Desktop(1920, 1080) as made:
        yield made


@pytest.fixture(scope="session")
def handled_screen():
    """Apart from the other, whose windows never get the focus or a pointer."""
    with Desktop(1920, 1080) as made:
        yield made


@pytest.fixture
def screen(request):
    is_real = request.node.get_closest_marker("real_input")
    return request.getfixturevalue("handled_screen" if is_real else "quiet_screen")


@pytest.fixture(scope="module")
def shared_window():
    with contextlib.closing(SharedWindow()) as made:
        yield made


@pytest.fixture
def window(request, screen, quiet_screen, shared_window, tmp_path, monkeypatch):
    """A test that is marked `real_input` gets a new window, and the X server's own mouse and keyboard."""
    is_real = request.node.get_closest_marker("real_input")
    for name, value in (screen.environment | {"SDL_AUDIODRIVER": "dummy"}).items():
        monkeypatch.setenv(name, value)
    folders = Folders.within(tmp_path / "window")
    launcher = Launcher(folders, SettingsFile(folders.settings, pytest.fail), name="Player", bind="127.0.0.1")
    if not (is_shared := screen is quiet_screen):
        shared_window.close()
    with shared_window.lent() if is_shared else contextlib.nullcontext(), contextlib.closing(launcher):
        driver = RealDriver(launcher, screen) if is_real else Driver(launcher)
        yield driver
        driver.close()
        assert {name for name, *_ in driver.sounds} <= set(SOUND_NAMES), (
            "a sound was played that does not exist"
        )


@pytest.fixture
def plug(window):
    """Plugs in a virtual pad."""
    window.app.pads.open()
    with contextlib.ExitStack() as stack:

        def plug_in(*arguments):
            stack.callback((pad := Thumbs(window, *arguments)).unplug)
            return pad

        yield plug_in


@pytest.fixture(params=[(800, 600), (1920, 1080)], ids=lambda size: str(size[0]))
def size(request, window):
    """The smallest window that is looked at, and the largest."""
    window.resize(request.param)
    return request.param[0]


@pytest.fixture
def game(window, join):
    """Starts a game in the window against a headless guest, which it returns."""

    def start(*guest_arguments, **options):
        open_host(window.app, HostPlan(Options(**options), port=0, is_advertised=False))
        window.table = window.app.screen.table
        window.address = f"127.0.0.1:{window.until(lambda: window.table.whereabouts).port}"
        guest = join(window.address, *guest_arguments)
        window.click("go")
        window.see("You play")
        return guest

    return start
