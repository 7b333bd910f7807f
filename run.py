#!/usr/bin/env python3
"""Sets FPS Chess up in `.venv` on first use, then runs it.

    python3 run.py [ARGS]    the game: the same as `fpschess ARGS`
    python3 run.py test      the tests
    python3 run.py bench     the benchmarks
    python3 run.py pictures  the README's pictures
    python3 run.py package   a game that needs no Python, in `dist`

This file keeps to the syntax of Python 3.6, so that an old Python gets far enough to look for a
newer one. It installs wheels alone, so it never needs a compiler.
The stamp in `.venv` is written last: an environment without it is never trusted.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import IO, Iterator

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
STAMP = VENV / "fpschess-stamp"
LOG = ROOT / "setup.log"
IS_WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if IS_WINDOWS else "bin/python")
OLDEST = (3, 11)
MINOR_VERSIONS = (13, 14, 12, 11, 15, 16)  # those most likely to have every wheel come first

TOOLS = {"test": "pytest", "bench": "benchmarks", "pictures": "benchmarks.pictures", "package": "installer"}
EXTRAS = {"pytest": "test", "installer": "package"}

# In pip's output. hatchling has one wheel for every Python, so whoever cannot find it has reached no index.
NO_CONNECTION = r"Retrying \(|Could not fetch URL|ConnectionError|timed out|distribution found for hatchling"
NO_ROOM = r"\[Errno 28\]|\[WinError 112\]"
NO_WHEEL = r"No matching distribution found for ([\w.-]+)|ResolutionImpossible"

HOW_TO_GET_PYTHON = {
    "win32": "Install Python 3.13 for x64, also on an ARM computer: winget install Python.Python.3.13 -a x64",
    "darwin": "Install Python 3.13 from https://www.python.org/downloads/ or with: brew install python@3.13",
    "linux": "Install one of Python 3.11 to 3.15, with its venv module, from your package manager.",
}


class SetupError(Exception):
    """The game cannot be set up. The message says why, and what to do."""


class NoWheelError(Exception):
    """This Python would need a compiler for the library that the message names."""


def say(text: str) -> None:
    # Standard output belongs to the game's events.
    print(text, file=sys.stderr, flush=True)


def succeeds(command: "list[str]") -> bool:
    try:
        return subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def describe(python: "list[str]") -> str:
    """Its version and its processor, or nothing for one that is missing or too old."""
    code = (
        f"import sys, sysconfig; assert sys.version_info >= {OLDEST}; "
        "print('Python %d.%d' % sys.version_info[:2] + getattr(sys, 'abiflags', ''), end=' '); "
        "print('(%s)' % sysconfig.get_platform())"
    )
    try:
        return subprocess.check_output([*python, "-c", code], stderr=subprocess.DEVNULL).decode().strip()
    except (OSError, subprocess.CalledProcessError):
        return ""


def pythons() -> "Iterator[tuple[list[str], str]]":
    """The command and the description of each Python that is new enough, this one first."""
    named = [["py", f"-V:3.{minor}"] if IS_WINDOWS else [f"python3.{minor}"] for minor in MINOR_VERSIONS]
    seen = {""}
    for python in [[sys.executable]] * (sys.version_info >= OLDEST) + named + [["python3"], ["python"]]:
        description = describe(python)
        if description not in seen:
            seen.add(description)
            yield python, description


def logged(command: "list[str]") -> "tuple[bool, str]":
    """Whether it succeeded, and its output, which also goes to the log."""
    lines = []
    with LOG.open("ab") as log, subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        for line in process.stdout or ():
            log.write(line)
            lines.append(line.decode(errors="replace"))
            if line.startswith(b"Installing collected packages"):
                say("  Installing them...")
    return process.returncode == 0, "".join(lines)


def create_environment(python: "list[str]", description: str) -> None:
    say(f"  Preparing {description}...")
    shutil.rmtree(str(VENV), ignore_errors=True)
    if not logged([*python, "-m", "venv", str(VENV)])[0]:
        raise SetupError(f"Could not create {VENV}. Check that the disk has room, then run this again.")


def install(extras: "set[str]") -> None:
    say("  Downloading the libraries...")
    target = f"{ROOT}[{','.join(sorted(extras))}]" if extras else str(ROOT)
    pip = [str(PYTHON), "-u", "-m", "pip", "install", "--disable-pip-version-check", "--only-binary", ":all:"]
    has_installed, output = logged([*pip, "--editable", target])
    if has_installed:
        return
    # To pip, an index that it cannot reach looks like one that lacks the library, so this comes first.
    if re.search(NO_CONNECTION, output):
        raise SetupError(
            "Could not download the game's libraries. Check the connection, then run this again."
        )
    if re.search(NO_ROOM, output):
        raise SetupError("The disk is full. The game's libraries need about 500 MB.")
    lacking = re.search(NO_WHEEL, output)
    if lacking:
        raise NoWheelError(lacking.group(1) or "a library")
    raise SetupError("Could not install the game's libraries.")


def install_afresh(extras: "set[str]") -> None:
    """With the first Python for which every library has a wheel."""
    obstacles = []
    for python, description in pythons():
        if not succeeds([*python, "-c", "import venv, ensurepip"]):
            obstacles.append(f"{description} lacks its venv module (on Debian and Ubuntu: python3-venv).")
            continue
        create_environment(python, description)
        try:
            return install(extras)
        except NoWheelError as error:
            obstacles.append(f"{description} has no ready-made build of {error}.")
    too_old = (
        f"FPS Chess needs Python {OLDEST[0]}.{OLDEST[1]} or newer, and this is {sys.version.split()[0]}."
    )
    advice = HOW_TO_GET_PYTHON.get(sys.platform, HOW_TO_GET_PYTHON["linux"])
    raise SetupError("\n".join([*(obstacles or [too_old]), advice]))


def update(extras: "set[str]") -> None:
    say("Updating the game's libraries.")
    if fingerprint() in stamped():  # only a tool is missing, and failing to get it must not cost the game
        try:
            return install(extras)
        except NoWheelError as error:
            raise SetupError(
                f"This Python has no ready-made build of {error}, which that command needs."
            ) from None
    STAMP.unlink()
    try:
        install(extras)
    except NoWheelError:
        install_afresh(extras)


def fingerprint() -> str:
    """Changes when the dependencies do, or when the folder is moved."""
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(str(ROOT))).hexdigest()


def stamped() -> "set[str]":
    """The fingerprint and the extras of what is installed."""
    return set(STAMP.read_text().split()) if PYTHON.exists() and STAMP.exists() else set()


def wait_for_lock(file: "IO[str]") -> None:
    """Two windows started at once must not install over each other. Closing the file unlocks it."""
    if sys.platform == "win32":
        import msvcrt

        for _ in range(60):  # each try waits for 10 s
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                return
            except OSError:
                say("Waiting for another copy of run.py to finish setting up...")
        raise SetupError("Another copy of run.py is still setting up. End it, then run this again.")
    import fcntl

    fcntl.flock(file, fcntl.LOCK_EX)


def set_up(extras: "set[str]") -> None:
    if stamped() >= {fingerprint(), *extras}:
        return
    with (ROOT / ".venv.lock").open("w") as lock:
        wait_for_lock(lock)
        if stamped() >= {fingerprint(), *extras}:
            return
        extras = extras | (stamped() & set(EXTRAS.values()))
        LOG.write_bytes(b"")
        if stamped() and succeeds([str(PYTHON), "-m", "pip", "--version"]):
            update(extras)
        else:
            say(f"Setting up FPS Chess in {VENV}. This happens once, and takes about a minute.")
            install_afresh(extras)
        STAMP.write_text(" ".join([fingerprint(), *extras]))


def hand_over(module: str, arguments: "list[str]") -> int:
    command = [str(PYTHON), "-m", module, *arguments]
    if sys.platform != "win32":
        os.execv(command[0], command)  # the same process, so signals and the exit status are the game's
    process = subprocess.Popen(command)
    try:
        return process.wait()
    except KeyboardInterrupt:  # the game got the same Ctrl+C, and is saving
        return process.wait()


def main(arguments: "list[str]") -> int:
    tool = TOOLS.get(arguments[0]) if arguments else None
    try:
        set_up({EXTRAS[tool]} if tool in EXTRAS else set())
    except SetupError as error:
        has_log = LOG.exists() and LOG.stat().st_size
        say(f"{error}\nThe details are in {LOG}." if has_log else str(error))
        return 1
    except OSError as error:
        say(f"Could not set up in {ROOT}: {error}\nCopy the game to a folder that you may write to.")
        return 1
    except KeyboardInterrupt:
        say("Stopped. Run this again to finish setting up.")
        return 1
    if tool is None:
        return hand_over("fpschess", arguments)
    os.chdir(str(ROOT))
    return hand_over(tool, arguments[1:])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
