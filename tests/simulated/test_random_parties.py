"""Seeded parties of every size and format, with arrivals, departures and crashes."""

import pytest

from fpschess.match.party import calls
from simulator.party.audit import SHAPES, audit


@pytest.mark.parametrize("seed", range(len(SHAPES)), ids=lambda seed: "-".join(map(str, SHAPES[seed])))
def test_a_party_ends_with_standings_that_match_its_games(seed):
    assert audit(seed).faults == []


def test_a_result_that_is_counted_for_the_wrong_side_is_noticed(monkeypatch):
    decided = calls.decided
    monkeypatch.setattr(
        calls,
        "decided",
        lambda party, fixture, score: decided(party, fixture, score[::-1] if len(score) == 3 else score),
    )
    assert "are not those of the games" in audit(SHAPES.index(("round-robin", 4, False))).faults[0]
