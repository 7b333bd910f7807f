"""One duel between two equal bots on the simulated network, ready to be fought."""

from typing import Any

import chess
from msgspec.structs import replace

from fpschess.match.duels.practice import practice_capture
from fpschess.match.game.scoresheet import duel_winners
from fpschess.match.messages import Move
from fpschess.match.options import Options
from fpschess.match.party.state import PartyRules
from fpschess.players.duel_bot import DuelBot
from fpschess.players.unattended import Unattended
from netcode.authority import Authority
from simulator.network import Conditions
from simulator.simulation import SimulatedProgram, Simulation

PAWNS = Options(fen="4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1")
CAPTURE = Move(1, "e4d5")
LEVEL = 3


def staged(
    conditions: Conditions,
    seed: int,
    options: Options = PAWNS,
    authority_type: type[Authority[Any, Any]] = Authority,
    drift: float = 0.0,
    capture: Move = CAPTURE,
) -> Simulation:
    """The seats take turns to attack, and with that to have each spawn. The countdown has begun."""
    options = replace(options, color="black" if seed % 2 else "white")
    simulation = Simulation(options, conditions, seed, drift, authority_type).start()
    simulation.intend(by_side(simulation)[0], capture)
    simulation.run_until(lambda: simulation.game.duel)
    return simulation


def champions(
    conditions: Conditions, seed: int, authority_type: type[Authority[Any, Any]] = Authority
) -> Simulation:
    """Like against like. The kinds of piece take turns."""
    kind = chess.PIECE_TYPES[seed // 4 % len(chess.PIECE_TYPES)]
    fen, capture = practice_capture(kind, kind)
    options = Options(fen=fen, rules="regicide", loadout="champions")
    return staged(conditions, seed, options, authority_type, capture=Move(1, capture.uci()))


def far_player_wins(
    near: Conditions, far: Conditions, seed: int, authority_type: type[Authority[Any, Any]]
) -> bool:
    """In a party whose host sits out. The two take turns to attack."""
    rules = PartyRules("one-game", host_plays=False)
    simulation = Simulation(
        replace(PAWNS, color="black" if seed % 2 else "white"), far, seed, 0.0, authority_type, party=rules
    )
    simulation.run_until(lambda: simulation.guest.seat.view)
    simulation.connect(other := simulation.add_program("Near", near, offset_s=seed))
    simulation.host.players = [Unattended(claims=False, players=2)]
    for index, program in enumerate(players := (simulation.guest, other)):
        program.players = [Unattended(claims=False), DuelBot(LEVEL, 2 * seed + index)]
    simulation.run_until(lambda: all(each.seat.mirror.game for each in players))
    simulation.intend(players[seed % 2], CAPTURE)
    simulation.run_until(lambda: simulation.game.plies)
    return duel_winners(simulation.game) == [simulation.guest.view.color]


def by_side(simulation: Simulation) -> tuple[SimulatedProgram, SimulatedProgram]:
    """The attacker's program and the defender's."""
    host, guest = simulation.host, simulation.guest
    return (host, guest) if host.view.color == "white" else (guest, host)


def fought(simulation: Simulation, seed: int) -> Simulation:
    for index, program in enumerate((simulation.host, simulation.guest)):
        program.players = [DuelBot(LEVEL, 2 * seed + index)]
    simulation.run_until(lambda: simulation.game.plies, limit_s=600)
    return simulation
