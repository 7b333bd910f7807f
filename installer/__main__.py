"""python3 run.py package [--no-setup | --only-setup]"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from fpschess import __version__
from fpschess.packaged import APP, SYSTEM, Package
from installer.papers import ROOT, write_papers
from installer.pictures import write_icons

HERE = Path(__file__).parent
DIST = ROOT / "dist"

_SMALLEST_COMPRESSION = 9
_NO_NSIS = (
    "The Windows installer is made by NSIS, and makensis was not found. Install it with: "
    "winget install NSIS.NSIS\nOr add --no-setup, for the zip alone."
)


def work_folder(system: str) -> Path:
    return ROOT / "build" / "package" / system


def freeze() -> Package:
    work = work_folder(SYSTEM)
    shutil.rmtree(work, ignore_errors=True)
    (papers := work / "papers").mkdir(parents=True)
    write_papers(papers)
    write_icons(work)
    places = [f"--workpath={work / 'pyinstaller'}", f"--distpath={work}"]
    _run(work, sys.executable, "-m", "PyInstaller", *places, HERE / "fpschess.spec", "--", work)
    if SYSTEM == "macos":  # its papers are inside the app, which is all that a player keeps
        return Package(work / APP)
    folder = work / "fpschess"
    shutil.copytree(papers, folder, dirs_exist_ok=True)
    if SYSTEM == "linux":
        for file in (HERE / "add-to-menu", HERE / "fpschess.desktop", work / "fpschess.png"):
            shutil.copy(file, folder)
    return Package(folder)


def archive(package: Package) -> Path:
    with (target := DIST / package.archive_name).open("wb") as file:
        package.write_archive(file, _SMALLEST_COMPRESSION)
    return target


def setup(makensis: str) -> Path:
    work, target = work_folder("windows"), DIST / f"fpschess-{__version__}-setup.exe"
    defines = {"VERSION": __version__, "WORK": work, "OUTPUT": target}
    # NSIS for Windows comes without the 64-bit stub, and a 64-bit Wine runs no other.
    stub = [] if SYSTEM == "windows" else ["-XTarget amd64-unicode"]
    _run(work, makensis, *stub, *(f"-D{name}={value}" for name, value in defines.items()), HERE / "setup.nsi")
    return target


def _find_makensis() -> str:
    found = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    return found or sys.exit(_NO_NSIS)


def _run(work: Path, *command: str | Path) -> None:
    with (work / "package.log").open("ab") as log:
        if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log):
            sys.exit(f"The build has failed. The details are in {log.name}.")


def _announce(made: Path) -> None:
    print(f"{made} ({made.stat().st_size / 1e6:.0f} MB)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python3 run.py package", description="Builds the game for this system, into dist."
    )
    steps = parser.add_mutually_exclusive_group()
    steps.add_argument("--no-setup", action="store_true", help="on Windows, make no installer")
    steps.add_argument(
        "--only-setup", action="store_true", help="on any system, make it from an earlier Windows build"
    )
    call = parser.parse_args()
    makensis = _find_makensis() if call.only_setup or (SYSTEM == "windows" and not call.no_setup) else None
    if call.only_setup and not work_folder("windows").exists():
        sys.exit(f"There is no Windows build in {work_folder('windows')}.")
    DIST.mkdir(exist_ok=True)
    print("Building. This takes a few minutes.", file=sys.stderr, flush=True)
    if not call.only_setup:
        _announce(archive(freeze()))
    if makensis:
        _announce(setup(makensis))


if __name__ == "__main__":
    main()
