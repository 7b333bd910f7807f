"""The game as a package that needs no Python: what it consists of, and how it is put in an archive."""

import platform
import sys
from pathlib import Path
from typing import IO, NamedTuple

from fpschess import __version__

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
APP = "FPS Chess.app"
LIBRARY_FOLDER = "fpschess-files"
LICENCE, OTHER_LICENCES, SOURCE = "LICENSE.txt", "THIRD-PARTY.txt", "fpschess-source.tar.gz"

_COMMON = (LIBRARY_FOLDER, LICENCE, OTHER_LICENCES, SOURCE)
_PARTS = {
    "windows": ("FPS Chess.exe", "fpschess.exe", *_COMMON),
    "linux": ("fpschess", "add-to-menu", "fpschess.desktop", "fpschess.png", *_COMMON),
    "macos": ("Contents",),
}


class Package(NamedTuple):
    folder: Path
    """On macOS, the app: a player may have renamed it."""
    system: str = SYSTEM

    @classmethod
    def running(cls) -> "Package | None":
        if not getattr(sys, "frozen", False):
            return None
        return cls(Path(sys.executable).parents[2 if SYSTEM == "macos" else 0])

    @property
    def processor(self) -> str:
        return "x86_64" if self.system == "windows" else platform.machine()  # Windows on ARM runs it too

    @property
    def name(self) -> str:
        return f"fpschess-{__version__}-{self.system}-{self.processor}"

    @property
    def archive_name(self) -> str:
        return self.name + (".zip" if self.system == "windows" else ".tar.gz")

    def write_archive(self, file: IO[bytes], level: int) -> None:
        """Only the game's own parts go in: its folder may also hold whatever a player has put there."""
        (self._write_zip if self.system == "windows" else self._write_tar)(file, level)

    def _write_zip(self, file: IO[bytes], level: int) -> None:
        import zipfile

        with zipfile.ZipFile(
            file, "w", zipfile.ZIP_DEFLATED, compresslevel=level, strict_timestamps=False
        ) as archive:
            for part in _PARTS[self.system]:
                for path in [self.folder / part, *sorted((self.folder / part).rglob("*"))]:
                    archive.write(path, self.name / path.relative_to(self.folder))

    def _write_tar(self, file: IO[bytes], level: int) -> None:
        import tarfile

        def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
            entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
            return entry

        with tarfile.open(self.archive_name, "w:gz", file, compresslevel=level) as archive:
            within = f"{self.name}/{APP}" if self.system == "macos" else self.name
            for part in _PARTS[self.system]:
                archive.add(self.folder / part, f"{within}/{part}", filter=anonymous)
            if self.system == "macos":
                link = tarfile.TarInfo(f"{self.name}/fpschess")
                link.type, link.linkname = tarfile.SYMTYPE, f"{APP}/Contents/MacOS/fpschess"
                archive.addfile(link)


def own_command() -> list[str]:
    """What starts another copy of this program."""
    return [sys.executable] if Package.running() else [sys.executable, "-m", "fpschess"]
