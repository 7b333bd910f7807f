"""The spectator's automatic camera, over duels of bots and with no window."""

import functools
import itertools
import math
from collections import Counter

import chess
import pytest

from battle.arena import tuning
from battle.arena.geometry import clearance
from battle.arena.sight import chest, eye
from battle.duel import TICKS_PER_S, wrapped
from benchmarks.simulated.sparring import bots_for, duel_at, random_capture, ticks_of
from fpschess.match.options import Options
from fpschess.render.camera import Camera
from fpschess.render.flat.canvas import Rect
from fpschess.ui.duel.arena.broadcast.director import Director
from fpschess.ui.duel.arena.camera import picture_of

SCREEN = Rect(0, 0, 1280, 720)
CLEAR = Rect(0, 116, 1280, 482)
"""Under the bars and the warning, and over the hints."""
TICKS_A_FRAME = 2
FRAME_S = TICKS_A_FRAME / TICKS_PER_S
CUT_RAD, CUT_M = math.radians(6), 3.0
"""A camera that goes further than either in one frame has cut."""
KINDS = list(itertools.product(("board", "courtyard", "keep"), ("classic", "champions"), chess.COLORS))


@functools.cache
def fought(arena, loadout, attacker, seed=0):
    """A duel, and for each frame White's fighter and Black's."""
    board, capture = next(
        each for each in map(random_capture, range(50 * seed, 50 * seed + 50)) if each[0].turn == attacker
    )
    duel = duel_at(board, capture, Options(arena=arena, loadout=loadout))
    ticks = itertools.islice(ticks_of(duel, bots_for(duel, (3, 3), seed)), 0, None, TICKS_A_FRAME)
    return duel, [tick.fighters[:: 1 if attacker == chess.WHITE else -1] for tick in ticks]


def directed(duel, frames, is_calm=False, screen=SCREEN):
    director = Director(duel)
    return [director.follow(fighters, picture_of(screen), FRAME_S, is_calm) for fighters in frames]


def fixed(duel, frames):
    return directed(duel, frames[:1]) * len(frames)


def spot(camera, fighter, height_m=1.0, screen=SCREEN):
    return camera.project((fighter.x, fighter.y + height_m, fighter.z), screen[2:]) or (-1, -1)


def is_pictured(camera, fighter):
    return all(CLEAR.contains(spot(camera, fighter, height_m)) for height_m in (0, tuning.BODY_HEIGHT_M))


def is_cut(before: Camera, after: Camera):
    turn = math.hypot(wrapped(after.yaw - before.yaw), after.pitch - before.pitch)
    return turn > CUT_RAD or math.dist(before.position, after.position) > CUT_M


def figures(film, duels):
    """Shares of all frames, but for the cuts a minute and a fighter's mean height in pixels."""
    sums = Counter()
    for duel, frames in duels:
        cameras = film(duel, frames)
        sums["cuts"] += sum(itertools.starmap(is_cut, itertools.pairwise(cameras))) * 60 / FRAME_S
        for camera, pair in zip(cameras, frames, strict=True):
            sums["pictured"] += all(is_pictured(camera, each) for each in pair)
            sums["in sight"] += all(
                any(duel.terrain.is_clear(camera.position, part(each)) for part in (chest, eye))
                for each in pair
            )
            sums["white left"] += spot(camera, pair[0])[0] < spot(camera, pair[1])[0]
            metre = SCREEN.height / 2 / math.tan(camera.fov / 2) / math.dist(camera.position, chest(pair[0]))
            sums["height"] += metre * tuning.BODY_HEIGHT_M
    return {name: total / sum(len(frames) for _, frames in duels) for name, total in sums.items()}


def faults(found, in_sight=0.88, white_left=0.96, cuts=8, height=65):
    holds = {
        "pictured": found["pictured"] == 1,
        "in sight": found["in sight"] > in_sight,
        "white left": found["white left"] > white_left,
        "cuts": found["cuts"] < cuts,
        "height": found["height"] > height,
    }
    return {name: found[name] for name, is_held in holds.items() if not is_held}


def every_kind(arena=None):
    return [fought(*kind, seed) for seed, kind in enumerate(KINDS) if arena in (None, kind[0])]


@pytest.mark.parametrize(("arena", "in_sight"), [("board", 0.92), ("courtyard", 0.92), ("keep", 0.78)])
def test_both_fighters_are_large_and_in_sight_with_white_on_the_left_and_few_cuts(arena, in_sight):
    """The keep has bridges to run under."""
    assert faults(figures(directed, every_kind(arena)), in_sight) == {}


def test_a_camera_that_stays_where_it_began_fails_those_measures():
    assert {"pictured", "in sight", "white left"} <= set(faults(figures(fixed, every_kind())))


def test_with_reduced_motion_it_stands_still_between_cuts():
    calm, changes, seconds = functools.partial(directed, is_calm=True), 0, 0
    for duel, frames in every_kind():
        changes += sum(before != after for before, after in itertools.pairwise(calm(duel, frames)))
        seconds += len(frames) * FRAME_S
    assert seconds / changes > 3
    assert faults(figures(calm, every_kind()), in_sight=0.8, white_left=0.93, cuts=20, height=36) == {}


def test_the_lens_is_never_inside_scenery():
    for duel, frames in every_kind():
        for x, y, z in (camera.position for camera in directed(duel, frames)):
            assert not [
                each for each in duel.terrain.solids_near(x, z) if clearance(each, x, z)[0] < 1 > y - each.top
            ]
            assert all(y > each.y + each.scale for each in duel.setup.arena.ornaments)


def test_the_first_frame_in_mid_duel_is_already_a_good_one():
    arrivals = [(duel, [pair]) for duel, frames in every_kind() for pair in frames[::40]]
    assert faults(figures(directed, arrivals), in_sight=0.92) == {}


@pytest.mark.parametrize("screen", [Rect(0, 0, 1280, 1024), Rect(0, 0, 1720, 720), Rect(0, 0, 853, 480)])
def test_both_fighters_stay_on_a_screen_of_any_shape(screen):
    duel, frames = every_kind("keep")[-1]
    for camera, pair in zip(directed(duel, frames, screen=screen), frames, strict=True):
        assert all(screen.inset(30).contains(spot(camera, each, screen=screen)) for each in pair)


def test_a_frame_takes_few_traces_even_in_a_search(monkeypatch):
    duel, frames = every_kind("keep")[-1]
    director, trace, counts = Director(duel), duel.terrain.trace, []

    def counted(*arguments):
        counts[-1] += 1
        return trace(*arguments)

    monkeypatch.setattr(duel.terrain, "trace", counted)
    for pair in frames:
        counts.append(0)
        director.follow(pair, picture_of(SCREEN), FRAME_S, False)
    assert sum(counts) / len(counts) < 10
    assert max(counts[1:]) <= 18
