"""The size of what the game hands to its data channels."""

import statistics
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from benchmarks.figures import Figure
from benchmarks.harness.positions import long_game
from benchmarks.simulated.duel_starts import duel_starts
from fpschess.match.messages import Move
from fpschess.match.options import Loadout, Options
from netcode import packets
from netcode.link import Frame
from simulator.duels import champions, fought, staged
from simulator.simulation import PERFECT, SimulatedProgram, Simulation

_GAMES = 4


def measure(call: Namespace) -> Iterator[Figure]:
    yield Figure("A move, both ways, largest", max(_move_sizes()), "bytes", at_most=300)
    for loadout, stage in (("classic", staged), ("champions", champions)):
        sizes: dict[bytes, list[int]] = defaultdict(list)
        for seed in range(24):
            frames = _guest_frames(simulation := stage(PERFECT, seed))
            fought(simulation, seed)
            for frame in frames:
                sizes[packets.COMMANDS if packets.holds_commands(frame.data) else frame.data[:1]].append(
                    len(frame.data)
                )
        for way, kind in (("from", packets.COMMANDS), ("to", packets.SNAPSHOT)):
            name = f"A battle update {way} the guest, mean, {loadout}"
            yield Figure(name, statistics.mean(sizes[kind]), "bytes", at_most=60)
    yield Figure("A heartbeat", statistics.mean(sizes[packets.PULSE]), "bytes")
    games = [duel_starts(loadout, seed) for loadout in get_args(Loadout) for seed in range(_GAMES)]
    first = max(starts[0] for starts in games)
    later = max(each for starts in games for each in starts[1:])
    name = "Starting a duel on a full board"
    yield Figure(f"{name}, a link's first, largest", first.sent, "bytes", baseline=first.unpacked)
    yield Figure(f"{name}, after a link's first, largest", later.sent, "bytes", None, 2000, later.unpacked)


def _guest_frames(simulation: Simulation) -> list[Frame]:
    """Fills with all that crosses the guest's link from now on."""
    frames = []

    def note(program: SimulatedProgram, frame: Frame, is_upward: bool) -> None:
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
