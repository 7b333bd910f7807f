"""What the network takes from each clock, in a simulated game in which nobody thinks at all."""

import contextlib
from functools import partial
from typing import NamedTuple
from unittest import mock

from benchmarks.harness.positions import long_game
from chess_rules.clocks import TimeControl
from fpschess.match.game.timing import LagQuota
from fpschess.match.messages import Move
from fpschess.match.options import Options, turn_of
from simulator.network import Conditions
from simulator.simulation import SimulatedProgram, Simulation

MOVES = 40
_BULLET = TimeControl(60, 0)


class Losses(NamedTuple):
    gap_s: float
    host_s: float
    guest_s: float


def clock_losses(link: Conditions, credits_lag: bool, seed: int) -> Losses:
    """The seats take turns to have White."""
    options = Options("black" if seed % 2 else "white", clock=_BULLET, duel="off")
    simulation = Simulation(options, link, seed).start()
    programs = simulation.host, simulation.guest
    with contextlib.nullcontext() if credits_lag else mock.patch.object(LagQuota, "take", return_value=0.0):
        for ply, uci in enumerate(long_game(seed)[: 2 * MOVES], 1):
            mover = programs[(ply + seed + 1) % 2]
            simulation.run_until(partial(_is_to_play, mover, ply))
            simulation.intend(mover, Move(ply, uci))
        simulation.run_until(lambda: len(simulation.game.plies) == 2 * MOVES)
    clocks = simulation.game.clocks
    assert clocks
    host_s, guest_s = (
        _BULLET.base_s - clocks.left_ms(turn_of(each.view.color), simulation.now) / 1000 for each in programs
    )
    return Losses(abs(host_s - guest_s), host_s, guest_s)


def _is_to_play(program: SimulatedProgram, ply: int) -> bool:
    return program.view.may_move and len(program.view.entries) == ply - 1
