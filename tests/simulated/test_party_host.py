"""What only a party's host may do, and what its program brings back."""

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.room.records import party_reopened
from tests.support.parties import begun, gathered, party_of
from tests.support.tables import arrived, named, say


def test_only_the_host_ends_a_game_whose_player_is_away():
    simulation, (one, two, idle) = begun(3)
    say(simulation, two, m.Leave())
    for program in (one, idle):
        say(simulation, program, "/pass 1")
        assert ([each.code for each in named(program, e.Rejected)], one.view.phase) == (["absent"], "playing")
    say(simulation, simulation.host, "/pass 1")
    assert one.view.game.outcome == ("1-0", "abandonment")


def test_the_result_of_a_knockout_game_stands_once_the_next_is_being_played():
    simulation, (white, black, seed) = begun(3, "knockout")
    say(simulation, white, "/resign", 2)
    (final,) = party_of(simulation).boards
    for program in (black, seed):
        say(simulation, program, m.Begin(final.number))
    before = party_of(simulation)
    say(simulation, simulation.host, m.Rule(before.results[0].number, "1-0"))
    assert [each.code for each in named(simulation.host, e.Rejected)] == ["phase"]
    assert (party_of(simulation), seed.view.phase) == (before, "playing")


def test_a_continued_party_still_asks_a_stranger_for_its_password():
    (simulation, (one, _)), stored = gathered(2), []
    simulation.on_outbox = lambda outbox: stored.extend(filter(None, [outbox.party]))
    for request in (m.Lock("sesame"), m.Start()):
        say(simulation, simulation.host, request)
    simulation.restart_host(party_reopened(stored[-1], [], lambda: "fresh"))
    stranger, back = arrived(simulation, "Stranger"), arrived(simulation, secret=one.seat.secret)
    assert (stranger.seat.view, stranger.seat.farewell.cause) == (None, "password")
    assert back.view.me == one.view.me
