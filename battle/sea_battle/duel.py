"""The rules of Sea battle. In a round in which both fire, the attacker's shell lands first."""

import random
from collections.abc import Collection

from msgspec.structs import replace

from battle.duel import SIDES
from battle.sea_battle import fleets, tuning
from battle.sea_battle.bot import SeaBot
from battle.sea_battle.fleets import Square
from battle.sea_battle.state import Sea, SeaSetup, Shell
from battle.turns import Action, ActionError, Deed, Prompt, TurnDuel, Wait, require_current, with_side

READY, SHUFFLE = "ready", "shuffle"


class SeaBattle(TurnDuel[SeaSetup, Sea]):
    state_type = Sea

    def begin(self, state: Sea, chance: random.Random) -> Sea:
        if not state.cue:
            attacker, defender = (
                fleets.shuffled(each, self.setup.size, chance) for each in self.setup.fleets
            )
            state = Sea((attacker, defender), (not self.setup.placing_ms,) * 2)
        return replace(state, cue=state.cue + 1)

    def apply(self, state: Sea, action: Action, chance: random.Random) -> Sea:
        if not self.awaits(state, action.side):
            raise ActionError("turn", "It is the other player’s turn.")
        require_current(state, action)
        if state.is_placing:
            return self._placed(state, action.side, action.text.lower(), chance)
        square = fleets.read_square(action.text.lower(), self.setup.size)
        if square in state.tried_by(action.side):
            raise ActionError("illegal", f"You have already fired at {square}.")
        state = replace(state, aims=with_side(state.aims, action.side, square))
        return state if self._awaited(state) else _fired(state)

    def wait(self, state: Sea) -> Wait:
        if state.is_placing:
            return Wait(self.setup.placing_ms)
        if all(map(state.is_idle, SIDES)):
            return Wait(tuning.DESERTED_ROUND_MS)
        return Wait(
            tuning.IDLE_ROUND_MS if all(map(state.is_idle, self._awaited(state))) else self.setup.round_ms
        )

    def expire(self, state: Sea, chance: random.Random) -> Sea:
        if state.is_placing:
            return replace(state, cue=state.cue + 1, is_ready=(True, True))
        late = self._awaited(state)
        for side in late:
            square = chance.choice(state.untried_by(side, self.setup.size))
            state = replace(state, aims=with_side(state.aims, side, square))
        return _fired(state, late)

    def view_for(self, state: Sea, viewer: int | None) -> Sea:
        attacker, defender = (state.fleets[side] if side == viewer else state.sunk(side) for side in SIDES)
        return replace(state, fleets=(attacker, defender))

    def awaits(self, seen: Sea, side: int) -> bool:
        if seen.is_placing:
            return not seen.is_ready[side]
        return side == len(seen.shells) % 2 if self.setup.is_alternate else seen.aims[side] is None

    def deeds(self, seen: Sea) -> list[Deed]:
        return [Deed(each.side, str(each.square), each.effect, each.is_forced) for each in seen.shells]

    def prompt(self, seen: Sea, viewer: int | None) -> Prompt | None:
        if viewer is None or not self.awaits(seen, viewer):
            return None
        if seen.is_placing:
            ships = dict.fromkeys(fleets.covered(seen.fleets[viewer]), "#")
            return Prompt("fleet", fleets.fleet_text(seen.fleets[viewer]), self._chart(ships))
        marks = {each.square: "o" if each.effect == "miss" else "X" for each in seen.fired_by(viewer)}
        marks |= dict.fromkeys(fleets.covered(seen.sunk(1 - viewer)), "#")
        return Prompt("fire", "", self._chart(marks))

    def reserve(self, seen: Sea, side: int) -> float:
        return max(0.0, 1 - len(seen.hits_on(side)) / sum(self.setup.fleets[side]))

    def bot(self, side: int, level: int, seed: int) -> SeaBot:
        return SeaBot(self.setup, side, tuning.SKILLS[level], seed)

    def _awaited(self, state: Sea) -> list[int]:
        return [side for side in SIDES if self.awaits(state, side) and state.aims[side] is None]

    def _placed(self, state: Sea, side: int, text: str, chance: random.Random) -> Sea:
        lengths, size = self.setup.fleets[side], self.setup.size
        if text == READY:
            state = replace(state, is_ready=with_side(state.is_ready, side, True))
            return state if state.is_placing else replace(state, cue=state.cue + 1)
        if text != SHUFFLE and "-" not in text:
            raise ActionError("turn", f"Your fleet comes first: {READY}, {SHUFFLE}, or each ship’s two ends.")
        fleet = (
            fleets.shuffled(lengths, size, chance)
            if text == SHUFFLE
            else fleets.read_fleet(text, lengths, size)
        )
        return replace(state, fleets=with_side(state.fleets, side, fleet))

    def _chart(self, marks: dict[Square, str]) -> tuple[str, ...]:
        lines = range(self.setup.size)
        rows = (
            f"{rank + 1:>2} " + " ".join(marks.get(Square(file, rank), ".") for file in lines)
            for rank in reversed(lines)
        )
        return (*rows, "   " + " ".join(fleets.FILES[: self.setup.size]))


def _fired(state: Sea, forced: Collection[int] = ()) -> Sea:
    aims, state = state.aims, replace(state, cue=state.cue + 1, aims=(None, None))
    for side, square in enumerate(aims):
        if square is not None and state.winner is None:
            state = _landed(state, side, square, side in forced)
    return state


def _landed(state: Sea, side: int, square: Square, is_forced: bool) -> Sea:
    fleet, tried = state.fleets[1 - side], state.tried_by(side) | {square}
    shell = Shell(side, square, "miss", is_forced)
    if ship := next((each for each in fleet if square in each.squares), None):
        shell = shell._replace(effect="sunk" if tried.issuperset(ship.squares) else "hit")
    return replace(
        state, shells=(*state.shells, shell), winner=side if tried >= fleets.covered(fleet) else None
    )
