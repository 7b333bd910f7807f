"""The lesson's opponent, against a player who does nothing at all."""

import math

import pytest
from msgspec.structs import replace

from battle.arena.geometry import angles_to
from battle.arena.sight import eye
from battle.duel import ATTACKER, wrapped
from fpschess.players.tutor import Tutor, are_in_sight
from fpschess.ui.screens.lesson.script import CHAPTERS
from fpschess.wiring.arenas import load_arenas
from simulator.simulation import Simulation
from tests.support.tables import say


def duel_of(number, stance):
    chapter, arenas = CHAPTERS[number], {"board": replace(load_arenas()["board"], ring_wait_s=600)}
    simulation, tutor = Simulation(chapter.options, arenas=arenas).start(), Tutor(chapter.replies)
    simulation.guest.players, tutor.stance = [tutor], stance
    for step in filter(lambda step: step.move, chapter.steps):
        say(simulation, simulation.host, step.move, wait_s=1.5)
    return simulation, tutor


@pytest.mark.parametrize(("number", "stance"), [(0, "target"), (1, "sentry")])
def test_it_walks_into_the_players_view(number, stance):
    simulation, _ = duel_of(number, stance)
    simulation.run(11)
    samples = simulation.host.view.duel
    own, other = samples.own[-1], samples.other.states[-1]
    assert are_in_sight(samples)
    assert abs(wrapped(angles_to(eye(own), eye(other))[0] - own.yaw)) < math.radians(45)


@pytest.mark.parametrize(("number", "stance", "healths"), [(0, "target", (98, 98)), (1, "sentry", (50, 70))])
def test_it_waits_past_the_usual_ring_and_kills_only_when_told_to(number, stance, healths):
    simulation, tutor = duel_of(number, stance)
    simulation.run(45)
    assert healths[0] <= simulation.host.view.duel.world.health(ATTACKER) <= healths[1]
    tutor.stance = "deadly"
    simulation.run(10)
    assert simulation.game.plies[-1].duel == "lost"
