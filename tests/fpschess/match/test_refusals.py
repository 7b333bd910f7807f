"""Each request that the referee turns down is answered, and changes nothing."""

import json
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from chess_rules.clocks import TimeControl
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.match.protocol.wire import framed
from netcode.link import Channel, Frame
from simulator.duels import PAWNS
from simulator.simulation import PERFECT, Simulation
from tests.support.tables import GUEST, named, open_duel, play, refusal, say, table


def everything(simulation):
    return simulation.room, [each.state for each in simulation.referee.room.games.values()]


def assert_refused(simulation, program, request, cause):
    before = everything(simulation)
    say(simulation, program, request)
    assert cause in refusal(program)
    assert everything(simulation) == before


def lobby():
    simulation = Simulation(Options())
    simulation.run(0.2)
    return simulation


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (m.Move(2, "e7e4"), "not a legal move"),
        (m.Move(2, "d2d4"), "not a legal move"),
        (m.Move(2, "a1a1"), "not a legal move"),
        (m.Move(1, "e7e5"), "position changed"),
        (m.Move(3, "e7e5"), "position changed"),
        ("Ke7", "not a legal move"),
        ("/dance", "no command /dance"),
        ("/accept", "no offer"),
        (m.Reply(1, True), "no longer open"),
        (m.Propose("rematch"), "after the game"),
        (m.Propose("takeback"), "no move to take back"),
        (m.Decide("claim"), "still has time"),
        (m.Decide("keep"), "Only the host"),
        (m.Remove(GUEST), "Only the host"),
        (m.Hello(m.PROTOCOL, "1"), "cannot be asked"),
    ],
)
def test_the_guest_is_refused(request_, cause):
    simulation = table()
    play(simulation, "e4")
    assert_refused(simulation, simulation.guest, request_, cause)
    assert simulation.guest.view.may_move


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (m.Move(2, "e7e5"), "not your turn"),
        ("d4", "not your turn"),
        (m.Decide("claim"), "still has time"),
        (m.Configure(Options(clock=None)), "already started"),
        (m.Start(), "already started"),
        (m.Remove(GUEST), "already started"),
    ],
)
def test_the_host_is_refused_like_anyone(request_, cause):
    simulation = table()
    play(simulation, "e4")
    assert_refused(simulation, simulation.host, request_, cause)


@pytest.mark.parametrize(
    ("role", "request_", "cause"),
    [
        ("host", m.Start(), "not ready"),
        ("host", m.Move(1, "e2e4"), "not started"),
        ("host", m.Configure(Options(fen="8/8/8/8/8/8/8/8 w - - 0 1")), "needs a king"),
        ("host", m.Configure(Options(arena="moon")), "no arena called moon"),
        ("host", m.Configure(Options(clock=TimeControl(0, 0))), "A clock holds"),
        ("guest", m.Start(), "Only the host"),
        ("guest", m.Configure(Options(clock=None)), "Only the host"),
        ("guest", m.Resign(), "not started"),
    ],
)
def test_in_the_lobby(role, request_, cause):
    simulation = lobby()
    assert_refused(simulation, getattr(simulation, role), request_, cause)


def test_no_move_abort_or_takeback_gets_out_of_a_duel():
    simulation = open_duel()
    assert_refused(simulation, simulation.host, m.Move(1, "h2h3"), "duel comes first")
    assert_refused(simulation, simulation.guest, m.Abort(), "no longer be aborted")
    assert_refused(simulation, simulation.host, m.Propose("takeback"), "take")


def test_nothing_is_played_after_the_end():
    simulation = table()
    play(simulation, "f3 e5 g4 Qh4")
    for request in (m.Move(5, "a2a3"), m.Resign(), m.Propose("draw")):
        assert_refused(simulation, simulation.host, request, "game is over")


def test_a_third_player_is_told_that_the_game_is_full():
    simulation = table()
    third = simulation.add_program("Third", PERFECT)
    simulation.connect(third)
    play(simulation, "e4 e5")
    assert (third.seat.farewell.cause, third.seat.view, third.events) == ("full", None, [])
    assert len(simulation.game.plies) == 2


@pytest.mark.parametrize(
    ("protocol", "told_guest", "told_host"), [(0, "You need", "They need"), (2, "They need", "You need")]
)
def test_another_version_tells_both_players_who_must_update(protocol, told_guest, told_host):
    simulation = lobby()
    other = simulation.add_program("Other", PERFECT)
    other.tamper = lambda frame: [framed(m.Hello(protocol, "9.9"))] if frame.channel is Channel.STATE else []
    simulation.connect(other)
    simulation.run(0.2)
    assert other.seat.farewell.reason.startswith("You have FPS Chess 9.9")
    assert told_guest in other.seat.farewell.reason
    assert told_host in named(simulation.host, e.Notice)[0].text


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b'{"type": 7}',
        b'{"type": "packed", "data": "AAAA"}',
        b'{"type": "move", "ply": 1, "uci": "0000"}',
        b"[" * 5000,
        b" " * 9000 + b'{"type": "sync"}',
    ],
)
def test_a_malformed_message_ends_that_link_and_only_pauses_the_game(data):
    simulation = table()
    simulation.send(simulation.guest, Frame(Channel.STATE, data))
    simulation.run(0.2)
    assert simulation.guest.seat.farewell.cause == "misbehaved"
    assert (simulation.game.phase, bool(simulation.game.absences)) == ("playing", True)


def test_a_flood_of_messages_ends_that_link():
    simulation = table()
    for _ in range(500):
        simulation.send(simulation.guest, framed(m.Sync()))
    simulation.run(0.2)
    assert "so many messages" in simulation.guest.seat.farewell.reason


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=6)
    | st.sampled_from(["e2e4", "draw", "claim", "host"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["fen", "clock", "code", "world"]), inner)
    ),
    max_leaves=4,
)
FIELDS = st.sampled_from(
    [
        "ply",
        "uci",
        "kind",
        "offer",
        "accept",
        "choice",
        "text",
        "options",
        "side",
        "played",
        "room",
        "game",
        "data",
    ]
)
TYPES = st.sampled_from([kind.__name__.lower() for kind in get_args(m.Request | m.Announcement | m.Packed)])
MESSAGES = st.builds(
    lambda kind, fields: json.dumps({"type": kind, **fields}).encode(), TYPES, st.dictionaries(FIELDS, VALUES)
)


@given(MESSAGES | st.binary(max_size=60), st.sampled_from(Channel))
def test_no_message_from_either_end_crashes_the_other_or_plays_the_hosts_move(data, channel):
    simulation = Simulation(PAWNS).start()
    simulation.guest.seat.handle(Frame(channel, data), simulation.guest.clock(simulation.now))
    simulation.send(simulation.guest, Frame(channel, data))
    simulation.run(0.1)
    assert simulation.game.plies == ()


def test_a_host_that_sends_an_impossible_game_is_left():
    simulation = table()
    state = replace(simulation.game, options=Options(fen="nonsense"))
    simulation.guest.seat.handle(framed(m.Update(game=state)), 0)
    assert simulation.guest.seat.farewell.cause == "misbehaved"
    assert simulation.guest.view.game == simulation.game
