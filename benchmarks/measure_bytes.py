"""The size of what the game hands to its data channels."""

import statistics
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.duels import fought, staged
from benchmarks.figures import Figure
from benchmarks.measure_move import long_game
from benchmarks.simulation import PERFECT, Program, Simulation
from fpschess.match.messages import Move
from fpschess.match.options import Options
from netcode import packets
from netcode.link import Frame


def measure(call: Namespace) -> Iterator[Figure]:
    yield Figure("A move, both ways, largest", max(_move_sizes()), "bytes", at_most=300)
    sizes: dict[bytes, list[int]] = defaultdict(list)
    for seed in range(12):
        simulation = staged(PERFECT, seed)
        frames = _guest_frames(simulation)
        fought(simulation, seed)
        for frame in frames:
            sizes[frame.data[:1]].append(len(frame.data))
    yield Figure(
        "A battle update from the guest, mean", statistics.mean(sizes[packets.COMMANDS]), "bytes", at_most=60
    )
    yield Figure(
        "A battle update to the guest, mean", statistics.mean(sizes[packets.SNAPSHOT]), "bytes", at_most=60
    )
    yield Figure("A heartbeat", statistics.mean(sizes[packets.PULSE]), "bytes")


def _guest_frames(simulation: Simulation) -> list[Frame]:
    """Fills with all that crosses the guest's link from now on."""
    frames = []

    def note(program: Program, frame: Frame, is_upward: bool) -> None:
        if program is simulation.guest:
            frames.append(frame)

    simulation.on_frame = note
    return frames


def _move_sizes() -> Iterator[int]:
    """Everything reliable from the request to its answer, so a full state sent instead would show."""
    simulation = Simulation(Options(duel="off")).start()
    frames = _guest_frames(simulation)
    for ply, uci in enumerate(long_game(0), 1):
        frames.clear()
        simulation.intend(simulation.host if ply % 2 else simulation.guest, Move(ply, uci))
        simulation.run(0.01)
        yield sum(len(frame.data) for frame in frames if frame.data.startswith(b"{"))
