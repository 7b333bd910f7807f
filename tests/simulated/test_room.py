"""A room outlives its games."""

import pytest
from msgspec.structs import replace

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.match.seat.keeping import SeatSecret
from fpschess.match.seat.seat import Identity, Seat
from fpschess.players.duel_bot import DuelBot
from fpschess.players.unattended import Unattended
from simulator.duels import CAPTURE, PAWNS
from simulator.network import Conditions
from simulator.simulation import Simulation
from tests.support.tables import (
    GUEST,
    OPEN_FIELD,
    arrived,
    cut_for,
    named,
    play,
    refusal,
    say,
    table,
)


def finished(admits=False):
    """The host has won one game."""
    simulation = Simulation(Options(), arenas=OPEN_FIELD)
    simulation.run(0.1)
    say(simulation, simulation.host, m.Admit(admits))
    play(simulation.start(), "e4 /resign")
    return simulation


def scores(simulation):
    return {each.name: each.points for each in simulation.room.players}


@pytest.mark.parametrize("asker", ["host", "guest"])
def test_the_lobby_takes_everyone_back_with_code_and_score_and_the_options_can_change(asker):
    simulation = finished(admits=True)
    fan, first = simulation.add_spectator("Fan"), simulation.game.id
    simulation.run(0.3)
    say(simulation, getattr(simulation, asker), "/lobby")
    assert [(each.view.phase, each.view.room.code) for each in (simulation.host, simulation.guest, fan)] == [
        ("lobby", "TABLE7")
    ] * 3
    say(simulation, simulation.host, m.Configure(Options(color="black", duel="pong")))
    say(simulation, simulation.host, m.Start())
    assert (fan.view.game.id != first, fan.view.options.duel, simulation.guest.view.color) == (
        True,
        "pong",
        "white",
    )
    play(simulation, "/draw e4 /draw")
    assert scores(simulation) == {"Host": 1.5, "Guest": 0.5}


def test_nobody_goes_to_the_lobby_in_mid_game_and_no_spectator_ever_leads_there():
    simulation = finished(admits=True)
    fan = simulation.add_spectator()
    simulation.run(0.3)
    say(simulation, fan, m.Lobby())
    for program in (simulation.host, simulation.guest):
        say(simulation, program, "/rematch")
    say(simulation, simulation.guest, "/lobby")
    assert [named(each, e.Rejected)[-1].code for each in (fan, simulation.guest)] == ["watching", "phase"]
    assert simulation.guest.view.phase == "playing"


def test_a_guest_who_leaves_after_a_game_frees_the_seat_and_a_newcomer_starts_level():
    simulation = finished()
    assert simulation.room.free_seats == 0
    say(simulation, simulation.guest, m.Leave())
    assert simulation.referee.has_seat_for("", simulation.now)
    newcomer = arrived(simulation, "Newcomer")
    assert (newcomer.view.phase, simulation.host.view.phase) == ("lobby", "over")
    assert simulation.host.view.game.name("black") == "Guest"
    assert scores(simulation) == {"Host": 0, "Newcomer": 0}
    assert arrived(simulation, secret=simulation.guest.seat.secret).seat.farewell.cause == "full"
    for program, request in (
        (simulation.host, m.Lobby()),
        (newcomer, m.Ready(0)),
        (simulation.host, m.Start()),
    ):
        say(simulation, program, request)
    assert newcomer.view.game.name("black") == "Newcomer"


def test_a_guest_who_comes_back_before_anyone_else_has_its_score():
    simulation = finished()
    say(simulation, simulation.guest, m.Leave())
    say(simulation, simulation.host, m.Lobby())
    assert arrived(simulation, "Renamed", simulation.guest.seat.secret).view.me == GUEST
    assert scores(simulation) == {"Host": 1, "Renamed": 0}


def test_one_who_left_a_finished_game_comes_back_to_the_lobby_and_one_who_was_cut_off_to_the_result():
    simulation = finished()
    cut_for(simulation, 5)
    assert simulation.guest.view.phase == "over"
    say(simulation, simulation.guest, m.Leave())
    assert arrived(simulation, secret=simulation.guest.seat.secret).view.phase == "lobby"
    say(simulation, simulation.host, "/rematch")
    assert refusal(simulation.host) == "The other player is not here to answer."


@pytest.mark.parametrize("is_replaced", [False, True])
def test_an_offer_of_a_rematch_leaves_with_its_player(is_replaced):
    simulation = finished()
    say(simulation, simulation.guest, "/rematch")
    number = simulation.game.offer.number
    say(simulation, simulation.guest, m.Leave())
    if is_replaced:
        arrived(simulation, "Newcomer")
    say(simulation, simulation.host, m.Reply(number, accept=True))
    assert (refusal(simulation.host), simulation.game.phase) == ("That offer is no longer open.", "over")


def test_an_unattended_guest_is_ready_again_in_a_lobby_that_has_not_changed():
    simulation = table()
    for line in ("/abort", "/lobby"):
        say(simulation, simulation.host, line)
    assert simulation.room.member(GUEST).is_ready


def test_a_seat_is_held_for_a_guest_who_has_not_seen_the_ending_until_the_lobby():
    simulation = table()
    simulation.guest.is_running = False
    say(simulation, simulation.host, "/resign", 5)
    assert simulation.room.free_seats == 0
    say(simulation, simulation.host, m.Lobby())
    assert simulation.room.free_seats == 1


def test_spectators_have_names_and_one_of_them_gets_a_free_seat():
    simulation = finished(admits=True)
    one, other = simulation.add_spectator("Host"), simulation.add_spectator("Bea")
    kept = []
    one.on_report = lambda report: kept.extend(report.keeps)
    simulation.run(0.3)
    assert named(simulation.guest, e.Spectators)[-1] == e.Spectators(2, ("Host", "Bea"))
    say(simulation, one, "/sit")
    assert (refusal(one), kept) == ("No seat is free.", [])
    say(simulation, simulation.guest, m.Leave())
    for program in (one, other):
        simulation.intend(program, m.Sit())
    simulation.run(0.3)
    assert (scores(simulation), refusal(other)) == ({"Host": 0, "Host 2": 0}, "No seat is free.")
    assert kept == [SeatSecret("TABLE7", one.seat.secret)]
    for program, request in ((one, m.Lobby()), (one, m.Ready(0)), (simulation.host, m.Start())):
        say(simulation, program, request)
    cut_for(simulation, 8, one)  # as a spectator, it would be sent away
    play(simulation, "e4")
    say(simulation, one, "e5")
    assert [each.san for each in named(other, e.Move)] == ["e4", "e5"]


def test_a_continued_game_admits_spectators_again_and_with_its_password():
    simulation = Simulation(Options())
    simulation.run(0.1)
    for request in (m.Lock("sesame"), m.Admit(True)):
        say(simulation, simulation.host, request)
    play(simulation.start(), "e4")
    simulation.restart_host(simulation.record)
    stranger, fan = simulation.add_spectator(), simulation.add_spectator(password="sesame")
    say(simulation, simulation.host, m.Sync())
    assert (stranger.seat.farewell.cause, len(fan.view.entries)) == ("password", 1)
    say(simulation, simulation.host, "/resign")
    assert simulation.record.password == ""


def test_a_player_is_briefed_once_for_each_kind_of_duel():
    simulation, waits = Simulation(PAWNS, arenas=OPEN_FIELD), []
    simulation.run(0.1)
    say(simulation, simulation.host, m.Remove(GUEST))
    simulation.guest = guest = simulation.add_program("Guest", Conditions())
    guest.seat = Seat(Identity("Guest", wants_briefing=True), 0, simulation.now)
    guest.players = [Unattended(claims=False), DuelBot(5, 0)]
    simulation.connect(guest)
    for duel in ("arena", "arena", "pong"):
        for request in (m.Configure(replace(PAWNS, duel=duel)), m.Start()):
            say(simulation, simulation.host, request)
        simulation.intend(simulation.host, CAPTURE)
        simulation.run_until(lambda: simulation.game.duel)
        waits.append(simulation.game.duel.unready)
        simulation.run_until(lambda: simulation.game.plies)
        for request in (m.Resign(), m.Lobby()):
            say(simulation, simulation.host, request)
    assert waits == [("black",), (), ("black",)]
