"""The rules of Four in a row."""

import random

from msgspec.structs import replace

from battle.duel import DEFENDER
from battle.four_in_a_row import bits, tuning
from battle.four_in_a_row.bot import RackBot
from battle.four_in_a_row.state import Drop, Rack, RackSetup
from battle.turns import Action, ActionError, Deed, Prompt, TurnDuel, Wait, require_current

_COLUMNS = {str(column + 1): column for column in range(tuning.COLUMNS)}


class FourInARow(TurnDuel[RackSetup, Rack]):
    state_type = Rack

    def begin(self, state: Rack, chance: random.Random) -> Rack:
        return replace(state, cue=state.cue + 1)

    def apply(self, state: Rack, action: Action, chance: random.Random) -> Rack:
        if action.side != state.turn:
            raise ActionError("turn", "It is not your turn.")
        require_current(state, action)
        if action.text not in _COLUMNS:
            raise ActionError("illegal", f"Choose a column from 1 to {tuning.COLUMNS}.")
        if _COLUMNS[action.text] not in state.open_columns:
            raise ActionError("illegal", f"Column {action.text} is full.")
        return _dropped(state, Drop(_COLUMNS[action.text]))

    def wait(self, state: Rack) -> Wait:
        turn_ms = self.setup.turn_ms[state.turn]
        return Wait(min(turn_ms, tuning.TURN_MS) if state.is_idle(state.turn) else turn_ms)

    def expire(self, state: Rack, chance: random.Random) -> Rack:
        return _dropped(state, Drop(chance.choice(state.open_columns), is_forced=True))

    def awaits(self, seen: Rack, side: int) -> bool:
        return side == seen.turn and bool(seen.open_columns)

    def deeds(self, seen: Rack) -> list[Deed]:
        return [
            Deed(side, str(column + 1), f"row {row + 1}", drop.is_forced)
            for (side, column, row), drop in zip(seen.discs(), seen.drops, strict=True)
        ]

    def prompt(self, seen: Rack, viewer: int | None) -> Prompt | None:
        """In its picture, the discs of the one who is to move are X."""
        if viewer != seen.turn:
            return None
        marks = {(column, row): "X" if side == viewer else "o" for side, column, row in seen.discs()}
        rows = (
            " ".join(marks.get((column, row), ".") for column in range(tuning.COLUMNS))
            for row in reversed(range(tuning.ROWS))
        )
        return Prompt(
            "turn", " ".join(str(each + 1) for each in seen.open_columns), (*rows, " ".join(_COLUMNS))
        )

    def bot(self, side: int, level: int, seed: int) -> RackBot:
        return RackBot(self.setup.turn_ms[side], tuning.SKILLS[level], seed)


def _dropped(state: Rack, drop: Drop) -> Rack:
    after = replace(state, cue=state.cue + 1, drops=(*state.drops, drop))
    if bits.lined_up(bits.discs_of(after.columns)[state.turn]):
        return replace(after, winner=state.turn)
    return after if after.open_columns else replace(after, winner=DEFENDER)
