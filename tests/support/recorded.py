"""Games with recorded duels, fought by bots on the simulated network."""

import contextlib
import functools

from fpschess.match.options import Options
from fpschess.players.duel_bot import DuelBot
from fpschess.store.recordings import Recordings
from fpschess.store.replays import followed_replay
from simulator.simulation import Simulation
from tests.support.games import records_in
from tests.support.tables import OPEN_FIELD, play

DELIVERY_S = 1.0


@functools.cache
def recorded_game(duel="arena"):
    """The replay of six plies, of which the third and the sixth are duels."""
    options = Options(duel=duel, fen="4k3/1p1p3p/8/8/2P1P3/8/7P/4K3 b - - 0 1", clock=None)
    simulation = Simulation(options, arenas=OPEN_FIELD).start()
    simulation.host.players, simulation.guest.players = [DuelBot(5, 1)], [DuelBot(3, 2)]
    for ply, move in enumerate(("b5", "h3", "bxc4", "e5", "d5", "exd6"), 1):
        play(simulation, move)
        simulation.run_until(lambda ply=ply: len(simulation.guest.view.game.plies) == ply)
    simulation.run(DELIVERY_S)
    return followed_replay(simulation.host.view, 1_800_000_000)


def recordings_in(folder):
    """By ply, those of the latest game in that data folder."""
    with contextlib.closing(Recordings(folder / "recordings.sqlite3", print)) as store:
        return store.of_game(records_in(folder / "games.sqlite3")[0].game)
