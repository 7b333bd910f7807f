"""A turn duel as plain data: what a spectator saw, and when. So a recording holds no secret either."""

import itertools
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from battle.duel import TICKS_PER_S
from battle.turns import TurnDuel, TurnState
from fpschess.match.recording.takes import MAX_TICKS, Ticks
from fpschess.match.state import Fields

MAX_BEATS = 2000

_MOST_MS = (MAX_TICKS - 1) * 1000 // TICKS_PER_S


class Beat(NamedTuple):
    at_ms: int
    """On the duel's own clock, which stands still in a freeze."""
    seen: TurnState


class Transcript(Struct, frozen=True):
    ticks: Ticks
    """Its length, in the unit of a timed duel's."""
    beats: Annotated[
        tuple[tuple[Annotated[int, Meta(ge=0, le=10**9)], Fields], ...],
        Meta(min_length=1, max_length=MAX_BEATS),
    ]


def transcript_of(beats: Sequence[Beat]) -> Transcript:
    """One that is too long to keep loses its beginning. A crash can have set the clock back a little."""
    times_ms = list(itertools.accumulate((each.at_ms for each in beats), max))
    kept = [
        (at_ms, msgspec.to_builtins(beat.seen))
        for at_ms, beat in zip(times_ms, beats, strict=True)
        if times_ms[-1] - at_ms <= _MOST_MS
    ][-MAX_BEATS:]
    return Transcript(1 + (kept[-1][0] - kept[0][0]) * TICKS_PER_S // 1000, tuple(kept))


def beats_of(duel: TurnDuel[Any, Any], transcript: Transcript) -> list[Beat]:
    """Raises ValueError."""
    return [Beat(at_ms, msgspec.convert(fields, duel.state_type)) for at_ms, fields in transcript.beats]
