import pytest
from msgspec.structs import replace

from battle.arena.sight import trace_shot
from battle.arena.weapons import pellet_aims
from battle.duel import ATTACKER
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.match.protocol import features
from fpschess.match.protocol.wire import framed
from fpschess.match.recording.packed import MAX_PACKED_BYTES, Footage, resumed_ticks
from fpschess.match.recording.playback import Playback
from fpschess.players.duel_bot import DuelBot
from netcode import packets
from simulator.duels import PAWNS, by_side, champions, fought, staged
from simulator.network import Conditions
from simulator.simulation import PERFECT, Simulation
from tests.support.recorded import DELIVERY_S
from tests.support.tables import ALWAYS, OPEN_FIELD, Marksman, arrived, cut_for, named, open_duel, play, say

POOR = Conditions(0.15, 0.02, 0.05)
STAGES = {
    "classic": lambda: staged(POOR, 1),
    "pong": lambda: staged(POOR, 2, replace(PAWNS, duel="pong")),
    **{f"champions {seed}": lambda seed=seed: champions(POOR, seed) for seed in range(0, 24, 4)},
}


def delivered(simulation):
    simulation.run_until(lambda: simulation.game.plies and simulation.guest.view.recording(1))
    return simulation.guest.view.recording(1)


def hits_told(program):
    return [(hit.health, hit.damage, hit.head, hit.means) for hit in named(program, e.Hit)]


def hits_recorded(recording):
    return [tuple(shot[1:]) for _, shot in Playback.of(recording).hits]


def pieces_to(simulation, program):
    """Fills with the time of each."""
    times = []

    def note(to, frame, is_upward):
        if to is program and frame.data.startswith(b'{"type":"piece"'):
            times.append(simulation.now)

    simulation.on_frame = note
    return times


@pytest.mark.parametrize("stage", STAGES)
def test_a_recording_has_the_positions_the_hits_and_the_winner_that_the_seats_were_told(stage):
    simulation, snapshots = STAGES[stage](), []
    attacker, schedule = by_side(simulation)[ATTACKER], simulation.game.duel.schedule

    def note(program, frame, is_upward):
        if program is attacker and frame.data.startswith(packets.SNAPSHOT):
            snapshots.append(frame.data)

    simulation.on_frame = note
    recording = delivered(fought(simulation, 3))
    playback, compared = Playback.of(recording), 0
    for told in (packets.unpack_snapshot(playback.duel, data) for data in snapshots):
        own, other = told.own_tick - schedule.countdown_ticks, told.other_tick - schedule.countdown_ticks
        if min(own, other) >= 0 and max(own, other) < len(playback.ticks):
            assert playback.ticks[own].standing.fighters[0] == told.own
            assert playback.ticks[other].standing.fighters[1] == told.other
            assert playback.ticks[min(own, other)].standing.world == told.world
            compared += 1
    assert compared > 50
    assert hits_recorded(recording) == hits_told(attacker)
    assert len(playback.shots) == len(named(attacker, e.Shot))
    assert playback.winner == playback.duel.winner(playback.at(99).world) == attacker.view.aftermath.winner
    assert recording == simulation.host.view.recording(1)


def test_from_its_shooters_eyes_a_hit_is_on_the_target_which_has_really_moved_on():
    from_eyes = from_outside = hits = 0
    for seed in range(4):
        playback = Playback.of(delivered(fought(staged(POOR, seed), seed)))
        for at_s, shot in playback.hits:

            def lands(eyes, playback=playback, at_s=at_s, side=shot.side):
                fighters, weapon = (
                    playback.at(at_s, eyes).fighters(ATTACKER),
                    playback.setup.kits[side].weapon,
                )
                own = fighters[side]
                aims = pellet_aims(weapon, own.yaw, own.pitch, own.shots)
                return any(
                    trace_shot(playback.duel.terrain, own, *aim, fighters[1 - side]).is_hit for aim in aims
                )

            hits, from_eyes, from_outside = hits + 1, from_eyes + lands(shot.side), from_outside + lands(None)
    assert from_eyes == hits > 20
    assert from_outside < 0.8 * hits


def test_a_duel_that_froze_is_one_recording_without_the_wait():
    simulation = open_duel(handicap=(100, 200))
    simulation.host.players = [Marksman(ALWAYS)]
    simulation.run_until(lambda: len(named(simulation.host, e.Hit)) == 2)
    cut_for(simulation, 5)
    recording = delivered(simulation)
    assert named(simulation.host, e.Paused)
    assert hits_recorded(recording) == hits_told(simulation.host)
    ages = [tick.standing.world.age_ticks for tick in Playback.of(recording).ticks]
    assert sorted(set(ages)) == list(range(ages[-1] + 1))
    assert len(ages) <= ages[-1] + 3


def test_a_host_that_starts_again_goes_on_with_the_footage_that_it_had_stored():
    simulation, stored = open_duel(handicap=(100, 200)), []
    simulation.on_outbox = lambda outbox: stored.extend(
        each for each in outbox.to_record if isinstance(each, Footage)
    )
    simulation.host.players = [Marksman(ALWAYS)]
    simulation.run_until(lambda: len(named(simulation.guest, e.Hit)) == 3)
    simulation.restart_host(simulation.record)
    ticks = resumed_ticks(simulation.game.duel.setup, [each.packed() for each in stored])
    simulation.referee.recorder.recall(simulation.game, [], ticks)
    simulation.host.players = [Marksman(ALWAYS)]
    simulation.connect(simulation.guest)
    recording = delivered(simulation)
    assert hits_recorded(recording) == hits_told(simulation.guest)
    assert Playback.of(recording).ticks[0].standing.world.age_ticks == 0


def test_a_guest_that_starts_again_fetches_what_it_lacks_and_a_spectator_stores_nothing():
    simulation = Simulation(PAWNS, arenas=OPEN_FIELD)
    simulation.run(0.1)
    say(simulation, simulation.host, m.Admit(True))
    spectator, kept = simulation.start().add_spectator(), []
    spectator.on_report = lambda report: kept.extend(report.recordings)
    play(simulation, "exd5")
    recording = delivered(fought(simulation, 0))
    simulation.run(DELIVERY_S)
    assert (spectator.view.recording(1), kept) == (recording, [])
    simulation.guest.is_running = False
    simulation.run(3)
    again = arrived(simulation, secret=simulation.guest.seat.secret)
    assert again.view.recording(1) == recording
    pieces = pieces_to(simulation, again)
    simulation.connect(again)
    simulation.run(5)
    assert pieces == []


def test_a_link_that_breaks_between_two_pieces_brings_the_whole_recording_later():
    simulation = staged(PERFECT, 0)
    pieces = pieces_to(simulation, simulation.guest)
    fought(simulation, 0).run_until(lambda: pieces)
    simulation.run(0.001)
    simulation.close_link(simulation.guest.link)
    assert simulation.guest.view.recording(1) is None
    simulation.connect(simulation.guest)
    assert delivered(simulation) == simulation.host.view.recording(1)


def test_no_piece_is_sent_while_a_fight_is_on():
    simulation = Simulation(Options(duels_only=2), arenas=OPEN_FIELD).start()
    simulation.host.players = [DuelBot(3, 0)]
    delivered(simulation)
    simulation.run_until(lambda: simulation.live.stretch.countdown_s(simulation.now) < 0)
    pieces = pieces_to(simulation, simulation.guest)
    simulation.intend(simulation.guest, m.Fetch((1,)))
    simulation.run_until(lambda: simulation.game.outcome)
    assert pieces == []
    simulation.run(DELIVERY_S)
    assert len(pieces) > len(simulation.guest.view.recording(2).data) / 690 + 1


def test_a_duel_that_the_hosts_disk_has_lost_is_not_shown_for_the_move_in_its_place():
    simulation = Simulation(PAWNS).start()
    before = simulation.record
    play(simulation, "exd5")
    delivered(fought(simulation, 0))
    simulation.guest.seat.record = None
    simulation.restart_host(before)
    simulation.connect(simulation.guest)
    simulation.run(1)
    play(simulation, "e5")
    assert [ply.uci for ply in simulation.guest.view.game.plies] == ["e4e5"]
    assert (len(simulation.guest.view.recordings), simulation.guest.view.recording(1)) == (1, None)


def test_a_program_without_the_feature_is_sent_no_piece_and_the_host_still_records(monkeypatch):
    simulation = Simulation(PAWNS, arenas=OPEN_FIELD)
    simulation.close_link(simulation.guest.link)
    simulation.guest.is_running = False
    monkeypatch.setattr(features, "FEATURES", tuple(set(features.FEATURES) - {features.RECORDINGS}))
    simulation.guest = arrived(simulation)
    pieces = pieces_to(simulation.start(), simulation.guest)
    play(simulation, "exd5")
    fought(simulation, 0).run(DELIVERY_S)
    assert pieces == []
    assert simulation.host.view.recording(1)


def test_a_recording_that_cannot_be_read_is_passed_over_and_an_endless_one_ends_the_link():
    simulation = Simulation(PAWNS).start()
    seat, now = simulation.guest.seat, simulation.guest.clock(simulation.now)
    assert seat.handle(framed(m.Piece(b"of a later release", True)), now).recordings == []
    assert seat.farewell is None
    for _ in range(MAX_PACKED_BYTES // 100_000 + 1):
        seat.handle(framed(m.Piece(bytes(100_000))), now)
    assert "too large" in seat.farewell.reason
