"""A recording reaches its players, whenever it is ready and whatever its length."""

import pytest

from fpschess.match import messages as m
from fpschess.match.protocol.wire import ANNOUNCEMENTS
from fpschess.match.recording.packed import Fight
from fpschess.players.duel_bot import DuelBot
from netcode.link import Channel
from simulator.duels import CAPTURE, PAWNS
from tests.support.recorded import DELIVERY_S
from tests.support.tables import arrived, say, table


@pytest.fixture
def held_back():
    """A duel has been decided, and its recording is still being packed."""
    simulation, fights = table(fen=PAWNS.fen, duel="quick-draw"), []

    def hold(outbox):
        fights.extend(each for each in outbox.to_record if isinstance(each, Fight))
        outbox.to_record.clear()

    simulation.on_outbox, simulation.host.players = hold, [DuelBot(5, 0)]
    simulation.intend(simulation.host, CAPTURE)
    simulation.run_until(lambda: simulation.guest.view.entries)
    return simulation, fights[0].packed()


def kept_by(program):
    kept = []
    program.on_report = lambda report: kept.extend(report.recordings)
    return kept


def pieces_of(simulation, recording):
    """Those that the guest is sent."""
    sent = []

    def note(program, frame, is_upward):
        if program is simulation.guest and frame.channel is Channel.STATE and not is_upward:
            sent.append(ANNOUNCEMENTS.read(frame.data))

    simulation.on_frame = note
    simulation.referee.deliver(recording)
    simulation.run(DELIVERY_S)
    return [each for each in sent if isinstance(each, m.Piece)]


def test_players_who_are_back_in_the_lobby_still_get_their_last_duel(held_back):
    simulation, recording = held_back
    kept = kept_by(simulation.guest)
    for request in (m.Resign(), m.Lobby()):
        say(simulation, simulation.host, request)
    simulation.referee.deliver(recording)
    simulation.run(DELIVERY_S)
    assert (simulation.guest.view.followed, kept) == (None, [recording])


def test_a_host_who_leaves_at_once_still_sends_the_last_duel(held_back):
    simulation, recording = held_back
    kept = kept_by(simulation.guest)
    simulation.referee.deliver(recording)
    say(simulation, simulation.host, m.Leave())
    assert (simulation.guest.seat.farewell.cause, kept) == ("closed", [recording])


def test_a_host_that_starts_again_hands_out_the_recordings_that_it_had_stored(held_back):
    simulation, recording = held_back
    simulation.restart_host(simulation.record)
    simulation.referee.recorder.recall(simulation.game, [recording], [])
    assert arrived(simulation, secret=simulation.guest.seat.secret).view.recording(1) == recording


def test_a_recording_that_just_fills_its_last_piece_is_told_as_whole(held_back):
    simulation, recording = held_back
    full = pieces_of(simulation, recording._replace(data=bytes(5000)))[0].data
    pieces = pieces_of(simulation, recording._replace(data=2 * full))
    assert pieces == [m.Piece(full), m.Piece(full, is_last=True)]
