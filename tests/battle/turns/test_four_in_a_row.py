import itertools

import pytest

from battle.duel import ATTACKER, DEFENDER
from battle.four_in_a_row import bits, tuning
from battle.four_in_a_row.duel import FourInARow
from battle.four_in_a_row.search import WON, worth_of
from battle.four_in_a_row.state import Drop, Rack, RackSetup
from tests.support.turns import Rules

FULL_RACK = "455714637617614767242476316455122212535333"


def played(columns, setup=None):
    rules = Rules(FourInARow(setup or RackSetup()))
    for number, column in enumerate(columns):
        rules.act(number % 2, column)
    return rules


def has_line(discs, side):
    """By looking at every line."""
    own = {(column, row) for owner, column, row in discs if owner == side}
    ways = (1, 0), (0, 1), (1, 1), (1, -1)
    return any(all((x + step * a, y + step * b) in own for step in range(4)) for x, y in own for a, b in ways)


def wins_within(rack, column, plies):
    """Whether that drop forces a line within so many plies, by trying everything."""
    after = Rack((*rack.drops, Drop(column)))
    if bits.lined_up(bits.discs_of(after.columns)[rack.turn]):
        return True
    replies = [Rack((*after.drops, Drop(each))) for each in after.open_columns if plies > 1]
    return bool(replies) and all(
        not bits.lined_up(bits.discs_of(each.columns)[after.turn])
        and any(wins_within(each, again, plies - 2) for again in each.open_columns)
        for each in replies
    )


def plan_of(rack, level, seed):
    bot = FourInARow(RackSetup()).bot(rack.turn, level, seed)
    return next(filter(None, (bot.plan(rack) for _ in range(tuning.COLUMNS + 1))))


def test_a_duel_is_won_exactly_when_four_stand_in_a_line():
    for seed in range(150):
        rules = Rules(FourInARow(RackSetup()), seed)
        while rules.state.winner is None:
            mover, rack = rules.state.turn, rules.expire()
            assert has_line(list(rack.discs()), mover) == (rack.winner == mover) or not rack.open_columns


def test_a_full_rack_holds_for_the_defender():
    rack = played(FULL_RACK).state
    assert (rack.winner, has_line(list(rack.discs()), DEFENDER), rack.open_columns) == (DEFENDER, False, [])


def test_a_drop_out_of_turn_off_the_rack_into_a_full_column_or_too_late_is_refused():
    rules = played("111111")
    assert rules.refusal(DEFENDER, "2") == "turn"
    assert {rules.refusal(ATTACKER, text) for text in ("1", "0", "8", "", "a1", "２", "2 3")} == {"illegal"}
    assert rules.refusal(ATTACKER, "2", cue=rules.state.cue - 2) == "stale"


def test_a_turn_that_runs_out_is_played_at_random_and_says_so():
    drops = {Rules(FourInARow(RackSetup()), seed).expire().drops for seed in range(60)}
    assert drops == {(Drop(column, True),) for column in range(tuning.COLUMNS)}


def test_an_unhurried_game_stops_waiting_for_one_who_has_let_two_turns_pass_until_they_play():
    rules, waits = played("", RackSetup((30_000, 30_000))), []
    for column in "177":
        waits.append(rules.duel.wait(rules.state).ms)
        rules.expire() if len(waits) < 3 else rules.act(ATTACKER, "4")
        rules.act(DEFENDER, column)
    assert [*waits, rules.duel.wait(rules.state).ms] == [30_000, 30_000, tuning.TURN_MS, 30_000]


def test_five_plies_of_search_find_the_same_forced_wins_as_trying_everything():
    found = 0
    for seed in range(20):
        rules = Rules(FourInARow(RackSetup()), seed)
        for _ in itertools.takewhile(lambda _, rules=rules: rules.state.winner is None, range(16)):
            rack = rules.state
            rules.expire()
        discs = bits.discs_of(rack.columns)
        for column in rack.open_columns:
            is_won = worth_of(column, discs[rack.turn], discs[0] | discs[1], 4) >= WON
            assert is_won == wins_within(rack, column, 5), (rack.columns, column)
            found += is_won
    assert found > 3


@pytest.mark.parametrize("level", [3, 4, 5])
def test_from_level_3_a_bot_never_misses_a_forced_win_nor_walks_into_one(level):
    open_two, open_three = played("4455").state, played("44536").state
    assert tuning.SKILLS[level].plies >= 5
    assert {plan_of(open_two, level, seed).text for seed in range(8)} <= {"3", "6"}
    assert {plan_of(open_three, level, seed).text for seed in range(8)} == {"7"}
