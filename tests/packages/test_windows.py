"""The installer, the installed game and the uninstaller, in that order."""

import contextlib
import json
import re
import shutil
import socket
import subprocess
import time
import zipfile

import pytest

from fpschess import __version__
from fpschess.packaged import Package
from fpschess.ui import theme
from tests.packages.systems import (
    CONSOLE,
    DIST,
    DRIVE_C,
    FOLDER,
    LOOPBACK,
    ONE_DUEL,
    SETUP,
    WINDOWED,
    WINE,
    Windows,
    download,
    film_highlights,
    on_drive_c,
    review,
)
from tests.support.films import pictures_in, saved, short_game, sound_in
from tests.support.window.desktop import eventually

pytestmark = pytest.mark.timeout(400)

USER = DRIVE_C / "users" / "root" / "AppData"
SHORTCUT = USER / "Roaming/Microsoft/Windows/Start Menu/Programs/FPS Chess.lnk"
DATA = USER / "Local" / "fpschess"
KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\fpschess"
SUFFIX_KEY, TYPE_KEY = r"HKCU\Software\Classes\.fpschess", r"HKCU\Software\Classes\fpschess.game"
PARTS_OF_WINDOWS = """
    advapi32 avicap32 bcrypt bcryptprimitives comctl32 crypt32 gdi32 imm32 iphlpapi kernel32 msvcrt ntdll
    ole32 oleaut32 opengl32 pdh powrprof propsys psapi rpcrt4 setupapi shell32 shlwapi user32 usp10 version
    winmm ws2_32
"""


def fingerprint(folder):
    return {
        str(file.relative_to(folder)): file.stat().st_size for file in folder.rglob("*") if file.is_file()
    }


def shows_board(screen):
    """The lobby's panel is in the middle of the window, and a game's at its right edge."""
    panel = screen.find(theme.PANEL)
    return panel is not None and panel[0] > 0.7 * screen.pixels().shape[1]


def test_it_installs_for_one_user_in_a_folder_with_spaces_and_accents(windows):
    for left_over in (FOLDER.parent, DATA):
        shutil.rmtree(left_over, ignore_errors=True)
    assert SETUP.stat().st_size < 90_000_000
    assert b'level="asInvoker"' in SETUP.read_bytes()[:1_000_000]
    assert windows.install(FOLDER) == 0
    assert SHORTCUT.exists()
    assert re.search(rf"DisplayVersion +REG_SZ +{__version__}", windows.call("reg", "query", KEY)[1])
    assert windows.call(CONSOLE, "--version") == (0, f"fpschess {__version__}\r\n")
    package = Package(FOLDER, "windows")
    with zipfile.ZipFile(DIST / package.archive_name) as archive:
        zipped = {
            each.filename.removeprefix(f"{package.name}/") for each in archive.infolist() if not each.is_dir()
        }
    assert set(fingerprint(FOLDER)) == {"uninstall.exe", *zipped}
    assert {"LICENSE.txt", "THIRD-PARTY.txt", "fpschess-source.tar.gz"} <= zipped


def test_it_needs_no_library_that_only_wine_has():
    """Wine stands in for Visual C++'s libraries, which a new laptop lacks."""
    binaries = [file for file in FOLDER.rglob("*") if file.suffix in (".dll", ".pyd", ".exe")]
    listing = subprocess.check_output(["objdump", "--private-headers", *binaries], text=True).lower()
    outside = set(re.findall(r"dll name: (\S+)\.(?:dll|drv)", listing)) - {
        file.stem.lower() for file in binaries
    }
    assert {name for name in outside if not name.startswith("api-ms-win-")} <= set(PARTS_OF_WINDOWS.split())
    assert not [file for file in binaries if b"Wine builtin DLL" in file.read_bytes()[:256]]


def test_it_reads_a_game_that_an_old_notepad_saved(windows):
    (path := DRIVE_C / "club.pgn").write_bytes('[White "Müller"]\r\n1. e4 Sf6 ½-½'.encode("cp1252"))
    status, output = windows.call(CONSOLE, "replay", on_drive_c(path), "--json")
    assert (status, json.loads(output)["white"], json.loads(output)["plies"]) == (0, "Müller", 2)


def test_it_lists_a_files_duels_and_films_one(windows):
    file, film = on_drive_c(saved(short_game(), FOLDER.parent)), FOLDER.parent / "duel d'été.mp4"
    (duel,) = json.loads(windows.call(CONSOLE, "replay", file, "--json")[1])["duels"]
    assert windows.call(CONSOLE, "clip", file, str(duel["ply"]), on_drive_c(film))[0] == 0
    assert pictures_in(film)[0].std() > 20
    assert sound_in(film).max() > 0.1


def test_a_double_click_opens_a_game_that_can_be_reviewed_and_filmed(windows):
    assert re.search(r"REG_SZ +fpschess\.game", windows.call("reg", "query", SUFFIX_KEY)[1])
    entries = windows.call("reg", "query", TYPE_KEY, "/s")[1]
    assert ('FPS Chess.exe" replay "%1"' in entries, "FPS Chess.exe,0" in entries) == (True, True)
    shutil.rmtree(exports := USER.parent / "Documents" / "FPS Chess", ignore_errors=True)
    with contextlib.ExitStack() as copies:  # unlike Windows, Wine's shell reads only the machine's classes
        for key in (SUFFIX_KEY, TYPE_KEY):
            windows.call("reg", "copy", key, copy := key.replace("HKCU", "HKLM"), "/s", "/f")
            copies.callback(windows.call, "reg", "delete", copy, "/f")
        windows.open(on_drive_c(saved(short_game(), FOLDER.parent)))
        window = windows.focus()
    review(windows.screen, window)
    film_highlights(windows.screen, window, exports)


@pytest.mark.parametrize("role", ["host", "guest"])
def test_it_fights_a_duel_in_a_window_against_the_linux_build(windows, linux, role):
    options = ("--port", 0, "--fen", "4k3/8/8/8/8/8/4q3/4K3 w - - 0 1", "--arena", "courtyard", *LOOPBACK)
    if role == "host":
        ours = windows.start(WINDOWED, "host", *options)
        port = ours.wait_for("listening", timeout_s=90)["port"]
        theirs = linux("join", f"127.0.0.1:{port}", "--headless", "--bot", 1, *LOOPBACK)
    else:
        theirs = linux("host", "--headless", "--bot", 1, "--color", "black", *options)
        ours = windows.start(WINDOWED, "join", f"127.0.0.1:{theirs.wait_for('listening')['port']}", *LOOPBACK)
    screen = windows.screen
    ours.wait_for("connected", timeout_s=90)
    windows.focus()
    screen.click(*eventually(lambda: screen.find(theme.GOLD), "Start, or I'm ready"))
    ours.wait_for("started")
    eventually(lambda: shows_board(screen), "the board")
    screen.keep(f"windows-{role}-board")
    screen.do("key", "Return", "sleep", 1, "type", "--delay", 150, "Kxe2")
    screen.do("key", "Return")
    theirs.wait_for("duel_started")

    def has_fired():
        screen.do("key", "Return", "sleep", 0.3, "click", 1)
        return any(shot["by"] == "white" for shot in theirs.named("shot"))

    eventually(has_fired, "a shot from the window")
    red, _, blue = screen.pixels()[150, 900]
    screen.keep(f"windows-{role}-duel")
    assert blue > max(140, red + 20)  # the courtyard's sky
    assert ours.wait_for("duel_ended", timeout_s=90)["winner"] == theirs.wait_for("duel_ended")["winner"]
    assert ours.wait_for("over")["fen"] == theirs.wait_for("over")["fen"]


def test_a_bot_game_and_a_pair_start_their_other_processes_and_names_keep_their_letters(windows):
    game = windows.start(CONSOLE, "solo", "--headless", "--bot", 5, "--name", "Łukasz Ω", *ONE_DUEL)
    assert (game.finish(150), len(game.named("duel_ended"))) == (0, 1)
    assert "Łukasz Ω - Bot 3" in windows.call(CONSOLE, "history")[1]
    pair = windows.start(CONSOLE, "pair", "--headless", *ONE_DUEL)
    assert (pair.finish(150), len(pair.named("over"))) == (0, 1)


def test_it_hosts_a_party_for_the_linux_build(windows, linux):
    party = "--party", "round-robin", "--sit-out", "--bots", 1, "--duels-only", 1, "--handicap", "20:20"
    host = windows.start(CONSOLE, "host", "--headless", *party, "--port", 0, *LOOPBACK)
    port = host.wait_for("listening", timeout_s=90)["port"]
    guest = linux("join", f"127.0.0.1:{port}", "--headless", "--bot", 5, *LOOPBACK)
    assert (host.finish(150), guest.finish()) == (0, 0)
    rows = guest.named("standings")[-1]["rows"]
    assert (rows, [row["games"] for row in rows]) == (host.named("standings")[-1]["rows"], [1, 1])


@pytest.mark.parametrize(
    ("dpi", "desktop_size", "size"), [(96, (1366, 768), (1280, 720)), (192, (2880, 1800), (2560, 1440))]
)
def test_the_start_menu_opens_a_window_that_follows_the_displays_scale(desktop, dpi, desktop_size, size):
    with contextlib.closing(Windows(desktop(*desktop_size), dpi)) as windows:
        windows.open(on_drive_c(SHORTCUT))
        geometry = windows.screen.do("getwindowgeometry", windows.focus())
        eventually(lambda: windows.screen.find(theme.GOLD), "the menu")
        windows.screen.keep(f"windows-menu-{dpi}")
    assert "Geometry: {}x{}".format(*size) in geometry


def test_a_failure_with_no_console_opens_a_message_box(windows):
    windows.open(on_drive_c(WINDOWED), "export", "nothing")
    box = windows.focus()
    time.sleep(1)
    windows.screen.keep("windows-message")
    assert int(re.search(r"Geometry: (\d+)", windows.screen.do("getwindowgeometry", box))[1]) < 600


def test_a_server_on_all_addresses_is_noticed_and_a_guest_gets_the_game(windows, tmp_path):
    """Nothing can leave these tests' network, so this once the game may listen on all of it."""
    (script := tmp_path / "server.py").write_text(
        "import socket, time; held = socket.create_server(('0.0.0.0', 8080)); time.sleep(300)"
    )
    windows.open("/unix", WINE / "python" / "pythonw.exe", script)
    eventually(lambda: socket.socket().connect_ex(("127.0.0.1", 8080)) == 0, "the other server")
    host = windows.start(CONSOLE, "host", "--share", "--headless", "--bot", 5, *ONE_DUEL)
    assert host.wait_for("listening", timeout_s=90)["port"] == 8081
    with zipfile.ZipFile(file := download(8081, tmp_path)) as archive:
        archive.extractall(tmp_path)
    assert fingerprint(tmp_path / file.stem) == {
        name: size for name, size in fingerprint(FOLDER).items() if name != "uninstall.exe"
    }
    guest = windows.start(
        tmp_path / file.stem / "fpschess.exe",
        "join",
        "127.0.0.1:8081",
        "--headless",
        "--bot",
        5,
        "--data-dir",
        "C:\\guest",
        *LOOPBACK,
    )
    assert (guest.finish(150), len(guest.named("over"))) == (0, 1)


def test_an_upgrade_waits_for_the_game_to_close_and_leaves_nothing_of_the_older_one(windows):
    installed = fingerprint(FOLDER)
    (FOLDER / "fpschess-files" / "python312.dll").touch()
    windows.call("reg", "add", KEY, "/v", "DisplayVersion", "/d", "0.1.9", "/f")
    host = windows.start(CONSOLE, "host", "--headless", "--port", 0, *LOOPBACK)
    host.wait_for("listening", timeout_s=90)
    assert windows.install() != 0
    assert len(fingerprint(FOLDER)) == len(installed) + 1
    host.kill()
    assert windows.install() == 0
    assert fingerprint(FOLDER) == installed
    assert "0.1.9" not in windows.call("reg", "query", KEY)[1]


def test_the_uninstaller_keeps_the_games_and_whatever_else_is_not_its_own(windows, linux_folder):
    games = json.loads(windows.call(CONSOLE, "history", "--json")[1])
    (FOLDER / "best game.pgn").touch()
    windows.call(FOLDER / "uninstall.exe", "/S")
    eventually(lambda: windows.call("reg", "query", KEY)[0], "the end of its entry")
    assert ([file.name for file in FOLDER.iterdir()], SHORTCUT.exists()) == (["best game.pgn"], False)
    assert all(windows.call("reg", "query", key)[0] for key in (SUFFIX_KEY, TYPE_KEY))
    kept = subprocess.check_output([linux_folder / "fpschess", "history", "--json", "--data-dir", DATA])
    assert json.loads(kept) == games != []
