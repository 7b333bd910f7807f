"""The rules of Quick draw. A round's earliest shot decides it: it wins if on the right colour, or else loses.

Earliest is by each player's own screen, so the referee waits a moment for the other's shot before it judges.
"""

import random
from typing import get_args

from msgspec.structs import replace

from battle.duel import ATTACKER, DEFENDER, SIDES
from battle.quick_draw import tuning
from battle.quick_draw.bot import DrawBot
from battle.quick_draw.state import FIRE, Color, Draw, DrawSetup, Lamp, Round, Standoff
from battle.turns import Action, ActionError, Deed, Prompt, TurnDuel, Wait, with_side


class QuickDraw(TurnDuel[DrawSetup, Standoff]):
    state_type = Standoff

    def begin(self, state: Standoff, chance: random.Random) -> Standoff:
        """A round that a freeze broke is played again, since one screen may have missed the signal."""
        if any(draw and draw.lamp != self.setup.wanted for draw in state.draws):
            return self._judged(state)
        return self.expire(replace(state, lamps=(), draws=(None, None)), chance)

    def apply(self, state: Standoff, action: Action, chance: random.Random) -> Standoff:
        age = state.cue - action.cue
        if action.text.lower() != FIRE:
            raise ActionError("illegal", f"The only action here is {FIRE}.")
        if not 0 <= age < len(state.lamps):
            raise ActionError("stale", "That round is over.")
        if state.draws[action.side]:
            raise ActionError("turn", "You have already fired in this round.")
        draw = Draw(action.cue, action.after_ms, state.lamps[-1 - age])
        state = replace(state, draws=with_side(state.draws, action.side, draw))
        return self._judged(state) if all(state.draws) else state

    def wait(self, state: Standoff) -> Wait:
        if (draw := state.draws[ATTACKER] or state.draws[DEFENDER]) is None:
            return Wait(state.hold_ms, is_for_players=state.lamp == self.setup.wanted)
        if draw.lamp == self.setup.wanted:
            return Wait(draw.after_ms + tuning.SLOWER_SHOT_MS)
        return Wait(draw.after_ms if draw.cue == state.cue else 0)

    def expire(self, state: Standoff, chance: random.Random) -> Standoff:
        if any(state.draws) or state.lamp == self.setup.wanted:
            return self._judged(state)
        lamp, hold_ms = self._next_lamp(state, chance)
        return replace(state, cue=state.cue + 1, lamps=(*state.lamps, lamp), hold_ms=hold_ms)

    def view_for(self, state: Standoff, viewer: int | None) -> Standoff:
        attacker, defender = (state.draws[side] if side == viewer else None for side in SIDES)
        return replace(state, hold_ms=0, draws=(attacker, defender))

    def awaits(self, seen: Standoff, side: int) -> bool:
        return bool(seen.lamps) and not seen.draws[side]

    def deeds(self, seen: Standoff) -> list[Deed]:
        draws = ((side, each.draws[side]) for each in seen.rounds for side in SIDES)
        return [Deed(side, FIRE, self.verdict(draw, side)) for side, draw in draws if draw]

    def prompt(self, seen: Standoff, viewer: int | None) -> Prompt | None:
        if len(seen.lamps) == 1:
            return Prompt("fire on", self.setup.wanted)
        return Prompt("lamp", seen.lamp) if seen.lamps else None

    def reserve(self, seen: Standoff, side: int) -> float:
        return super().reserve(seen, side) * max(0.0, 1 - seen.wins(1 - side) / tuning.ROUNDS_TO_WIN)

    def bot(self, side: int, level: int, seed: int) -> DrawBot:
        return DrawBot(self.setup.wanted, tuning.SKILLS[level], seed)

    def time_ms(self, draw: Draw, side: int) -> int:
        """As it counts."""
        return draw.after_ms - self.setup.head_start_ms[side] * (draw.lamp == self.setup.wanted)

    def verdict(self, draw: Draw, side: int) -> str:
        if draw.lamp == self.setup.wanted:
            return f"{self.time_ms(draw, side)} ms"
        return "too early" if draw.lamp == "dark" else "wrong colour"

    def _next_lamp(self, state: Standoff, chance: random.Random) -> tuple[Lamp, int]:
        if not state.lamps or state.lamp != "dark":
            return "dark", chance.randint(*tuning.LATER_DARK_MS if state.lamps else tuning.FIRST_DARK_MS)
        if len(state.lamps) // 2 < tuning.MOST_DECOYS and chance.random() < tuning.DECOY_CHANCE:
            decoys = [each for each in get_args(Color) if each != self.setup.wanted]
            return chance.choice(decoys), tuning.DECOY_MS
        return self.setup.wanted, tuning.SIGNAL_MS

    def _judged(self, state: Standoff) -> Standoff:
        rounds = (*state.rounds, Round(self._round_winner(state), state.draws))
        state = Standoff(hold_ms=tuning.REST_MS, rounds=rounds, cue=state.cue + 1)
        wins = state.wins(ATTACKER), state.wins(DEFENDER)
        if max(wins) < tuning.ROUNDS_TO_WIN and len(rounds) < tuning.MOST_ROUNDS:
            return state
        return replace(state, winner=ATTACKER if wins[ATTACKER] > wins[DEFENDER] else DEFENDER)

    def _round_winner(self, state: Standoff) -> int | None:
        """Nobody wins a dead heat, or a round without a shot."""
        shots = sorted(
            ((draw.cue, self.time_ms(draw, side)), side, draw.lamp)
            for side, draw in enumerate(state.draws)
            if draw
        )
        if not shots or (len(shots) > 1 and shots[0][0] == shots[1][0]):
            return None
        _, side, lamp = shots[0]
        return side if lamp == self.setup.wanted else 1 - side
