import pytest

from fpschess.match import events as e
from fpschess.match import messages as m
from tests.support.tables import (
    ALWAYS,
    Marksman,
    cut_for,
    left_s,
    named,
    open_duel,
    play,
    run_to_tick,
    say,
    table,
)


def paused():
    simulation = table()
    play(simulation, "e4 e5", wait_s=0.01)
    say(simulation, simulation.guest, "/pause", 1)
    say(simulation, simulation.host, "/accept")
    return simulation


@pytest.mark.parametrize("ender", ["host", "guest"])
def test_a_pause_takes_both_stops_the_clocks_and_either_ends_it_with_a_countdown(ender):
    simulation = paused()
    simulation.run(600)
    say(simulation, simulation.host, m.Move(3, "g1f3"))
    say(simulation, getattr(simulation, ender), "/continue", 2.8)
    assert (named(simulation.host, e.Rejected)[-1].code, simulation.host.view.may_move) == ("paused", False)
    assert left_s(simulation) == pytest.approx((599, 600), abs=0.05)
    simulation.run(1.2)
    assert left_s(simulation) == pytest.approx((598, 600), abs=0.1)
    for program in (simulation.host, simulation.guest):
        assert program.events[-1] == e.Resumed(program.view.fen)
        assert named(program, e.Offered | e.Paused) == [e.Offered("pause", "black"), e.Paused(None, "agreed")]


def test_a_declined_pause_stops_nothing():
    simulation = table()
    play(simulation, "e4 e5 /pause")
    say(simulation, simulation.guest, "/decline")
    say(simulation, simulation.host, "/continue")
    assert named(simulation.host, e.Declined | e.Paused) == [e.Declined("pause", "black")]
    assert named(simulation.host, e.Rejected) == [e.Rejected("The game is not paused.", "phase")]


def test_a_paused_duel_hurts_nobody_uses_no_freeze_and_goes_on_after_its_own_countdown():
    simulation = open_duel()
    simulation.guest.players = [Marksman(ALWAYS)]
    run_to_tick(simulation, 10)
    for program in (simulation.host, simulation.guest):
        say(simulation, program, "/pause", 0.01)
    simulation.run(60)
    say(simulation, simulation.host, "/continue", 2.9)
    assert ([hit.health for hit in named(simulation.host, e.Hit)], simulation.game.duel.freezes) == ([80], 0)
    simulation.run_until(lambda: simulation.game.plies)
    assert [hit.health for hit in named(simulation.host, e.Hit)][:4] == [80, 60, 40, 20]


def test_one_who_shuts_the_laptop_in_a_pause_loses_neither_time_nor_the_game():
    simulation = paused()
    cut_for(simulation, 200)
    assert [each.reason for each in named(simulation.host, e.Paused)] == ["agreed", "absence", "agreed"]
    assert named(simulation.host, e.Paused)[1].grace_s is None
    assert (simulation.game.black.away_s, left_s(simulation)[1]) == (0, 600)


def test_one_who_is_still_away_when_the_pause_ends_gets_the_usual_countdown_from_then():
    simulation = paused()
    say(simulation, simulation.guest, m.Leave(), 100)
    say(simulation, simulation.host, "/continue", 32)
    say(simulation, simulation.host, m.Decide("claim"), 2)
    assert simulation.game.outcome is None
    say(simulation, simulation.host, m.Decide("claim"))
    assert (simulation.game.outcome, left_s(simulation)[1]) == (("1-0", "abandonment"), 600)
