import math

import pytest
from msgspec.structs import replace

from battle.duel import FIRE, Command
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.players.duel_bot import DuelBot
from netcode.link import Channel, Frame
from netcode.packets import Commands, Order, pack_commands
from simulator.duels import CAPTURE, PAWNS, fought
from simulator.network import Conditions
from simulator.simulation import PERFECT, Simulation
from tests.support.tables import CUT, GUEST, game_events, named, play, refusal, say, table


def open_table(options=PAWNS, password=""):
    simulation = Simulation(options)
    simulation.run(0.1)
    for request in (m.Lock(password), m.Admit(spectators=True)):
        say(simulation, simulation.host, request)
    return simulation.start()


def watching(simulation, *arguments, **more):
    spectator = simulation.add_spectator(*arguments, **more)
    simulation.run(0.5)
    return spectator


def test_nobody_watches_unless_the_host_allows_it_and_only_the_host_can():
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.guest, m.Admit(spectators=True))
    assert refusal(simulation.guest) == "Only the host can allow spectators."
    seat = watching(simulation).seat
    assert (seat.view, seat.farewell.reason) == (None, "The host of that game does not allow spectators.")


def test_eight_may_watch_and_a_place_is_freed_by_one_that_vanishes():
    simulation = open_table()
    *admitted, ninth = (watching(simulation, f"Fan {number}") for number in range(9))
    assert all(each.view.is_watching for each in admitted)
    assert ninth.seat.farewell.reason == "That game already has 8 spectators."
    simulation.set_conditions(admitted[0], CUT)
    simulation.run(6)
    assert (len(simulation.guest.view.room.spectators), named(simulation.host, e.Paused)) == (7, [])
    assert len(watching(simulation).view.room.spectators) == 8


@pytest.mark.parametrize(("password", "is_admitted"), [("", False), ("wrong", False), ("sesame", True)])
def test_the_password_holds_for_spectators(password, is_admitted):
    seat = watching(open_table(password="sesame"), password=password).seat
    assert (seat.view is not None) == is_admitted


@pytest.mark.parametrize("change", [m.Lock("new"), m.Admit(spectators=False)])
def test_closing_the_table_in_the_lobby_sends_spectators_away(change):
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.host, m.Admit(spectators=True))
    spectator = watching(simulation)
    say(simulation, simulation.host, change)
    assert spectator.seat.farewell.cause == "removed"


@pytest.mark.parametrize(
    "request_",
    [
        m.Move(1, "e4d5"),
        m.Resign(),
        m.Abort(),
        m.Propose("draw"),
        m.Decide("keep"),
        m.Lock("x"),
        m.Remove(GUEST),
        m.Start(),
        m.Brace(),
        "e5",
    ],
)
def test_a_spectator_can_change_nothing(request_):
    simulation = open_table()
    spectator, before = watching(simulation), simulation.game
    say(simulation, spectator, request_)
    assert (refusal(spectator), simulation.game, spectator.view.may_move) == (
        "You are only watching.",
        before,
        False,
    )


def test_a_spectators_commands_move_no_fighter_and_its_leaving_pauses_nothing():
    simulation = open_table()
    spectator = watching(simulation)
    say(simulation, simulation.host, CAPTURE, 3.2)
    schedule = simulation.game.duel.schedule
    first = int(schedule.tick_at(simulation.now)) - 10
    orders = (Order(Command(FIRE)),) * 12
    simulation.send(spectator, Frame(Channel.BATTLE, pack_commands(Commands(schedule.serial, first, orders))))
    say(simulation, spectator, m.Leave(), 1)
    assert (named(simulation.host, e.Shot | e.Paused), simulation.game.duel.schedule) == ([], schedule)


@pytest.mark.parametrize("duel", ["arena", "pong"])
@pytest.mark.parametrize("link", [PERFECT, Conditions(0.1, 0.02, 0.05)])
def test_one_who_comes_in_mid_duel_sees_both_fighters_where_they_were_a_moment_ago(duel, link):
    simulation = open_table(replace(PAWNS, duel=duel, handicap=(300, 300)))
    simulation.host.players, simulation.guest.players = [DuelBot(3, 1)], [DuelBot(3, 2)]
    say(simulation, simulation.host, CAPTURE, 4)
    spectator, history = watching(simulation, conditions=link), []
    for step in range(150):
        simulation.run(1 / 60)
        history.append(simulation.live.stretch.authority.standing.fighters)
        view = spectator.view
        scene = view.duel.at(view.referee_time(spectator.clock(simulation.now))).scene
        for side, seen in enumerate(scene.fighters(0) if step > 60 else ()):
            assert min(math.fabs(seen.x - each[side].x) for each in history[-25:]) < 0.5
    assert named(spectator, e.Started)[0].color is None
    fought(simulation, 0).run(1)
    assert named(spectator, e.DuelStarted | e.DuelEnded | e.Move) == named(
        simulation.host, e.DuelStarted | e.DuelEnded | e.Move
    )
    assert spectator.record is None


def test_spectators_change_nothing_that_the_players_are_sent_in_a_duel():
    def guests_frames(count):
        simulation, frames = open_table(), []
        for number in range(count):
            simulation.add_spectator(f"Fan {number}", Conditions(1.5, loss=0.5))
        simulation.run(4)
        simulation.on_frame = lambda program, frame, is_upward: (
            frames.append(frame) if program is simulation.guest else None
        )
        say(simulation, simulation.host, CAPTURE)
        fought(simulation, 0)
        return [frame for frame in frames if frame.data.startswith(b"\x02")], game_events(simulation.guest)

    assert guests_frames(0) == guests_frames(4)


def test_a_spectator_that_floods_the_host_is_sent_away():
    simulation = open_table()
    spectator = watching(simulation)
    for _ in range(20):
        simulation.intend(spectator, m.Sync())
    simulation.run(0.2)
    assert spectator.seat.farewell.cause == "misbehaved"


def test_spectators_hear_the_players_but_are_heard_by_them_only_outside_the_game():
    simulation = open_table()
    one, other = watching(simulation, "Host"), watching(simulation)
    say(simulation, one, "/say take the pawn")
    say(simulation, simulation.guest, "/say hello")
    say(simulation, simulation.guest, "/resign")
    say(simulation, one, "/say well played")
    heard = [e.Chat("Guest", "hello"), e.Chat("Host", "well played", spectator=True)]
    assert named(simulation.host, e.Chat) == heard
    assert named(other, e.Chat) == [e.Chat("Host", "take the pawn", spectator=True), *heard]


def test_a_mute_hides_the_others_lines_and_no_notice_until_it_is_lifted():
    simulation = table()
    say(simulation, simulation.host, "/mute")
    play(simulation, "e4 e5")
    for program, line in (
        (simulation.guest, "/say one"),
        (simulation.guest, "/draw"),
        (simulation.host, "/say two"),
    ):
        say(simulation, program, line)
    assert (simulation.host.view.is_muted, len(named(simulation.host, e.Offered))) == (True, 1)
    say(simulation, simulation.host, "/unmute")
    say(simulation, simulation.guest, "/say three")
    assert [each.text for each in named(simulation.host, e.Chat)] == ["two", "three"]
