"""What a guest stores: its secret before it can say ready, and an ending before it says that it has."""

from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.game import absence
from fpschess.match.record import PartyRecord, Record
from fpschess.match.seat.view import View


class SeatSecret(NamedTuple):
    """What takes a seat in that room back."""

    code: str
    secret: str


Keep: TypeAlias = Record | PartyRecord | SeatSecret


class Keeping:
    def __init__(self) -> None:
        self.acknowledged: set[str] = set()
        """On this link."""
        self._kept_secret: SeatSecret | None = None

    def follow(
        self, view: View, update: m.Update, secret: str, now: float
    ) -> tuple[list[Keep], list[m.Stored]]:
        keeps: list[Keep] = []
        own, color = SeatSecret(view.room.code, secret), view.followed and view.game.color_of(view.me)
        if view.member.is_seated and own != self._kept_secret:
            keeps.append(own)
            self._kept_secret = own
        if color and update.game:
            game = replace(absence.at_rest(view.game, view.referee_time(now)), duel=None, owed=())
            secrets = (secret, "") if color == "white" else ("", secret)
            keeps.append(Record(game, own.code, "guest", color, secrets, update.seal, view.member.by_invite))
        if (party := view.party) and update.party and party.stage != "gathering" and party.find(view.me):
            keeps.append(PartyRecord(party.at_rest(), view.room, "guest", view.me))
        owed = [view.game.id] if color and color in view.game.owed else []
        owed += [party.id] if party and view.me in party.owed else []
        stored = [m.Stored(each) for each in owed if each not in self.acknowledged]
        self.acknowledged = set(owed)
        return keeps, stored
