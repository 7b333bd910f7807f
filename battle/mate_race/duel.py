"""The rules of Mate race. Each is timed by their own screen, so the referee waits for a quicker find."""

import random

from msgspec.structs import replace

from battle.duel import DEFENDER, SIDES
from battle.mate_race import tuning
from battle.mate_race.bot import RaceBot
from battle.mate_race.state import Race, RaceSetup, Riddles, Try
from battle.turns import Action, ActionError, Deed, Prompt, TurnDuel, Wait, require_current, with_side


class MateRace(TurnDuel[RaceSetup, Race]):
    state_type = Race

    def __init__(self, setup: RaceSetup, riddles: Riddles) -> None:
        super().__init__(setup)
        self.riddles = riddles

    def begin(self, state: Race, chance: random.Random) -> Race:
        """After a freeze there is a new position, unless the old one had been solved."""
        if any(state.finds):
            return self.expire(state, chance)
        return replace(state, cue=state.cue + 1, position=self.riddles.deal(chance))

    def apply(self, state: Race, action: Action, chance: random.Random) -> Race:
        require_current(state, action)
        attempt = Try(action.side, self._move_of(state, action), state.cue, action.after_ms)
        if attempt.move != self.riddles.answer(state.position):
            return replace(state, wrong_tries=(*state.wrong_tries, attempt))
        state = replace(state, finds=with_side(state.finds, action.side, attempt))
        return self.expire(state, chance) if all(state.finds) else state

    def wait(self, state: Race) -> Wait:
        """Once one has found it, the other has only what is left of a head start."""
        heads = self.setup.head_start_ms
        last_chances_ms = (max(0, self.time_ms(each) + heads[1 - each.side]) for each in state.finds if each)
        return Wait(min([tuning.LIMIT_MS, *last_chances_ms]))

    def expire(self, state: Race, chance: random.Random) -> Race:
        finds = [each for each in reversed(state.finds) if each]  # a dead heat is the defender's
        return replace(state, winner=min(finds, key=self.time_ms).side if finds else DEFENDER)

    def view_for(self, state: Race, viewer: int | None) -> Race:
        if state.winner is not None:
            return state
        attacker, defender = (
            each._replace(move="") if each and each.side != viewer else each for each in state.finds
        )
        return replace(state, finds=(attacker, defender))

    def awaits(self, seen: Race, side: int) -> bool:
        return seen.finds[side] is None

    def deeds(self, seen: Race) -> list[Deed]:
        finds = [each for side in SIDES if (each := seen.finds[side]) and seen.winner is not None]
        return [
            *(Deed(each.side, each.move, "wrong") for each in seen.wrong_tries),
            *(Deed(each.side, each.move, "mate") for each in finds),
        ]

    def prompt(self, seen: Race, viewer: int | None) -> Prompt | None:
        return Prompt("mate in one", seen.position, self.riddles.picture(seen.position))

    def bot(self, side: int, level: int, seed: int) -> RaceBot:
        return RaceBot(self.riddles, side, level, seed)

    def time_ms(self, find: Try) -> int:
        """As it counts."""
        return find.after_ms - self.setup.head_start_ms[find.side]

    def _move_of(self, state: Race, action: Action) -> str:
        if state.finds[action.side]:
            raise ActionError("turn", "You have already found it.")
        try:
            move = self.riddles.read(state.position, action.text)
        except ValueError as error:
            raise ActionError("illegal", str(error)) from None
        if move in (each.move for each in state.tries_of(action.side)):
            raise ActionError("illegal", "You have already tried that move.")
        if (
            action.after_ms < state.barred_until_ms(action.side)
            or len(state.wrong_tries) >= tuning.MOST_TRIES
        ):
            raise ActionError("turn", f"A wrong try costs {tuning.WRONG_TRY_MS // 1000} seconds.")
        return move
