"""Evenings recorded from release 0.2.0, with today's code at one end of each link."""

import base64
import functools
import itertools
import json
import zlib

import pytest

from tests.releases.fixtures import ROOMS, load
from tests.releases.replay import detail_of, messages_in, recorded, replay_to_referee, replay_to_seat
from tests.releases.shapes import cut_to, fault_in, without

SCHEMAS, TRANSCRIPTS = load("schemas", ROOMS), load("transcripts", ROOMS)
PULSE, COMMANDS, SNAPSHOT, WIDE_COMMANDS = "00", "01", "02", "03"
_OWN_AFFAIRS = "version", "features", "thought_ms"
_TIMES = "clocks", "seal", "starts_at", "ends_at", "due_at", "since", "until", "away_s", "age_ms"

each_visitor = pytest.mark.parametrize(
    ("table", "name"),
    [(table, name) for table, each in TRANSCRIPTS.items() for name in each["people"] if name != "Host"],
)


@functools.cache
def host_at(table):
    return replay_to_referee(TRANSCRIPTS[table])


def unpacked(details):
    """The messages, as the release reads them. Not by today's code, which could change at both ends."""
    longest = b""
    for message in messages_in(details):
        if message["type"] in ("hello", "welcome"):  # a new link
            longest = b""
        elif message["type"] == "packed":
            text = zlib.decompressobj(zdict=longest).decompress(base64.b64decode(message["data"]))
            longest = max(longest, text, key=len)
        yield json.loads(text) if message["type"] == "packed" else message


def packets_in(details):
    return {each for each in details if isinstance(each, str)}


@each_visitor
def test_todays_seat_reports_and_asks_what_the_old_one_did(table, name):
    today, person = replay_to_seat(TRANSCRIPTS[table], name), TRANSCRIPTS[table]["people"][name]
    assert cut_to(today.events, person["events"]) == person["events"]
    assert today.seat.farewell.reason == person["farewell"]["reason"]

    details = list(map(detail_of, today.sent))
    sent = list(unpacked(details))
    asked = without(list(unpacked(recorded(TRANSCRIPTS[table], name, "up"))), *_OWN_AFFAIRS)
    assert cut_to(sent, asked) == asked
    assert {fault_in(each, SCHEMAS["request"]) for each in sent} == {None}
    assert {each[:2] for each in packets_in(details)} <= {PULSE, COMMANDS, WIDE_COMMANDS}


@pytest.mark.parametrize("table", TRANSCRIPTS)
def test_the_old_seats_requests_play_the_same_evening_under_todays_referee(table):
    events = TRANSCRIPTS[table]["people"]["Host"]["events"]
    assert cut_to(host_at(table).host.events, events) == events


@each_visitor
def test_todays_referee_tells_the_old_seat_what_its_own_told_it(table, name):
    details, old_details = host_at(table).heard[name], recorded(TRANSCRIPTS[table], name, "down")
    heard, told = list(unpacked(details)), list(unpacked(old_details))
    story = story_in(heard)
    for part, expected in story_in(told).items():
        assert cut_to(story[part], expected) == expected
    assert {fault_in(each, SCHEMAS["announcement"]) for each in heard} == {None}
    assert {each[:2] for each in packets_in(details)} <= {PULSE, SNAPSHOT}


@pytest.mark.parametrize("name", ["Guest", "Spectator"])
def test_todays_referee_shows_the_old_seat_the_same_duels(name):
    """Not every snapshot, since when to send one is the referee's own affair."""
    told = {
        each for each in packets_in(recorded(TRANSCRIPTS["friends"], name, "down")) if each[:2] == SNAPSHOT
    }
    assert len(told & packets_in(host_at("friends").heard[name])) > len(told) / 2


def test_todays_program_still_names_every_feature_of_the_release():
    (old,), (new,) = (
        [each["features"] for each in messages_in(details) if each["type"] == "welcome"]
        for details in (recorded(TRANSCRIPTS["sea"], "Guest", "down"), host_at("sea").heard["Guest"])
    )
    assert set(new) >= set(old)


def story_in(messages):
    """Less exact times, and the states that are only told again."""
    timeless = without(messages, *_TIMES, *_OWN_AFFAIRS)
    states = {
        part: [each[part] for each in timeless if part in each]
        for part in ("room", "game", "party", "boards")
    }
    clocks = filter(None, (each.get("game", each).get("clocks") for each in messages))
    states["clocks"] = [[round(white / 1000), round(black / 1000), runs] for white, black, runs, _ in clocks]
    return {part: [state for state, _ in itertools.groupby(each)] for part, each in states.items()} | {
        "news": [each for each in timeless if each["type"] not in ("update", "glances", "piece")],
        "recordings": recordings_in(messages),
    }


def recordings_in(messages):
    """Less the ticks, which rest on exact times."""
    found, data = [], b""
    for piece in (each for each in messages if each["type"] == "piece"):
        data += base64.b64decode(piece["data"])
        if piece.get("is_last"):
            duel, data = json.loads(zlib.decompress(data)), b""
            found.append(duel | {"take": dict.fromkeys(duel["take"])})
    return found
