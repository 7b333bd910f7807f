"""What crosses the guest's reliable channel from a capture's request to the end of its duel's countdown."""

import random
from typing import NamedTuple

from fpschess.match.game.scoresheet import board_after
from fpschess.match.messages import Move, Packed, Piece
from fpschess.match.options import Loadout, Options
from fpschess.match.protocol.packing import Packing
from fpschess.match.protocol.wire import ANNOUNCEMENTS
from fpschess.players.duel_bot import DuelBot
from netcode.link import Channel, Frame
from simulator.duels import LEVEL
from simulator.simulation import SimulatedProgram, Simulation

DUELS = 4
"""Of a game. Each takes a piece, so the board holds at least 29."""

_MAX_PLIES = 200


class Size(NamedTuple):
    sent: int
    unpacked: int


class _Meter:
    """It sees the link from its first answer on, which unpacking needs."""

    def __init__(self, simulation: Simulation) -> None:
        self._guest, self._packing = simulation.guest, Packing()
        self._size = Size(0, 0)
        simulation.on_frame = self._count

    def take(self) -> Size:
        size, self._size = self._size, Size(0, 0)
        return size

    def _count(self, program: SimulatedProgram, frame: Frame, is_upward: bool) -> None:
        if program is self._guest and frame.channel is Channel.STATE:
            message = None if is_upward else ANNOUNCEMENTS.read(frame.data)
            if isinstance(message, Piece):  # of the duel before, and measured with the recordings
                return
            plain = self._packing.unpack(message.data) if isinstance(message, Packed) else frame.data
            self._size = Size(self._size.sent + len(frame.data), self._size.unpacked + len(plain))


def duel_starts(loadout: Loadout, seed: int) -> list[Size]:
    """Of the first duels of a random game, in which whoever can capture does."""
    options = Options("black" if seed % 2 else "white", loadout=loadout)
    simulation, chance, sizes = Simulation(options, seed=seed), random.Random(seed), []
    meter, programs = _Meter(simulation), (simulation.host, simulation.guest)
    simulation.start()
    for index, program in enumerate(programs):
        program.players = [DuelBot(LEVEL, 2 * seed + index)]
    for ply in range(1, _MAX_PLIES):
        board = board_after(simulation.game.options, simulation.game.plies)
        move = chance.choice(list(board.generate_legal_captures()) or list(board.legal_moves))
        meter.take()
        simulation.intend(next(each for each in programs if each.view.may_move), Move(ply, move.uci()))
        simulation.run(0.01)
        if stretch := simulation.live.stretch:
            simulation.run(stretch.countdown_s(simulation.now))
            sizes.append(meter.take())
        if len(sizes) == DUELS:
            break
        simulation.run_until(lambda: not any(each.view.game.duel for each in programs))
        if simulation.game.outcome:
            break
    return sizes
