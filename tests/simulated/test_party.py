"""A party's room, with the real referee and real seats."""

from functools import partial

import pytest
from msgspec.structs import replace

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.party.calls import READY_S
from fpschess.match.party.fixtures import STAND_IN_S
from fpschess.match.party.state import PartyRules
from fpschess.match.protocol.proofs import TICKET, proof_of
from fpschess.match.protocol.wire import framed
from fpschess.match.referee.connection import Arrival
from fpschess.players.board_chooser import BoardChooser
from fpschess.players.duel_bot import DuelBot
from fpschess.players.unattended import Unattended
from simulator.duels import CAPTURE, PAWNS
from simulator.network import Conditions
from tests.support.parties import begun, gathered, party_of
from tests.support.tables import ALWAYS, CUT, Marksman, arrived, named, refusal, say, table


def rows(program):
    return {each.name: (each.points, each.games) for each in named(program, e.Standings)[-1].rows}


def game_of(simulation, program):
    return simulation.referee.room.followed_by(program.view.me).state


def name(program):
    return program.view.member.name


def test_two_games_go_on_side_by_side_and_each_is_stored():
    (simulation, (one, two, three, four)), records = begun(4, boards=2), {}
    simulation.on_record = lambda record: records.update({record.game.id: record})
    one.players, four.players = [Marksman(ALWAYS)], [DuelBot(5, 0)]
    for program in (one, three):
        simulation.intend(program, CAPTURE)
    simulation.run_until(lambda: all(each.view.entries for each in (one, two, three, four)))
    say(simulation, two, "/resign", 2)
    duels = [move.duel for each in (one, two, three, four) for move in named(each, e.Move)]
    assert duels == ["won", "won", "lost", "lost"]
    assert [each.view.phase for each in (one, three)] == ["over", "playing"]
    assert {(each.color, each.game.name("white"), each.secrets) for each in records.values()} == {
        (None, name(one), (one.seat.secret, two.seat.secret)),
        (None, name(three), (three.seat.secret, four.seat.secret)),
    }
    for program in (simulation.host, one, four):
        assert named(program, e.Paired) == [
            e.Paired(1, 1, name(one), name(two)),
            e.Paired(2, 2, name(three), name(four)),
        ]
        assert (rows(program)[name(one)], rows(program)[name(two)]) == ((1, 1), (0, 1))


def test_neither_a_pause_nor_an_absence_of_both_players_stops_another_board():
    simulation, (one, two, three, four, five, _) = begun(6, boards=3)
    for program in (one, two):
        simulation.set_conditions(program, CUT)
    for program in (three, four):
        say(simulation, program, "/pause")
    simulation.run(4)
    say(simulation, five, "h3")
    assert {each.color for each in game_of(simulation, one).absences} == {"white", "black"}
    assert (three.view.is_paused, named(five, e.Paused), len(five.view.entries)) == (True, [], 1)
    assert [each.state for each in simulation.host.view.glances] == ["paused", "paused", "chess"]
    simulation.set_conditions(two, Conditions())
    simulation.connect(two)
    simulation.run(31)
    say(simulation, two, m.Decide("claim"))
    assert two.view.game.outcome == ("0-1", "abandonment")


@pytest.mark.parametrize(
    "request_",
    [
        CAPTURE,
        m.Resign(),
        m.Propose("draw"),
        m.Continue(),
        m.Decide("keep"),
        m.Begin(1),
        m.Pass(1),
        m.Rule(1, "1-0"),
        m.Finish(),
        m.Remove(1),
        m.Swap(1, 2),
        m.Arrange(PartyRules()),
        m.Lobby(),
    ],
    ids=lambda each: each.tag,
)
def test_one_who_looks_at_a_game_cannot_act_in_it_or_for_the_host(request_):
    simulation, (*_, idle) = begun(3)
    say(simulation, idle, "/watch 1")
    before = simulation.game, party_of(simulation)
    say(simulation, idle, request_)
    assert (idle.view.game, len(named(idle, e.Rejected))) == (simulation.game, 1)
    assert (simulation.game, party_of(simulation)) == before


def test_a_player_can_neither_look_away_nor_abort():
    simulation, (one, *_) = begun(4, boards=2)
    for line in ("/watch 2", "/abort"):
        say(simulation, one, line)
    assert ([each.code for each in named(one, e.Rejected)], one.view.may_move) == (["phase", "phase"], True)


def test_one_member_moves_for_a_team_and_the_other_fights():
    simulation, players = begun(3, has_teams=True, format="one-game")
    mover, fighter, other = players
    for request in (CAPTURE, m.Resign()):
        say(simulation, fighter, request)
        assert (refusal(fighter), fighter.view.may_move) == ("Your partner makes the moves.", False)
    mover.players = [Marksman(ALWAYS)]
    say(simulation, mover, CAPTURE, 6)
    assert named(other, e.Shot) == []
    fighter.players = [Marksman(ALWAYS)]
    simulation.run_until(lambda: other.view.entries)
    say(simulation, other, "/resign", 2)
    assert rows(other) == {"Guest & Guest 2": (1, 1), "Guest 3": (0, 1)}
    assert {each.record.game.outcome for each in players} == {("1-0", "resignation")}


def test_a_teams_chat_and_arrows_reach_nobody_else():
    simulation, (mover, fighter, *_) = begun(6, has_teams=True)
    simulation.add_spectator()
    hearers, arrow = set(), (m.Shape(12, 28, 1),)

    def listen(program, frame, is_upward):
        if not is_upward and (b"take the pawn" in frame.data or b'"shapes"' in frame.data):
            hearers.add(program)

    simulation.on_frame = listen
    say(simulation, fighter, "/team take the pawn")
    say(simulation, fighter, m.Draw(0, arrow))
    assert (hearers, mover.view.partner_shapes) == ({mover, fighter}, arrow)
    assert named(mover, e.Chat) == [e.Chat(name(fighter), "take the pawn", team=True)]
    say(simulation, mover, "h3")
    assert mover.view.partner_shapes == ()


def test_a_spectator_is_heard_by_those_who_wait_and_not_by_those_who_play():
    simulation, players = begun(3)
    fan = simulation.add_spectator()
    simulation.run(0.3)
    say(simulation, fan, "/say exd5")
    assert [len(named(each, e.Chat)) for each in players] == [0, 0, 1]


def test_a_partner_stands_in_for_one_who_is_away_and_gives_the_role_back():
    simulation, (mover, fighter, other, _) = begun(4, has_teams=True)
    mover.is_running = False
    simulation.run(STAND_IN_S)
    assert other.view.is_paused
    simulation.run(4)
    say(simulation, fighter, "h3")
    back = arrived(simulation, secret=mover.seat.secret)
    say(simulation, other, "h6")
    assert (back.view.may_move, fighter.view.may_move, len(back.record.game.plies)) == (True, False, 2)


def test_a_partner_also_stands_in_during_a_pause_so_that_it_can_be_ended():
    simulation, (mover, fighter, other, _) = begun(4, has_teams=True)
    for program in (mover, other):
        say(simulation, program, "/pause")
    fighter.is_running = False
    simulation.run(STAND_IN_S + 4)
    assert other.view.game.pause
    assert not other.view.is_interrupted
    say(simulation, other, "/continue", 5)
    assert mover.view.may_move


def test_one_who_calls_again_while_its_old_link_is_heard_gets_no_second_seat():
    simulation, (player, _) = begun(2)
    ticket = proof_of(player.seat.secret, TICKET)
    assert not simulation.referee.has_seat_for(ticket, simulation.now)
    assert arrived(simulation, secret=player.seat.secret).seat.farewell.cause == "full"
    player.is_running = False
    simulation.run(1.5)
    assert simulation.referee.has_seat_for(ticket, simulation.now)
    assert arrived(simulation, secret=player.seat.secret).view.me == player.view.me
    assert len(party_of(simulation).contestants) == 2


def test_a_game_waits_for_both_and_one_who_never_is_ready_can_be_passed_over():
    simulation, (slow, eager, third) = gathered(3)
    say(simulation, simulation.host, m.Start())
    say(simulation, eager, m.Begin(1))
    say(simulation, eager, m.Pass(1), READY_S)
    assert (named(eager, e.Rejected)[-1].code, eager.view.followed) == ("absent", None)
    say(simulation, eager, m.Pass(1))
    assert party_of(simulation).boards[0].members == {eager.view.me, third.view.me}
    say(simulation, slow, "/back")
    assert (slow.view.party.contestant(slow.view.me).presence, rows(slow)[name(slow)]) == ("in", (0, 0))


def test_a_call_to_someone_who_has_gone_gives_way_only_to_another_pairing():
    for guests, awaited in ((2, {1, 2}), (3, {2, 3})):
        simulation, (gone, *_) = gathered(guests)
        say(simulation, simulation.host, m.Start())
        gone.is_running = False
        simulation.run(READY_S + 1)
        assert ([each.members for each in party_of(simulation).boards], party_of(simulation).results) == (
            [awaited],
            (),
        )


def test_one_who_is_removed_has_the_end_of_their_game_and_no_party_to_rejoin():
    (simulation, (one, *_)), kept = begun(3), []
    one.on_report = lambda report: kept.extend(report.keeps)
    say(simulation, simulation.host, m.Remove(one.view.me))
    assert (one.record.game.outcome, kept[-1].is_open) == (("0-1", "abandonment"), False)


def test_no_ending_is_owed_to_a_bot_that_was_removed(monkeypatch):
    monkeypatch.setattr("simulator.simulation.Arrival", partial(Arrival, bot_level=1))
    simulation, (one, _) = begun(2)
    say(simulation, simulation.host, m.Remove(one.view.me))
    assert (simulation.record.game.outcome, simulation.record.game.owed) == (("0-1", "abandonment"), ())


def test_one_who_left_comes_back_as_themselves_with_the_end_of_their_game():
    simulation, (one, two, _) = begun(3)
    say(simulation, two, m.Leave())
    two.is_running = False
    say(simulation, simulation.host, "/result 1 ½-½")
    back = arrived(simulation, "Another name", two.seat.secret, two.record)
    assert (back.view.me, name(back), rows(back)[name(back)]) == (two.view.me, name(two), (0.5, 1))
    assert back.record.game.outcome == one.view.game.outcome == ("1/2-1/2", "adjudication")


def test_a_ninth_is_refused_and_may_watch_and_sit_once_someone_is_removed():
    simulation, players = begun(8, "round-robin", boards=4)
    assert arrived(simulation).seat.farewell == m.Farewell("full", "That party is full: it takes 8 players.")
    fan = simulation.add_spectator("Ninth")
    say(simulation, simulation.host, f"/remove {name(players[0])}")
    say(simulation, fan, "/sit")
    assert (players[0].seat.farewell.cause, players[1].view.game.outcome) == (
        "removed",
        ("0-1", "abandonment"),
    )
    assert (len(rows(fan)), rows(fan)[name(players[0])]) == (9, (0, 8))


def test_a_drawn_knockout_game_goes_to_a_duel_of_the_kings():
    simulation, players = begun(2, "knockout", replace(PAWNS, duel="off"))
    for program in players:
        program.players = [Unattended(claims=False)]
        say(simulation, program, "/draw")
    players[0].players.append(DuelBot(5, 0))
    simulation.run_until(lambda: party_of(simulation).stage == "over" and not party_of(simulation).owed)
    assert [each.reason for each in named(players[1], e.Over)] == ["agreement", "duels"]
    assert named(players[1], e.Standings)[-1] == e.Standings(
        (e.Row(name(players[0]), 1, 1), e.Row(name(players[1]), 0, 1)), True
    )


def test_the_next_party_has_the_same_code_and_the_stronger_fighter_may_give_a_handicap():
    simulation, (strong, weak) = begun(2, options=replace(PAWNS, duels_only=5), games=1)
    strong.players = [DuelBot(5, 0)]
    simulation.run_until(lambda: party_of(simulation).stage == "over")
    for request in (m.Lobby(), m.Start()):
        say(simulation, simulation.host, request)
    say(simulation, weak, m.Begin(1, gives_handicap=True))
    assert refusal(weak) == "Only the stronger side can give a handicap."
    say(simulation, weak, m.Begin(1))
    say(simulation, strong, m.Begin(1, gives_handicap=True))
    healths = dict(zip(("white", "black"), weak.view.options.handicap, strict=True))
    assert healths[strong.view.color] == 100 < healths[weak.view.color]
    assert rows(weak) == {name(strong): (0, 0), name(weak): (0, 0)}


def test_ending_the_party_counts_the_games_that_are_on_for_nobody():
    simulation, (one, two, three, _) = begun(4, boards=2)
    say(simulation, two, "/resign")
    say(simulation, simulation.host, "/end")
    assert (three.view.game.outcome.result, named(three, e.Standings)[-1].final) == ("*", True)
    assert sorted(rows(one).values()) == [(0, 0), (0, 0), (0, 1), (1, 1)]


def test_a_big_screen_cuts_to_each_duel_and_sees_it_out():
    simulation, (one, _, three, _) = begun(4, boards=2)
    tv = simulation.add_spectator("TV")
    simulation.run(0.3)
    say(simulation, tv, "/watch 1")
    tv.players, one.players, three.players = [BoardChooser()], [DuelBot(5, 0)], [DuelBot(5, 1)]
    say(simulation, three, CAPTURE, 5)
    say(simulation, one, CAPTURE, 0)
    simulation.run_until(lambda: len(named(tv, e.DuelEnded)) == 2)
    assert [each.id for each in named(tv, e.Started)][-2:] == [each.view.game.id for each in (three, one)]
    simulation.run(0.1)
    assert [each.fen for each in tv.view.glances] == [one.view.fen, three.view.fen]


def test_a_party_that_names_a_stranger_is_the_hosts_fault_and_no_crash():
    simulation, (one, _) = begun(2)
    update = m.Update(party=replace(party_of(simulation), contestants=()))
    one.seat.handle(framed(update), simulation.now)
    assert (one.seat.farewell.cause, len(one.view.party.contestants)) == ("misbehaved", 2)


@pytest.mark.parametrize("count", [1, 3])
def test_in_duels_only_the_two_attack_in_turn_until_one_has_won_that_many(count):
    simulation = table(duels_only=count)
    simulation.guest.players = [DuelBot(5, 0)]
    say(simulation, simulation.host, "Kxe5")
    simulation.run_until(lambda: simulation.guest.view.phase == "over")
    guest = simulation.guest
    assert [each.attacker for each in named(guest, e.DuelStarted)] == ["white", "black", "white"][:count]
    assert (named(guest, e.Move), guest.record.game.outcome) == ([], ("0-1", "duels"))
    assert refusal(simulation.host) == "This game has only duels."
