import pytest

from battle.duel import ATTACKER, DEFENDER
from battle.quick_draw import tuning
from battle.quick_draw.duel import QuickDraw
from battle.quick_draw.state import DrawSetup
from tests.support.turns import Rules


def showing(lamp, seed=0, **setup):
    return until(Rules(QuickDraw(DrawSetup("blue", **setup)), seed), lamp)


def until(rules, lamp):
    for _ in range(20):
        if rules.state.lamps and rules.state.lamp == lamp:
            return rules
        rules.expire()
    raise AssertionError(f"the lamp never turned {lamp}")


def test_the_quicker_by_their_own_screen_wins_the_round_whichever_shot_arrives_first():
    rules = showing("blue")
    assert rules.act(ATTACKER, "fire", 310).rounds == ()
    assert rules.act(DEFENDER, "fire", 300).rounds[0].winner == DEFENDER


def test_two_rounds_win_and_a_dead_heat_is_nobodys():
    rules = showing("blue")
    for attacker_ms in (200, 300, 400, 200):
        assert rules.state.winner is None
        until(rules, "blue").act(ATTACKER, "fire", attacker_ms)
        rules.act(DEFENDER, "fire", 300)
    assert [each.winner for each in rules.state.rounds] == [ATTACKER, None, DEFENDER, ATTACKER]
    assert rules.state.winner == ATTACKER


@pytest.mark.parametrize(("lamp", "effect"), [("dark", "too early"), ("red", "wrong colour")])
def test_firing_early_or_on_the_wrong_colour_loses_the_round(lamp, effect):
    rules = showing(lamp, seed=1)
    rules.act(DEFENDER, "fire", 100)
    assert rules.expire().rounds[-1].winner == ATTACKER
    assert rules.duel.deeds(rules.state)[-1].effect == effect


def test_a_shot_that_left_before_the_signal_reached_that_screen_is_early():
    rules = showing("blue")
    rules.act(ATTACKER, "fire", 900)
    assert rules.act(DEFENDER, "fire", 10, cue=rules.state.cue - 1).rounds[0].winner == ATTACKER


def test_a_head_start_is_taken_off_the_time():
    rules = showing("blue", head_start_ms=(0, 50))
    rules.act(ATTACKER, "fire", 300)
    assert rules.act(DEFENDER, "fire", 340).rounds[0].winner == DEFENDER


def test_a_second_shot_another_word_and_a_shot_for_an_earlier_round_are_refused():
    rules = showing("blue")
    old = rules.act(ATTACKER, "fire", 300).cue
    assert (rules.refusal(ATTACKER, "fire"), rules.refusal(DEFENDER, "bang")) == ("turn", "illegal")
    rules.expire()
    assert rules.refusal(DEFENDER, "fire") == "stale"
    assert until(rules, "dark").refusal(DEFENDER, "fire", cue=old) == "stale"
    assert rules.refusal(DEFENDER, "fire", cue=rules.state.cue + 1) == "stale"


def test_a_freeze_voids_a_round_that_one_screen_may_have_missed_but_forgives_no_foul():
    rules = showing("blue")
    rules.act(ATTACKER, "fire", 300)
    assert (rules.thaw().rounds, rules.state.lamps) == ((), ("dark",))
    rules.act(ATTACKER, "fire", 300)
    assert rules.thaw().rounds[0].winner == DEFENDER


def test_with_no_shot_at_all_the_defender_holds():
    rules = showing("dark")
    for _ in range(tuning.MOST_ROUNDS):
        until(rules, "blue").expire()
    assert rules.state.winner == DEFENDER
