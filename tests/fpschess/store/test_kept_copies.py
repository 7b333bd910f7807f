"""No copy of a game loses moves or a result, except by a takeback."""

import re

import pytest
from msgspec.structs import replace

from chess_rules.outcome import Outcome
from fpschess.store.career import career_of
from tests.support.games import WHITE_WINS, match, records_in, stored

LONG = "e2e4 d7d5 e4d5+"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (match(LONG), match("e2e4")),
        (match(LONG), match("e2e4 e7e5 g1f3 b8c6")),
        (match(LONG), match("e2e4 d7d5 e4d5-")),
        (match(LONG, takebacks=1), match("e2e4", takebacks=1)),
        (match(LONG, outcome=WHITE_WINS), match(LONG)),
        (match(LONG, outcome=WHITE_WINS), match(f"{LONG} g8f6", takebacks=1)),
        (match(LONG, outcome=WHITE_WINS), match(LONG, outcome=Outcome("0-1", "abandonment"))),
    ],
)
def test_a_copy_that_would_be_lost_is_kept_whoever_wrote_it(opened, path, old, new):
    warnings = []
    games = opened(warnings.append)
    games.save(stored(match()))
    opened().save(stored(old, seal="key", password="word"))
    games.save(stored(new))
    kept, current = records_in(path)
    assert (replace(kept.game, id="aa11"), current.game) == (old, new)
    assert re.fullmatch("[0-9a-f]{8}", kept.game.id)
    assert (kept.code, kept.secrets, kept.seal, kept.password) == ("", ("", ""), "", "")
    assert [kept.game.id in warning for warning in warnings] == [True]
    assert kept not in games.unfinished("host")


def test_a_takeback_and_an_acknowledged_ending_keep_no_copy(opened):
    games, over = opened(), match("e2e4 e7e5", outcome=WHITE_WINS, takebacks=1)
    for game in (match(LONG), match("e2e4", takebacks=1), replace(over, owed=("black",)), over):
        games.save(stored(game))
    assert [game.id for game in games.history()] == ["aa11"]


def test_the_same_loss_is_kept_once_and_another_beside_it(opened):
    games = opened(print)
    for game in (match(LONG), match(LONG), match(LONG, outcome=WHITE_WINS)):
        games.save(stored(game))
        games.save(stored(match("e2e4")))
    assert [(game.plies, game.outcome) for game in games.history()] == [(3, WHITE_WINS), (3, None), (1, None)]


def test_a_kept_copy_is_not_counted_in_the_profile(opened):
    games = opened(print)
    games.save(stored(match(LONG, outcome=WHITE_WINS)))
    games.save(stored(match(f"{LONG} g8f6", outcome=WHITE_WINS)))
    career = career_of(history := games.history())
    assert len(history) == 2
    assert (career.results, [each.duels for each in career.pieces.values()]) == ({"won": 1}, [1])
