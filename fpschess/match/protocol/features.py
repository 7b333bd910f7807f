"""What a program can do beyond the first release. The protocol's number stays, and this list grows."""

from collections.abc import Iterable

from fpschess.match import messages as m
from fpschess.match.state import HOST, Member, MemberId, Room

FEATURES = ROOMS, PAUSE, ENDINGS, TACTICS, CHESS960 = "rooms", "pause", "endings", "tactics", "chess960"
LACKS_CHESS960 = m.Farewell(
    "version", "The host has chosen Chess960, which needs a newer FPS Chess. Please update."
)

_NEEDED: dict[type[m.Message], str] = {
    **dict.fromkeys((m.Sit, m.Lobby), ROOMS),
    m.Continue: PAUSE,
    **dict.fromkeys((m.Stored, m.Restore, m.Seek, m.Deliver, m.Sought, m.Delivered), ENDINGS),
}
_WORDS = {
    ROOMS: "Going back to the lobby, or taking a free seat,",
    PAUSE: "Pausing",
    ENDINGS: "Handing a game over",
    TACTICS: "Fighting with second abilities, head hits and climbing",
    CHESS960: "Chess960",
}


def needed_for(message: m.Message) -> str | None:
    if isinstance(message, m.Propose | m.Declined) and message.kind == "pause":
        return PAUSE
    return _NEEDED.get(type(message))


def may_send(message: m.Message, features: Iterable[str]) -> bool:
    """To a peer that has named those."""
    return needed_for(message) in (None, *features)


def lacking(room: Room, feature: str, players: Iterable[MemberId] = ()) -> list[Member]:
    """Of the host and those players, the ones whose programs do not have it."""
    concerned = {HOST, *players}
    return [each for each in room.members if each.id in concerned and feature not in each.features]


def obstacle(room: Room, feature: str, players: Iterable[MemberId] = ()) -> str:
    """Why that cannot be done here, and who should update. Empty if it can."""
    names = " and ".join(each.name for each in lacking(room, feature, players))
    return f"{_WORDS[feature]} needs a newer FPS Chess: {names} should update." if names else ""
