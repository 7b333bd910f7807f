"""Marks the seats that running programs hold, so that a second window does not take one for its own.

The marks are the system's file locks, which end with their program however it ends.
"""

import contextlib
from pathlib import Path

import filelock

from fpschess.match.record import Role


class Occupancy:
    def __init__(self, folder: Path, code: str, role: Role) -> None:
        self._path = folder / f"{code}-{role}.lock"
        self._lock: filelock.BaseFileLock | None = None

    def take(self) -> bool:
        """False if another table holds the seat. A disk that cannot hold the mark keeps nobody out."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(self._path, thread_local=False)
            lock.acquire(blocking=False)
            self._lock = lock
        except filelock.Timeout:
            return False
        except OSError:
            pass
        return True

    def release(self) -> None:
        if lock := self._lock:
            self._lock = None
            with contextlib.suppress(OSError):
                self._path.unlink()
            lock.release()

    def is_taken(self) -> bool:
        if not self._path.exists():
            return False
        is_free = self.take()
        self.release()
        return not is_free
