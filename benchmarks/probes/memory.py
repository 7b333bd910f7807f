"""One window through a hundred simulated duels, each drawn twice a simulated second."""

import json
import os
from pathlib import Path

from benchmarks.harness.resident import resident_mb
from benchmarks.harness.stage import Stage, open_window
from fpschess.players.duel_bot import DuelBot
from simulator.duels import LEVEL, PAWNS, staged
from simulator.simulation import PERFECT

DUELS = 100


def main() -> None:
    sizes_mb = []
    with open_window(Path(os.environ["FPSCHESS_DATA_DIR"])) as app:
        for seed in range(DUELS):
            simulation = staged(PERFECT, seed, PAWNS)
            simulation.host.players, simulation.guest.players = (
                [DuelBot(LEVEL, seed)],
                [DuelBot(LEVEL, -seed - 1)],
            )
            Stage(app, simulation)
            ended_at = None
            while ended_at is None or simulation.now < ended_at + 2.5:
                simulation.run(0.5)
                app.step()
                ended_at = ended_at or (simulation.now if simulation.game.plies else None)
            sizes_mb.append(resident_mb())
    print(json.dumps({"mb": sizes_mb}))


if __name__ == "__main__":
    main()
