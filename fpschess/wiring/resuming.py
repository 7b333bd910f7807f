"""Which stored games can be gone on with."""

from collections.abc import Iterable

from fpschess.match.record import Record, Role
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.store.occupancy import Occupancy
from fpschess.store.sql.reading import Way

_FEW = 10
_WAYS: dict[Role, tuple[Way, ...]] = {"host": ("network", "bot", "couch"), "guest": ("network",)}


def resumable(games: Games, folders: Folders, roles: tuple[Role, ...] = ("host", "guest")) -> list[Record]:
    """Newest first, without the seats that running programs hold. Raises StoreError.

    It has only the newest few of each way to play, so that games against a bot hide no network game.
    """
    newest = (record for role in roles for way in _WAYS[role] for record in games.unfinished(role, _FEW, way))
    return _free(folders, newest)


def newest_resumable(games: Games, folders: Folders) -> list[Record]:
    """The first of `resumable`, if any. It reads more than one of each role only if a seat is held."""
    newest = [record for role in _WAYS for record in games.unfinished(role, 1)]
    free = _free(folders, newest)
    return (free if len(free) == len(newest) else resumable(games, folders))[:1]


def _free(folders: Folders, records: Iterable[Record]) -> list[Record]:
    free = [record for record in records if is_free(folders, record.code, record.role)]
    # Where both seats of one game are here, its host must come first for the guest to have anyone to join.
    started = {record.game.id: record.started_at for record in free}
    return sorted(free, key=lambda record: -started[record.game.id])


def is_free(folders: Folders, code: str, role: Role) -> bool:
    return not Occupancy(folders.locks, code, role).is_taken()
