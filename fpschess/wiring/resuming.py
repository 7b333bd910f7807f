"""Which stored games and parties can be gone on with. A party's games go on only as a part of it."""

from collections.abc import Iterable
from typing import TypeAlias

from fpschess.match.record import PartyRecord, Record, Role
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.store.occupancy import Occupancy
from fpschess.store.sql.reading import Way

Stored: TypeAlias = Record | PartyRecord

_FEW = 10
_WAYS: dict[Role, tuple[Way, ...]] = {"host": ("network", "bot", "couch"), "guest": ("network",)}


def resumable(games: Games, folders: Folders, roles: tuple[Role, ...] = ("host", "guest")) -> list[Stored]:
    """Newest first, without the seats that running programs hold. Raises StoreError.

    It has only the newest few of each way to play, so that games against a bot hide no network game.
    """
    newest = (record for role in roles for way in _WAYS[role] for record in games.unfinished(role, _FEW, way))
    return _free(
        games, folders, [*newest, *(each for role in roles for each in games.open_parties(role, _FEW))]
    )


def newest_resumable(games: Games, folders: Folders) -> list[Stored]:
    """The first of `resumable`, if any. It reads more than one of each role only if it must pass one by."""
    newest: list[Stored] = [each for role in _WAYS for each in games.unfinished(role, 1)]
    newest += [each for role in _WAYS for each in games.open_parties(role, 1)]
    free = _free(games, folders, newest)
    return (free if len(free) == len(newest) else resumable(games, folders))[:1]


def whole(games: Games, stored: Stored) -> Stored:
    """For a party's game, the party."""
    return (isinstance(stored, Record) and games.party_in(stored.code, stored.role)) or stored


def id_of(stored: Stored) -> str:
    return stored.game.id if isinstance(stored, Record) else stored.party.id


def _free(games: Games, folders: Folders, stored: Iterable[Stored]) -> list[Stored]:
    free = [each for each in stored if is_free(folders, each.code, each.role) and whole(games, each) is each]
    # Where both seats of one game are here, its host must come first for the guest to have anyone to join.
    started = {id_of(each): each.started_at for each in free}
    return sorted(free, key=lambda each: (-started[id_of(each)], each.role != "host"))


def is_free(folders: Folders, code: str, role: Role) -> bool:
    return not Occupancy(folders.locks, code, role).is_taken()
