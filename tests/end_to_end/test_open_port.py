"""The host's port, as strangers and impatient guests find it."""

import contextlib
import json
import re
import socket

import pytest

from fpschess.wiring.host.pending_joins import MAX_PENDING_PER_ADDRESS
from signaling.endpoint import MAX_CONNECTIONS
from tests.support.network.http import delayed, request
from tests.support.window.desktop import eventually

OFFER = b'{"protocol": 1}'


def test_info_tells_the_version_the_match_and_its_free_seats(host, join):
    white = host("--password", "sesame", "--rules", "regicide")
    status, info = request(white.address, "/info")
    code = white.events[0]["code"]
    assert (status, info["game"], info["protocol"], info["name"], info["code"]) == (
        200,
        "fpschess",
        1,
        "Host",
        code,
    )
    assert info["features"] == [
        "rooms",
        "pause",
        "endings",
        "tactics",
        "chess960",
        "duels-only",
        "parties",
        "recordings",
        "mixed",
        "piece-choice",
        "turn-duels",
        "sticks",
    ]
    assert (info["preset"], info["clock"], info["players"], info["spectators"]) == (
        "Custom",
        "10 min",
        ["Host"],
        0,
    )
    assert (info["rules"], info["free_seats"], info["locked"], info["match"]) == ("regicide", 1, True, "")
    for password, cause in (("", "needs a password"), ("sesam", "password is wrong")):
        refused = join(white.address, "--password", password)
        assert refused.finish() == 1
        assert cause in refused.errors
    game = join(white.address, "--password", "sesame").wait_for("started")["id"]
    assert request(white.address, "/info")[1] == info | {
        "match": game,
        "free_seats": 0,
        "players": ["Host", "Guest"],
    }


def test_of_two_guests_at_once_one_is_seated_and_one_is_told(host, join):
    white = host()
    guests = [join(white.address, folder=folder) for folder in ("one", "other")]
    (refused,) = eventually(
        lambda: [guest for guest in guests if guest.process.poll() is not None], "a refusal"
    )
    white.type("/resign")
    assert sorted(guest.finish() for guest in guests) == [0, 1]
    assert "already has two players" in refused.errors
    assert len(white.named("connected")) == 1


def test_silent_offers_and_idle_connections_block_nobody(host, join):
    white = host()
    offers = [request(white.address, "/offer", OFFER)[1] for _ in range(3 * MAX_PENDING_PER_ADDRESS)]
    assert len({offer["sdp"] for offer in offers}) == len(offers)
    assert "expired" in request(white.address, "/answer", json.dumps(offers[0]).encode())[1]["message"]
    with contextlib.ExitStack() as stack:
        address = "127.0.0.1", white.events[0]["port"]
        idle = [
            stack.enter_context(socket.create_connection(address, timeout=20))
            for _ in range(2 * MAX_CONNECTIONS)
        ]
        join(white.address).wait_for("started")
        assert idle[0].recv(1) == b""


@pytest.mark.parametrize(
    ("route", "body", "headers", "status"),
    [
        ("/info", None, {"Origin": "http://page.test"}, 403),
        ("/offer", OFFER, {"Origin": "null"}, 403),
        ("/offer", b" " * 100_000 + OFFER, {}, 413),
        ("/offer", b"[" * 10_000, {}, 400),
        ("/offer", b'{"protocol": "one"}', {}, 400),
        ("/answer", b'{"id": "guess", "sdp": ""}', {}, 400),
    ],
    ids=range(6),
)
def test_a_bad_request_is_refused_with_its_reason(host, route, body, headers, status):
    white = host()
    answer = request(white.address, route, body, **headers)
    assert (answer[0], answer[1]["error"]) == (status, "refused")
    assert request(white.address, "/info")[0] == 200


def test_a_game_goes_on_while_its_port_is_pestered(host, join, tmp_path):
    white = host()
    black = join(white.address)
    black.wait_for("started")
    for index, move in enumerate(["f3", "e5", "g4"]):
        assert {request(white.address, "/offer", OFFER)[0] for _ in range(40)} == {409}
        with socket.create_connection(("127.0.0.1", white.events[0]["port"])) as garbage:
            garbage.sendall(b"\x16\x03\x01" + bytes(range(256)))
        (white, black)[index % 2].type(move)
        black.wait_for("move", index + 1)
    assert white.named("paused") == []
    assert (tmp_path / "host" / "fpschess.log").read_text() == ""


def test_the_address_that_the_guest_used_is_offered_first_among_many_adapters(run, lab):
    here, there, elsewhere = lab.machine(), lab.machine(), lab.machine()
    for number in range(10):
        lab.cable(here, elsewhere, f"eth{number}")
    address, _ = lab.cable(here, there, "tun0")
    run("host", "--headless", folder="host", on=here).wait_for("listening")
    script = (
        f"from tests.support.network.http import delayed, request; print(request('{address}:8080', "
        f"'/offer', {OFFER})[1]['sdp'])"
    )
    offer = there.run(there.launch[-3], "-c", script, capture_output=True).stdout
    assert re.findall(r"(\S+) \d+ typ host", offer)[0] == address


@pytest.mark.crowd
def test_eight_spectators_who_join_at_once_from_one_address_over_a_slow_link_all_get_in(host, join):
    white = host("--spectators")
    with delayed(white.address, offers=8) as address:
        fans = [join(address, "--watch", "--name", f"Fan {number}", folder="fans") for number in range(8)]
        white.wait_until(lambda: any(each["count"] == 8 for each in white.named("spectators")), "eight")
    assert sorted(white.named("spectators")[-1]["names"]) == [f"Fan {number}" for number in range(8)]
    assert [fan.errors for fan in fans] == [""] * 8
