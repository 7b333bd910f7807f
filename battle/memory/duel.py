"""The rules of Memory. The first to slip is the one who got less of the sequence right, and loses a life."""

import random

from msgspec.structs import replace

from battle.duel import DEFENDER, SIDES
from battle.memory import tuning
from battle.memory.bot import MemoryBot
from battle.memory.state import Attempt, MemorySetup, Recital, Round
from battle.turns import Action, ActionError, Deed, Prompt, TurnDuel, Wait, require_current, with_side


class Memory(TurnDuel[MemorySetup, Recital]):
    state_type = Recital

    def begin(self, state: Recital, chance: random.Random) -> Recital:
        """A round that a freeze broke begins again with a new sequence, unless someone had slipped."""
        if any(each.slip is not None for each in state.attempts):
            return self._concluded(state, _first_to_slip(state, has_time_run_out=False))
        if state.cue and not state.sequence:
            return self.expire(state, chance)
        return _shown(state, _grown((), len(state.sequence) or tuning.FIRST_LENGTH, chance))

    def apply(self, state: Recital, action: Action, chance: random.Random) -> Recital:
        require_current(state, action)
        if not self.awaits(state, action.side):
            raise ActionError("turn", "Wait for the next sequence.")
        if action.text.lower() not in tuning.SQUARES:
            raise ActionError("illegal", f"Choose one of {', '.join(sorted(tuning.SQUARES))}.")
        if action.after_ms < state.showing_ms:
            raise ActionError("turn", "Watch the whole sequence first.")
        pad, right = tuning.SQUARES.index(action.text.lower()), state.attempts[action.side].right
        if right and pad == state.sequence[right - 1]:
            raise ActionError("illegal", "No square comes twice running.")
        is_right = pad == state.sequence[right]
        attempt = Attempt(right + is_right, None if is_right else pad, action.after_ms)
        state = replace(state, attempts=with_side(state.attempts, action.side, attempt))
        is_settled = _is_settled(state) or not any(self.awaits(state, side) for side in SIDES)
        return self._concluded(state, _first_to_slip(state, has_time_run_out=False)) if is_settled else state

    def wait(self, state: Recital) -> Wait:
        if state.sequence:
            return Wait(state.showing_ms + tuning.ANSWER_MS + tuning.ANSWER_STEP_MS * len(state.sequence))
        has_slipped = bool(state.rounds) and state.rounds[-1].loser is not None
        return Wait(tuning.REST_AFTER_SLIP_MS if has_slipped else tuning.REST_MS, is_for_players=False)

    def expire(self, state: Recital, chance: random.Random) -> Recital:
        """After a lost life, a new sequence of the same length."""
        if state.sequence:
            return self._concluded(state, _first_to_slip(state, has_time_run_out=True))
        sequence, _, loser = state.rounds[-1]
        if loser is None:
            return _shown(state, _grown(sequence, len(sequence) + 1, chance))
        return _shown(state, _grown((), len(sequence), chance))

    def view_for(self, state: Recital, viewer: int | None) -> Recital:
        attacker, defender = (
            each if side == viewer else Attempt(each.right) for side, each in enumerate(state.attempts)
        )
        return replace(state, attempts=(attacker, defender))

    def awaits(self, seen: Recital, side: int) -> bool:
        return seen.attempts[side].slip is None and seen.attempts[side].right < len(seen.sequence)

    def deeds(self, seen: Recital) -> list[Deed]:
        """Only those of rounds that are over: the other could copy them."""
        deeds = []
        for each in seen.rounds:
            for side, (right, slip, _) in enumerate(each.attempts):
                deeds += [Deed(side, tuning.SQUARES[pad], "right") for pad in each.sequence[:right]]
                deeds += [] if slip is None else [Deed(side, tuning.SQUARES[slip], "wrong")]
        return deeds

    def prompt(self, seen: Recital, viewer: int | None) -> Prompt | None:
        squares = " ".join(tuning.SQUARES[pad] for pad in seen.sequence)
        return Prompt("sequence", squares) if squares else None

    def reserve(self, seen: Recital, side: int) -> float:
        return super().reserve(seen, side) * self.lives(seen, side) / self.setup.lives[side]

    def bot(self, side: int, level: int, seed: int) -> MemoryBot:
        return MemoryBot(side, tuning.SPANS[level], seed)

    def lives(self, seen: Recital, side: int) -> int:
        return max(0, self.setup.lives[side] - seen.slips(side))

    def _concluded(self, state: Recital, loser: int | None) -> Recital:
        """If both get through the longest sequence, the defender holds."""
        after = Recital(
            rounds=(*state.rounds, Round(state.sequence, state.attempts, loser)), cue=state.cue + 1
        )
        if loser is None:
            return replace(after, winner=DEFENDER if len(state.sequence) == tuning.MOST_LENGTH else None)
        return after if self.lives(after, loser) else replace(after, winner=1 - loser)


def _grown(sequence: tuple[int, ...], length: int, chance: random.Random) -> tuple[int, ...]:
    """No square comes twice running, so a double click is never a slip."""
    for _ in range(length - len(sequence)):
        sequence += (chance.choice([pad for pad in range(len(tuning.SQUARES)) if pad not in sequence[-1:]]),)
    return sequence


def _shown(state: Recital, sequence: tuple[int, ...]) -> Recital:
    return Recital(sequence, rounds=state.rounds, cue=state.cue + 1)


def _is_settled(state: Recital) -> bool:
    """One has slipped at a place that the other has passed."""
    attempts = state.attempts
    return any(
        each.slip is not None and each.right < attempts[1 - side].right for side, each in enumerate(attempts)
    )


def _first_to_slip(state: Recital, has_time_run_out: bool) -> int | None:
    """At the same place, it is the one who did so sooner. If neither pressed a square there, the attacker."""
    failed = [
        (each.right, each.slip is None, each.after_ms * (each.slip is not None), side)
        for side, each in enumerate(state.attempts)
        if each.slip is not None or (has_time_run_out and each.right < len(state.sequence))
    ]
    return min(failed)[-1] if failed else None
