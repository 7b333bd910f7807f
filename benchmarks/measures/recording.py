"""What a second of a duel's recording takes on the disk and on the link, and how its hits look again."""

import contextlib
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from battle.arena.duel import ArenaDuel
from battle.arena.sight import trace_shot
from battle.arena.weapons import pellet_aims
from battle.duel import ATTACKER
from benchmarks.figures import Figure
from fpschess.match.recording.packed import Recording
from fpschess.match.recording.playback import Playback
from fpschess.store.recordings import Recordings
from netcode.link import Frame
from simulator.duels import PAWNS, champions, fought, staged
from simulator.network import Conditions
from simulator.simulation import SimulatedProgram, Simulation

_LINK = Conditions(0.15, 0.02, 0.05)
_MOST_DUELS, _TARGET = 48, 3000
_STAGES: dict[str, Callable[[Conditions, int], Simulation]] = {
    "classic": staged,
    "champions": champions,
    "Pong": partial(staged, options=replace(PAWNS, duel="pong")),
}


def measure(call: Namespace) -> Iterator[Figure]:
    every: list[Recording] = []
    for name, stage in _STAGES.items():
        duels = [_recorded(stage(_LINK, seed), seed) for seed in range(min(call.duels, _MOST_DUELS))]
        every += [each for each, _ in duels]
        seconds = sum(each.seconds for each, _ in duels)
        packed = [len(each.data) / each.seconds for each, _ in duels]
        yield Figure(f"A second of duel, packed, costliest, {name}", max(packed), "bytes", at_most=_TARGET)
        sent = sum(size for _, size in duels) / seconds
        yield Figure(f"A second of duel, on the link, mean, {name}", sent, "bytes", at_most=_TARGET)
    arenas = [each for each in every if each.kind == "arena"]
    stored = _stored_bytes(arenas) / sum(each.seconds for each in arenas)
    yield Figure("A second of duel, in the database, mean, arenas", stored, "bytes", at_most=_TARGET)
    from_eyes, as_they_stood = (_share_on_target(arenas, rewinds) for rewinds in (True, False))
    yield Figure("Hits on the target from the shooter's eyes, unbent", from_eyes, "%", baseline=as_they_stood)


def _recorded(simulation: Simulation, seed: int) -> tuple[Recording, int]:
    """With the bytes of its pieces."""
    sizes = []

    def note(program: SimulatedProgram, frame: Frame, is_upward: bool) -> None:
        if program is simulation.guest and frame.data.startswith(b'{"type":"piece"'):
            sizes.append(len(frame.data))

    simulation.on_frame = note
    fought(simulation, seed).run_until(lambda: simulation.guest.view.recording(1))
    return simulation.guest.view.recordings[simulation.game.id, 1], sum(sizes)


def _stored_bytes(recordings: list[Recording]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "recordings.sqlite3")
        with contextlib.closing(Recordings(path, print)) as store:
            for number, each in enumerate(recordings):
                store.save(each._replace(game=f"game{number}"), space_bytes=10**9)
        return path.stat().st_size


def _share_on_target(recordings: list[Recording], rewinds: bool) -> float:
    """Of the hits by weapons whose shots arrive at once."""
    landed = []
    for playback in map(Playback.of, recordings):
        duel = playback.duel
        assert isinstance(duel, ArenaDuel), "only arenas are given"
        for at_s, shot in playback.hits:
            weapon = duel.setup.kits[shot.side].weapon
            if shot.means == "weapon" and not weapon.shell_m_s:
                fighters = playback.at(at_s, shot.side if rewinds else None).fighters(ATTACKER)
                own, other = fighters[shot.side], fighters[1 - shot.side]
                aims = pellet_aims(weapon, own.yaw, own.pitch, own.shots)
                landed.append(
                    any(trace_shot(duel.terrain, own, *aim, other, weapon.pierces).is_hit for aim in aims)
                )
    return 100 * sum(landed) / len(landed)
