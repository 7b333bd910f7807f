"""The protocol can grow, and what is large crosses a link once."""

import json
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from chess_rules.chess960 import start_fen
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.match.protocol import features
from fpschess.match.protocol.packing import MAX_UNPACKED_BYTES, Packing
from fpschess.match.protocol.wire import framed
from fpschess.match.seat.seat import Identity, Seat
from fpschess.players.chess_bot import ChessBot
from netcode import packets
from netcode.link import Channel, Frame, PeerError
from simulator.duels import CAPTURE, PAWNS, fought
from simulator.simulation import Simulation
from tests.support.tables import named, open_duel, play, run_to_tick, say, table

NOVELTY = Frame(Channel.STATE, b'{"type": "dance", "steps": [1, 2]}')


def test_a_seat_passes_over_an_unknown_announcement_and_the_referee_refuses_an_unknown_request():
    simulation = table()
    simulation.guest.seat.handle(NOVELTY, simulation.guest.clock(simulation.now))
    simulation.send(simulation.guest, NOVELTY)
    play(simulation, "e4 e5")
    assert [each.code for each in named(simulation.guest, e.Rejected)] == ["unknown"]
    assert (simulation.guest.seat.farewell, len(simulation.guest.view.entries)) == (None, 2)


def named_only(*names):
    """Makes a program's hello name those features alone."""

    def tamper(frame):
        is_hello = frame.data.startswith(b'{"type":"hello"')
        return [
            Frame(frame.channel, json.dumps(json.loads(frame.data) | {"features": names}).encode())
            if is_hello
            else frame
        ]

    return tamper


def lobby_with_guest_naming(*names):
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.host, m.Remove(1))
    simulation.guest = simulation.add_program("Old", simulation.guest.conditions)
    simulation.guest.tamper = named_only(*names)
    simulation.connect(simulation.guest)
    return simulation


def naming(*names):
    return lobby_with_guest_naming(*names).start()


@pytest.mark.parametrize("names", [(), (features.ROOMS,)])
def test_chess960_cannot_be_chosen_while_a_player_lacks_it(names):
    simulation = lobby_with_guest_naming(*names)
    simulation.run(0.3)
    say(simulation, simulation.host, m.Configure(Options(fen=start_fen(3), chess960=True)))
    rejection = e.Rejected("Chess960 needs a newer FPS Chess: Old should update.", "feature")
    assert (named(simulation.host, e.Rejected), simulation.host.view.options) == ([rejection], Options())


def test_a_spectator_who_could_not_follow_chess960_is_told_to_update():
    simulation = Simulation(Options())
    simulation.run(0.3)
    say(simulation, simulation.host, m.Admit(True))
    fan = simulation.add_program("Fan", simulation.guest.conditions)
    fan.seat = Seat(Identity("Fan", watches=True), 0, simulation.now)
    fan.tamper = named_only(features.ROOMS)
    simulation.connect(fan)
    simulation.run(0.3)
    say(simulation, simulation.host, m.Configure(Options(fen=start_fen(3), chess960=True)))
    assert fan.seat.farewell == features.turned_away(features.CHESS960)
    assert (simulation.guest.view.options.chess960, simulation.guest.view.room.spectators) == (True, ())


def test_what_a_players_program_lacks_is_refused_with_who_should_update():
    simulation = naming(features.ROOMS, "teleport")
    say(simulation, simulation.host, "/pause")
    simulation.send(simulation.host, framed(m.Propose("pause")))  # past the seat's own check
    simulation.run(0.3)
    rejection = e.Rejected("Pausing needs a newer FPS Chess: Old should update.", "feature")
    assert (named(simulation.host, e.Rejected), named(simulation.guest, e.Offered)) == ([rejection] * 2, [])


def test_a_new_message_goes_only_to_a_peer_that_named_its_feature():
    simulation, mail = naming(features.ROOMS), []
    simulation.guest.on_report = lambda report: mail.extend(report.mail)
    say(simulation, simulation.guest, m.Seek(()))
    say(simulation, simulation.host, m.Seek((m.Missing("aa11", "proof"),)))
    assert mail == []


def test_each_long_message_is_packed_against_the_longest_before_it():
    sender, receiver, sizes = Packing(), Packing(), []
    shapes = b",".join(b"%d" % (number**3 % 9973) for number in range(2000))
    for message in (shapes, b"short" * 300, b"[" + shapes[:-50]):
        sizes.append(len(packed := sender.pack(message)))
        assert receiver.unpack(packed) == message
    assert sizes[2] < sizes[0] / 20


@pytest.mark.parametrize(
    "data",
    [zlib.compress(bytes(MAX_UNPACKED_BYTES + 1)), zlib.compress(b"whole")[:-3], b"junk"],
    ids=range(3),
)
def test_a_packed_message_that_is_huge_cut_short_or_damaged_is_the_peers_error(data):
    with pytest.raises(PeerError):
        Packing().unpack(data)


def test_a_links_later_duels_on_a_full_board_start_in_under_2_kb():
    simulation, sizes = Simulation(Options(handicap=(20, 20))).start(), []
    simulation.on_frame = lambda program, frame, is_upward: (
        sizes.append(len(frame.data))
        if program is simulation.guest and frame.channel is Channel.STATE
        else None
    )
    play(simulation, "e4 d5 a4 b5 exd5")
    fought(simulation, 0)
    simulation.run_until(lambda: simulation.guest.view.recording(5))
    sizes.clear()
    play(simulation, "bxa4")
    assert (len(simulation.guest.view.game.duel.setup.arena.statues), sum(sizes) < 2000) == (29, True)


def test_a_late_packet_of_an_earlier_duel_of_another_kind_is_passed_over():
    simulation, snapshots = open_duel(), []
    guest = simulation.guest
    simulation.on_frame = lambda program, frame, is_upward: (
        snapshots.append(frame) if frame.data.startswith(packets.SNAPSHOT) else None
    )
    run_to_tick(simulation, 5)
    late = snapshots[-1]
    for request in (m.Resign(), m.Lobby(), m.Configure(replace(PAWNS, duel="pong")), m.Start(), CAPTURE):
        say(simulation, simulation.host, request)
    guest.seat.handle(late, guest.clock(simulation.now))
    assert (guest.view.options.duel, bool(guest.view.duel), guest.seat.farewell) == ("pong", True, None)


def test_a_remote_bot_answers_a_draw_offer_after_a_resume_too():
    simulation = table()
    with ThreadPoolExecutor(1) as thinker:
        simulation.guest.players = [ChessBot(1, 0, thinker)]
        say(simulation, simulation.host, "/draw")
        simulation.restart_host(simulation.record)
        simulation.connect(simulation.guest)
        simulation.run(0.3)
        say(simulation, simulation.host, "/draw")
    assert named(simulation.guest, e.Declined) == [e.Declined("draw", "black")] * 2


@pytest.mark.parametrize("count", [101, 2000])
def test_a_burst_from_the_hosts_own_seat_is_slowed_and_never_ends_its_link(count):
    simulation = Simulation(Options())
    simulation.run(0.1)
    for number in range(count):
        simulation.intend(simulation.host, m.Introduce(f"Name {number}", 0))
    simulation.run(0.01)
    assert simulation.room.member(0).name != "Name 100"
    simulation.run(6)
    assert simulation.host.seat.farewell is None
    assert (
        int(simulation.room.member(0).name.split()[1]) + 1 + len(named(simulation.host, e.Rejected)) == count
    )


def test_a_resignation_that_waits_behind_a_burst_is_not_overtaken_by_leaving():
    simulation = table()
    for request in (*[m.Sync()] * 105, m.Resign(), m.Leave()):
        simulation.intend(simulation.host, request)
    simulation.run(0.1)
    assert simulation.guest.view.game.outcome == ("0-1", "resignation")


@pytest.mark.parametrize(("game", "count", "arrives"), [("aa11", 9, 1), ("bb22", 9, 0), ("aa11", 15_000, 0)])
def test_a_delivery_is_passed_on_only_if_it_was_sought_and_is_of_a_games_size(game, count, arrives):
    simulation, mail = table(), []
    simulation.host.on_report = lambda report: mail.extend(report.mail)
    say(simulation, simulation.host, m.Seek((m.Missing("aa11", "proof"),)))
    copy = {"id": game, "takebacks": 0, "plies": [["e2e4"]] * count, "outcome": None, "seal": ""}
    delivery = json.dumps({"type": "deliver", "to": 0, "copy": copy, "proof": ""}).encode()
    simulation.send(simulation.guest, framed(m.Packed(zlib.compress(delivery))))
    simulation.run(0.1)
    assert (len(mail), simulation.host.seat.farewell, simulation.guest.seat.farewell) == (arrives, None, None)
