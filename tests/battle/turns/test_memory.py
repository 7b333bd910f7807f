import itertools

from battle.duel import ATTACKER, DEFENDER, SIDES
from battle.memory import tuning
from battle.memory.duel import Memory
from battle.memory.state import MemorySetup
from tests.support.turns import Rules

LATE_MS = 20_000


def begun(**setup):
    return Rules(Memory(MemorySetup(**setup)))


def repeat(rules, side, count=None):
    for pad in rules.state.sequence[:count]:
        rules.act(side, tuning.SQUARES[pad], LATE_MS)


def slip(rules, side, after_ms=LATE_MS):
    right, sequence = rules.state.attempts[side].right, rules.state.sequence
    wrong = next(pad for pad in range(4) if pad not in sequence[max(0, right - 1) : right + 1])
    return rules.act(side, tuning.SQUARES[wrong], after_ms)


def test_the_sequence_grows_by_one_square_and_the_longest_holds_for_the_defender():
    rules, shown = begun(), []
    for _ in range(tuning.FIRST_LENGTH, tuning.MOST_LENGTH + 1):
        shown.append(rules.state.sequence or rules.expire().sequence)
        for side in SIDES:
            repeat(rules, side)
    assert all(later[:-1] == earlier for earlier, later in itertools.pairwise(shown))
    assert all(one != other for one, other in itertools.pairwise(shown[-1]))
    assert (len(shown[-1]), rules.state.winner) == (tuning.MOST_LENGTH, DEFENDER)


def test_the_first_to_slip_is_the_one_who_got_less_right_however_slow_the_other():
    rules = begun()
    repeat(rules, ATTACKER, 3)
    assert slip(rules, ATTACKER).winner is None
    repeat(rules, DEFENDER, 2)
    assert slip(rules, DEFENDER, 2 * LATE_MS).winner == ATTACKER


def test_a_slip_decides_once_the_other_has_passed_that_place():
    rules = begun()
    repeat(rules, DEFENDER, 1)
    slip(rules, DEFENDER)
    repeat(rules, ATTACKER, 2)
    assert rules.state.winner == ATTACKER


def test_at_the_same_place_the_one_who_slipped_sooner_by_their_own_screen_loses():
    rules = begun()
    slip(rules, ATTACKER, LATE_MS + 1)
    assert slip(rules, DEFENDER).winner == ATTACKER


def test_running_out_of_time_is_a_slip_and_a_spare_life_brings_a_new_sequence_as_long():
    rules = begun(lives=(1, 2))
    first = rules.state.sequence
    repeat(rules, ATTACKER)
    assert (rules.expire().winner, rules.duel.lives(rules.state, DEFENDER)) == (None, 1)
    assert (len(rules.expire().sequence), rules.state.sequence != first) == (len(first), True)
    repeat(rules, ATTACKER)
    assert rules.expire().winner == ATTACKER


def test_a_press_during_the_showing_off_the_pads_twice_running_or_after_the_end_is_refused():
    rules = begun()
    first = tuning.SQUARES[rules.state.sequence[0]]
    assert rules.refusal(ATTACKER, first, rules.state.showing_ms - 1) == "turn"
    assert rules.refusal(ATTACKER, "a1", LATE_MS) == "illegal"
    repeat(rules, ATTACKER, 1)
    assert rules.refusal(ATTACKER, first, LATE_MS) == "illegal"
    repeat(rules, DEFENDER)
    assert rules.refusal(DEFENDER, first, LATE_MS) == "turn"


def test_a_freeze_brings_a_new_sequence_but_undoes_no_slip():
    rules = begun()
    first = rules.state.sequence
    assert (len(rules.thaw().sequence), rules.state.sequence != first) == (len(first), True)
    slip(rules, DEFENDER)
    assert rules.thaw().winner == ATTACKER


def test_if_both_run_out_of_time_at_the_same_place_the_defender_holds_however_quick_it_had_been():
    rules = begun()
    first = tuning.SQUARES[rules.state.sequence[0]]
    rules.act(DEFENDER, first, LATE_MS)
    rules.act(ATTACKER, first, LATE_MS + 1)
    assert rules.expire().winner == DEFENDER
