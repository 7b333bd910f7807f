"""Parties of real programs, over real WebRTC on loopback."""

import json
from collections import Counter

import pytest

from fpschess.cli.commands import carry_out
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from tests.support.programs import started

POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5)}


def history(folder):
    games = Games(Folders.within(folder).database, pytest.fail)
    try:
        return games.history(), games.parties()
    finally:
        games.close()


def final_rows(program):
    (table,) = [each for each in program.named("standings") if each["final"]]
    return {row["name"]: (row["points"], row["games"]) for row in table["rows"]}


@pytest.mark.crowd
@pytest.mark.xdist_group("heavy")
@pytest.mark.timeout(420)
def test_six_finish_a_round_robin_on_three_boards_through_a_killed_host(host, join, tmp_path):
    first = host("--party", "round-robin", "--boards", 3, "--players", 6, "--bot", 5, "--duels-only", 1)
    names = ["Host", *(f"Guest {each}" for each in "ABCDE")]
    guests = [join(first.address, "--bot", 5, "--name", name, folder=name) for name in names[1:]]
    tv = join(first.address, "--tv", folder="tv")
    first.wait_for("started", 2, timeout_s=120)
    first.wait_for("hit", len(first.named("hit")) + 1, timeout_s=90)
    first.kill()
    again = host("--resume", "--bot", 5, port=None)
    assert [each.finish(300) for each in (again, *guests, tv)] == [0] * 7
    (games, (party,)), points = history(tmp_path / "host"), Counter()
    for game in games:
        points.update(dict(zip((game.white, game.black), POINTS[game.outcome.result], strict=True)))
    assert len({frozenset((each.white, each.black)) for each in games}) == len(games) == 15
    for program in (again, *guests, tv):
        assert final_rows(program) == {name: (points[name], 5) for name in names}
    assert {each["board"] for each in guests[0].named("paired")} == {1, 2, 3}
    assert len(guests[0].named("paired")) == 15
    for name in names[1:]:
        own, (copy,) = history(tmp_path / name)
        assert {(each.id, each.outcome) for each in own} == {
            (each.id, each.outcome) for each in games if name in (each.white, each.black)
        }
        assert copy.party.results == party.party.results


def test_a_party_comes_back_with_its_bots_and_the_next_is_seeded_by_its_ratings(
    host, join, run, tmp_path, capsys
):
    first = host(
        "--party", "winner-stays", "--games", 2, "--sit-out", "--bots", 1, "--players", 2, "--duel", "off"
    )
    (guest,) = started(join(first.address))
    guest.type("/resign")
    guest.wait_for("started", 2)
    first.kill()
    again = host("--resume", port=None)
    guest.wait_for("resumed")
    guest.type("/resign")
    assert (guest.finish(), again.finish(), final_rows(guest)) == (
        0,
        0,
        {"Pawn bot": (2, 2), "Guest": (0, 2)},
    )
    assert run("host", "--headless", "--resume", "--bind", "127.0.0.1", folder="host").finish() == 1
    assert carry_out(["history", "--parties", "--json", "--data-dir", str(tmp_path / "guest")]) == 0
    assert [each["rows"] for each in json.loads(capsys.readouterr().out)] == [
        guest.named("standings")[-1]["rows"]
    ]
    knockout = host("--party", "knockout", "--players", 3, "--duel", "off")
    others = join(knockout.address), join(knockout.address, "--name", "Other", folder="other")
    assert "Guest" in others[0].wait_for("paired").values(), "the lowest seed has no bye"


def test_four_play_one_game_in_teams_and_windows_of_one_data_folder_come_back_as_themselves(host, join):
    leader = host("--teams", "--duel", "off")
    guests = []
    for name in "BCD":
        guests.append(join(leader.address, "--name", name, folder="shared"))
        guests[-1].wait_for("connected")
    started(leader, *guests)
    assert (leader.named("paired")[0]["white"], leader.named("paired")[0]["black"]) == ("Host & B", "C & D")
    guests[1].kill()
    (back,) = started(join(leader.address, "--name", "Nobody", folder="shared"))
    back.type("/team hold on")
    assert guests[2].wait_for("chat")["name"] == "C"
    back.type("/resign")
    assert [each.finish() for each in (leader, guests[0], back, guests[2])] == [0] * 4
    assert (final_rows(back), leader.named("chat")) == ({"Host & B": (1, 1), "C & D": (0, 1)}, [])


def test_duels_only_needs_no_party(host, join):
    one = host("--duels-only", 1, "--bot", 5)
    other = join(one.address, "--bot", 1)
    assert (one.finish(90), other.finish(), other.named("move")) == (0, 0, [])
    assert (other.named("duel_started")[0]["attacker"], other.named("over")[0]["reason"]) == (
        "white",
        "duels",
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--boards 2", "--boards is for a party"),
        ("--party knockout --games 3", "--games is only for --party winner-stays"),
        ("--party knockout --boards 5", "a number from 1 to 4"),
        ("--party knockout --players 9", "a number from 2 to 8"),
        ("--party knockout --bots 8", "places for 8 players"),
        ("--teams --players 5", "places for 4 players"),
        ("--resume --party knockout", "--party cannot go with --resume"),
        ("--duels-only 2 --duel off", "needs a kind of duel"),
        ("--duels-only 2 --chess960 3", "not allowed with"),
    ],
)
def test_flags_that_do_not_fit_are_named(run, flags, cause):
    program = run("host", "--headless", "--bind", "127.0.0.1", *flags.split(), folder="host")
    assert (program.finish(), cause in program.errors) == (2, True)
