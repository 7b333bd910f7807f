import contextlib

import pytest
from msgspec.structs import replace

from chess_rules.outcome import Outcome
from fpschess.match import messages as m
from fpschess.match.game.copies import seal_of
from fpschess.store import endings
from fpschess.store.games import Games
from tests.support.games import WHITE_WINS, match, stored

OPEN, OVER = match("e2e4"), match("e2e4 e7e5 g1f3", outcome=WHITE_WINS)


@pytest.fixture
def stores(tmp_path):
    """The one that lacks an ending, and the other."""
    with (
        contextlib.closing(Games(tmp_path / "one" / "games.sqlite3", pytest.fail)) as one,
        contextlib.closing(Games(tmp_path / "other" / "games.sqlite3", pytest.fail)) as other,
    ):
        yield one, other


def meet(seeker, holder, tamper=lambda delivery: delivery):
    deliveries = endings.answer(holder, m.Sought(1, endings.seek(seeker, "").missing))
    return [endings.accept(seeker, m.Delivered(each.copy, each.proof)) for each in map(tamper, deliveries)]


@pytest.mark.parametrize(
    ("lacking", "holding"),
    [
        (stored(OPEN, "guest"), stored(replace(OVER, owed=("black",)), seal="key")),
        (stored(OPEN, "guest"), stored(OVER)),
        (stored(OPEN, seal="key"), stored(OVER, "guest", seal=seal_of(OVER, "key"))),
    ],
    ids=["to the guest", "from before there were seals", "to the host"],
)
def test_an_ending_is_handed_over_once_with_the_moves_before_it(stores, lacking, holding):
    for games, record in zip(stores, (lacking, holding), strict=True):
        games.save(record)
    assert meet(*stores) == ["The unfinished game Host – Guest had ended. Host wins by resignation."]
    (record,) = stores[0].copies("aa11")
    assert (record.game.plies, record.game.outcome, record.is_owed) == (OVER.plies, WHITE_WINS, False)
    assert (meet(*stores), stores[1].copies("aa11")[0].is_owed) == ([], False)


def test_one_who_did_not_play_is_told_nothing_and_an_unfinished_game_is_not_handed_over(stores):
    stores[0].save(stored(OPEN, "guest", secrets=("", "guess")))
    stores[1].save(stored(OVER))
    stores[0].save(stored(match("e2e4", "open"), "guest"))
    stores[1].save(stored(match("e2e4 e7e5", "open")))
    assert meet(*stores) == []


def test_a_room_that_passes_an_ending_on_cannot_change_it(stores):
    stores[0].save(stored(OPEN, "guest"))
    stores[1].save(stored(OVER))
    other = Outcome("0-1", "resignation")
    assert meet(*stores, lambda each: replace(each, copy=replace(each.copy, outcome=other))) == [""]
    assert stores[0].copies("aa11")[0].game == OPEN


@pytest.mark.parametrize("key", ["key", ""])
def test_a_guest_cannot_hand_its_host_an_ending_that_it_made_up(stores, key):
    stores[0].save(stored(OPEN, seal=key))
    stores[1].save(stored(OVER, "guest", seal=seal_of(OVER, "")))
    assert (meet(*stores), stores[0].copies("aa11")[0].game) == ([""], OPEN)
