"""Evenings recorded from release 0.1.0, with today's code at one end of each link."""

import functools

import pytest

from tests.releases.fixtures import load
from tests.releases.replay import detail_of, messages_in, recorded, replay_to_referee, replay_to_seat
from tests.releases.shapes import cut_to, fault_in, without

SCHEMAS, DEFAULTS = load("schemas"), load("defaults")
TRANSCRIPTS = load("transcripts")
PULSE, COMMANDS, SNAPSHOT = "00", "01", "02"

pytestmark = pytest.mark.parametrize("table", TRANSCRIPTS)
each_visitor = pytest.mark.parametrize("name", ["Guest", "Spectator", "Stranger"])


@functools.cache
def seat_at(table, name):
    return replay_to_seat(TRANSCRIPTS[table], name)


@functools.cache
def host_at(table):
    return replay_to_referee(TRANSCRIPTS[table])


def packet_kinds(details):
    return {each[:2] for each in details if isinstance(each, str)}


@each_visitor
def test_todays_seat_reports_what_the_old_one_did(table, name):
    today, person = seat_at(table, name), TRANSCRIPTS[table]["people"][name]
    assert cut_to(today.events, person["events"]) == person["events"]
    assert today.seat.farewell.reason == person["farewell"]["reason"]


@each_visitor
def test_todays_seat_sends_only_what_the_old_referee_decodes(table, name):
    sent = list(map(detail_of, seat_at(table, name).sent))
    assert {fault_in(each, SCHEMAS["request"]) for each in messages_in(sent)} == {None}
    assert packet_kinds(sent) <= {PULSE, COMMANDS}


@each_visitor
def test_todays_seat_asks_what_the_old_one_asked(table, name):
    asked = without(messages_in(recorded(TRANSCRIPTS[table], name, "up")), "version")
    sent = [with_defaults(each, "request") for each in messages_in(map(detail_of, seat_at(table, name).sent))]
    assert cut_to(sent, asked) == asked


def with_defaults(message, schema):
    """As the release reads it."""
    fields = SCHEMAS[schema]["$defs"][message["type"].title()]["properties"]
    return {name: field["default"] for name, field in fields.items() if "default" in field} | message


def test_the_old_guests_requests_play_the_same_game_under_todays_referee(table):
    events = without(TRANSCRIPTS[table]["people"]["Host"]["events"], "id")
    assert cut_to(host_at(table).host.events, events) == events


@each_visitor
def test_todays_referee_sends_only_what_the_old_seat_decodes(table, name):
    heard = host_at(table).heard[name]
    assert {fault_in(each, SCHEMAS["announcement"]) for each in messages_in(heard)} == {None}
    assert packet_kinds(heard) <= {PULSE, SNAPSHOT}


@each_visitor
def test_todays_referee_tells_the_old_seat_what_its_own_told_it(table, name):
    told = story_in(recorded(TRANSCRIPTS[table], name, "down"))
    assert cut_to(story_in(host_at(table).heard[name]), told) == told


@pytest.mark.parametrize("name", ["Guest", "Spectator"])
def test_todays_referee_shows_the_old_seat_the_same_duel(table, name):
    """Not every snapshot, since when to send one is the referee's own affair."""
    told, heard = (
        {each for each in details if isinstance(each, str) and each.startswith(SNAPSHOT)}
        for details in (recorded(TRANSCRIPTS[table], name, "down"), host_at(table).heard[name])
    )
    assert len(told & heard) > len(told) / 2


def story_in(details):
    """What a seat of the release makes of these: the news, and each change to the match or its audience."""
    story, match, shown, spectators = [], None, None, 0
    for message in messages_in(details):
        match message:
            case {"type": "state", "match": {"duel": {"setup": {"kind": kind}} as duel} as match}:
                match = match | {"duel": with_whole_checkpoint(duel, kind)}
            case {"type": "state", "match": match}:
                pass
            case {"type": "moved", "played": ply, "clocks": clocks}:
                match = match | {"plies": [*match["plies"], ply], "clocks": clocks}
            case {"type": "decided"}:
                story.append(with_whole_checkpoint(message, match["duel"]["setup"]["kind"]))
            case {"type": "watched", "spectators": count}:
                story += [message] if count != spectators else []
                spectators = count
            case _:
                story.append(without(message, "secret"))
        if match and gist_of(match) != shown:
            story.append(shown := gist_of(match))
    return story


def with_whole_checkpoint(holder, kind):
    given, defaults = holder["checkpoint"], DEFAULTS[kind]
    fighters = [defaults["fighter"] | each for each in given["fighters"]]
    return holder | {"checkpoint": {"world": defaults["world"] | given["world"], "fighters": fighters}}


def gist_of(match):
    """Less exact times, what a referee draws by chance, and what no remote seat reads."""
    gist = without(match, "id", "number", "starts_at", "until", "wants_briefing", "company")
    if clocks := match["clocks"]:
        white_ms, black_ms, running, _ = clocks
        gist["clocks"] = [round(white_ms / 1000), round(black_ms / 1000), running]
    return gist | {"host": without(gist["host"], "is_ready")}
