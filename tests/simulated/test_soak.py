import random
from typing import get_args

import pytest
from msgspec.structs import replace

from chess_rules.board import BOARDS
from chess_rules.clocks import TimeControl
from chess_rules.outcome import Outcome
from fpschess.match.game.game import LiveGame
from fpschess.match.options import DuelKind, Loadout, Options
from fpschess.store import endings
from fpschess.store.games import Games
from fpschess.wiring.arenas import load_arenas
from simulator.network import Conditions
from simulator.soak.ledger import SoakError
from simulator.soak.script import Script
from simulator.soak.soak import RISKS, soak

LINK = Conditions(0.1, 0.02, 0.1)
PLAIN = Options("random", clock=TimeControl(10, 0), duel="off")
FORCED_DUEL = Options("random", "7k/p7/8/8/8/8/6q1/7K w - - 0 1", handicap=(60, 60))
START = ("seated", "welcomed", "ready", "started")


def short_games(*stages, ending="resignation", options=PLAIN, plies=4, seeds=20):
    """With a mishap at each of those stages, most times, and at no other."""
    risks = {stage: (0.6 * (stage in stages), within_s) for stage, (_, within_s) in RISKS.items()}
    return [soak(seed, Script(options, LINK, ending, plies), risks) for seed in range(seeds)]


def struck(results):
    return {each for result in results for each in result.mishaps}


@pytest.mark.parametrize("seed", [4, 6, 8, 9])
def test_a_whole_game_with_mishaps_loses_nothing(seed):
    assert soak(seed).game.outcome


def test_the_scripts_cover_every_way_to_play():
    drawn = [Script.drawn(random.Random(seed)).options for seed in range(200)]
    assert {each.duel for each in drawn} == set(get_args(DuelKind))
    assert {each.rules for each in drawn} == set(BOARDS)
    assert {(each.arena, each.loadout) for each in drawn if each.duel == "arena"} == {
        (arena, loadout) for arena in load_arenas() for loadout in get_args(Loadout)
    }


@pytest.mark.parametrize(
    ("ending", "reason"),
    [("resignation",) * 2, ("flag", "timeout"), ("draw", "agreement"), ("abandonment",) * 2],
)
def test_a_game_ends_as_its_script_says(ending, reason):
    (result,) = short_games(ending=ending, seeds=1)
    assert result.game.outcome.reason == reason


def test_mishaps_at_the_very_start_lose_nothing():
    assert {stage for _, stage in struck(short_games(*START, seeds=12))} >= set(START)


def test_mishaps_at_the_very_end_lose_nothing():
    results = short_games("last", "over", seeds=30)
    assert {stage for _, stage in struck(results)} >= {"last", "over"}
    assert {mishap for mishap, _ in struck(results)} >= {
        "outage",
        "killed guest",
        "killed host",
        "failed disk",
    }
    assert any(result.handovers for result in results)


def test_mishaps_just_after_a_hit_give_no_health_back():
    assert "hit" in {stage for _, stage in struck(short_games("hit", options=FORCED_DUEL, plies=1, seeds=3))}


def test_the_soak_notices_a_host_that_does_not_take_lost_moves_back(monkeypatch):
    monkeypatch.setattr(LiveGame, "restore", lambda self, copy, key: False)
    with pytest.raises(SoakError, match=r"seed \d+: an announced move is gone"):
        short_games("move", options=replace(PLAIN, clock=None))


def test_the_soak_notices_a_store_that_forgets_hits(monkeypatch):
    save = Games.save

    def save_unless_fought(self, record):
        if not (record.game.duel and any(tally.hits for tally in record.game.duel.tallies)):
            save(self, record)

    monkeypatch.setattr(Games, "save", save_unless_fought)
    with pytest.raises(SoakError, match="health came back"):
        short_games("hit", options=FORCED_DUEL, plies=1, seeds=60)


def test_the_soak_notices_a_guest_that_forgets_its_secret(monkeypatch):
    monkeypatch.setattr(Games, "save_secret", lambda self, code, secret: None)
    with pytest.raises(SoakError, match="stuck waiting"):
        short_games("started", seeds=60)


def test_the_soak_notices_an_ending_that_is_not_handed_over(monkeypatch):
    monkeypatch.setattr(endings, "answer", lambda games, sought: [])
    with pytest.raises(SoakError, match="stuck waiting for both stores to have the ending"):
        short_games(ending="abandonment")


@pytest.mark.parametrize(
    ("roles", "failure"),
    [({"guest"}, "the stored copies differ"), ({"host", "guest"}, "an announced result is gone")],
)
def test_the_soak_notices_a_result_that_is_stored_wrongly(monkeypatch, roles, failure):
    save = Games.save

    def save_as_drawn(self, record):
        if record.game.outcome and record.role in roles:
            record = replace(record, game=replace(record.game, outcome=Outcome.draw("agreement")))
        save(self, record)

    monkeypatch.setattr(Games, "save", save_as_drawn)
    with pytest.raises(SoakError, match=failure):
        short_games(seeds=1)


def test_an_error_in_the_game_names_its_seed_too(monkeypatch):
    monkeypatch.setattr(Games, "save", lambda self, record: 1 / 0)
    with pytest.raises(SoakError, match="seed 7: ZeroDivisionError"):
        soak(7)
