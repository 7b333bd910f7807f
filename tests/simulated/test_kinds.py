"""Champions and Pong over the simulated network."""

import itertools

import chess
import pytest
from msgspec.structs import replace

from battle.arena.geometry import angles_to
from battle.arena.sight import eye
from battle.arena.weapons import burst_of
from battle.duel import ABILITY, FIRE, LEFT, RIGHT, Command
from battle.pong import tuning as pong
from battle.pong.ball import end_of, width_of
from fpschess.match import events as e
from fpschess.match.duels.practice import practice_capture
from fpschess.match.messages import Move, Propose
from fpschess.match.options import Options
from fpschess.players.duel_bot import DuelBot
from netcode.link import Channel
from netcode.replica import Control
from simulator.duels import PAWNS, by_side, champions, fought, staged
from simulator.network import Conditions
from simulator.simulation import Simulation
from tests.support.tables import (
    CUT,
    OPEN_FIELD,
    Marksman,
    game_events,
    named,
    open_duel,
    run_to_tick,
    say,
    table,
)

LOSSY = Conditions(0.1, loss=0.05)


@pytest.mark.parametrize("seed", range(0, 24, 4), ids=chess.PIECE_NAMES[1:])
def test_every_champion_is_predicted_exactly_and_both_sides_agree(seed):
    simulation = champions(LOSSY, seed)
    simulation.run(1)
    replica, stretch = simulation.guest.seat.mirror.replica, simulation.live.stretch
    fought(simulation, seed).run(1)
    assert (replica.prediction.corrections, stretch.authority.missed_commands) == (0, [0, 0])
    assert game_events(simulation.host) == game_events(simulation.guest)
    assert len(named(simulation.guest, e.Hit)) > 2


class Gunner:
    """Fires shells at where the other is drawn, and notes which of them its own screen shows to hit."""

    def __init__(self):
        self.seen, self._shown = {}, None

    def play(self, view, now):
        if samples := view.duel:
            own, duel = samples.own[-1], samples.duel
            if own.shell_ticks and own.shots not in self.seen:
                burst = burst_of(duel.terrain, duel.setup.kits[0].weapon, own, self._shown)
                self.seen |= {own.shots: burst.is_direct} if burst else {}
            scene, sight, _ = samples.at(view.referee_time(now))
            self._shown, aim = scene.other, angles_to(eye(scene.own), eye(scene.other))
            yield Control(samples.schedule.serial, Command.of(FIRE, aim[0], 0), sight)


class Weaver:
    def play(self, view, now):
        if samples := view.duel:
            command = Command.of(LEFT if samples.own_tick % 34 < 17 else RIGHT, samples.own[-1].yaw, 0)
            yield Control(samples.schedule.serial, command, samples.at(view.referee_time(now)).sight)


@pytest.mark.parametrize("color", ["white", "black"])
def test_a_shell_hits_exactly_when_its_shooters_screen_shows_that_it_does(color):
    fen, capture = practice_capture(chess.ROOK, chess.PAWN)
    options = Options(color, fen, rules="regicide", loadout="champions", handicap=(500, 500))
    simulation, gunner = Simulation(options, Conditions(0.15), arenas=OPEN_FIELD).start(), Gunner()
    shooter, target = by_side(simulation)
    shooter.players, target.players = [gunner], [Weaver()]
    say(simulation, shooter, Move(1, capture.uci()), 14)
    pairs = itertools.pairwise([*shooter.events, None])
    ruled = [isinstance(after, e.Hit) for event, after in pairs if isinstance(event, e.Shot)]
    assert ruled == list(gunner.seen.values())[: len(ruled)]
    assert 1 < sum(ruled) < len(ruled) - 1


class Watcher:
    """Looks at frames of Pong, as a person would, and notes how far from its paddle's edge each ball came."""

    def __init__(self):
        self.margins, self.leaps, self._before = {}, [], None

    def play(self, view, now):
        if samples := view.duel:
            own, _, court = samples.at(view.referee_time(now)).scene
            end, before, self._before = end_of(samples.side), self._before or court, court
            if not court.wait_ticks:
                self.leaps.append(abs(court.z - before.z))
            if 0 <= pong.PADDLE_Z - end * court.z < end * court.vz / 60 and not court.wait_ticks:
                x = court.x + court.vx * (end * pong.PADDLE_Z - court.z) / court.vz
                reach = width_of(samples.duel.setup, samples.side, court) / 2 + pong.BALL_RADIUS
                self.margins[court.attacker_points + court.defender_points, court.returns] = reach - abs(
                    x - own.x
                )
        return ()


@pytest.mark.parametrize("seed", range(4))
def test_in_pong_a_return_that_was_good_on_the_screen_counts_at_150_ms(seed):
    simulation, watchers, returned = staged(Conditions(0.15), seed, replace(PAWNS, duel="pong")), [], set()
    for index, program in enumerate(by_side(simulation)):
        watchers.append(Watcher())
        program.players = [DuelBot(4, 2 * seed + index), watchers[-1]]
    while stretch := simulation.live.stretch:
        court = stretch.authority.standing.world
        returned.add((court.attacker_points + court.defender_points, court.returns - 1))
        simulation.run(0.1)
    good = {ball for each in watchers for ball, margin in each.margins.items() if margin > 0}
    assert len(good) > 4
    assert good <= returned
    assert max(leap for each in watchers for leap in each.leaps) < 1
    simulation.run(1)
    assert game_events(simulation.host) == game_events(simulation.guest)


def test_pong_ends_between_players_who_stand_still():
    simulation = staged(LOSSY, 0, replace(PAWNS, duel="pong"))
    simulation.run_until(lambda: simulation.guest.view.entries, limit_s=30)
    assert named(simulation.guest, e.Move)[0].duel in ("won", "lost")


@pytest.mark.parametrize(("proposed", "then"), [(None, (100, 150)), ((100, 200), (200, 100))])
def test_a_handicap_stays_with_its_player_in_a_rematch_unless_both_agree_to_another(proposed, then):
    simulation = table(handicap=(150, 100))
    say(simulation, simulation.host, "/resign")
    say(simulation, simulation.host, Propose("rematch", proposed))
    say(simulation, simulation.guest, Propose("rematch", (10, 500)))
    if proposed:  # a plain proposal that crossed it on the way agrees to nothing
        say(simulation, simulation.guest, "/rematch")
    assert simulation.game.phase == "over"
    say(simulation, simulation.guest, "/accept")
    assert (simulation.host.view.color, simulation.guest.view.options.handicap) == ("black", then)


def test_a_shell_lands_though_its_shooter_falls_silent():
    fen, capture = practice_capture(chess.ROOK, chess.PAWN)
    options = Options("black", fen, rules="regicide", loadout="champions")
    simulation = Simulation(options, arenas=OPEN_FIELD).start()
    simulation.guest.players = [Marksman(ticks=[10])]
    say(simulation, simulation.guest, Move(1, capture.uci()))
    run_to_tick(simulation, 12)
    simulation.set_conditions(simulation.guest, CUT)
    simulation.run(1)
    assert len(named(simulation.host, e.Hit)) == 1


def test_in_pong_every_silence_stops_the_ball_so_none_scores():
    simulation = staged(Conditions(), 0, replace(PAWNS, duel="pong"))
    for _ in range(5):
        simulation.set_conditions(
            simulation.guest, Conditions(outages=((simulation.now, simulation.now + 1),))
        )
        simulation.run(0.8)
        assert simulation.game.duel.schedule is None
        simulation.run(1)


def test_a_tap_on_the_ability_counts_though_it_is_over_before_the_next_tick():
    simulation = open_duel(loadout="champions")
    run_to_tick(simulation, 10.2)
    samples = simulation.host.view.duel
    for buttons in (ABILITY, 0):
        simulation.intend(
            simulation.host,
            Control(samples.schedule.serial, Command(buttons), samples.at(simulation.now).sight),
        )
    simulation.run(0.3)
    assert simulation.guest.view.duel.other.states[-1].cooldown_ticks


def test_the_full_state_comes_every_5_s_but_never_among_a_duels_packets():
    simulation, states = open_duel(), []
    simulation.on_frame = lambda program, frame, is_upward: (
        states.append(frame) if frame.channel is Channel.STATE and not is_upward else None
    )
    simulation.run(11)
    assert states == []
    fought(simulation, 0).run(1)
    states.clear()
    simulation.run(10)
    assert len(states) == 4  # to each of two seats
