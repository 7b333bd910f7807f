import chess
import pytest
from msgspec.structs import replace

from chess_rules.clocks import TimeControl
from chess_rules.outcome import Outcome
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.options import Options
from fpschess.match.protocol.wire import framed
from fpschess.match.seat.seat import Identity, Seat
from simulator.network import Conditions
from simulator.simulation import PERFECT, Simulation
from tests.support.tables import (
    ALWAYS,
    GUEST,
    Marksman,
    game_events,
    left_s,
    named,
    open_duel,
    play,
    refusal,
    say,
    seat_of,
    table,
)


def win_duel(simulation, program):
    program.players, plies = [Marksman(ALWAYS)], len(simulation.game.plies)
    simulation.run_until(lambda: len(simulation.game.plies) > plies)
    simulation.run(0.2)
    program.players = []


def test_a_game_is_told_to_both_sides_alike_up_to_mate():
    simulation = table(Conditions(0.08))
    play(simulation, "f3 e5 g4 Qh4")
    host, guest = simulation.host, simulation.guest
    assert host.events[:2] == [
        e.Connected("direct", "Guest"),
        e.Started(simulation.game.id, "white", chess.STARTING_FEN),
    ]
    assert guest.events[:2] == [
        e.Connected("direct", "Host"),
        e.Started(simulation.game.id, "black", chess.STARTING_FEN),
    ]
    assert host.events[2:] == guest.events[2:]
    assert [(move.ply, move.san) for move in named(host, e.Move)] == [
        (1, "f3"),
        (2, "e5"),
        (3, "g4"),
        (4, "Qh4#"),
    ]
    assert host.events[-1] == e.Over("0-1", "checkmate", host.view.fen)


def test_with_duels_off_a_capture_just_happens():
    simulation = table(duel="off")
    play(simulation, "e4 d5 exd5")
    assert (named(simulation.guest, e.Move)[-1].san, named(simulation.guest, e.DuelStarted)) == ("exd5", [])


@pytest.mark.parametrize("host_color", ["white", "black"])
@pytest.mark.parametrize(("winner", "duel", "board"), [("white", "won", "3P4/8"), ("black", "lost", "3p4/8")])
def test_the_winner_of_a_duel_keeps_the_square(host_color, winner, duel, board):
    simulation = open_duel(color=host_color)
    win_duel(simulation, seat_of(simulation, winner))
    loser = "black" if winner == "white" else "white"
    assert game_events(simulation.host) == game_events(simulation.guest)
    assert game_events(simulation.guest) == [
        e.DuelStarted("white", "d5", "arena"),
        *(event for health in (80, 60, 40, 20, 0) for event in (e.Shot(winner), e.Hit(loser, health, 20))),
        e.DuelEnded(winner),
        e.Move(1, "e4d5", "exd5", duel, f"4k3/7p/8/{board}/8/7P/4K3 b - - 0 1"),
    ]


def test_a_king_that_loses_its_duel_loses_the_game():
    simulation = table(fen="4k3/8/8/8/8/8/4p3/4K3 w - - 0 1")
    play(simulation, "Kxe2")
    win_duel(simulation, simulation.guest)
    assert simulation.game.outcome == Outcome("0-1", "king fell")


def test_a_handicap_goes_by_colour_whoever_attacks():
    simulation = table(fen="4k3/8/8/3p4/4P3/8/8/4K3 b - - 0 1", handicap=(150, 60))
    play(simulation, "dxe4")
    assert [kit.health for kit in simulation.game.duel.setup.kits] == [60, 150]


def test_the_guest_sees_each_change_and_must_be_ready_for_it_again():
    simulation = Simulation(Options())
    simulation.run(0.1)
    guest, changed = simulation.guest, Options(color="black", rules="regicide")
    seen = guest.view.room.revision
    say(simulation, guest, m.Ready(seen))
    assert simulation.host.view.room.member(GUEST).is_ready
    say(simulation, simulation.host, m.Configure(changed))
    say(simulation, guest, m.Ready(seen))  # as if it had crossed the change
    assert (guest.view.options, simulation.room.member(GUEST).is_ready) == (changed, False)
    say(simulation, guest, m.Ready(guest.view.room.revision))
    say(simulation, simulation.host, m.Start())
    assert (simulation.guest.view.color, simulation.guest.view.may_move) == ("white", True)


def test_a_removed_guest_is_told_and_frees_the_seat():
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.host, m.Remove(GUEST))
    assert simulation.guest.seat.farewell.cause == "removed"
    other = simulation.add_program("", PERFECT)
    other.seat = Seat(Identity("\x1b[2J\u202eEve\n" + "e" * 99, avatar=5), 0, 0)
    simulation.connect(other)
    simulation.run(0.1)
    assert (other.view.member.name, other.view.member.avatar) == ("[2JEve " + "e" * 17, 5)


def test_a_random_colour_follows_the_seed():
    assert {table(seed=seed, color="random").host.view.color for seed in range(8)} == {"white", "black"}


def test_clocks_start_once_both_have_moved_and_add_the_increment():
    simulation = table(clock=TimeControl(60, 2))
    simulation.run(5)
    play(simulation, "e4 e5", wait_s=5)
    assert left_s(simulation) == pytest.approx((55, 60), abs=0.01)
    play(simulation, "Nf3", wait_s=10)
    assert left_s(simulation) == pytest.approx((57, 50), abs=0.01)
    view = simulation.guest.view
    assert view.game.clocks.left_ms(
        chess.BLACK, view.referee_time(simulation.guest.clock(simulation.now))
    ) == pytest.approx(50_000, abs=10)


def test_clocks_stand_still_in_a_duel_and_its_loser_gets_the_increment():
    simulation = table(clock=TimeControl(60, 2))
    play(simulation, "e4 d5 exd5", wait_s=1)
    win_duel(simulation, simulation.guest)
    assert left_s(simulation) == pytest.approx((61, 60), abs=0.01)
    simulation.run(AFTERMATH_S + 0.8)
    assert left_s(simulation) == pytest.approx((61, 59), abs=0.01)


def test_a_fallen_flag_ends_the_game():
    simulation = table(clock=TimeControl(5, 0))
    play(simulation, "e4 e5", wait_s=4.9)
    assert simulation.game.phase == "playing"
    simulation.run(0.2)
    assert simulation.guest.view.game.outcome == Outcome("0-1", "timeout")


def test_a_game_can_be_aborted_only_until_both_have_moved():
    early, late = table(), table()
    play(early, "e4 /abort")
    play(late, "e4 e5 /abort")
    assert (early.game.outcome, early.game.white.points, early.game.black.points) == (
        ("*", "aborted"),
        0,
        0,
    )
    assert "no longer" in refusal(late.host)


def test_resigning_works_out_of_turn_and_in_a_duel():
    simulation = open_duel()
    say(simulation, simulation.guest, "/resign")
    assert simulation.game.outcome == Outcome("1-0", "resignation")
    assert simulation.guest.view.duel is None


@pytest.mark.parametrize("answer", ["/accept", "/draw"])
def test_a_draw_needs_both(answer):
    simulation = table()
    play(simulation, "/draw /accept e4")
    assert "no longer open" in refusal(simulation.host)
    assert named(simulation.guest, e.Offered) == [e.Offered("draw", "white")]
    say(simulation, simulation.guest, answer)
    assert simulation.game.outcome == Outcome.draw("agreement")


def test_an_offer_lapses_when_the_other_moves_and_its_answer_is_then_stale():
    simulation = table()
    play(simulation, "/draw e4")
    stale = simulation.game.offer.number
    play(simulation, "e5 /draw")
    say(simulation, simulation.guest, m.Reply(stale, accept=True))
    assert (simulation.game.phase, refusal(simulation.guest)) == ("playing", "That offer is no longer open.")


@pytest.mark.parametrize(("asker", "left"), [("white", 2), ("black", 1)])
def test_a_takeback_makes_it_the_askers_turn_again(asker, left):
    simulation = table()
    play(simulation, "e4 e5 Nf3")
    say(simulation, seat_of(simulation, asker), "/takeback")
    say(simulation, seat_of(simulation, "black" if asker == "white" else "white"), "/accept")
    view = simulation.guest.view
    assert (view.turn, len(view.entries), simulation.guest.events[-1]) == (
        asker,
        left,
        e.Takeback(left, view.fen),
    )
    assert simulation.record.game.plies == simulation.guest.record.game.plies == view.game.plies


def test_no_takeback_reaches_across_a_duel():
    simulation = open_duel()
    win_duel(simulation, simulation.guest)
    play(simulation, "h6 /takeback")
    assert refusal(simulation.host) == "A duel cannot be taken back."


def test_a_rematch_takes_both_votes_swaps_the_colours_and_keeps_the_score():
    simulation = table()
    first = simulation.game.id
    play(simulation, "e4 /resign")
    say(simulation, simulation.host, "/rematch")
    assert simulation.game.id == first
    say(simulation, simulation.guest, "/rematch")
    assert named(simulation.guest, e.Started)[-1] == e.Started(
        simulation.game.id, "white", chess.STARTING_FEN
    )
    play(simulation, "/draw d4 /draw")
    assert simulation.game.id != first
    assert [each.points for each in simulation.room.members] == [1.5, 0.5]


def test_chat_is_cleaned_and_limited():
    simulation = table()
    for _ in range(7):
        say(simulation, simulation.guest, m.Say("good\x07\r\ngame " + "!" * 500), wait_s=0.01)
    assert named(simulation.host, e.Chat) == [e.Chat("Guest", "good game " + "!" * 190)] * 5
    assert "too fast" in refusal(simulation.guest)


def test_the_full_state_every_five_seconds_mends_a_guest_that_went_astray():
    simulation = table()
    play(simulation, "e4")
    simulation.guest.seat.mirror.follow(GUEST, m.Update(game=replace(simulation.game, plies=())), 0.0)
    simulation.run(5)
    assert simulation.guest.view.fen == simulation.host.view.fen


def test_two_players_of_one_name_are_told_apart():
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.guest, m.Introduce("Host", 3))
    assert (simulation.host.view.room.member(GUEST).name, simulation.host.view.room.member(GUEST).avatar) == (
        "Host 2",
        3,
    )


def test_a_flag_that_fell_just_before_a_move_arrived_comes_first():
    simulation = table(clock=TimeControl(15, 5))
    play(simulation, "e4 e5")
    left_s = simulation.game.clocks.left_ms(chess.WHITE, simulation.now) / 1000
    simulation.run(left_s - 0.002)
    simulation.referee.handle(simulation.host.link, framed(m.Move(3, "g1f3")), simulation.now + 0.01)
    assert (simulation.game.outcome, len(simulation.game.plies)) == (("0-1", "timeout"), 2)


def test_everyone_is_told_who_has_aim_assist():
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.guest, m.Assist(True))
    assert [each.has_aim_assist for each in simulation.host.view.room.players] == [False, True]
