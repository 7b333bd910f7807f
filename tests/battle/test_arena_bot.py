import itertools
import math

import pytest

from battle.arena import tuning
from battle.arena.bot.routes import Routes
from battle.arena.duel import ArenaDuel
from battle.arena.ring import is_outside_ring
from battle.arena.setup import Arena, ArenaSetup, Box, Spawn
from battle.arena.sight import see_each_other
from battle.arena.state import Fighter, World
from battle.duel import ATTACKER, DEFENDER, FIRE, Sighting
from benchmarks.simulated.sparring import bots_for, fight, hider
from fpschess.wiring.arenas import load_arenas

SCREEN = Box(x=0, z=0, width=8, depth=1, top=4)


def duel_in(arena, kit=tuning.CLASSIC):
    if not isinstance(arena, str):
        return ArenaDuel(ArenaSetup(Arena(15, (Spawn(0, 5), Spawn(0, -5)), arena), (kit, kit)))
    return ArenaDuel(ArenaSetup(load_arenas()[arena], (kit, kit)))


class Dummy:
    def __init__(self, duel):
        self.command = lambda scene: duel.rest(scene.own)


def wander(duel, bot, other, ticks, world=lambda tick: World(100, 100), start=None):
    path = [start or duel.opening().fighters[ATTACKER]]
    for tick in range(ticks):
        path.append(duel.move(ATTACKER, path[-1], bot.command(Sighting(path[-1], other, world(tick)))))
    return path


@pytest.mark.parametrize("arena", ["board", "courtyard", "keep"])
@pytest.mark.parametrize("seed", range(3))
def test_it_finds_and_beats_a_fighter_that_stands_still_before_the_ring_can(arena, seed):
    duel = duel_in(arena)
    bout = fight(duel, [duel.bot(ATTACKER, 3, seed), Dummy(duel)])
    assert (bout.winner, bout.was_stuck) == (ATTACKER, False)
    assert bout.seconds < 19


def test_it_finds_its_way_out_of_a_dead_end():
    sides = [Box(x=x, z=5, width=1, depth=10, top=4) for x in (-3, 3)]
    duel = duel_in((SCREEN, *sides))
    assert fight(duel, [duel.bot(ATTACKER, 3, 0), Dummy(duel)]).seconds < 12


def test_a_route_to_high_ground_takes_the_stairs():
    route = Routes(duel_in("keep").terrain).between((6, 0, 6), (2, 3, 2))[::-1]
    assert math.dist(route[-1], (2, 3, 2)) < 1
    assert max(later[1] - earlier[1] for earlier, later in itertools.pairwise(route)) <= 1.25


def test_a_better_bot_wins_more():
    duel = duel_in("courtyard")
    assert sum(fight(duel, bots_for(duel, (5, 2), seed)).winner == ATTACKER for seed in range(10)) >= 9


@pytest.mark.parametrize(
    ("solids", "places"), [((SCREEN,), [(2, 0, -4), (-2, 0, -9)]), ((), [(2, 0, 14), (-2, 0, 13)])]
)
def test_it_knows_nothing_of_a_fighter_behind_cover_or_behind_its_back(solids, places):
    duel, commands = duel_in(solids), []
    world, (own, _) = duel.opening()
    for place in places:
        bot = duel.bot(ATTACKER, 5, seed=1)
        commands.append([bot.command(Sighting(own, Fighter(*place), world)) for _ in range(120)])
    assert commands[0] == commands[1]
    assert not any(command.buttons & FIRE for command in commands[0])


@pytest.mark.parametrize("level", tuning.SKILLS)
def test_it_fires_only_once_it_has_had_time_to_react(level):
    duel = duel_in(())
    path = wander(duel, duel.bot(ATTACKER, level, 0), Fighter(0, 0, -5), 90)
    first = next(tick for tick, each in enumerate(path) if each.shots)
    assert (
        0.75 * tuning.SKILLS[level].reaction_s - 0.07
        <= first / 60
        < 1.25 * tuning.SKILLS[level].reaction_s + 0.1
    )


def test_it_keeps_inside_the_ring_though_the_other_stands_outside():
    duel = duel_in(())
    path = wander(
        duel, duel.bot(ATTACKER, 3, 0), Fighter(14, 0, 14), 800, lambda tick: World(100, 100, 720 + tick)
    )
    assert not any(is_outside_ring(duel.setup.arena, each, 720 + tick) for tick, each in enumerate(path))


@pytest.mark.parametrize("name", tuning.CHAMPIONS)
def test_under_fire_it_uses_its_ability(name):
    duel = duel_in((), tuning.CHAMPIONS[name])
    path = wander(
        duel, duel.bot(ATTACKER, 3, 0), Fighter(0, 0, -5), 240, lambda tick: World(99 - tick // 20, 100)
    )
    assert any(each.cooldown_ticks for each in path)


def test_hit_and_behind_it_takes_cover():
    duel, other = duel_in((Box(x=3, z=3, width=3, depth=1, top=4),)), Fighter(0, 0, -5)

    def hidden_ticks(world):
        """Standing in cover. One that is circling also passes behind it."""
        paths = (wander(duel, duel.bot(ATTACKER, 5, seed), other, 180, world) for seed in range(20))
        at_rest = (each for path in paths for each in path if not (each.vx or each.vz))
        return sum(not see_each_other(duel.terrain, each, other) for each in at_rest)

    assert hidden_ticks(lambda tick: World(90 - tick // 8, 100)) > 100
    assert hidden_ticks(lambda tick: World(100, 90)) < 20


def test_hiding_does_not_drag_a_duel_out():
    duel = duel_in("courtyard")
    bouts = [fight(duel, [duel.bot(ATTACKER, 3, seed), hider(duel, DEFENDER, 3, seed)]) for seed in range(5)]
    assert sorted(bout.seconds for bout in bouts)[2] < 15
