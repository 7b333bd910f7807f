"""What a guest gains by sending packets that no seat would: nothing."""

import pytest

from battle.arena import tuning
from battle.arena.geometry import angles_to
from battle.arena.sight import eye
from battle.duel import FIRE, FORWARD, RIGHT, TICKS_PER_S, Command
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.duels.stretch import CHALLENGE_S, COUNTDOWN_S
from fpschess.match.protocol.wire import framed
from netcode import packets
from netcode.link import Channel, Frame
from netcode.packets import Commands, Order, Sight
from simulator.network import Conditions
from tests.support.tables import ALWAYS, Marksman, named, open_duel, run_to_tick

AT_HOST = Command.of(FIRE, *angles_to((0, 1, -5), (0, 1, 5)))
COUNTDOWN = round((CHALLENGE_S + COUNTDOWN_S) * TICKS_PER_S)


def silence_commands(simulation):
    simulation.guest.tamper = lambda frame: [] if frame.data.startswith(packets.COMMANDS) else [frame]


def forge(simulation, first_tick, orders, serial=None):
    serial = simulation.game.duel.schedule.serial if serial is None else serial
    data = packets.pack_commands(Commands(serial, COUNTDOWN + first_tick, tuple(orders)))
    simulation.send(simulation.guest, Frame(Channel.BATTLE, data))


def forge_shot(simulation, tick, shot, serial=None):
    """With the standing still before it, so that no command is missing."""
    forge(simulation, tick - 20, [Order(AT_HOST._replace(buttons=0))] * 20 + [shot], serial)


@pytest.fixture
def forged():
    simulation = open_duel(handicap=(500, 500))
    silence_commands(simulation)
    return simulation


def test_it_cannot_run_or_fire_faster_by_sending_more_commands(forged):
    run_to_tick(forged, 0)
    for tick in range(1, 61):
        for ahead in (-16, 0, 20):
            forge(forged, tick + ahead, [Order(AT_HOST._replace(buttons=FIRE | FORWARD))] * 24)
        run_to_tick(forged, tick)
    guest = forged.host.view.duel.other.states[-1]
    assert 6 < guest.z + 5 < tuning.CLASSIC.speed_m_s * 62 / 60
    assert guest.shots == 3


def test_a_future_tick_is_not_played(forged):
    run_to_tick(forged, 30)
    forge(forged, 14, [Order(AT_HOST._replace(buttons=0))] * 21 + [Order(AT_HOST)])
    forge(forged, 5000, [Order(AT_HOST)])
    forged.run(1)
    assert named(forged.host, e.Shot) == []


def test_a_packet_of_another_duel_is_ignored(forged):
    run_to_tick(forged, 30)
    forge_shot(forged, 30, Order(AT_HOST), serial=forged.game.duel.schedule.serial - 1)
    forged.run(1)
    assert named(forged.host, e.Shot) == []


@pytest.mark.parametrize(("late_ticks", "hits"), [(14.9, 1), (15.2, 0)])
def test_a_shot_over_250_ms_late_does_not_land(forged, late_ticks, hits):
    run_to_tick(forged, 30 + late_ticks)
    forge_shot(forged, 30, Order(AT_HOST))
    forged.run(1)
    assert len(named(forged.host, e.Hit)) == hits


@pytest.mark.parametrize(("age_ticks", "hits"), [(12, 1), (30, 0)])
def test_it_cannot_hit_where_the_target_was_over_250_ms_before_the_shot(forged, age_ticks, hits):
    forged.host.players = [Marksman(buttons=RIGHT)]
    run_to_tick(forged, 60.5)
    updates = forged.guest.view.duel.other
    tick, seen = next(
        (tick, state) for tick, state in zip(*updates, strict=True) if tick >= COUNTDOWN + 60 - age_ticks
    )
    aim = Command.of(FIRE, *angles_to((0, 1.65, -5), eye(seen)))
    forge_shot(forged, 60, Order(aim, Sight(COUNTDOWN + 60, tick, tick, 0)))
    forged.run(1)
    assert (len(named(forged.host, e.Shot)), len(named(forged.host, e.Hit))) == (1, hits)


def test_it_cannot_name_a_view_that_it_was_never_sent(forged):
    forged.host.players = [Marksman(buttons=RIGHT)]
    run_to_tick(forged, 60.5)
    (*_, earlier, later), (*_, before, last) = forged.guest.view.duel.other
    far_ahead = forged.guest.view.duel.duel.blend(before, last, 12)
    aim = Command.of(FIRE, *angles_to((0, 1.65, -5), eye(far_ahead)))
    forge_shot(forged, 60, Order(aim, Sight(COUNTDOWN + 60, earlier, later, 12)))
    forged.run(1)
    assert (len(named(forged.host, e.Shot)), named(forged.host, e.Hit)) == (1, [])


@pytest.mark.parametrize("round_trip_s", [0, 0.1])
def test_backdating_a_shot_does_not_beat_one_that_was_fired_first(round_trip_s):
    simulation = open_duel(Conditions(round_trip_s), handicap=(20, 20))
    silence_commands(simulation)
    simulation.host.players = [Marksman([30])]
    run_to_tick(simulation, 34)
    forge_shot(simulation, 25, Order(AT_HOST))
    simulation.run(1)
    assert named(simulation.host, e.DuelEnded) == [e.DuelEnded("white")]


@pytest.mark.parametrize("hold_s", [0.1, 0.24, 0.45, 60])
def test_withholding_packets_dodges_no_shot(hold_s):
    simulation = open_duel(Conditions(0.04))
    guest, opened_at = simulation.guest, [0.0]

    def in_bursts(frame):
        if frame.data.startswith(packets.COMMANDS):
            if simulation.now - opened_at[0] < hold_s:
                return []
            opened_at[0] = simulation.now
        return [frame]

    guest.tamper, guest.players = in_bursts, [Marksman(buttons=RIGHT)]
    simulation.host.players = [Marksman(range(30, 999))]
    simulation.run_until(lambda: simulation.game.plies)
    assert simulation.game.plies[0].tallies[0] == (5, 5)


def test_going_silent_keeps_the_damage_that_was_on_its_way():
    simulation = open_duel()
    run_to_tick(simulation, 1)
    simulation.guest.tamper, simulation.host.players = lambda frame: [], [Marksman(ALWAYS)]
    simulation.run_until(lambda: simulation.game.duel.schedule is None)
    assert simulation.game.duel.checkpoint.world["defender_health"] == 60
    assert simulation.host.view.duel.own[-1].shots == 2


def test_messages_alone_do_not_keep_a_duel_frozen_for_ever():
    simulation = open_duel()
    simulation.guest.tamper = lambda frame: []
    for _ in range(5):
        simulation.run(0.9)
        simulation.send(simulation.guest, framed(m.Sync()))
    assert simulation.game.absences


def test_leaving_does_not_bring_a_shot_sent_early_forward():
    simulation = open_duel(handicap=(20, 20))
    silence_commands(simulation)
    run_to_tick(simulation, 29.5)
    forge_shot(simulation, 31, Order(AT_HOST))
    simulation.send(simulation.guest, framed(m.Leave()))
    simulation.run(1)
    assert (simulation.game.plies, named(simulation.host, e.Hit)) == ((), [])
