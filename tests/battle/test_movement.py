import math
import random

import pytest

from battle.arena import tuning
from battle.arena.geometry import clearance
from battle.arena.setup import Arena, Box, Cylinder, Spawn
from battle.arena.state import FIGHTER_LAYOUT, Fighter
from battle.arena.step import step
from battle.arena.terrain import Terrain
from battle.duel import FIRE, FORWARD, JUMP, RIGHT, Command
from fpschess.wiring.arenas import load_arenas


def terrain(*solids):
    return Terrain(Arena(15, (Spawn(0, 5), Spawn(0, -5)), solids))


def path(ground, buttons, ticks, start=None, yaw=0.0):
    fighters = [start or Fighter(0, 0, 0)]
    for _ in range(ticks):
        fighters.append(step(ground, tuning.CLASSIC, fighters[-1], Command.of(buttons, yaw, 0)))
    return fighters


def wall(top, **more):
    return Box(x=0, z=-3, width=10, depth=2, top=top, **more)


@pytest.mark.parametrize("buttons", [FORWARD, RIGHT, FORWARD | RIGHT])
def test_a_fighter_gathers_speed_up_to_its_kits_in_any_direction_and_then_stops(buttons):
    run = path(terrain(), buttons, 40)
    speeds = [math.hypot(fighter.vx, fighter.vz) for fighter in run]
    assert speeds[1] < speeds[3] < speeds[-1] == pytest.approx(tuning.CLASSIC.speed_m_s, abs=0.01)
    stopped = path(terrain(), 0, 30, run[-1])[-1]
    assert (stopped.vx, stopped.vz) == (0, 0)


def test_forward_is_where_it_looks_and_right_is_its_right():
    assert path(terrain(), FORWARD, 30)[-1].z < -2
    assert path(terrain(), RIGHT, 30)[-1].x > 2
    assert path(terrain(), FORWARD, 30, yaw=math.pi / 2)[-1].x < -2


def test_a_wall_stops_it_and_it_slides_along():
    assert path(terrain(wall(3)), FORWARD, 60)[-1].z == pytest.approx(-2 + tuning.BODY_RADIUS_M, abs=0.005)
    assert path(terrain(wall(3)), FORWARD | RIGHT, 50)[-1].x > 3


def test_it_slips_round_a_corner_and_a_column_that_it_grazes():
    for solid in (Box(x=1.4, z=-3, width=2, depth=2, top=3), Cylinder(x=0.6, z=-3, radius=0.6, top=3)):
        assert path(terrain(solid), FORWARD, 90)[-1].z < -7


def test_it_walks_up_a_step_and_must_jump_onto_a_crate():
    assert max(fighter.y for fighter in path(terrain(wall(0.5)), FORWARD, 60)) == 0.5
    assert path(terrain(wall(1.25)), FORWARD, 60)[-1].y == 0
    jumped = path(terrain(wall(1.25)), JUMP, 1, path(terrain(wall(1.25)), FORWARD, 60)[-1])[-1]
    assert any(each.y == 1.25 and each.vy == 0 for each in path(terrain(wall(1.25)), FORWARD, 60, jumped))


def test_a_jump_comes_down_again_and_a_roof_cuts_it_short():
    heights = [fighter.y for fighter in path(terrain(), 0, 45, path(terrain(), JUMP, 1)[-1])]
    assert 1.2 < max(heights) < 1.5
    assert heights[-1] == 0
    under_roof = path(terrain(wall(3, bottom=2.4)), JUMP, 60, Fighter(0, 0, -3))
    assert max(fighter.y for fighter in under_roof) == pytest.approx(0.5, abs=0.005)


def test_holding_fire_shoots_once_each_reload():
    assert path(terrain(), FIRE, 3 * tuning.CLASSIC.weapon.reload_ticks)[-1].shots == 3


@pytest.mark.parametrize("name", load_arenas())
@pytest.mark.parametrize("seed", range(6))
def test_no_input_gets_a_fighter_into_a_solid_out_of_the_arena_or_past_top_speed(name, seed):
    arena, chance = load_arenas()[name], random.Random(seed)
    ground, fighter, yaw = Terrain(arena), Fighter(arena.spawns[0].x, 0, arena.spawns[0].z), 0
    for _ in range(100):
        buttons, turn = chance.randrange(64) | FORWARD, chance.uniform(-0.1, 0.1)
        for _ in range(30):
            yaw += turn
            fighter = step(ground, tuning.CLASSIC, fighter, Command.of(buttons, yaw, 0))
            assert FIGHTER_LAYOUT.unpack(FIGHTER_LAYOUT.pack(fighter))[0] == fighter
            assert max(abs(fighter.x), abs(fighter.z)) < arena.half_size
            assert (
                math.hypot(fighter.vx, fighter.vz) < tuning.CLASSIC.speed_m_s * tuning.TOP_SPEED_FACTOR + 0.01
            )
            for solid in ground.solids_near(fighter.x, fighter.z):
                if solid.top > fighter.y + tuning.STEP_HEIGHT_M and solid.bottom < fighter.y + 1.8:
                    assert clearance(solid, fighter.x, fighter.z)[0] > tuning.BODY_RADIUS_M - 0.15
