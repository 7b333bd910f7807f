import math
import random

import chess
import pytest
from pyglm import glm

from battle.arena.geometry import ahead_of
from battle.arena.sight import chest, eye
from battle.duel import ATTACKER, BACK, FIRE, FORWARD, JUMP, LEFT, RIGHT, Command
from benchmarks.simulated.sparring import bots_for, matchup_at, ticks_of
from fpschess.render.camera import Camera
from fpschess.render.things.board import IVORY
from fpschess.render.things.effects import shards
from fpschess.ui.duel.arena.ending import Ending
from tests.support.window.duelling import Duelling

AXES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
TIMES_S = [frame / 30 for frame in range(1, 49)]
LENS_M = 0.12


def roamed(duel, chance, side, fighter):
    """It runs, jumps and climbs as it likes, so it often stops against a piece or a wall, or on one."""
    keys = chance.choice([FORWARD, FORWARD | JUMP, BACK | LEFT, RIGHT | JUMP])
    command = Command.of(keys, chance.uniform(-3, 3), chance.uniform(-1, 1))
    for _ in range(chance.randrange(10, 90)):
        fighter = duel.move(side, fighter, command)
    return fighter


def ends(arena, seeds=6):
    """Those of duels between bots, and many more from there on. Some losers fall right beside the winner."""
    for seed in range(seeds):
        chance = random.Random(seed)
        duel = matchup_at(arena, chance.choices(chess.PIECE_TYPES, k=2), (100, 100), seed)
        *_, last = ticks_of(duel, bots_for(duel, (3, 3), seed))
        winner, loser = last.fighters[:: 1 if duel.winner(last.world) == ATTACKER else -1]
        for count in range(25):
            fallen = winner if count == 1 else roamed(duel, chance, 0, winner) if count % 5 == 4 else loser
            yield (seed, count), duel, Camera(eye(fallen), fallen.yaw, fallen.pitch, 1.3), winner
            loser, winner = roamed(duel, chance, 0, loser), roamed(duel, chance, 1, winner)


@pytest.mark.parametrize("arena", ["board", "courtyard", "keep"])
def test_the_losers_camera_passes_through_nothing_and_rests_with_the_winner_in_sight(arena):
    glides = []
    for case, duel, eyes, winner in ends(arena):
        ending, terrain = Ending.of(duel, eyes, winner), duel.terrain
        places = list(dict.fromkeys(ending.camera(time_s, False).position for time_s in TIMES_S))
        for place, after in zip(places, [*places[1:], None], strict=True):
            assert min(terrain.trace(place, axis, 1) for axis in AXES) > LENS_M, case
            assert math.dist(place, chest(winner)) > 1.4, case
            assert after is None or terrain.is_clear(place, after), case
        last = ending.camera(1.0, False)
        assert all(terrain.is_clear(last.position, part(winner)) for part in (eye, chest)), case
        assert last.project(chest(winner), (4, 3)) == pytest.approx((2, 1.5), abs=0.01), case
        assert {ending.camera(time_s, True) for time_s in TIMES_S} == {ending.vantage}, case
        glides.append(ending.has_way)
    assert 0.15 < sum(glides) / len(glides) < 1


def test_no_shard_looks_large_from_wherever_the_camera_is():
    chance = random.Random(2)
    for time_s in TIMES_S:
        lens = ahead_of((0, 1.65, 0), (chance.uniform(-1, 1), 0.2, chance.uniform(-1, 1)), 3 * time_s)
        for shard in shards((0, 0, 0), IVORY, time_s, lens):
            where = glm.mat4.from_bytes(shard.instance[:64])
            assert max(glm.length(where[axis]) for axis in range(3)) < 0.06 * math.dist(where[3].xyz, lens)
    assert len(list(shards((0, 0, 0), IVORY, 0.3, (0, 2, 9)))) > 40


@pytest.mark.parametrize("is_calm", [False, True])
def test_the_window_of_one_who_loses_turns_to_the_winner(window, is_calm):
    window.app.launcher.settings.change("picture", reduced_motion=is_calm)
    duel = Duelling(window, "pawn", "queen")
    duel.white.aside_rad, duel.black.buttons = 3.0, FIRE
    duel.until(lambda: duel.view.aftermath)
    first = window.scene.camera
    duel.run(0.8)
    winner = duel.view.aftermath.samples.other.states[-1]
    assert window.scene.camera.project(chest(winner), (4, 3)) == pytest.approx((2, 1.5), abs=0.01)
    assert (window.scene.camera == first) == is_calm
    assert "queen" in {thing.mesh for thing in window.scene.actors}


def test_the_shards_of_one_who_fell_in_the_air_come_to_lie_on_the_floor():
    heights = [
        glm.mat4.from_bytes(each.instance[:64])[3].y for each in shards((0, 3, 0), IVORY, 1.5, floor=1)
    ]
    assert heights == pytest.approx([1] * len(heights), abs=0.01)
