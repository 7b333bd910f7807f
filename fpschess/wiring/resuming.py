"""Which stored games can be gone on with."""

from fpschess.match.state import Role
from fpschess.store.folders import Folders
from fpschess.store.games import Games, StoredGame
from fpschess.store.occupancy import Occupancy


def resumable(
    games: Games, folders: Folders, roles: tuple[Role, ...] = ("host", "guest")
) -> list[StoredGame]:
    """Newest first, without the seats that running programs hold. Raises StoreError."""
    unfinished = [game for role in roles for game in games.unfinished(role)]
    free = [
        game
        for game in unfinished
        if not Occupancy(folders.locks, game.state.code, game.claim.role).is_taken()
    ]
    # Where both seats of one game are here, its host must come first for the guest to have anyone to join.
    started = {game.state.id: game.started_at for game in free}
    return sorted(free, key=lambda game: -started[game.state.id])
