"""What holds for every duel of turns, over the simulated network."""

import pytest
from msgspec.structs import replace

from battle.duel import ATTACKER
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.protocol.wire import REQUESTS, framed
from fpschess.match.recording.playback import Playback
from fpschess.players.duel_bot import DuelBot
from netcode.link import Channel
from simulator.network import Conditions
from tests.support.tables import arrived, cut_for, named, say
from tests.support.turns import TURN_KINDS, decided, state_in, turn_duel, under_way

POOR = Conditions(0.15, jitter_s=0.03, loss=0.1)
every_kind = pytest.mark.parametrize("kind", TURN_KINDS)


def story(program):
    return named(program, e.DuelStarted | e.DuelAction | e.DuelEnded | e.Move)


def deeds_in(simulation):
    return list(simulation.live.stretch.rules.deeds(state_in(simulation)))


@every_kind
def test_players_a_spectator_and_the_recording_tell_the_same_duel_on_a_poor_link(kind):
    simulation = turn_duel(kind, POOR, levels=(3, 3))
    fan = simulation.add_spectator(conditions=POOR)
    host, guest = decided(simulation).host, simulation.guest
    simulation.run_until(lambda: all(each.view.recording(1) for each in (host, guest, fan)))
    assert story(host) == story(guest) == story(fan)
    assert (story(host)[0].kind, named(guest, e.Rejected)) == (kind, [])
    playback = Playback.of(guest.view.recording(1))
    last = playback.at(playback.seconds + 0.1).world.state
    assert last == fan.view.aftermath.samples.world.state
    assert (
        [deed.action for deed in playback.duel.deeds(last)]
        == [each.action for each in named(host, e.DuelAction)]
        != []
    )
    assert (last.winner == ATTACKER) == (simulation.game.plies[0].duel == "won")
    assert playback.at(0).world.state.winner is None


@every_kind
@pytest.mark.parametrize("duels_only", [0, 1])
def test_it_ends_when_nobody_acts(kind, duels_only):
    simulation = turn_duel(kind, duels_only=duels_only)
    assert len(named(decided(simulation).guest, e.DuelEnded)) == 1
    assert simulation.now < (540 if duels_only else 190)


@every_kind
def test_nonsense_an_early_act_and_a_spectators_are_refused_and_change_nothing(kind):
    simulation = turn_duel(kind)
    host, fan = simulation.host, simulation.add_spectator()
    say(simulation, host, "/play 4")
    before = state_in(under_way(simulation))
    for program, line in (
        (host, "/play z99"),
        (host, "/play"),
        (host, "/play " + "a" * 150),
        (fan, "/play 4"),
    ):
        say(simulation, program, line, 0.05)
    say(simulation, host, m.Act("fire", before.cue + 5), 0.05)
    say(simulation, fan, m.Act("fire", before.cue), 0.05)
    assert (len(named(host, e.Rejected)), [each.code for each in named(fan, e.Rejected)]) == (
        5,
        ["watching"] * 2,
    )
    assert (state_in(simulation), host.view.duel.world.unanswered) == (before, ())


@every_kind
def test_a_guest_and_then_the_host_come_back_in_mid_duel_and_nothing_that_was_done_is_lost(kind):
    simulation = turn_duel(kind, seed=3, levels=(4, 4))
    simulation.run_until(lambda: state_in(simulation).cue)
    simulation.run(0 if kind == "mate-race" else 7)
    simulation.guest.is_running = False
    simulation.run(4)
    done, old = named(simulation.host, e.DuelAction), simulation.guest.seat
    guest = simulation.guest = arrived(simulation, secret=old.secret, record=old.record)
    own = under_way(simulation).guest.view.duel.world.state
    assert own == simulation.live.stretch.rules.view_for(state_in(simulation), 1)
    simulation.restart_host(simulation.record)
    simulation.connect(guest)
    simulation.host.players, guest.players = [DuelBot(3, 1)], [DuelBot(3, 2)]
    ended = decided(simulation).guest.view.aftermath.samples
    assert [each.action for each in ended.duel.deeds(ended.world.state)][: len(done)] == [
        each.action for each in done
    ]
    assert kind == "mate-race" or done


@every_kind
def test_a_pause_or_a_hiccup_lets_no_time_run_out(kind):
    simulation = under_way(turn_duel(kind))
    cut_for(simulation, 2)
    say(simulation, simulation.host, "/pause")
    say(simulation, simulation.guest, "/accept", 100)
    say(simulation, simulation.guest, "/play 1")
    say(simulation, simulation.guest, "/continue")
    assert (deeds_in(under_way(simulation)), simulation.game.plies) == ([], ())
    assert [each.code for each in named(simulation.guest, e.Rejected)] == ["turn"]


def test_a_slow_link_leaves_the_whole_turn_and_an_act_that_is_sent_twice_counts_once():
    simulation = under_way(turn_duel("four-in-a-row", Conditions(0.4)))
    say(simulation, simulation.host, "/play 1", 0.2)
    simulation.run(3.95)
    simulation.guest.tamper = lambda frame: [frame] * (2 if frame.channel is Channel.STATE else 1)
    say(simulation, simulation.guest, "/play 2", 1)
    assert [(each.by, each.action, each.forced) for each in named(simulation.host, e.DuelAction)] == [
        ("white", "1", False),
        ("black", "2", False),
    ]


def test_a_modified_guest_can_claim_no_more_time_back_than_its_link_explains():
    def boast(frame):
        request = REQUESTS.read(frame.data) if frame.channel is Channel.STATE else None
        return [framed(replace(request, after_ms=0)) if isinstance(request, m.Act) else frame]

    simulation = turn_duel("mate-race", seed=2)
    simulation.guest.players, simulation.guest.tamper = [DuelBot(3, 1)], boast
    began = under_way(simulation).now
    simulation.run_until(lambda: state_in(simulation).finds[1])
    assert 0 < simulation.now - began - state_in(simulation).finds[1].after_ms / 1000 < 1.2


def test_a_state_that_cannot_be_shown_makes_a_seat_leave_and_not_crash():
    simulation = under_way(turn_duel("four-in-a-row"))
    guest = simulation.guest
    guest.seat.handle(framed(m.Turn({"drops": [[9]]})), guest.clock(simulation.now))
    assert "cannot be shown" in guest.seat.farewell.reason
