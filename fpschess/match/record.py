"""One program's copy of a game: all that it needs to show it, to go on with it, and to hand it over."""

from typing import Literal

from msgspec import Struct

from fpschess.match.options import Color
from fpschess.match.party.state import Party
from fpschess.match.state import Company, Game, MemberId, Room

Role = Literal["host", "guest"]


class Record(Struct, frozen=True):
    game: Game
    """With its clocks stopped, and no offer, absence, pause or schedule. Its member ids mean nothing."""
    code: str
    """The room's. Empty for a copy that is only kept to be looked at."""
    role: Role
    """Whose copy this is."""
    color: Color | None
    """That program's own. None for a host that did not play."""
    secrets: tuple[str, str] = ("", "")
    """White's and Black's, which take their seats back. A guest knows only its own."""
    seal: str = ""
    """For a host, the key with which it seals each state of the game. For a guest, the latest seal."""
    by_invite: bool = False
    company: Company | None = None
    password: str = ""
    """A host's, until the game is over."""
    admits_spectators: bool = False
    address: str = ""
    """For a guest, the host's. For a host, what it was bound to, or empty."""
    port: int = 0
    started_at: float = 0.0
    """The store sets this and the next."""
    is_both_sides: bool = False
    """Both players used this data folder."""

    @property
    def is_couch(self) -> bool:
        return self.company is not None and self.company.kind == "couch"

    @property
    def is_owed(self) -> bool:
        """It is over, and the host has not heard that the other player knows."""
        is_network_host = self.role == "host" and self.company is None
        return is_network_host and any(each != self.color for each in self.game.owed)


class PartyRecord(Struct, frozen=True):
    """One program's copy of a party. Its games are stored like any others."""

    party: Party
    """Without its timers, or who is ready."""
    room: Room
    role: Role
    me: MemberId
    secrets: dict[MemberId, str] = {}
    """This and the next two are a host's."""
    key: str = ""
    password: str = ""
    address: str = ""
    port: int = 0
    started_at: float = 0.0

    @property
    def code(self) -> str:
        return self.room.code

    @property
    def by_invite(self) -> bool:
        return any(each.by_invite for each in self.room.members if self.role == "host" or each.id == self.me)

    @property
    def is_owed(self) -> bool:
        """It is over, and the host has not heard that everyone who was there knows."""
        return self.role == "host" and bool(self.party.owed)

    @property
    def is_open(self) -> bool:
        is_removed = (own := self.party.find(self.me)) is not None and own.presence == "removed"
        return (self.party.stage == "running" and not is_removed) or self.is_owed


def would_lose(old: Game, new: Game) -> bool:
    """Whether putting one copy in the other's place loses a result, or moves that were not taken back."""
    if old.outcome:
        return (new.outcome, new.plies) != (old.outcome, old.plies)
    return new.takebacks <= old.takebacks and new.plies[: len(old.plies)] != old.plies
