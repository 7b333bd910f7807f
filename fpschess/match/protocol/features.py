"""What a program can do beyond the first release. The protocol's number stays, and this list grows."""

from collections.abc import Iterable
from typing import get_args

from fpschess.match import messages as m
from fpschess.match.kinds.kind import TURN_DUELS
from fpschess.match.options import Options
from fpschess.match.state import HOST, Member, MemberId, Room

FEATURES = (
    ROOMS := "rooms",
    PAUSE := "pause",
    ENDINGS := "endings",
    TACTICS := "tactics",
    CHESS960 := "chess960",
    DUELS_ONLY := "duels-only",
    PARTIES := "parties",
    RECORDINGS := "recordings",
    MIXED := "mixed",
    CHOICE := "piece-choice",
    TURN_DUELS,
    STICKS := "sticks",
)

_NEEDED: dict[type[m.Message], str] = {
    **dict.fromkeys((m.Sit, m.Lobby), ROOMS),
    m.Continue: PAUSE,
    **dict.fromkeys((m.Stored, m.Restore, m.Seek, m.Deliver, m.Sought, m.Delivered), ENDINGS),
    **dict.fromkeys((*get_args(m.PartyRequest), m.Whisper, m.Draw, m.Drawn, m.Glances), PARTIES),
    **dict.fromkeys((m.Fetch, m.Piece), RECORDINGS),
    **dict.fromkeys((m.Act, m.Turn), TURN_DUELS),
    m.Choose: CHOICE,
    m.Assist: STICKS,
}
_WORDS = {
    ROOMS: "Going back to the lobby, or taking a free seat,",
    PAUSE: "Pausing",
    ENDINGS: "Handing a game over",
    TACTICS: "Fighting with second abilities, head hits and climbing",
    CHESS960: "Chess960",
    DUELS_ONLY: "A game of duels only",
    PARTIES: "A party",
    RECORDINGS: "Seeing a duel again",
    MIXED: "A mix of duels",
    CHOICE: "Choosing a piece",
    TURN_DUELS: "A new kind of duel",
    STICKS: "Analogue movement with aim assist",
}


def needed_to_play(options: Options, is_party: bool = False) -> list[str]:
    """Or even to watch."""
    wanted = {PARTIES: is_party, CHESS960: options.chess960, DUELS_ONLY: options.duels_only}
    wanted |= {MIXED: options.duel == "mixed"} | {
        each.feature: True for each in options.kinds if each.feature
    }
    return [feature for feature, is_wanted in wanted.items() if is_wanted]


def turned_away(feature: str) -> m.Farewell:
    chosen = _WORDS[feature].replace("A ", "a ")
    return m.Farewell(
        "version", f"The host has chosen {chosen}, which needs a newer FPS Chess. Please update."
    )


def turned_away_notice(feature: str) -> str:
    return (
        f"Someone could not join: {_WORDS[feature].replace('A ', 'a ')} needs a newer FPS Chess than theirs."
    )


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
