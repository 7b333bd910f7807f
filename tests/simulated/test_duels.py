"""Duels on a bad network, with the real referee and real seats. A failure names its seed."""

import itertools
import math
import random

import pytest

from battle.duel import ATTACKER, FIRE, FORWARD, RIGHT
from benchmarks.measures.duel import truth_of
from fpschess.match import events as e
from fpschess.match.duels.stretch import CHALLENGE_S
from netcode import packets
from netcode.link import Channel
from simulator.duels import fought, staged
from simulator.network import Conditions
from tests.support.tables import Marksman, game_events, named, open_duel, run_to_tick, seat_of


def bad_link(seed):
    chance = random.Random(seed)
    outages = tuple(
        (start, start + chance.uniform(0.1, 1.2)) for start in (chance.uniform(3, 6), chance.uniform(7, 12))
    )
    return Conditions(
        chance.uniform(0, 0.2),
        chance.uniform(0, 0.06),
        chance.uniform(0, 0.25),
        chance.uniform(0, 0.3),
        outages,
    )


@pytest.mark.parametrize("seed", range(10))
def test_both_sides_end_with_the_same_position_health_and_result(seed):
    simulation = fought(staged(bad_link(seed), seed, drift=0.001 * (-1) ** seed), seed)
    simulation.run_until(lambda: simulation.guest.view.entries and simulation.host.view.entries)
    host, guest = simulation.host.view, simulation.guest.view
    assert game_events(simulation.host) == game_events(simulation.guest)
    assert (host.fen, host.game.plies) == (guest.fen, guest.game.plies)
    assert (host.aftermath.winner, host.aftermath.samples.world) == (
        guest.aftermath.winner,
        guest.aftermath.samples.world,
    )
    assert host.aftermath.samples.world.health(1 - host.aftermath.winner) == 0


@pytest.mark.parametrize("seed", range(8))
def test_once_the_link_heals_both_draw_both_fighters_where_the_referee_has_them(seed):
    simulation = open_duel(bad_link(seed)._replace(outages=((6, 6.4),)), seed)
    for program in (simulation.host, simulation.guest):
        program.players = [Marksman(buttons=RIGHT)]
    simulation.run(6)
    simulation.set_conditions(simulation.guest, Conditions(0.05))
    simulation.host.players = simulation.guest.players = []
    simulation.run(2.5)
    truth = simulation.live.stretch.authority.standing.fighters
    assert math.dist((truth[0].x, truth[0].z), (0, 5)) > 1
    for program in (simulation.host, simulation.guest):
        samples = program.view.duel
        scene = samples.at(program.view.referee_time(program.clock(simulation.now))).scene
        assert (scene.own, scene.other) == (truth[samples.side], truth[1 - samples.side])


@pytest.mark.parametrize("seed", range(8))
def test_a_shot_counts_once_if_any_copy_arrives_within_250_ms_and_else_not_at_all(seed):
    chance = random.Random(seed)
    link = Conditions(
        chance.uniform(0, 0.3), chance.uniform(0, 0.15), loss=chance.uniform(0.1, 0.45), duplication=0.3
    )
    simulation = open_duel(seed=seed, handicap=(500, 500))
    schedule, first_arrivals, handle = simulation.game.duel.schedule, {}, simulation.referee.handle

    def noting(link, frame, now):
        if link == simulation.guest.link and frame.data.startswith(packets.COMMANDS):
            commands = packets.unpack_commands(frame.data)
            for tick, order in enumerate(commands.orders, commands.first_tick):
                if order.sight:
                    first_arrivals.setdefault(tick, now - schedule.time_of(tick))
        return handle(link, frame, now)

    simulation.referee.handle = noting
    simulation.set_conditions(simulation.guest, link)
    simulation.guest.players = [Marksman(range(5, 480, 24))]
    simulation.run(CHALLENGE_S + 12.5)
    in_time = [tick for tick, late_s in first_arrivals.items() if late_s <= 0.25]
    assert simulation.game.duel.schedule == schedule
    assert len(named(simulation.host, e.Shot)) == len(in_time) > 5


@pytest.mark.parametrize("rate", [20, 60])
@pytest.mark.parametrize("round_trip_s", [0, 0.05, 0.15, 0.3])
@pytest.mark.parametrize("first", ["host", "guest"])
@pytest.mark.parametrize("color", ["white", "black"])
def test_of_two_killing_shots_one_tick_apart_the_earlier_wins(color, first, round_trip_s, rate):
    simulation = open_duel(Conditions(round_trip_s), color=color, handicap=(20, 20), rate=rate)
    simulation.host.players = [Marksman([10 if first == "host" else 11])]
    simulation.guest.players = [Marksman([10 if first == "guest" else 11])]
    simulation.run_until(lambda: named(simulation.guest, e.DuelEnded), limit_s=5)
    winner = getattr(simulation, first).view.color
    assert named(simulation.guest, e.Shot | e.DuelEnded) == [e.Shot(winner), e.DuelEnded(winner)]


@pytest.mark.parametrize("shooter", ["host", "guest"])
def test_a_running_target_is_hit_where_it_was_drawn(shooter):
    simulation = open_duel(Conditions(0.2, jitter_s=0.02))
    for role in ("host", "guest"):
        getattr(simulation, role).players = [
            Marksman(range(30, 999)) if role == shooter else Marksman(buttons=RIGHT)
        ]
    simulation.run_until(lambda: simulation.game.plies)
    assert (5, 5) in simulation.game.plies[0].tallies


@pytest.mark.parametrize("seed", range(4))
def test_hits_on_the_screen_are_confirmed_and_nothing_is_corrected_without_cause(seed):
    truth = truth_of(seed, Conditions(0.1, duplication=0.1))
    assert truth.confirmed_hits == truth.seen_hits >= 5
    assert truth.unexplained_corrections == truth.missed_commands == 0


def test_ones_own_fighter_answers_at_once_and_the_other_glides_between_updates():
    simulation = open_duel(Conditions(0.15))
    simulation.guest.players = [Marksman(buttons=FORWARD)]
    run_to_tick(simulation, 3)
    assert simulation.guest.view.duel.own[-1].z > -5
    run_to_tick(simulation, 40)
    drawn = []
    for _ in range(60):
        simulation.run(1 / 240)
        drawn.append(simulation.host.view.duel.at(simulation.now).scene.other.z)
    assert [later - earlier for earlier, later in itertools.pairwise(drawn)] == pytest.approx(
        [7 / 240] * 59, abs=0.003
    )


def test_a_correction_is_spread_over_a_tenth_of_a_second():
    simulation = open_duel(Conditions(0.05))
    guest = simulation.guest
    guest.players = [Marksman(buttons=RIGHT)]
    run_to_tick(simulation, 30)
    prediction, predicted, shown = guest.seat.mirror.replica.prediction, [], []
    for tick in range(31, 90):
        guest.tamper = (lambda frame: []) if tick < 54 else (lambda frame: [frame])
        run_to_tick(simulation, tick + 0.5)
        predicted.append((prediction.fighter.x, prediction.fighter.z))
        shown.append((prediction.shown[-1].x, prediction.shown[-1].z))
    jump, eased = (max(itertools.starmap(math.dist, itertools.pairwise(path))) for path in (predicted, shown))
    assert prediction.corrections > 0
    assert jump > 0.2
    assert eased < 0.13  # running covers 0.117 m in a tick
    assert shown[-1] == predicted[-1]


@pytest.mark.parametrize("drift", [-0.001, 0.001])
def test_clocks_that_drift_apart_stay_in_step_for_minutes_and_through_a_duel(drift):
    simulation = open_duel(Conditions(0.08, jitter_s=0.02, loss=0.05), drift=drift)
    guest, authority, errors = simulation.guest, simulation.live.stretch.authority, []
    for _ in range(180):
        simulation.run(1)
        errors.append(abs(guest.view.referee_time(guest.clock(simulation.now)) - simulation.now))
    assert max(errors) < 0.008
    assert authority.winner is not None
    assert authority.missed_commands == [0, 0]


@pytest.mark.parametrize("rate", [20, 60])
def test_updates_leave_at_the_chosen_rate_and_a_shot_leaves_on_its_own_tick_and_the_next_two(rate):
    simulation = open_duel(Conditions(0.15), rate=rate)
    simulation.guest.players, sent, received = [Marksman([70])], [], []
    schedule = simulation.game.duel.schedule

    def note(program, frame, is_upward):
        if (
            program is simulation.guest
            and frame.channel is Channel.BATTLE
            and not frame.data.startswith(packets.PULSE)
        ):
            (sent if is_upward else received).append(
                round(schedule.tick_at(simulation.now)) - schedule.countdown_ticks
            )

    run_to_tick(simulation, 0.5)
    simulation.on_frame = note
    simulation.run(1)
    assert len(sent) == len(received) == rate
    simulation.run(0.5)
    assert {70, 71, 72} <= set(sent)


def test_a_click_that_ends_between_two_ticks_fires_and_stale_input_is_released():
    simulation = open_duel()
    run_to_tick(simulation, 10.2)
    attacker = seat_of(simulation, "white")
    (control,) = Marksman().play(attacker.view, simulation.now)
    for buttons in (FIRE, FORWARD):
        simulation.intend(attacker, control._replace(command=control.command._replace(buttons=buttons)))
    simulation.run(1.5)
    fighter = simulation.live.stretch.authority.standing.fighters[ATTACKER]
    assert len(named(attacker, e.Hit)) == 1
    assert (fighter.vz, round(5 - fighter.z)) == (0, 2)


def test_nobody_moves_or_shoots_in_the_countdown():
    simulation = open_duel()
    start = simulation.guest.view.duel.own[-1]
    simulation.guest.players = [Marksman(range(-999, 0), buttons=FORWARD)]
    run_to_tick(simulation, 0)
    fighter = simulation.guest.view.duel.own[-1]
    assert (fighter.z, fighter.shots) == (start.z, 0)
