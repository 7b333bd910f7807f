"""Where the packages are tried: a Debian 13 with no Python, and the Wine within it."""

import contextlib
import os
import shlex
import subprocess
import urllib.request
from pathlib import Path

from benchmarks.harness.programs import Program
from fpschess import __version__
from fpschess.ui import theme
from tests.support.films import pictures_in
from tests.support.window.desktop import eventually

ROOT = Path(__file__).parents[2]
DIST, IN_DEBIAN = ROOT / "dist", ROOT / ".ci" / "in-debian"
SETUP = DIST / f"fpschess-{__version__}-setup.exe"
WINE = Path(os.environ.get("FPSCHESS_WINE", ""))
DRIVE_C = WINE / "prefix" / "drive_c"

FOLDER = DRIVE_C / "Mes jeux d'été" / "Échecs FPS"
CONSOLE, WINDOWED = FOLDER / "fpschess.exe", FOLDER / "FPS Chess.exe"

LOOPBACK = ("--bind", "127.0.0.1")
ONE_DUEL = ("--fen", "4k3/8/8/8/8/8/4q3/4K3 w - - 0 1", "--handicap", "20:20")

_HIGHLIGHTS, _REVIEW = (1108, 553), (863, 34)
_SHUT_DOWN = "wineserver --kill; wineserver --wait"


def on_drive_c(path):
    return "C:\\" + str(path.relative_to(DRIVE_C)).replace("/", "\\")


def download(port, folder):
    """As a browser would: from the page's link, under the name that comes with it."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{port}/", timeout=60) as page:
        assert b'href="/download"' in page.read()
    with opener.open(f"http://127.0.0.1:{port}/download", timeout=200) as reply:
        (file := folder / reply.headers.get_filename()).write_bytes(reply.read())
    return file


def film_highlights(screen, window, exports):
    """From the viewer, in a window that is 1280x720."""

    def mp4_button():
        at = screen.find(theme.GOLD)
        return at if at and at[1] > 300 else None  # the viewer's own gold is at its top

    eventually(lambda: screen.find(theme.PANEL), "the viewer")
    screen.do("mousemove", "--window", window, *_HIGHLIGHTS, "sleep", 0.05, "click", 1)
    screen.click(*eventually(mp4_button, "MP4"))
    (film,) = eventually(lambda: list(exports.glob("*-highlights.mp4")), "the film", timeout_s=200)
    assert pictures_in(film)[0].shape == (720, 1280, 3)


def review(screen, window):
    """From the viewer, as above. Only a review's duels are purple."""
    eventually(lambda: screen.find(theme.PANEL), "the viewer")
    assert not screen.find(theme.RING, at_least=20)
    screen.do("mousemove", "--window", window, *_REVIEW, "sleep", 0.05, "click", 1)
    eventually(lambda: screen.find(theme.RING, at_least=20), "the review", timeout_s=100)
    screen.keep("review-in-a-package")


class Windows:
    """Wine reads its display and the display's scale once, so it is started anew for each."""

    def __init__(self, screen, dpi=96):
        self.screen = screen
        # Its programs use their own video driver and data folder.
        self._environment = screen.environment | {"SDL_VIDEODRIVER": "windows", "FPSCHESS_DATA_DIR": ""}
        self._started = contextlib.ExitStack()
        scale = rf"'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d {dpi}"
        self._quietly(f"wine reg add {scale} /f; {_SHUT_DOWN}")
        self._quietly(
            "wineserver --persistent; wine cmd /c exit"
        )  # or its services would hold a test's pipe open

    def close(self):
        self._quietly(_SHUT_DOWN)
        self._started.close()

    def call(self, *command, **environment):
        """Its exit status and its output."""
        done = subprocess.run(
            [IN_DEBIAN, "wine", *command],
            env=os.environ | self._environment | environment,
            input=b"",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=200,
            check=False,
        )
        return done.returncode, done.stdout.decode(errors="replace")

    def start(self, program, *arguments):
        """A game whose events are read."""
        launch = (IN_DEBIAN, "bash", "-c", 'exec wine "$@" 2> >(cat >&2)', "bash", program)
        return self._started.enter_context(Program(arguments, "", self._environment, launch))

    def open(self, *command):
        """As a double click does, with no console."""
        self._quietly(shlex.join(["wine", "start", *map(str, command)]))

    def focus(self):
        """Waits for the game's window, and returns it."""
        window = self.screen.do("search", "--sync", "--onlyvisible", "--name", "^FPS Chess$").split()[0]
        self.screen.do("windowfocus", "--sync", window)
        return window

    def install(self, folder=None):
        """Silently. NSIS takes its folder unquoted, which only a shell can pass on."""
        line = "%SETUP% /S /D=%FOLDER%" if folder else "%SETUP% /S"
        paths = {"SETUP": f"Z:{SETUP}".replace("/", "\\"), "FOLDER": on_drive_c(folder or DRIVE_C)}
        return self.call("cmd", "/c", line, **paths)[0]

    def _quietly(self, script):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        environment = os.environ | self._environment
        subprocess.run([IN_DEBIAN, "sh", "-c", script], env=environment, timeout=120, check=False, **nowhere)
