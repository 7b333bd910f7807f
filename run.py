#!/usr/bin/env python3
"""Sets FPS Chess up in `.venv` on first use, then runs it.

    python3 run.py [ARGS]    the game: the same as `fpschess ARGS`
    python3 run.py test      the tests
    python3 run.py bench     the benchmarks
    python3 run.py pictures  the README's pictures

This file keeps to the syntax of Python 3.6, so that an old Python gets far enough to look for a
newer one. The stamp in `.venv` is written last: an environment without it is never trusted.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
STAMP = VENV / "fpschess-stamp"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST = (3, 11)
MINOR_VERSIONS = (13, 14, 12, 11, 15, 16)  # those most likely to have every wheel come first

HOW_TO_GET_PYTHON = {
    "win32": "Install it from https://www.python.org/downloads/ or with: winget install Python.Python.3.13",
    "darwin": "Install it from https://www.python.org/downloads/ or with: brew install python",
    "linux": "Install it with your package manager, for example: sudo apt install python3.11 python3.11-venv",
}


class SetupError(Exception):
    """The game cannot be set up. The message says why, and what to do."""


def say(text: str) -> None:
    # Standard output belongs to the game's events.
    print(text, file=sys.stderr, flush=True)


def succeeds(command: "list[str]") -> bool:
    try:
        return subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def find_python() -> "list[str]":
    """The command that starts a Python new enough for the game."""
    if sys.version_info >= OLDEST:
        return [sys.executable]
    candidates = [[f"python3.{minor}"] for minor in MINOR_VERSIONS] + [["py", "-3"], ["python3"], ["python"]]
    for candidate in candidates:
        if succeeds([*candidate, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST})"]):
            return candidate
    raise SetupError(
        f"FPS Chess needs Python {OLDEST[0]}.{OLDEST[1]} or newer, and this is {sys.version.split()[0]}.\n"
        + HOW_TO_GET_PYTHON.get(sys.platform, HOW_TO_GET_PYTHON["linux"])
    )


def create_environment() -> None:
    python = find_python()
    if not succeeds([*python, "-c", "import venv, ensurepip"]):
        raise SetupError(
            "This Python lacks its venv module, which FPS Chess needs to set itself up.\n"
            "On Debian and Ubuntu, install it with: sudo apt install python3-venv"
        )
    say(f"Setting up FPS Chess in {VENV}. This happens once, and takes about a minute.")
    shutil.rmtree(str(VENV), ignore_errors=True)
    if subprocess.call([*python, "-m", "venv", str(VENV)], stdout=sys.stderr) != 0:
        raise SetupError(f"Could not create {VENV}. Check that the disk has room, then run this again.")


def install(extra: str) -> None:
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    if subprocess.call([*pip, "--editable", target], stdout=sys.stderr, stdin=subprocess.DEVNULL) != 0:
        raise SetupError(
            "Could not install the game's libraries; pip's own words are above.\n"
            "The first run needs the internet. Check the connection, then run this again."
        )


def stamp_for(extra: str) -> str:
    """Changes when the dependencies do, or when the folder is moved."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(str(ROOT)))
    return f"{digest.hexdigest()} {extra}"


def is_set_up(extra: str) -> bool:
    return PYTHON.exists() and STAMP.exists() and STAMP.read_text().startswith(stamp_for(extra))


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


def set_up(extra: str) -> None:
    if is_set_up(extra):
        return
    with (ROOT / ".venv.lock").open("w") as lock:
        wait_for_lock(lock)
        if is_set_up(extra):
            return
        if STAMP.exists() and succeeds([str(PYTHON), "-m", "pip", "--version"]):
            say("Updating the game's libraries.")
            STAMP.unlink()
        else:
            create_environment()
        install(extra)
        STAMP.write_text(stamp_for(extra))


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
    tool = (
        {"test": "pytest", "bench": "benchmarks", "pictures": "benchmarks.pictures"}.get(arguments[0])
        if arguments
        else None
    )
    try:
        set_up("test" if tool == "pytest" else "")
    except SetupError as error:
        say(str(error))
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
