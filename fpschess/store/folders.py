"""Where the game keeps its files."""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs


def typed_path(text: str | Path) -> Path:
    """A leading ~ is the home folder. Path's own method raises for an unknown ~name."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


class Folders(NamedTuple):
    data: Path
    config: Path
    exports: Path

    @classmethod
    def find(cls, chosen: str | None) -> "Folders":
        """`chosen`, or else FPSCHESS_DATA_DIR, holds everything instead of the platform's folders."""
        if chosen := chosen or os.environ.get("FPSCHESS_DATA_DIR"):
            folder = typed_path(chosen).absolute()
            return cls.within(folder)
        platform = platformdirs.PlatformDirs("fpschess", appauthor=False)
        return cls(
            platform.user_data_path, platform.user_config_path, platform.user_documents_path / "FPS Chess"
        )

    @classmethod
    def within(cls, folder: Path) -> "Folders":
        return cls(folder, folder, folder / "exports")

    @property
    def database(self) -> Path:
        return self.data / "games.sqlite3"

    @property
    def recordings(self) -> Path:
        return self.data / "recordings.sqlite3"

    @property
    def locks(self) -> Path:
        return self.data / "locks"

    @property
    def log(self) -> Path:
        return self.data / "fpschess.log"

    @property
    def settings(self) -> Path:
        return self.config / "settings.toml"
