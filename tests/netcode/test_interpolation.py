import random

import pytest

from netcode.interpolation import Interpolation, Updates
from netcode.schedule import EXTRAPOLATION_TICKS, REWIND_TICKS, Schedule


def test_a_tick_is_drawn_between_its_updates_and_only_so_far_past_the_last():
    updates = Updates((0, 3, 6), "abc")
    assert updates.around(4.5) == (1, 2, 0.5)
    assert updates.around(7.5) == (1, 2, 1.5)
    assert updates.around(600) == updates.around(6 + EXTRAPOLATION_TICKS)
    assert updates.around(-5) == (0, 0, 0)


def test_updates_on_either_side_of_an_outage_are_not_blended():
    assert Updates((0, 3, 60), "abc").around(30) == (2, 2, 0)


def test_late_and_repeated_updates_fall_into_place():
    interpolation = Interpolation(Schedule(1, 0, 0, 20), "start")
    for tick in (3, 9, 6, 9):
        interpolation.add(tick, f"at {tick}", 10)
    assert interpolation.updates == ((0, 3, 6, 9), ("start", "at 3", "at 6", "at 9"))


def test_the_delay_follows_the_jitter_up_and_down_without_a_jump():
    interpolation, chance, tick = Interpolation(Schedule(1, 0, 0, 20), None), random.Random(0), 0

    def settled(jitter_ticks):
        nonlocal tick
        for tick in range(tick + 1, tick + 601):  # noqa: B020
            before = interpolation.delay_ticks
            if tick % 3 == 0:
                interpolation.add(tick, None, tick + 1 + chance.random() * jitter_ticks)
            interpolation.step()
            assert abs(interpolation.delay_ticks - before) < 0.11
        return interpolation.delay_ticks

    assert settled(0) == pytest.approx(4.2)
    assert settled(3) == pytest.approx(7, abs=0.5)
    assert 10 < settled(40) < REWIND_TICKS
    assert settled(0) == pytest.approx(4.2)
