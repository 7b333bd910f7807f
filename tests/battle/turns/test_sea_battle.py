import random
import statistics

import pytest

from battle.duel import ATTACKER, DEFENDER, SIDES
from battle.sea_battle import fleets, tuning
from battle.sea_battle.duel import SeaBattle
from battle.sea_battle.state import SeaSetup
from benchmarks.simulated.kinds import shots_to_sink
from tests.support.turns import Rules

FLEET = "a1-a3 c1-e1 f5-f6"


def placed(**setup):
    rules = Rules(SeaBattle(SeaSetup(**setup)))
    for side in SIDES:
        rules.act(side, FLEET)
        rules.act(side, "ready")
    return rules


def test_a_fleet_is_placed_by_hand_in_any_order_and_from_either_end():
    rules = Rules(SeaBattle(SeaSetup()))
    fleet = rules.act(ATTACKER, "F6-f5  e1-c1 a1-a3").fleets[ATTACKER]
    assert fleets.fleet_text(sorted(fleet)) == FLEET


@pytest.mark.parametrize(
    "fleet",
    [
        "a1-a3 c1-e1",
        "a1-a3 a3-c3 f5-f6",
        "a1-c3 c1-e1 f5-f6",
        "a1-a3 c1-e1 f6-f7",
        "a1-a4 c1-e1 f5-f6",
        "-",
        "a1-",
    ],
)
def test_a_fleet_that_is_short_crossed_aslant_aground_or_too_long_is_refused(fleet):
    assert Rules(SeaBattle(SeaSetup())).refusal(ATTACKER, fleet) == "illegal"


def test_a_shuffle_fits_even_the_largest_fleet_and_one_who_is_ready_can_change_nothing():
    largest = 4, 3, 2, 2, 2, 2
    shuffles = [fleets.shuffled(largest, 6, random.Random(seed)) for seed in range(200)]
    assert all(len(fleets.covered(each) & set(fleets.squares_of(6))) == sum(largest) for each in shuffles)
    assert len(set(shuffles)) == len(shuffles)
    rules = Rules(SeaBattle(SeaSetup()))
    assert rules.state.fleets[ATTACKER] != rules.act(ATTACKER, "shuffle").fleets[ATTACKER]
    assert rules.refusal(ATTACKER, "c3") == "turn"
    rules.act(ATTACKER, "ready")
    assert rules.refusal(ATTACKER, "shuffle") == "turn"


def test_both_fire_at_once_and_a_second_shot_an_old_square_or_one_off_the_grid_is_refused():
    rules = placed()
    assert rules.act(ATTACKER, "a1").shells == ()
    assert rules.refusal(ATTACKER, "a2") == "turn"
    assert [each.effect for each in rules.act(DEFENDER, "B1").shells] == ["hit", "miss"]
    assert {rules.refusal(ATTACKER, text) for text in ("a1", "g1", "a7", "a0", "4", "a1 a2")} == {"illegal"}


def test_a_ship_shows_only_once_it_is_sunk_and_the_last_one_ends_it_with_the_attackers_shell_first():
    rules = placed()
    for square in ("f5", "f6", "a1", "a2", "a3", "c1", "d1", "e1"):
        for side in (DEFENDER, ATTACKER):
            rules.act(side, square)
        if square in ("f5", "f6"):
            seen = rules.duel.view_for(rules.state, ATTACKER).fleets
            assert list(map(fleets.fleet_text, seen)) == [FLEET, "f5-f6" * (square == "f6")]
    assert (rules.state.winner, rules.state.shells[-1].effect) == (ATTACKER, "sunk")
    assert len(rules.duel.view_for(rules.state, DEFENDER).fleets[ATTACKER]) == 2


def test_in_the_full_game_shots_alternate_whatever_they_hit():
    rules = placed(is_alternate=True)
    assert rules.refusal(DEFENDER, "a1") == "turn"
    assert rules.act(ATTACKER, "a1").shells[0].effect == "hit"
    assert rules.refusal(ATTACKER, "a2") == "turn"


def test_only_one_who_is_late_fires_at_random_and_is_soon_no_longer_waited_for():
    rules = placed()
    for square in ("a1", "a2"):
        rules.act(ATTACKER, square)
        assert rules.duel.wait(rules.state).ms == tuning.SMALL.round_ms
        assert [each.is_forced for each in rules.expire().shells[-2:]] == [False, True]
    assert rules.duel.wait(rules.state).ms == tuning.SMALL.round_ms
    assert rules.duel.wait(rules.act(ATTACKER, "a3")).ms == tuning.IDLE_ROUND_MS


def test_counting_beats_hunting_which_beats_firing_at_random():
    counting, hunting, blind = (
        statistics.median(shots_to_sink(level, seed) for seed in range(15)) for level in (5, 4, 1)
    )
    assert counting + 5 < hunting < blind - 15


def test_a_freeze_before_the_first_shell_leaves_a_fleet_where_it_was_put():
    rules = Rules(SeaBattle(SeaSetup()))
    rules.act(ATTACKER, FLEET)
    before = rules.act(ATTACKER, "ready")
    assert (rules.thaw().fleets, rules.state.is_ready) == (before.fleets, (True, False))
