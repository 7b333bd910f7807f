"""A duel's recording as bytes. The same bytes cross a link, lie in the store and stand in a file."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Generic, NamedTuple, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from battle.duel import TICKS_PER_S
from battle.turns import TurnDuel
from fpschess.match.kinds.registry import Setup, duel_for
from fpschess.match.recording.takes import MAX_TICKS, Take, Ticks, check_ranges, take_of, ticks_of
from fpschess.match.recording.transcripts import Beat, Transcript, beats_of, transcript_of
from fpschess.match.state import Count, Ply, Token
from netcode.authority import Resolved

T = TypeVar("T")
SetupT = TypeVar("SetupT")
TakeT = TypeVar("TakeT")
Tick: TypeAlias = Resolved | Beat
"""Of a timed duel, or of a turn duel."""

VERSION = 1
MAX_PACKED_BYTES = 1024 * 1024
MAX_UNPACKED_BYTES = 8 * 1024 * 1024


class UnreadableError(ValueError):
    """The message is a clause that says why, such as "is damaged"."""


class _Versioned(Struct, frozen=True):
    version: int


class _Length(Struct, frozen=True):
    ticks: Ticks


class _Kind(Struct, frozen=True):
    kind: Annotated[str, Meta(pattern=r"^[a-z-]{1,40}\Z")]


class _Duel(_Versioned, Generic[SetupT, TakeT], frozen=True):
    game: Token
    ply: Count
    played: Ply
    setup: SetupT
    take: TakeT


class Recording(NamedTuple):
    """Whole, and still packed."""

    game: str
    ply: int
    """The number of the move that it settled, from 1."""
    played: Ply
    kind: str
    seconds: float
    data: bytes

    @classmethod
    def read(cls, data: bytes) -> "Recording":
        """It passes over the ticks, and so is quick. Raises UnreadableError."""
        text = inflated(data)
        if decoded(text, _Versioned).version > VERSION:
            raise UnreadableError("is from a newer FPS Chess")
        duel = decoded(text, _Duel[_Kind, _Length])
        seconds = (duel.take.ticks - 1) / TICKS_PER_S
        return cls(duel.game, duel.ply, duel.played, duel.setup.kind, seconds, data)

    def belongs_to(self, plies: Sequence[Ply]) -> bool:
        """A game that has lost moves to a failing disk may since have gone another way."""
        return bool(self.played.duel) and 0 < self.ply <= len(plies) and plies[self.ply - 1] == self.played

    def unpacked(self) -> tuple[Setup, list[Tick]]:
        """Raises UnreadableError."""
        duel = decoded(inflated(self.data), _Duel[Setup, msgspec.Raw])
        return duel.setup, _ticks_in(duel.setup, bytes(duel.take))


class Fight(NamedTuple):
    """A duel that has been decided. Packing it takes too long for the network's thread."""

    game: str
    ply: int
    played: Ply
    setup: Setup
    ticks: Sequence[Tick]

    def packed(self) -> Recording:
        """One that is too long to keep loses its beginning."""
        take = _take_of(self.setup, self.ticks)
        return Recording.read(deflated(_Duel(VERSION, self.game, self.ply, self.played, self.setup, take)))


class Footage(NamedTuple):
    """Some ticks of a duel that is still on, kept so that a crash does not lose them."""

    game: str
    ply: int
    first_tick: int
    setup: Setup
    ticks: Sequence[Tick]

    def packed(self) -> bytes:
        return deflated(_take_of(self.setup, self.ticks))


def resumed_ticks(setup: Setup, takes: Iterable[bytes]) -> list[Tick]:
    """Of packed footage, in order. Raises UnreadableError."""
    return [tick for data in takes for tick in _ticks_in(setup, inflated(data))]


def _take_of(setup: Setup, ticks: Sequence[Any]) -> Take | Transcript:
    duel = duel_for(setup)
    return transcript_of(ticks) if isinstance(duel, TurnDuel) else take_of(duel, ticks[-MAX_TICKS:])


def _ticks_in(setup: Setup, text: bytes) -> list[Tick]:
    duel = duel_for(setup)
    try:
        if isinstance(duel, TurnDuel):
            return [*beats_of(duel, decoded(text, Transcript))]
        check_ranges(duel, take := decoded(text, Take))
    except UnreadableError:
        raise
    except ValueError as error:
        raise UnreadableError(f"is damaged ({_cause_of(error)})") from None
    return [*ticks_of(duel, take)]


def _cause_of(error: Exception) -> str:
    return ascii(str(error))[1:-1][:120]


def deflated(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def inflated(data: bytes, limit: int = MAX_UNPACKED_BYTES) -> bytes:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(data, limit + 1)
    except zlib.error:
        raise UnreadableError("is damaged") from None
    if len(text) > limit:
        raise UnreadableError(f"unpacks to over {limit >> 20} MB")
    if not inflater.eof:
        raise UnreadableError("is cut off")
    if inflater.unused_data:
        raise UnreadableError("is damaged")
    return text


def decoded(text: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"is damaged, or from a newer FPS Chess ({_cause_of(error)})") from None
