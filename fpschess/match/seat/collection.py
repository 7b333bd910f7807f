"""The recordings that a seat has been sent: those of the game that it follows, and of the one before."""

from collections import deque
from collections.abc import Mapping

from fpschess.match import messages as m
from fpschess.match.recording.packed import MAX_PACKED_BYTES, Recording, UnreadableError
from fpschess.match.state import Game
from netcode.link import PeerError

_MOST_HELD = 2 * m.MAX_FETCHED


class Collection:
    def __init__(self) -> None:
        self.recordings: Mapping[tuple[str, int], Recording] = {}
        """By game and ply. It is replaced whole, since the window reads it."""
        self.awaited: tuple[str, int] | None = None
        """The last of those that are on their way to this player, if the host has them."""
        self._games: deque[str] = deque(maxlen=2)
        self._played: set[str] = set()
        self._asked_about = ""
        self._pieces = bytearray()

    def start_link(self) -> None:
        self.awaited, self._asked_about, self._pieces = None, "", bytearray()

    def follow(self, game: Game | None, is_player: bool) -> m.Fetch | None:
        """A player asks once on each link for what was fought while it was not there."""
        if game is None or game.id == self._asked_about:
            return None
        self._asked_about = game.id
        if game.id not in self._games:
            self._games.append(game.id)
        self.recordings = {key: each for key, each in self.recordings.items() if each.game in self._games}
        self._played = {each for each in self._played if each in self._games}
        if not is_player:
            return None
        self._played.add(game.id)
        held = {
            each.ply
            for each in self.recordings.values()
            if each.game == game.id and each.belongs_to(game.plies)
        }
        lacking = [number for number, ply in enumerate(game.plies, 1) if ply.duel and number not in held]
        self.awaited = (game.id, lacking[-1]) if lacking else self.awaited
        return m.Fetch(tuple(lacking[-m.MAX_FETCHED :])) if lacking else None

    def expect(self, game: Game | None) -> None:
        """The duel that is on in that game has been decided."""
        self.awaited = (game.id, len(game.plies) + 1) if game and game.id in self._played else None

    def take(self, piece: m.Piece) -> list[Recording]:
        """What is now whole, if it is this player's to keep. Raises PeerError."""
        self._pieces += piece.data
        if len(self._pieces) > MAX_PACKED_BYTES:
            raise PeerError("a recording that is too large")
        if not piece.is_last:
            return []
        data, self._pieces = bytes(self._pieces), bytearray()
        try:
            recording = Recording.read(data)
        except UnreadableError:  # a later release may record in a way of its own, and still play this one
            self.awaited = None
            return []
        key = recording.game, recording.ply
        self.awaited = None if key == self.awaited else self.awaited
        if recording.game in self._games and len(self.recordings) < _MOST_HELD:
            self.recordings = {**self.recordings, key: recording}
        return [recording] if recording.game in self._played else []
