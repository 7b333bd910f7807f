import math

import pytest
from msgspec.structs import replace

from battle.arena.geometry import angles_to
from battle.arena.setup import Arena, Box
from battle.arena.sight import chest, eye
from battle.arena.state import Fighter
from battle.arena.terrain import Terrain
from fpschess.ui.devices.pad import LEFT_STICK, RIGHT_STICK, Pad
from fpschess.ui.devices.sticks import LEVEL, Turning, response
from fpschess.ui.duel.arena.aim_assist import SLOWEST, parts_in_sight, slowed
from tests.support.window.duelling import OPEN, PILLAR

OWN, OTHER = Fighter(0, 0, 6), Fighter(0, 0, -6)


def turned(pushed, seconds, fps):
    turning = Turning()
    turns = [turning.turn(pushed, 1 / fps) for _ in range(round(seconds * fps))]
    return tuple(math.degrees(sum(each)) for each in zip(*turns, strict=True))


def taken_up():
    pad = Pad("Pad", "xbox", print)
    pad.is_taken_up = True
    return pad


@pytest.mark.parametrize("degrees", range(0, 360, 15))
def test_the_dead_zone_is_round_and_the_response_squared(degrees):
    way = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    for tilt, length in ((0.159, 0), (0.57, 0.25), (1, 1), (1.4, 1)):
        assert response((way[0] * tilt, way[1] * tilt), 0.16) == pytest.approx(
            (way[0] * length, way[1] * length)
        )


@pytest.mark.parametrize("fps", [10, 30, 60, 144, 1000])
def test_the_turn_has_yamagis_speeds_at_any_frame_rate(fps):
    assert turned((0.5, 0.5), 1, fps) == pytest.approx((-80, 60))
    assert turned((0, 1), 1, fps) == pytest.approx((0, 120))
    first, both = (turned((-1, 0), seconds, fps)[0] for seconds in (1, 2))
    assert (first, both - first) == pytest.approx((160 + 220 * (1 - 0.35 / 2), 160 + 220))


def test_the_extra_speed_starts_again_when_the_stick_goes_the_other_way():
    turning = Turning()
    turning.turn((1, 0), 1)
    assert math.degrees(turning.turn((-1, 0), 0.01)[0]) == pytest.approx(1.6, abs=0.04)


def test_a_tremor_makes_no_second_press_of_a_trigger_or_a_way():
    pad, presses = taken_up(), []
    for value in (0.25, 0.31, 0.29, 0.32, 0.59, 0.61, 0.58, 0.62):
        pad.set_axis(0, value)
        pad.set_axis(5, value)
        presses += sorted(pad.pressed)
        pad.pressed.clear()
    assert presses == ["RT", "Stick Right"]


def test_a_slanted_stick_goes_one_way_only():
    pad = taken_up()
    for share in range(11):
        pad.set_axis(0, 0.07 * share)
        pad.set_axis(1, -0.072 * share)
    assert len(pad.pressed) == 1


def test_a_hushed_stick_stays_so_while_it_drifts_or_springs_back_and_wakes_when_it_is_moved():
    pad = taken_up()
    pad.set_axis(0, 1.0)
    pad.set_axis(2, 0.3)
    pad.hush()
    for left, right in ((0.97, 0.33), (0.55, 0.26), (0.3, 0.35)):
        pad.set_axis(0, left)
        pad.set_axis(2, right)
        assert (pad.tilt(LEFT_STICK), pad.tilt(RIGHT_STICK), pad.held) == (LEVEL, LEVEL, set())
    for axis, value in ((0, 0.0), (0, 0.3), (2, 0.9)):
        pad.set_axis(axis, value)
    assert (pad.tilt(LEFT_STICK), pad.tilt(RIGHT_STICK)) == ((0.3, 0), (0.9, 0))


def share_left(arena, other=OTHER, at=OTHER, aside_rad=0.0):
    yaw, pitch = angles_to(eye(OWN), chest(at))
    parts = parts_in_sight(Terrain(arena), OWN, other)
    return slowed(eye(OWN), (yaw + aside_rad, pitch), (0.002, 0), parts)[0] / 0.002


def test_aim_slows_over_an_enemy_in_sight_and_nowhere_else():
    shares = [share_left(OPEN, aside_rad=each) for each in (0, 0.09, 0.3, math.pi)]
    assert SLOWEST == shares[0] < shares[1] < shares[2] == shares[3] == 1


def test_aim_never_slows_through_cover_or_a_rooks_wall_but_does_over_a_low_one():
    walled = replace(OTHER, wall_z=-4, wall_top=3, wall_yaw=math.pi)
    low = Arena(15, OPEN.spawns, (Box(x=0, z=-4, width=6, depth=1, top=1.3),))
    assert (share_left(PILLAR), share_left(OPEN, walled), share_left(low)) == (1, 1, SLOWEST)


def test_aim_slows_over_a_decoy_as_over_its_pawn():
    pawn = replace(OTHER, double_x=5, double_z=-6, double_ticks=30)
    assert share_left(OPEN, pawn, at=Fighter(5, 0, -6)) == SLOWEST


def test_a_sweep_across_the_enemy_ends_at_the_same_aim_at_any_frame_rate():
    def sweep(fps):
        yaw, parts = -0.5, parts_in_sight(Terrain(OPEN), OWN, OTHER)
        for _ in range(fps // 2):
            yaw += slowed(eye(OWN), (yaw, 0), (2.8 / fps, 0), parts)[0]
        return math.degrees(yaw)

    ends = [sweep(each) for each in (10, 30, 240)]
    assert max(ends) - min(ends) < 0.2
    assert max(ends) < math.degrees(0.9) - 5
