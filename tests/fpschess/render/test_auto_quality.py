"""Made-up graphics cards, whose pictures cost by the pixel and the sample."""

import itertools
import random

import pytest

from fpschess.render.auto_quality import LEVELS, AutoQuality

LOW, LIGHT, MEDIUM, HIGH = range(4)


def card(high_ms):
    """At 4K."""
    return lambda quality: high_ms / 1000 * quality.max_pixels * (4 + quality.samples) / (3840 * 2160 * 8)


def play(auto, cost, minutes, refresh_hz=60, hitches=0.0):
    """Duels of 10 s with a rest between them. Returns each level that was shown, in order."""
    shown, chance = [], random.Random(1)
    for _ in range(6 * minutes):
        left_s = 10
        while left_s > 0:
            shown.append(LEVELS.index(auto.level))
            frame_s = 0.3 if chance.random() < hitches else max(1 / refresh_hz, cost(auto.level.moving))
            auto.note_frame(frame_s, cost)
            left_s -= frame_s
        auto.note_rest(cost)
    return [level for level, _ in itertools.groupby(shown)]


@pytest.mark.parametrize(
    ("high_ms", "levels"),
    [
        (3, [HIGH]),
        (19, [HIGH]),
        (21, [HIGH, MEDIUM]),
        (200, [HIGH, MEDIUM, LIGHT]),
        (5000, [HIGH, MEDIUM, LIGHT, LOW]),
    ],
)
def test_it_settles_on_the_best_level_that_keeps_up_and_stays_there(high_ms, levels):
    assert play(AutoQuality(), card(high_ms), minutes=20) == levels


def test_a_30_hz_display_and_hitches_cost_no_quality():
    auto, timed = AutoQuality(), []
    for _ in range(3600):
        auto.note_frame(1 / 30, lambda quality: timed.append(quality) or 0.005)
    assert (auto.level, len(timed)) == (LEVELS[HIGH], 1)
    assert play(auto, card(60), minutes=2, refresh_hz=30) == [HIGH, MEDIUM]
    assert play(AutoQuality(), card(15), minutes=2, hitches=0.01) == [HIGH]


def test_a_laptop_that_is_plugged_in_again_gets_its_quality_back_in_one_step():
    auto = AutoQuality()
    assert play(auto, card(200), minutes=1)[-1] == LIGHT
    assert play(auto, card(6), minutes=2) == [LIGHT, HIGH]


def test_a_card_that_is_quick_only_while_it_rests_is_tried_ever_more_rarely():
    auto, changes = AutoQuality(), []
    for _ in range(180):
        for _ in range(300):
            auto.note_frame(1 / 30 if auto.level == LEVELS[HIGH] else 1 / 60, card(33))
        before = auto.level
        auto.note_rest(card(7))
        changes.append(auto.level != before)
    assert sum(changes[:20]) >= 3
    assert sum(changes[90:]) <= 2
