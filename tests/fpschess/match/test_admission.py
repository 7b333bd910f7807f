import pytest

from fpschess.match import messages as m
from fpschess.match.duels.stretch import CHALLENGE_S
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.options import Options
from fpschess.match.protocol.proofs import TICKET, proof_of
from fpschess.match.protocol.wire import framed
from fpschess.match.room import admission
from fpschess.match.seat.seat import Identity, Seat
from fpschess.players.duel_bot import DuelBot
from netcode.link import Channel
from simulator.simulation import PERFECT, Simulation
from tests.support.tables import CUT, GUEST, cut_for, play, refusal, say, table

PASSWORD = "pâté for two"


@pytest.fixture
def locked():
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.host, m.Remove(GUEST))
    say(simulation, simulation.host, m.Lock(PASSWORD))
    return simulation


def knock(simulation, password="", secret="", origin="guest", tamper=None):
    program = simulation.add_program("Caller", PERFECT)
    program.seat.password, program.seat.secret, program.tamper = password, secret, tamper or program.tamper
    simulation.connect(program, origin)
    simulation.run(0.1)
    return program


def test_only_the_password_gets_in_however_its_accents_are_typed(locked):
    assert knock(locked).seat.farewell.reason == "That game needs a password."
    assert knock(locked, "pate for two").seat.farewell.reason == "That password is wrong."
    assert knock(locked, "pa\u0302te\u0301 for two").view.room.is_locked


def test_only_the_host_sets_it():
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.guest, m.Lock("mine now"))
    assert (refusal(simulation.guest), simulation.referee.admission.password) == (
        "Only the host can set a password.",
        "",
    )


def test_guessing_is_slowed_for_the_guesser_alone(locked):
    reasons = [knock(locked, f"guess {number}").seat.farewell.reason for number in range(7)]
    assert ["Too many" in reason for reason in reasons] == [False] * admission.GUESSES + [True] * 2
    assert "Too many" in knock(locked, PASSWORD).seat.farewell.reason
    assert knock(locked, PASSWORD, origin="friend").seat.farewell is None


def test_a_locked_game_that_is_opened_again_for_its_ending_lets_no_stranger_look(locked):
    say(locked, locked.host, m.Admit(True))
    locked.guest = knock(locked, PASSWORD)
    play(locked.start(), "e4")
    say(locked, locked.host, "/resign")
    locked.restart_host(locked.record)
    stranger = locked.add_spectator()
    locked.run(0.3)
    assert (stranger.seat.view, stranger.seat.farewell.cause) == (None, "full")


def test_guessing_from_many_addresses_is_slowed_too(locked):
    reasons = [
        knock(locked, "guess", origin=f"address {number}").seat.farewell.reason for number in range(60)
    ]
    assert sum("wrong." in reason for reason in reasons) < 40


def test_a_hello_holds_neither_password_nor_secret_and_is_worthless_on_another_link(locked):
    overheard = []

    def eavesdrop(frame):
        overheard.append(frame)
        return []

    knock(locked, PASSWORD, secret="0123456789abcdef", tamper=eavesdrop)
    assert b"for two" not in overheard[0].data
    assert b"0123456789abcdef" not in overheard[0].data
    assert (
        "wrong"
        in knock(
            locked, tamper=lambda frame: overheard[:1] if frame.channel is Channel.STATE else []
        ).seat.farewell.reason
    )


def test_the_ticket_that_crosses_plain_http_gets_an_offer_but_not_the_seat():
    simulation = table()
    simulation.set_conditions(simulation.guest, CUT)
    simulation.run(2)
    ticket = proof_of(simulation.guest.seat.secret, TICKET)
    hello = framed(m.Hello(m.PROTOCOL, "", seat_proof=ticket))
    assert simulation.referee.has_seat_for(ticket, simulation.now)
    assert not simulation.referee.has_seat_for("", simulation.now)
    assert knock(simulation, tamper=lambda frame: [hello]).seat.farewell.cause == "full"


def test_a_game_by_invite_pauses_without_a_countdown():
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.host, m.Remove(GUEST))
    simulation.guest = knock(simulation, origin="invite")
    simulation.start().set_conditions(simulation.guest, CUT)
    simulation.run(100)
    say(simulation, simulation.host, m.Decide("claim"))
    assert (
        simulation.game.phase,
        simulation.guest.events[-1].grace_s,
        simulation.game.absences[0].until,
    ) == (
        "playing",
        None,
        None,
    )


def briefed_duel():
    simulation = Simulation(Options())
    simulation.run(0.1)
    say(simulation, simulation.host, m.Remove(GUEST))
    simulation.guest = simulation.add_program("", PERFECT)
    simulation.guest.seat = Seat(Identity("Newcomer", wants_briefing=True), 0, simulation.now)
    simulation.connect(simulation.guest)
    play(simulation.start(), "e4 d5 exd5", wait_s=0.1)
    return simulation


def countdown_s(simulation):
    return simulation.host.view.duel.at(simulation.now).countdown_s


def test_the_first_duel_waits_for_a_player_with_a_screen_but_only_15_s():
    simulation = briefed_duel()
    assert countdown_s(simulation) == pytest.approx(CHALLENGE_S + 17.9)
    simulation.run(CHALLENGE_S + 16)
    say(simulation, simulation.guest, m.Brace(), wait_s=0.1)
    assert countdown_s(simulation) == pytest.approx(1.8)


def test_being_ready_cuts_the_wait_short_and_later_duels_have_none():
    simulation = briefed_duel()
    say(simulation, simulation.guest, m.Brace(), wait_s=0.1)
    assert countdown_s(simulation) == pytest.approx(2.9)
    simulation.host.players = [DuelBot(5, 0)]
    simulation.run_until(lambda: len(simulation.game.plies) == 3)
    simulation.run(AFTERMATH_S)
    play(simulation, "Qxd5", wait_s=0.1)
    assert countdown_s(simulation) == pytest.approx(CHALLENGE_S + 2.9)


@pytest.mark.parametrize(("after_s", "is_briefed_again"), [(0.5, True), (17, False)])
def test_a_freeze_keeps_the_briefing_only_for_one_who_was_still_reading(after_s, is_briefed_again):
    simulation = briefed_duel()
    simulation.run(after_s)
    cut_for(simulation, 1)
    assert simulation.game.duel.freezes == 1
    assert (countdown_s(simulation) > 10) == is_briefed_again
