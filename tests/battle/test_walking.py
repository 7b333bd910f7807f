import math
import random

import pytest

from battle.arena import tuning
from battle.arena.setup import Arena, Spawn
from battle.arena.state import Fighter
from battle.arena.step import step
from battle.arena.terrain import Terrain
from battle.duel import BACK, FIRE, FORWARD, JUMP, LEFT, RIGHT, TACTIC, Command, wrapped
from battle.walking import coarse_walk, fine_walk
from netcode.packets import Commands, Order, Sight, pack_commands, unpack_commands

FIELD = Terrain(Arena(60, (Spawn(0, 5), Spawn(0, -5)), ()))
KEYS = {(0, 1): FORWARD, (1, 1): FORWARD | RIGHT, (1, 0): RIGHT, (1, -1): BACK | RIGHT}
KEYS |= {(0, -1): BACK, (-1, -1): BACK | LEFT, (-1, 0): LEFT, (-1, 1): FORWARD | LEFT}


def run(buttons, ticks=60):
    fighters = [Fighter(0, 0, 0)]
    for _ in range(ticks):
        fighters.append(step(FIELD, tuning.CLASSIC, fighters[-1], Command.of(buttons, 0, 0)))
    return fighters


def speed(fighter):
    return math.hypot(fighter.vx, fighter.vz)


@pytest.mark.parametrize(("tilt", "keys"), KEYS.items())
def test_a_full_tilt_along_one_of_the_eight_ways_is_the_keys_to_the_bit(tilt, keys):
    assert fine_walk(*tilt) == coarse_walk(*tilt) == keys


def test_a_fighter_goes_the_way_and_at_the_pace_of_the_tilt():
    chance = random.Random(1)
    for _ in range(100):
        angle, pace = chance.uniform(-math.pi, math.pi), chance.uniform(0.1, 1)
        last = run(fine_walk(pace * math.sin(angle), pace * math.cos(angle)))[-1]
        assert abs(wrapped(math.atan2(last.vx, -last.vz) - angle)) < math.radians(3.1)
        assert speed(last) / tuning.CLASSIC.speed_m_s == pytest.approx(pace, abs=1 / 30)


@pytest.mark.parametrize("more", [0, JUMP])
def test_no_bits_of_a_stick_are_ever_faster_than_the_keys(more):
    keyed = run(FORWARD | more)
    for bits in range(128):
        for with_keys, with_stick in zip(keyed, run(FORWARD | more | bits << 9), strict=True):
            assert speed(with_stick) <= speed(with_keys) + 0.02  # each tick is rounded for the wire


def test_eight_ways_need_no_more_than_a_byte_and_take_no_brush_of_the_thumb():
    tilts = [(0.5 * math.sin(each / 10), 0.5 * math.cos(each / 10)) for each in range(63)]
    assert {coarse_walk(*each) for each in tilts} == set(KEYS.values())
    assert coarse_walk(0.05, 0.05) == fine_walk(0.01, 0.01) == 0


def test_a_tilt_crosses_the_wire_beside_every_button():
    order = Order(Command.of(fine_walk(-0.1, 0.3) | FIRE | TACTIC, 1, 0), Sight(9, 4, 6, 0.5))
    assert unpack_commands(pack_commands(commands := Commands(1, 10, (order,)))) == commands
