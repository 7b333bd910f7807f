import math

import pytest
from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import angles_to
from battle.arena.ring import ring_age_s, ring_radius
from battle.arena.setup import Arena, ArenaSetup, Box, Cylinder, Spawn
from battle.arena.sight import eye, see_each_other, shows_through_cover
from battle.arena.state import Fighter, World
from battle.duel import ATTACKER, DEFENDER, FIRE, Act, Command, Shot
from fpschess.wiring.arenas import load_arenas

SCREEN = Box(x=0, z=0, width=8, depth=1, top=4)


def duel_among(*solids):
    return ArenaDuel(ArenaSetup(Arena(15, (Spawn(0, 5), Spawn(0, -5)), solids), (tuning.CLASSIC,) * 2))


def shot_at(duel, point, side=ATTACKER):
    fighters = duel.opening().fighters
    own, other = fighters[side], fighters[1 - side]
    command = Command.of(FIRE, *angles_to(eye(own), point))
    return Act(side, command, own, other, duel.move(side, own, command))


def fired(duel, *acts, world=None):
    return duel.resolve(world or duel.opening().world, duel.opening().fighters, acts)


def waited(duel, fighters, seconds, world=None):
    world = world or duel.opening().world
    for _ in range(round(seconds * 60)):
        world, _ = duel.resolve(world, fighters, ())
    return world


def test_five_hits_of_twenty_decide_it():
    duel, world = duel_among(), None
    for left in (80, 60, 40, 20, 0):
        assert world is None or duel.winner(world) is None
        world, shots = fired(duel, shot_at(duel, (0, 1, -5)), world=world)
        assert shots == [Shot(ATTACKER, left, 20)]
    assert (duel.winner(world), world.attacker_health) == (ATTACKER, 100)


@pytest.mark.parametrize(
    ("point", "is_hit"),
    [
        ((0.5, 1, -5), True),
        ((0.6, 1, -5), False),
        ((0, 1.85, -5), True),
        ((0, 2, -5), False),
        ((0, 0, -3), False),
        ((0, 1, 9), False),
    ],
)
def test_a_shot_hits_the_body_and_nothing_beside_above_or_behind(point, is_hit):
    duel = duel_among()
    assert (fired(duel, shot_at(duel, point))[1][0].health_left is not None) == is_hit


@pytest.mark.parametrize(
    ("cover", "is_hit"),
    [
        (SCREEN, False),
        (Cylinder(x=0.3, z=0, radius=0.5, top=4), False),
        (Cylinder(x=0.6, z=0, radius=0.5, top=4), True),
        (replace(SCREEN, top=1.1), True),
        (replace(SCREEN, bottom=2.0), True),
        (replace(SCREEN, z=-8), True),
    ],
)
def test_cover_stops_a_shot_only_where_it_stands(cover, is_hit):
    duel = duel_among(cover)
    assert (fired(duel, shot_at(duel, (0, 1.6, -5)))[1][0].health_left is not None) == is_hit


def test_the_defender_holds_if_both_fall_on_one_tick():
    duel = duel_among()
    world, _ = fired(duel, shot_at(duel, (0, 1, -5)), shot_at(duel, (0, 1, 5), DEFENDER), world=World(20, 20))
    assert (world.attacker_health, world.defender_health, duel.winner(world)) == (0, 0, DEFENDER)


def test_the_ring_closes_from_12_s_is_gone_at_30_s_and_takes_a_tenth_a_second():
    duel, fighters = duel_among(), (Fighter(0, 0, 0), Fighter(14, 0, 14))
    radii = [ring_radius(duel.setup.arena, seconds * 60) for seconds in (0, 12, 21, 30)]
    assert radii == pytest.approx([math.hypot(15, 15)] * 2 + [math.hypot(15, 15) / 2, 0])
    assert waited(duel, fighters, 12).defender_health == 100
    earlier = waited(duel, fighters, 15)
    later = waited(duel, fighters, 3, earlier)
    assert (earlier.defender_health - later.defender_health, later.attacker_health) == (30, 100)
    assert waited(duel, fighters, 40).attacker_health == 0


def test_five_seconds_unseen_shows_a_fighter_through_cover_until_it_is_seen():
    duel = duel_among(SCREEN)
    hidden = duel.opening().fighters
    assert not shows_through_cover(waited(duel, hidden, 4.8))
    assert shows_through_cover(world := waited(duel, hidden, 5))
    assert not shows_through_cover(waited(duel, (hidden[0], Fighter(3, 0, 3)), 0.2, world))


def test_in_the_countdown_a_fighter_only_looks_around():
    duel = duel_among()
    start, command = duel.opening().fighters[0], Command.of(0x3F, 1.0, 0.5)
    assert duel.hold(start, command) == replace(start, yaw=command.yaw, pitch=command.pitch)


@pytest.mark.parametrize(("name", "half_size"), [("courtyard", 15), ("keep", 16)])
def test_an_arena_is_the_same_from_both_ends_and_they_start_facing_but_hidden(name, half_size):
    arena = load_arenas()[name]
    duel = ArenaDuel(ArenaSetup(arena, (tuning.CLASSIC,) * 2))
    attacker, defender = duel.opening().fighters
    assert {replace(solid, x=-solid.x, z=-solid.z) for solid in arena.solids} == set(arena.solids)
    assert (arena.half_size, attacker.x, attacker.z) == (half_size, -defender.x, -defender.z)
    assert (attacker.yaw, abs(defender.yaw)) == pytest.approx((0, math.pi), abs=0.1)
    assert not see_each_other(duel.terrain, attacker, defender)


def test_a_ring_that_is_told_to_wait_closes_that_much_later():
    usual = Arena(15, (Spawn(0, 5), Spawn(0, -5)), ())
    late = replace(usual, ring_wait_s=600)
    for seconds in (0, 12, 21, 30):
        assert ring_radius(late, (600 + seconds) * 60) == pytest.approx(ring_radius(usual, seconds * 60))
    assert ring_age_s(late, 611 * 60) < 0 < ring_age_s(usual, 13 * 60)
