"""A duel of turns between two bots, with no network and no referee: it jumps from one action to the next."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from battle.duel import SIDES
from battle.turns import Action, Plan, TurnBot, TurnDuel

_MOST_CALLS, _MOST_STEPS = 8, 2000


class TimedState(NamedTuple):
    at_ms: int
    state: Any


def steps_of(
    duel: TurnDuel[Any, Any], bots: Sequence[TurnBot[Any] | None], seed: int
) -> Iterator[TimedState]:
    """Each state, to the duel's end. A side without a bot does nothing."""
    chance, cued_ms, waited_ms = random.Random(seed), 0, 0
    state = duel.begin(duel.state_type(), chance)
    for _ in range(_MOST_STEPS):
        yield TimedState(cued_ms + waited_ms, state)
        if state.winner is not None:
            return
        cue, limit_ms = state.cue, duel.wait(state).ms
        plans = ((_plan_of(duel, bots[side], state, side), side) for side in SIDES)
        due = [(plan.after_ms, side, plan.text) for plan, side in plans if plan and plan.after_ms <= limit_ms]
        after_ms, side, text = min(due, default=(limit_ms, 0, ""))
        state = (
            duel.apply(state, Action(side, text, cue, after_ms), chance)
            if due
            else duel.expire(state, chance)
        )
        waited_ms = max(waited_ms, after_ms)
        if state.cue != cue:
            cued_ms, waited_ms = cued_ms + waited_ms, 0
    raise TimeoutError(f"no winner after {_MOST_STEPS} steps")


def played_out(duel: TurnDuel[Any, Any], levels: Sequence[int], seed: int) -> TimedState:
    *_, last = steps_of(duel, [duel.bot(side, levels[side], 2 * seed + side) for side in SIDES], seed)
    return last


def _plan_of(duel: TurnDuel[Any, Any], bot: TurnBot[Any] | None, state: Any, side: int) -> Plan | None:
    seen = duel.view_for(state, side)
    if bot is None or not duel.may_act(seen, side):
        return None
    return next(filter(None, (bot.plan(seen) for _ in range(_MOST_CALLS))), None)
