import itertools
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from fpschess.match.party import calls, requests
from fpschess.match.party.formats import knockout, round_robin
from fpschess.match.party.standings import awards, standings
from fpschess.match.party.state import DuelTally
from fpschess.match.refusals import RefusedError
from fpschess.match.state import Lineup
from tests.support.parties import NAMES, after, called, on_boards, running, with_latecomer

FIDE_TABLES = {
    4: "14 23, 43 12, 24 31",
    6: "16 25 34, 64 53 12, 26 31 45, 65 14 23, 36 42 51",
    8: "18 27 36 45, 85 64 73 12, 28 31 47 56, 86 75 14 23, 38 42 51 67, 87 16 25 34, 48 53 62 71",
}


def played_out(party, chance, results=("", "", "=")):
    for _ in range(200):
        if party.stage == "over":
            return party
        party = after(party, chance.choice(results) + chance.choice(chance.choice(on_boards(party))))
    raise AssertionError("it never ended")


def table(party):
    return [(each.place, each.name, each.points) for each in standings(party)]


@pytest.mark.parametrize("size", FIDE_TABLES)
def test_a_round_robin_follows_bergers_table(size):
    rounds = itertools.groupby(round_robin.schedule(size, size), lambda each: each.round)
    written = (" ".join(f"{each.white + 1}{each.black + 1}" for each in pairings) for _, pairings in rounds)
    assert ", ".join(written) == FIDE_TABLES[size]


def test_with_an_odd_number_each_has_one_bye_and_as_many_whites_as_blacks():
    pairings = round_robin.schedule(5, 5)
    byes = [
        {*range(5)} - {one for each in pairings if each.round == at for one in each[1:3]}
        for at in range(1, 6)
    ]
    assert sorted(each for (each,) in byes) == [0, 1, 2, 3, 4]
    assert Counter(each.white for each in pairings) == dict.fromkeys(range(5), 2)


@pytest.mark.parametrize(("founders", "entrants"), [*itertools.combinations(range(2, 9), 2)])
def test_latecomers_meet_everyone_and_change_no_pairing(founders, entrants):
    pairings = round_robin.schedule(founders, entrants)
    assert sorted(tuple(sorted(each[1:3])) for each in pairings) == [
        *itertools.combinations(range(entrants), 2)
    ]
    assert {*round_robin.schedule(founders, entrants - 1)} < {*pairings}
    assert all(
        abs(2 * sum(each.white == one for each in pairings) - entrants + 1) <= 2 for one in range(entrants)
    )


def test_nobody_waits_for_a_round_to_end():
    party = running("round-robin", 6, boards=3)
    assert on_boards(party) == ["AF", "BE", "CD"]
    assert on_boards(after(party, "A", "B")) == ["AB", "FE", "CD"]


def test_equal_points_are_told_apart_by_sonneborn_berger():
    party = after(running("round-robin", 4), "A", "B", "C", "B", "D", "A")
    assert [(each.name, each.points, each.tiebreak) for each in standings(party)] == [
        ("B", 2, 3),
        ("A", 2, 2),
        ("D", 1, 2),
        ("C", 1, 1),
    ]
    assert [each.place for each in standings(after(running("round-robin", 2), "=A"))] == [1, 1]


def test_the_games_of_one_who_is_missing_are_put_off_and_forfeited_only_at_the_end():
    party = requests.with_ready(running("round-robin", 3), 1, 1, gives_handicap=False)
    party = called(requests.with_unready_passed(party, 1, party.boards[0], now=calls.READY_S))
    assert (on_boards(party), party.results) == (["AB"], ())
    assert on_boards(after(requests.with_rest(party, 2, rests=False), "A")) == ["BC"]
    assert (after(party, "A").stage, table(after(party, "A"))) == (
        "over",
        [(1, "A", 2), (2, "B", 1), (3, "C", 0)],
    )


def test_the_loser_goes_to_the_back_and_after_a_draw_the_one_who_sat_longer():
    party, met = running("winner-stays", 4), []
    for result in ("A", "A", "=A", "B"):
        met += ["".join(sorted(*on_boards(party)))]
        party = after(party, result)
    assert [*met, "".join(sorted(*on_boards(party)))] == ["AB", "AC", "AD", "BD", "BC"]


def test_a_streak_ends_at_its_limit_and_the_party_after_its_games():
    party = after(running("winner-stays", 4, streak=2, games=3), "A", "A")
    assert sorted(*on_boards(party)) == ["B", "D"]
    assert (after(party, "B").stage, awards(after(party, "B"))[0]) == (
        "over",
        ("On a roll", "A", "2 wins in a row"),
    )


def test_with_every_board_full_the_winners_get_new_opponents():
    party = after(running("winner-stays", 4, boards=2), "A")
    assert len(party.boards) == 1
    assert [sorted(each) for each in on_boards(after(party, "C"))] == [["A", "D"], ["B", "C"]]


def test_two_alone_play_again_and_take_turns_with_white():
    party = running("winner-stays", 2)
    assert [on_boards(after(party, *"A" * count)) for count in range(3)] == [["BA"], ["AB"], ["BA"]]


@pytest.mark.parametrize("players", range(2, 9))
def test_colours_stay_balanced_over_an_evening_of_winner_stays(players):
    party = played_out(
        running("winner-stays", players, boards=1 + players % 3, games=40), random.Random(players)
    )
    whites, blacks = (Counter(each.entrants[side] for each in party.results) for side in (0, 1))
    assert max(abs(whites[each] - blacks[each]) for each in range(players)) <= 2


def test_the_best_seeds_have_the_byes_and_meet_last():
    party = running("knockout", 6, boards=4)
    assert on_boards(party) == ["DE", "CF"]
    assert [sorted(each) for each in on_boards(after(party, "D", "C", "A", "B"))] == [["A", "B"]]


def test_a_drawn_knockout_game_is_settled_by_a_duel_and_counts_once():
    party = after(running("knockout", 2), "=A")
    assert (on_boards(party), party.boards[0].is_decider) == (["BA"], True)
    assert [each[2:5] for each in standings(after(party, "B"))] == [("B", 1, 1), ("A", 0, 1)]


@pytest.mark.parametrize("players", range(2, 9))
def test_a_knockout_has_one_winner_who_never_lost(players):
    party = played_out(running("knockout", players, boards=2), random.Random(players))
    first, second, *_ = rows = standings(party)
    assert (first.place, second.place, first.points == first.games) == (1, 2, True)
    assert sum(each.points for each in rows) == players - 1
    assert [each.points for each in rows] == sorted((each.points for each in rows), reverse=True)


def test_a_latecomer_takes_a_bye_until_its_seed_is_called():
    party = running("knockout", 3, boards=2)
    assert knockout.has_place(party)
    assert on_boards(called(with_latecomer(party))) == ["BC", "AD"]
    assert not knockout.has_place(after(party, "B"))


def test_a_changed_result_changes_the_bracket_until_its_next_game_has_begun():
    party = after(running("knockout", 3), "B")
    changed = called(requests.with_ruling(party, party.results[0], "0-1"))
    assert [sorted(each) for each in on_boards(changed)] == [["A", "C"]]
    assert changed.contestant(NAMES.index("C")).ratings.games.mu > 25 > changed.contestant(1).ratings.games.mu
    with pytest.raises(RefusedError, match="has begun"):
        requests.with_ruling(after(party, "A"), party.results[0], "0-1")


def test_if_neither_side_of_a_tie_plays_the_better_seed_goes_on():
    party = running("knockout", 3)
    assert on_boards(party) == ["BC"]
    assert sorted(*on_boards(called(calls.decided(party, party.boards[0], "0-0")))) == ["A", "B"]


def test_a_teams_duels_and_shots_earn_awards_for_its_fighter():
    party = running("round-robin", 4)
    lineups, duels = (Lineup(0, 1), Lineup(2, 3)), (DuelTally(3, 20, 5), DuelTally(1, 10, 9))
    assert awards(calls.decided(party, replace(party.boards[0], lineups=lineups, duels=duels), "1-0")) == [
        ("Duellist", "B", "Duels won: 3"),
        ("Sharpshooter", "D", "90% of shots hit"),
    ]
