import chess
import pytest

from battle.duel import FORWARD
from chess_rules.outcome import Outcome
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game import absence
from simulator.network import SimulatedPath
from tests.support.tables import (
    ALWAYS,
    CUT,
    Marksman,
    arrived,
    cut_for,
    named,
    open_duel,
    play,
    refusal,
    run_to_tick,
    say,
    table,
)


def abandoned():
    simulation = table()
    play(simulation, "e4 e5")
    simulation.guest.is_running = False
    simulation.run(3.1)
    return simulation


def test_a_short_silence_pauses_nothing():
    simulation = table()
    cut_for(simulation, 2.5)
    assert named(simulation.host, e.Paused) == named(simulation.guest, e.Paused) == []


def test_three_seconds_pause_the_match_and_its_clocks_on_both_sides_until_the_link_is_back():
    simulation = table()
    play(simulation, "e4 e5", wait_s=0.01)
    cut_for(simulation, 20)
    for program in (simulation.host, simulation.guest):
        assert named(program, e.Paused | e.Resumed) == [e.Paused(30), e.Resumed(program.view.fen)]
    assert simulation.game.clocks.left_ms(chess.WHITE, simulation.now) == pytest.approx(596_600, abs=300)


def test_a_link_that_works_only_towards_the_host_pauses_too():
    simulation = table()
    simulation.guest.down = SimulatedPath(CUT, 0)
    simulation.run(4)
    assert simulation.host.view.is_paused
    assert simulation.guest.view.is_paused


def test_no_move_is_made_in_a_pause():
    simulation = abandoned()
    say(simulation, simulation.host, "Nf3")
    assert "paused" in refusal(simulation.host)


def test_the_host_may_claim_only_when_the_countdown_has_ended():
    simulation = abandoned()
    simulation.run(29)
    say(simulation, simulation.host, m.Decide("claim"), wait_s=1.5)
    assert simulation.game.phase == "playing"
    say(simulation, simulation.host, m.Decide("claim"))
    assert simulation.record.game.outcome == Outcome("1-0", "abandonment")
    assert simulation.guest.record.game.outcome is None
    assert (
        arrived(simulation, secret=simulation.guest.seat.secret).record.game.outcome
        == simulation.record.game.outcome
    )


def test_the_host_may_wait_on_or_keep_the_game():
    simulation = abandoned()
    simulation.run(31)
    say(simulation, simulation.host, m.Decide("wait"))
    assert not absence.may_claim(simulation.game, "white", simulation.now + 29)
    say(simulation, simulation.host, m.Decide("keep"))
    assert simulation.host.events[-1] == e.Suspended(simulation.game.id)
    assert (simulation.record.game.outcome, len(simulation.record.game.plies)) == (None, 2)


def test_a_host_that_slept_can_claim_nothing():
    simulation = abandoned()
    woke_at = simulation.now + 600
    simulation.referee.advance(woke_at)
    assert simulation.game.absence("black").until is None
    assert not absence.may_claim(simulation.game, "white", woke_at + 1e6)


def test_the_hosts_sleep_runs_down_no_clock_and_is_not_the_guests_silence():
    simulation = table()
    play(simulation, "e4 e5 Nf3", wait_s=0.01)
    simulation.referee.advance(woke_at := simulation.now + 3600)
    assert (simulation.game.phase, simulation.game.absences) == ("playing", ())
    assert simulation.game.clocks.left_ms(chess.BLACK, woke_at) > 599_900


def test_only_the_secret_takes_a_seat_back():
    simulation = abandoned()
    for guess in ("", "0" * 16):
        assert arrived(simulation, secret=guess).seat.farewell.cause == "full"
    back = arrived(simulation, secret=simulation.guest.seat.secret)
    fen = simulation.host.view.fen
    assert back.events == [
        e.Connected("direct", "Host"),
        e.Started(simulation.game.id, "black", fen),
        e.Resumed(fen),
    ]
    assert back.record.game.plies == simulation.record.game.plies
    assert simulation.host.events[-2:] == [e.Connected("direct", "Guest"), e.Resumed(fen)]


def test_a_running_programs_seat_cannot_be_taken_even_with_its_secret():
    simulation = table()
    assert arrived(simulation, secret=simulation.guest.seat.secret).seat.farewell.cause == "full"
    assert simulation.guest.seat.farewell is None


def test_a_late_close_of_the_old_link_disturbs_nothing():
    simulation = abandoned()
    back = arrived(simulation, secret=simulation.guest.seat.secret)
    events = list(simulation.host.events)
    simulation.close_link(simulation.guest.link)
    simulation.run(5)
    assert (simulation.host.events, back.view.is_paused) == (events, False)


def test_a_hiccup_freezes_a_duel_which_goes_on_after_a_countdown_from_where_it_was():
    simulation = open_duel()
    simulation.guest.players = [Marksman([5], buttons=FORWARD)]
    run_to_tick(simulation, 30)
    simulation.guest.players, simulation.host.players = [], [Marksman(ALWAYS)]
    cut_for(simulation, 2)
    for program in (simulation.host, simulation.guest):
        samples = program.view.duel
        scene, _, countdown_s = samples.at(program.view.referee_time(program.clock(simulation.now)))
        assert (scene.world.attacker_health, scene.world.defender_health) == (80, 60)
        assert (scene.own if program is simulation.guest else scene.other).z > -2
        assert 2.5 < countdown_s < 3
        assert (len(named(program, e.DuelStarted)), named(program, e.Paused)) == (1, [])


def test_freezing_runs_out_and_a_host_that_then_pulls_its_cable_gets_no_free_kill():
    simulation = open_duel()
    for _ in range(absence.FREEZES_PER_DUEL):
        cut_for(simulation, 0.7)
    assert simulation.game.duel.schedule.serial == 1 + absence.FREEZES_PER_DUEL
    run_to_tick(simulation, 1)
    simulation.host.players = [Marksman(ALWAYS)]
    cut_for(simulation, 2.5)
    simulation.host.players = []
    assert simulation.game.duel.schedule.serial == 1 + absence.FREEZES_PER_DUEL
    assert 2 <= len(named(simulation.host, e.Hit)) <= 4  # in the first half second, and since it is back


@pytest.mark.parametrize("jump_s", [-1.2, 10, 1])
def test_a_clock_that_stood_still_in_a_sleep_costs_no_command_afterwards(jump_s):
    simulation = open_duel()
    simulation.at(
        simulation.now + 0.6,
        lambda: setattr(simulation.guest, "clock_offset_s", simulation.guest.clock_offset_s + jump_s),
    )
    cut_for(simulation, 1.5)
    simulation.run(6)
    assert simulation.live.stretch.authority.missed_commands == [0, 0]


def test_a_host_started_again_goes_on_with_the_duel_and_cannot_claim_for_its_own_absence():
    simulation = open_duel()
    simulation.guest.players = [Marksman([5, 30])]
    run_to_tick(simulation, 40)
    simulation.guest.players = []
    simulation.restart_host(simulation.record)
    simulation.run(40)
    say(simulation, simulation.host, m.Decide("claim"))
    assert named(simulation.host, e.Paused) == [e.Paused(None)]
    simulation.connect(simulation.guest)
    simulation.run(0.5)
    assert simulation.guest.view.duel.world.attacker_health == 60
    simulation.guest.players = [Marksman(ALWAYS)]
    simulation.run_until(lambda: simulation.game.plies)
    assert simulation.game.plies[0].tallies == ((0, 0), (5, 5))
