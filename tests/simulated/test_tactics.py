"""Tactics over the simulated network, and beside programs that lack them."""

import chess
import pytest

from battle.arena.geometry import angles_to
from battle.arena.sight import chest, eye
from battle.duel import LEFT, RIGHT, TACTIC, Command
from fpschess.match import events as e
from fpschess.match.duels.practice import practice_capture
from fpschess.match.duels.stretch import CHALLENGE_S, COUNTDOWN_S
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.kinds.arena.plain_champions import PLAIN_CHAMPIONS
from fpschess.match.messages import Move
from fpschess.match.options import Options
from fpschess.match.protocol import features
from fpschess.players.duel_bot import DuelBot
from netcode.replica import Control
from simulator.duels import by_side, champions, fought
from simulator.network import Conditions
from simulator.simulation import PERFECT, Simulation
from tests.support.tables import (
    OPEN_FIELD,
    arrived,
    cut_for,
    left_s,
    named,
    play,
    run_to_tick,
    say,
    table,
)

PRESS_TICK = 200
FAR = Conditions(0.15)


class Player:
    """Aims at the other as drawn, and holds whatever `buttons` says for each tick of the fight."""

    def __init__(self, buttons):
        self._buttons = buttons

    def play(self, view, now):
        if samples := view.duel:
            scene, sight, _ = samples.at(view.referee_time(now))
            buttons = self._buttons(samples.own_tick - samples.schedule.countdown_ticks, scene)
            aim = angles_to(eye(scene.own), chest(scene.other))
            yield Control(samples.schedule.serial, Command.of(buttons, *aim), sight)


PRESSER = Player(lambda tick, scene: TACTIC * (tick == PRESS_TICK))


def duel_of(kind, conditions=PERFECT, color="white"):
    fen, capture = practice_capture(kind, chess.PAWN)
    options = Options(color, fen, rules="regicide", loadout="champions")
    simulation = Simulation(options, conditions, arenas=OPEN_FIELD).start()
    say(simulation, by_side(simulation)[0], Move(1, capture.uci()))
    return simulation


def lack_tactics(monkeypatch):
    """For every program that says hello from now on."""
    monkeypatch.setattr(features, "FEATURES", tuple(set(features.FEATURES) - {features.TACTICS}))


@pytest.mark.parametrize("seed", range(0, 24, 4), ids=chess.PIECE_NAMES[1:])
def test_a_seat_predicts_its_tactic_exactly(seed):
    simulation, used = champions(FAR, seed), set()
    for index, program in enumerate((simulation.host, simulation.guest)):
        program.players = [DuelBot(3, seed + index)]
    simulation.run(1)
    prediction = simulation.guest.seat.mirror.replica.prediction
    while simulation.game.duel:
        used.add(prediction.fighter.tactic_ticks)
        simulation.run(0.1)
    assert max(used) > 300
    assert prediction.corrections == 0


@pytest.mark.parametrize("color", ["white", "black"])
def test_a_skewer_hits_the_runner_that_its_screen_showed(color):
    simulation = duel_of(chess.BISHOP, FAR, color)
    bishop, runner = by_side(simulation)
    bishop.players, runner.players = [PRESSER], [Player(lambda tick, _: RIGHT if tick > PRESS_TICK else 0)]
    run_to_tick(simulation, PRESS_TICK + 100)
    assert [(hit.means, hit.head) for hit in named(runner, e.Hit)] == [("skewer", False)]


@pytest.mark.parametrize("color", ["white", "black"])
@pytest.mark.parametrize("kind", [chess.KNIGHT, chess.KING], ids=["fork", "rally"])
@pytest.mark.parametrize("runs", [True, False])
def test_at_150_ms_one_who_runs_on_seeing_the_tell_gets_away(color, kind, runs):
    simulation = duel_of(kind, FAR, color)
    user, target = by_side(simulation)
    user.players = [PRESSER]
    target.players = [Player(lambda _, scene: LEFT * (runs and scene.other.tactic_ticks > 300))]
    run_to_tick(simulation, PRESS_TICK + 100)
    assert named(target, e.Shot)
    assert bool(named(target, e.Hit)) != runs


def test_a_rally_that_was_called_before_a_freeze_falls_after_it():
    simulation = duel_of(chess.KING)
    simulation.host.players = [PRESSER]
    run_to_tick(simulation, PRESS_TICK + 5)
    simulation.host.players = []
    cut_for(simulation, 2)
    assert (simulation.game.duel.freezes, named(simulation.host, e.Hit)) == (1, [])
    simulation.run(COUNTDOWN_S + 1)
    assert {hit.means for hit in named(simulation.host, e.Hit)} == {"rally"}


def test_with_a_player_who_lacks_them_champions_are_plain_and_the_countdown_has_no_lead(monkeypatch):
    lack_tactics(monkeypatch)
    duel = duel_of(chess.QUEEN).game.duel
    queen = duel.setup.kits[0]
    assert (queen.tactic, queen.head_factor, queen.climb_m_s) == (None, 1, 0)
    assert queen.weapon == PLAIN_CHAMPIONS["queen"].weapon
    assert duel.schedule.countdown_ticks == 60 * COUNTDOWN_S


def test_a_player_who_comes_back_without_them_finishes_the_duel_plainly(monkeypatch):
    simulation = duel_of(chess.KING)
    simulation.host.players = [PRESSER]
    run_to_tick(simulation, PRESS_TICK + 5)
    simulation.close_link(simulation.guest.link)
    lack_tactics(monkeypatch)
    simulation.guest = arrived(simulation, secret=simulation.guest.seat.secret)
    duel = simulation.game.duel
    assert (duel.setup.has_tactics, duel.schedule is None) == (False, False)
    assert not {"tactic_ticks", "attacker_spot_x"} & {*duel.checkpoint.world, *duel.checkpoint.fighters[0]}
    assert fought(simulation, 0).game.plies[0].duel


def test_the_challenge_waits_for_the_last_duels_ending_and_no_clock_runs_for_either():
    simulation = table()
    play(simulation, "e4 d5 Nc3 Nf6 exd5")
    simulation.host.players = [DuelBot(5, 0)]
    simulation.run_until(lambda: len(simulation.guest.view.game.plies) == 5)
    before = left_s(simulation)
    play(simulation, "Nxd5", wait_s=0.1)
    countdown_s = simulation.live.stretch.countdown_s(simulation.now)
    assert countdown_s == pytest.approx(AFTERMATH_S + CHALLENGE_S + COUNTDOWN_S - 0.1, abs=0.03)
    simulation.run(countdown_s)
    assert left_s(simulation) == before
