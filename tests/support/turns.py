"""Shorthand for duels of turns: by their rules alone, and on the simulated network."""

import random

import pytest

from battle.turns import Action, ActionError
from fpschess.match.kinds.registry import KINDS
from fpschess.match.messages import Admit
from fpschess.match.options import Options
from fpschess.players.duel_bot import DuelBot
from simulator.duels import CAPTURE, PAWNS
from simulator.simulation import PERFECT, Simulation

TURN_KINDS = [name for name, kind in KINDS.items() if not kind.is_timed]


class Rules:
    """One duel that has begun, with no referee."""

    def __init__(self, duel, seed=0):
        self.duel, self.chance = duel, random.Random(seed)
        self.state = duel.begin(duel.state_type(), self.chance)

    def act(self, side, text, after_ms=0, cue=None):
        action = Action(side, text, self.state.cue if cue is None else cue, after_ms)
        self.state = self.duel.apply(self.state, action, self.chance)
        return self.state

    def refusal(self, *action, **more):
        with pytest.raises(ActionError) as refused:
            self.act(*action, **more)
        return refused.value.code

    def expire(self):
        self.state = self.duel.expire(self.state, self.chance)
        return self.state

    def thaw(self):
        self.state = self.duel.begin(self.state, self.chance)
        return self.state


def turn_duel(kind, link=PERFECT, seed=0, levels=(), **options):
    """White, the host, attacks. Spectators may come. The countdown has begun."""
    simulation = Simulation(Options(**{"fen": PAWNS.fen, "duel": kind} | options), link, seed)
    simulation.run(0.1)
    simulation.intend(simulation.host, Admit(True))
    simulation.start()
    for index, (program, level) in enumerate(zip((simulation.host, simulation.guest), levels, strict=False)):
        program.players = [DuelBot(level, 2 * seed + index)]
    if not options.get("duels_only"):
        simulation.intend(simulation.host, CAPTURE)
    simulation.run_until(lambda: simulation.host.view.duel and simulation.guest.view.duel)
    return simulation


def under_way(simulation):
    simulation.run_until(
        lambda: all(each.view.duel.world.is_running for each in (simulation.host, simulation.guest))
    )
    return simulation


def decided(simulation, duels=1):
    simulation.run_until(lambda: len(simulation.game.plies) >= duels, limit_s=1500)
    simulation.run(1.5)
    return simulation


def state_in(simulation):
    """The referee's, with its secrets."""
    return simulation.live.stretch.state
