"""Whatever a break takes with it, a request is played once or refused aloud, and no copy loses moves."""

import pytest
from msgspec.structs import replace

from chess_rules.outcome import Outcome
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game.copies import copy_of
from fpschess.match.options import Options
from fpschess.match.protocol.wire import framed
from fpschess.match.seat.keeping import SeatSecret
from fpschess.players.unattended import Unattended
from simulator.network import Conditions, SimulatedPath
from simulator.simulation import PERFECT, Simulation
from tests.support.games import plies
from tests.support.tables import CUT, arrived, cut_for, left_s, named, play, say, table

MATE_IN_7 = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7"


def across_a_break(simulation, line, has_arrived=False):
    """The guest says that just as its link dies, and comes back on a new one."""
    guest = simulation.guest
    guest.down = SimulatedPath(CUT, 0)
    guest.up = guest.up if has_arrived else guest.down
    say(simulation, guest, line, 4)
    simulation.connect(guest)
    simulation.run(0.5)


@pytest.mark.parametrize("has_arrived", [False, True])
@pytest.mark.parametrize(("line", "kind"), [("d5", e.Move), ("Nxe4", e.DuelStarted), ("/resign", e.Over)])
def test_a_move_or_a_resignation_sent_into_a_break_is_played_once(line, kind, has_arrived):
    simulation = table()
    play(simulation, "e4 Nf6 a3")
    for program in (simulation.host, simulation.guest):
        program.events.clear()
    across_a_break(simulation, line, has_arrived)
    assert len(named(simulation.host, kind)) == len(named(simulation.guest, kind)) == 1
    assert (named(simulation.guest, e.Rejected), bool(simulation.guest.seat.unanswered)) == ([], False)


@pytest.mark.parametrize(("line", "code"), [("/accept", "stale"), ("/say hello", "lost")])
def test_what_cannot_be_said_again_is_refused_aloud(line, code):
    simulation = table()
    play(simulation, "/draw")
    across_a_break(simulation, line)
    assert [each.code for each in named(simulation.guest, e.Rejected)] == [code]


def test_a_move_that_the_host_was_killed_with_is_played_once_it_continues():
    simulation = table()
    play(simulation, "e4")
    record = simulation.record
    simulation.guest.down = SimulatedPath(CUT, 0)
    say(simulation, simulation.guest, "e5")
    simulation.restart_host(record)
    simulation.connect(simulation.guest)
    simulation.run(0.5)
    assert [each.uci for each in simulation.game.plies] == ["e2e4", "e7e5"]


def test_a_refused_chat_line_does_not_free_a_move_that_is_still_on_its_way():
    simulation = table()
    play(simulation, "e4")
    for _ in range(6):
        simulation.intend(simulation.guest, m.Say("hi"))
    simulation.guest.up = SimulatedPath(CUT, 0)
    say(simulation, simulation.guest, "e5")
    assert (named(simulation.guest, e.Rejected)[-1].code, simulation.guest.view.may_move) == ("busy", False)


def test_a_guest_has_stored_its_secret_before_it_says_ready_and_so_gets_its_seat_back():
    simulation, kept = Simulation(Options()), []

    def die_on_saying_ready(report):
        kept.extend(report.keeps)
        simulation.guest.is_running &= not any(b'"ready"' in frame.data for frame in report.frames)

    simulation.guest.on_report = die_on_saying_ready
    for program in (simulation.host, simulation.guest):
        program.players = [Unattended(claims=False)]
    simulation.run(2)
    assert (simulation.game.phase, [type(each) for each in kept]) == ("playing", [SeatSecret])
    assert arrived(simulation, secret=kept[0].secret).view.color == "black"


def test_an_ending_is_owed_until_the_guest_has_it_and_a_reopened_game_serves_it():
    simulation = table()
    simulation.guest.is_running = False
    say(simulation, simulation.host, "/resign", 5)
    assert simulation.record.is_owed
    simulation.restart_host(simulation.record)
    back = arrived(simulation, secret=simulation.guest.seat.secret, record=simulation.guest.record)
    assert (back.record.game.outcome, simulation.record.is_owed) == (("0-1", "resignation"), False)
    assert simulation.record.game.black.points == 1


def test_a_link_that_drops_as_the_host_mates_still_brings_the_ending_and_its_acknowledgement():
    simulation = table(color="black")
    play(simulation, "f3 e5 g4")
    simulation.at(simulation.now + 0.01, lambda: simulation.intend(simulation.host, m.Move(4, "d8h4")))
    simulation.at(simulation.now + 1.9, lambda: owed.append(simulation.game.owed))
    owed = []
    cut_for(simulation, 2)
    assert (owed, simulation.game.owed, simulation.guest.record.game.outcome.result) == (
        [("white",)],
        (),
        "0-1",
    )


def behind(moves):
    """The host's disk took two plies of those, and the host has started again."""
    simulation = table(color="black", duel="off")
    play(simulation, "e4 e5")
    stored = simulation.record
    play(simulation, moves.removeprefix("e4 e5"), wait_s=1)
    simulation.guest.is_running = False
    simulation.restart_host(stored)
    return simulation, simulation.guest.record


@pytest.mark.parametrize("moves", [MATE_IN_7, MATE_IN_7.removesuffix(" Qxf7")], ids=["over", "under way"])
def test_a_host_that_lost_moves_takes_them_back_from_the_guest_and_both_are_told(moves):
    simulation, held = behind(moves)
    back = arrived(simulation, secret=simulation.guest.seat.secret, record=held)
    for record in (simulation.record, back.record):
        assert (record.game.plies, record.game.outcome) == (held.game.plies, held.game.outcome)
    assert len(held.game.plies) == len(moves.split())
    assert left_s(simulation)[1] == pytest.approx(598, abs=0.1)
    for program in (simulation.host, back):
        assert "taken back from Guest’s copy" in named(program, e.Notice)[-1].text


def test_a_program_that_leaves_as_soon_as_the_game_is_over_has_heard_that_moves_were_taken_back():
    simulation, held = behind(MATE_IN_7)
    back = arrived(simulation, secret=simulation.guest.seat.secret, record=held)
    for program in (simulation.host, back):
        assert [type(each) for each in named(program, e.Notice | e.Over)] == [e.Notice, e.Over]


@pytest.mark.parametrize(
    "forgery",
    [
        lambda record: replace(record, game=replace(record.game, outcome=Outcome("1-0", "resignation"))),
        lambda record: replace(record, game=replace(record.game, plies=plies("e2e4 e7e5 d2d4"))),
        lambda record: replace(record, seal="9" + record.seal),
        lambda record: replace(record, seal=""),
    ],
    ids=["result", "moves", "time", "no seal"],
)
def test_a_guest_cannot_make_up_a_better_game(forgery):
    simulation, held = behind("e4 e5 Nf3")
    arrived(simulation, secret=simulation.guest.seat.secret, record=forgery(held))
    assert (len(simulation.game.plies), simulation.game.outcome, simulation.game.absences) == (2, None, ())
    assert "cannot take it over" in named(simulation.host, e.Notice)[-1].text


def test_a_copy_from_before_a_takeback_does_not_bring_the_move_back():
    simulation = table()
    play(simulation, "e4 e5 Nf3")
    held = simulation.guest.record
    say(simulation, simulation.host, "/takeback")
    say(simulation, simulation.guest, "/accept")
    simulation.guest.is_running = False
    simulation.restart_host(simulation.record)
    assert len(arrived(simulation, secret=simulation.guest.seat.secret, record=held).view.entries) == 2


def test_a_guest_that_promises_a_copy_and_sends_none_holds_nothing_up_for_long():
    simulation, held = behind("e4 e5 Nf3")
    liar = simulation.add_program("Guest", PERFECT)
    liar.seat.secret, liar.seat.record = simulation.guest.seat.secret, held
    liar.tamper = lambda frame: [] if b'"restore"' in frame.data else [frame]
    simulation.connect(liar)
    simulation.run(11)
    assert (liar.seat.view, len(simulation.game.absences)) == (None, 1)
    assert arrived(simulation, secret=liar.seat.secret).view.may_move


def test_a_guest_cannot_go_back_to_an_earlier_sealed_position():
    simulation = table()
    play(simulation, "e4 e5")
    earlier = simulation.guest.record
    play(simulation, "Nf3 f6")
    simulation.close_link(simulation.guest.link)
    simulation.guest.seat.record = replace(earlier, game=replace(earlier.game, takebacks=9))
    restore = framed(m.Restore(copy_of(earlier.game, earlier.seal)))
    simulation.guest.tamper = lambda frame: [restore if b'"restore"' in frame.data else frame]
    simulation.connect(simulation.guest)
    simulation.run(0.3)
    assert len(simulation.game.plies) == 4
    assert "cannot take it over" in named(simulation.host, e.Notice)[-1].text


def test_a_games_real_ending_stands_though_its_host_has_since_ended_a_shorter_copy():
    simulation, held = behind(MATE_IN_7)
    simulation.run(0.1)
    simulation.intend(simulation.host, m.Resign())
    simulation.run(0.1)
    arrived(simulation, secret=simulation.guest.seat.secret, record=held)
    assert [each.reason for each in named(simulation.host, e.Over)] == ["resignation", "checkmate"]
    assert (len(simulation.record.game.plies), [each.points for each in simulation.room.members]) == (
        7,
        [0, 1],
    )


def test_a_copy_that_comes_after_its_game_was_cleared_away_leads_to_the_lobby():
    simulation, held = behind("e4 e5 Nf3")
    back = simulation.add_program("Guest", Conditions(0.4))
    back.seat.secret, back.seat.record = simulation.guest.seat.secret, held
    simulation.connect(back)
    simulation.run(0.3)
    for request in (m.Resign(), m.Lobby()):
        say(simulation, simulation.host, request, 0.01)
    simulation.run(1)
    assert (back.seat.farewell, back.view.phase) == (None, "lobby")
