"""Games with very short recordings, since each frame of a film takes software OpenGL a tenth of a second."""

import functools

import av
import numpy as np
from msgspec.structs import replace

from battle.duel import TICKS_PER_S
from fpschess.match.messages import Move
from fpschess.match.recording.packed import Fight
from fpschess.match.recording.playback import Playback
from fpschess.store.files.game_file import game_file
from fpschess.store.replays import followed_replay
from simulator.duels import PAWNS, by_side, fought
from simulator.network import Conditions
from simulator.simulation import Simulation


@functools.cache
def short_game(kind="arena", seconds=0.4):
    """Its third and last ply has a duel, of which that much of the end is recorded."""
    simulation = Simulation(replace(PAWNS, duel=kind, handicap=(20, 20)), Conditions(), 2).start()
    white, black = by_side(simulation)
    for number, (program, uci) in enumerate([(white, "h2h3"), (black, "h7h6"), (white, "e4d5")], 1):
        simulation.intend(program, Move(number, uci))
        simulation.run(0.2)
    fought(simulation, 2).run_until(lambda: simulation.host.view.recording(3))
    replay = followed_replay(simulation.host.view, 0)
    whole = replay.recordings[3]
    playback = Playback.of(whole)
    ending = playback.ticks[-1 - round(seconds * TICKS_PER_S) :]
    return replay._replace(
        recordings={3: Fight(whole.game, 3, whole.played, playback.setup, ending).packed()}
    )


def saved(replay, folder):
    (path := folder / "game.fpschess").write_bytes(game_file(replay))
    return path


def pictures_in(path):
    with av.open(path) as film:
        return [frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)]


def sound_in(path):
    with av.open(path) as film:
        return np.hstack([frame.to_ndarray() for frame in film.decode(audio=0)])
