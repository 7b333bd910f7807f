"""The stretches of recorded duels that a film consists of, and the frames of each."""

import math
from typing import NamedTuple

from fpschess.failure import FailureError
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.recording.packed import UnreadableError
from fpschess.store.replays import Replay
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.replay.instant import pace_at
from fpschess.ui.duel.replay.projector import Projector
from fpschess.ui.film.highlights import best_of, judged
from fpschess.ui.film.order import Subject

_HIGHLIGHT_LEAD_S, _HIGHLIGHT_TAIL_S = 3.5, 0.9
_SLOWEST_PACE = pace_at(0.0)


class Cut(NamedTuple):
    ply: int
    lead_s: float = math.inf
    tail_s: float = AFTERMATH_S
    """How much is shown before the duel's end, and after it."""
    caption: str = ""

    def start_s(self, seconds: float) -> float:
        """In a duel of that length."""
        return max(0.0, seconds - self.lead_s)

    def steps_s(self, seconds: float, frame_s: float) -> list[float]:
        """By how much of the duel's time each frame goes on. The deciding shot is slowed."""
        past_end_s, steps = self.start_s(seconds) - seconds, [0.0]
        for _ in range(math.ceil((self.tail_s - past_end_s) / frame_s / _SLOWEST_PACE)):
            if past_end_s >= self.tail_s:
                break
            steps.append(frame_s * pace_at(past_end_s))
            past_end_s += steps[-1]
        return steps


def cuts_of(replay: Replay, subject: Subject) -> list[Cut]:
    """Raises FailureError where there is nothing to film."""
    plies = replay.recordings
    if not plies:
        has_duels = any(each.duel for each in replay.plies)
        raise FailureError("No duel of this game has a recording." if has_duels else "This game has no duel.")
    if subject == "highlights":
        duels = (projector_of(replay, ply) for ply in plies)
        chosen = best_of(judged(each.recording.ply, each.bout, each.playback) for each in duels)
        return [Cut(each.ply, _HIGHLIGHT_LEAD_S, _HIGHLIGHT_TAIL_S, each.reason) for each in chosen]
    if subject not in plies:
        raise FailureError(f"{_lack(replay, subject)} These plies have one: {', '.join(map(str, plies))}.")
    return [Cut(subject)]


def projector_of(replay: Replay, ply: int) -> Projector:
    """Raises FailureError."""
    try:
        return Projector(replay.recordings[ply], Bout.recalled(replay, ply))
    except UnreadableError as error:
        raise FailureError(f"The recording of ply {ply} {error}.") from None


def _lack(replay: Replay, ply: int) -> str:
    if ply > len(replay.plies):
        return f"The game ends with ply {len(replay.plies)}, so ply {ply} has no recorded duel."
    if replay.plies[ply - 1].duel:
        return f"The duel of ply {ply} has no recording."
    return f"Ply {ply} has no duel."
