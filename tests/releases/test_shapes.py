"""The judge of the other tests takes all that the release said, and not what it could not decode."""

import pytest

from tests.releases.fixtures import load
from tests.releases.shapes import fault_in

SCHEMAS = load("schemas")


def test_all_that_the_release_sent_fits_its_schemas():
    schemas = {"up": SCHEMAS["request"], "down": SCHEMAS["announcement"]}
    faults = [
        fault_in(detail, schemas[what])
        for _, _, what, detail in load("transcripts")["classic"]["steps"]
        if what in schemas and isinstance(detail, dict)
    ]
    assert set(faults) == {None}


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ("request", {"type": "acknowledge"}),
        ("request", {"type": "propose", "kind": "pause"}),
        ("request", {"type": "ready", "revision": 1}),
        ("request", {"type": "ready", "options": {"duel": "cards"}}),
        ("request", {"type": "move", "ply": 1.0, "uci": "e2e4"}),
        ("announcement", {"type": "welcome", "role": "member", "secret": ""}),
        ("announcement", {"type": "welcome", "role": "guest", "secret": "not-a-token"}),
        ("announcement", {"type": "fired", "side": 2, "health_left": None}),
        ("announcement", {"type": "moved", "ply": 1, "played": {"uci": "e2e4"}, "clocks": None}),
        ("announcement", {"type": "state", "match": {"code": "A", "options": {"handicap": [9, 100]}}}),
    ],
)
def test_what_the_release_cannot_decode_is_a_fault(schema, message):
    assert fault_in(message, SCHEMAS[schema])
