"""Makes the README's pictures from the game as it is: python3 run.py pictures"""

import math
import tempfile
from collections.abc import Callable
from pathlib import Path

import chess
import pygame

from battle.arena.duel import ArenaDuel
from battle.arena.geometry import direction
from battle.arena.sight import eye, see_each_other
from benchmarks.harness.screens import desktop
from benchmarks.harness.stage import Stage, open_window
from fpschess.match.options import Options
from fpschess.match.seat.intents import Typed
from fpschess.players.duel_bot import DuelBot
from fpschess.ui.app import App
from simulator.simulation import Simulation

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
_OPENING = "e4 e5 Nf3 Nc6 Bc4 Nf6 Nc3 Bc5 O-O O-O d3 Nd4"


def _save(app: App, name: str) -> None:
    flip, size = app.window.flip, app.window.size
    app.window.flip = lambda: None  # type: ignore[method-assign]
    app.renderer.invalidate()
    app.step()
    picture = pygame.image.frombytes(app.window.context.screen.read((0, 0, *size)), size, "RGB", True)
    app.window.flip = flip  # type: ignore[method-assign]
    pygame.image.save(picture, FOLDER / f"{name}.jpg")


def _play(simulation: Simulation, move: str) -> None:
    simulation.intend(simulation.host if simulation.host.view.may_move else simulation.guest, Typed(move))
    simulation.run(0.1)


def _opened(seed: int) -> Simulation:
    simulation = Simulation(Options(), seed=seed).start()
    simulation.host.players, simulation.guest.players = [DuelBot(2, seed)], [DuelBot(1, seed + 1)]
    for move in _OPENING.split():
        _play(simulation, move)
        simulation.run(4)
    return simulation


def _reaches_a_good_moment(simulation: Simulation, draw: Callable[[], object] = lambda: None) -> bool:
    """Fights until the other is near and in an open view, our shot has just left, and nothing has hit us."""
    _play(simulation, "Nxd4")
    while samples := simulation.host.view.duel:
        own, other, world = samples.at(simulation.now).scene
        assert isinstance(samples.duel, ArenaDuel)
        is_near = 6 < math.dist((own.x, own.z), (other.x, other.z)) < 11
        is_firing = own.reload_ticks > 18 and world.attacker_health == 100
        ways = (direction(own.yaw + step / 5, 0) for step in range(-5, 6))
        has_room = all(samples.duel.terrain.trace(eye(own), way) > 4 for way in ways)
        if is_near and is_firing and has_room and see_each_other(samples.duel.terrain, own, other):
            return True
        draw()
        simulation.run(1 / 30)
    return False


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    simulation = _opened(next(seed for seed in range(100) if _reaches_a_good_moment(_opened(seed))))
    with tempfile.TemporaryDirectory() as folder, desktop(), open_window(Path(folder)) as app:
        app.launcher.name = "Host"
        app.launcher.settings.change("picture", quality="high")
        app.go_home()
        app.step()
        _save(app, "menu")
        stage = Stage(app, simulation)
        app.step()
        stage.game.board.hand.press(chess.F3)
        stage.game.board.hand.release(chess.F3)
        _save(app, "board")
        app.launcher.settings.change("picture", quality="low")
        if not _reaches_a_good_moment(simulation, app.step):
            raise SystemExit("The duel went another way in the window than without it.")
        app.launcher.settings.change("picture", quality="high")
        _save(app, "duel")


if __name__ == "__main__":
    main()
