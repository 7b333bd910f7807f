"""Neither a slow link nor a broken one costs time, or gains it."""

import pytest
from msgspec.structs import replace

from benchmarks.harness.positions import long_game
from chess_rules.clocks import TimeControl
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game.timing import LagQuota
from fpschess.match.protocol.wire import REQUESTS, framed
from netcode.link import Channel
from simulator.network import Conditions
from tests.support.tables import CUT, cut_for, left_s, named, play, say, seat_of, table

BULLET = TimeControl(60, 0)


def lost_in_40_moves(simulation, thought_s=0.0):
    for ply, uci in enumerate(long_game(0)[:82], 1):
        mover = seat_of(simulation, "white" if ply % 2 else "black")
        simulation.run_until(
            lambda mover=mover, ply=ply: mover.view.may_move and len(mover.view.entries) == ply - 1
        )
        simulation.run(thought_s)
        simulation.intend(mover, m.Move(ply, uci))
    simulation.run_until(lambda: len(simulation.game.plies) == 82)
    return [60 - each for each in left_s(simulation)]


def claiming(thought_ms):
    def tamper(frame):
        request = REQUESTS.read(frame.data) if frame.channel is Channel.STATE else None
        return [framed(replace(request, thought_ms=thought_ms)) if isinstance(request, m.Move) else frame]

    return tamper


@pytest.mark.parametrize("loss", [0, 0.1])
@pytest.mark.parametrize("seed", range(3))
def test_instant_moves_over_a_slow_link_cost_the_guest_no_more_than_the_host(loss, seed):
    host_s, guest_s = lost_in_40_moves(table(Conditions(0.15, loss=loss), seed, clock=BULLET, duel="off"))
    assert abs(host_s - guest_s) < 0.3


def test_thought_is_still_paid_for():
    lost = lost_in_40_moves(table(Conditions(0.15), clock=BULLET, duel="off"), thought_s=0.5)
    assert lost == pytest.approx([20, 20], abs=0.1)


def test_a_seat_that_does_not_time_itself_is_credited_its_round_trip():
    simulation = table(Conditions(0.15), clock=BULLET, duel="off")
    simulation.guest.tamper = claiming(None)
    assert lost_in_40_moves(simulation, thought_s=0.5) == pytest.approx([20, 20], abs=0.2)


def test_a_guest_that_lies_about_its_thought_gains_only_its_quota():
    simulation = table(clock=BULLET, duel="off")
    simulation.guest.tamper = claiming(0)
    assert lost_in_40_moves(simulation, thought_s=1) == pytest.approx([40, 40 - 0.39 * 42], abs=0.1)


def test_the_quota_gains_at_most_a_second_a_move_and_saves_seven_moves_worth():
    quota = LagQuota(TimeControl(3600, 30))
    assert [quota.take(0) for _ in range(50)] == [0] * 50
    assert [quota.take(60) for _ in range(3)] == [7, 1, 1]


@pytest.mark.parametrize(("thought_s", "outcome"), [(4.95, None), (5.05, ("1-0", "timeout"))])
def test_a_move_made_in_time_counts_though_it_arrives_after_the_flag(thought_s, outcome):
    simulation = table(Conditions(0.3), clock=TimeControl(5, 0))
    play(simulation, "e4 e5", wait_s=0.5)
    simulation.intend(simulation.host, m.Move(3, "g1f3"))
    simulation.run_until(lambda: simulation.guest.view.may_move)
    simulation.run(thought_s)
    say(simulation, simulation.guest, "Nc6", 1)
    assert (simulation.game.outcome, len(simulation.game.plies)) == (outcome, 3 if outcome else 4)


def test_a_guest_that_never_moves_does_lose_on_time():
    simulation = table(Conditions(0.3), clock=TimeControl(5, 0))
    play(simulation, "e4 e5 Nf3", wait_s=0.5)
    simulation.run(5.3)
    assert simulation.game.outcome == ("1-0", "timeout")


@pytest.mark.parametrize("moves", ["e4 e5 Nf3", "e4 e5"], ids=["on its turn", "on the other's"])
def test_after_90_s_away_in_all_a_players_clock_runs_while_it_is_away(moves):
    simulation = table()
    play(simulation, moves, wait_s=0.01)
    for _ in range(4):
        cut_for(simulation, 25)
    before = left_s(simulation)[1]
    assert (before > 585, simulation.game.black.away_s) == (True, pytest.approx(88, abs=1))
    simulation.restart_host(simulation.record)
    simulation.connect(simulation.guest)
    simulation.run(0.1)
    for _ in range(2):
        cut_for(simulation, 25)
    assert before - left_s(simulation)[1] == pytest.approx(49 if "Nf3" in moves else 42, abs=2)


def test_by_invite_only_the_first_30_s_of_each_absence_count():
    simulation = table()
    play(simulation, "e4 e5", wait_s=0.01)
    simulation.close_link(simulation.guest.link)
    simulation.connect(simulation.guest, "invite")
    simulation.run(0.1)
    for _ in range(4):
        cut_for(simulation, 100)
    assert (simulation.game.black.away_s, left_s(simulation)[1]) == pytest.approx((120, 570), abs=0.5)


def test_a_clock_that_runs_in_an_absence_can_fall():
    simulation = table(clock=TimeControl(20, 0))
    play(simulation, "e4 e5", wait_s=0.01)
    simulation.set_conditions(simulation.guest, CUT)
    simulation.run(112)
    assert named(simulation.host, e.Over) == []
    simulation.run(2)
    assert simulation.game.outcome == ("1-0", "timeout")


@pytest.mark.parametrize("noticed_s", [1, 20], ids=["before the pause", "in the countdown"])
def test_an_outage_on_the_hosts_side_costs_the_guest_nothing_and_a_later_absence_counts_again(noticed_s):
    simulation = table()
    play(simulation, "e4 e5 Nf3", wait_s=0.01)
    simulation.at(
        simulation.now + noticed_s, lambda: simulation.referee.excuse(lambda arrival: True, simulation.now)
    )
    simulation.at(simulation.now + 100, lambda: simulation.intend(simulation.host, m.Decide("claim")))
    cut_for(simulation, 200)
    assert "not to blame" in named(simulation.host, e.Rejected)[-1].reason
    assert (simulation.game.black.away_s, left_s(simulation)[1]) == (0, pytest.approx(596.6, abs=0.5))
    simulation.set_conditions(simulation.guest, CUT)
    simulation.run(34)
    say(simulation, simulation.host, m.Decide("claim"))
    assert simulation.game.outcome == ("1-0", "abandonment")
