import random

import pytest
from msgspec.structs import replace

from fpschess.match.options import Options
from fpschess.match.party import ratings, roster
from fpschess.match.party.state import Party, PartyRules, Rating, Ratings
from fpschess.match.state import Lineup, Member, Room
from tests.support.parties import after, running

KNOWN = {
    "thinker": Ratings(Rating(35, 3), Rating(15, 3)),
    "shooter": Ratings(Rating(15, 3), Rating(35, 3)),
    "ace": Ratings(Rating(40, 3), Rating(40, 3)),
    "novice": Ratings(Rating(10, 3), Rating(10, 3)),
}


def room_of(*names):
    return Room(
        "CODE", Options(), members=tuple(Member(at, name, is_seated=True) for at, name in enumerate(names))
    )


def gathering(*names, **rules):
    return roster.following(Party("party", PartyRules(**rules)), room_of(*names), KNOWN)


def sides(party):
    return [party.name(each) for each in range(len(party.entrants))]


def test_teams_are_evened_out_and_each_does_what_it_is_better_at():
    party = gathering("Ace", "Shooter", "Thinker", "Novice", has_teams=True)
    assert sides(party) == ["Ace & Novice", "Thinker & Shooter"]


@pytest.mark.parametrize(
    ("names", "teams"), [("ab", ["a", "b"]), ("abc", ["a & b", "c"]), ("abcd", ["a & b", "c & d"])]
)
def test_strangers_team_up_as_they_came_and_two_alone_are_opponents(names, teams):
    assert sides(gathering(*names, has_teams=True)) == teams


def test_teams_that_the_host_arranged_stay_when_someone_comes():
    party = roster.swapped(gathering(*"abcd", has_teams=True), 0, 3)
    assert sides(roster.following(party, room_of(*"abcdef"), KNOWN)) == ["d & b", "c & a", "e & f"]


def test_a_bracket_is_seeded_by_rating_and_drawn_among_equals():
    party, room = gathering("Novice", "x", "y", "ACE", format="knockout"), room_of()
    draws = {tuple(sides(roster.started(party, room, random.Random(seed)))) for seed in range(8)}
    assert draws == {("ACE", "x", "y", "Novice"), ("ACE", "y", "x", "Novice")}


def test_a_handicap_is_suggested_only_for_lopsided_fighters():
    party = gathering("Ace", "Shooter", "x", "Novice")
    ace, shooter, stranger, novice = (Lineup(each, each) for each in range(4))
    pairs = (ace, novice), (stranger, shooter), (stranger, stranger), (Lineup(3, 0), Lineup(2, 0))
    assert [ratings.suggested_handicap(party, each) for each in pairs] == [(100, 200), (150, 100), None, None]


def test_a_game_rates_the_movers_and_its_duels_the_fighters():
    party = running("round-robin", 4)
    fixture = replace(party.boards[0], lineups=(Lineup(0, 1), Lineup(2, 3)), game="game", score="1-0")
    party = ratings.after_duels(ratings.after_game(party, fixture), fixture, [False, False, True])
    changes = [[(now.mu > 25) - (now.mu < 25) for now in each.ratings] for each in party.contestants]
    assert changes == [[1, 0], [0, -1], [-1, 0], [0, 1]]


def test_rating_again_from_the_results_gives_the_same_and_a_draw_between_equals_nothing():
    party = after(running("round-robin", 4), "A", "=B", "C", "B")
    assert ratings.rated_again(party) == party
    assert {each.ratings.games.mu for each in after(running("round-robin", 2), "=A").contestants} == {25}
