"""Makes the README's pictures from the game as it is: python3 run.py pictures"""

import math
import tempfile
from pathlib import Path

import chess
import pygame

from battle.arena.duel import ArenaDuel
from battle.arena.sight import see_each_other
from benchmarks.screens import desktop
from benchmarks.simulation import Simulation
from benchmarks.stage import Stage, open_window
from fpschess.match.intents import Typed
from fpschess.match.options import Options
from fpschess.players.duel_bot import DuelBot
from fpschess.ui.app import App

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


def _is_a_good_moment(simulation: Simulation) -> bool:
    """The other is near and in sight, our shot has just left, and no hit tints the screen."""
    samples = simulation.host.view.duel
    assert samples, "the duel ended without one"
    own, other, world = samples.at(simulation.now).scene
    assert isinstance(samples.duel, ArenaDuel)
    is_near = math.dist((own.x, own.z), (other.x, other.z)) < 9 and see_each_other(
        samples.duel.terrain, own, other
    )
    return is_near and own.reload_ticks > 18 and world.attacker_health == 100


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, desktop(), open_window(Path(folder)) as app:
        app.launcher.name = "Host"
        app.launcher.settings.change("picture", quality="high")
        app.go_home()
        app.step()
        _save(app, "menu")
        simulation = Simulation(Options(), seed=1).start()
        simulation.host.players, simulation.guest.players = [DuelBot(2, 3)], [DuelBot(1, 4)]
        for move in _OPENING.split():
            _play(simulation, move)
            simulation.run(4)
        stage = Stage(app, simulation)
        app.step()
        stage.game.board.hand.press(chess.F3)
        stage.game.board.hand.release(chess.F3)
        _save(app, "board")
        _play(simulation, "Nxd4")
        app.launcher.settings.change("picture", quality="low")
        while not _is_a_good_moment(simulation):
            app.step()
            simulation.run(1 / 30)
        app.launcher.settings.change("picture", quality="high")
        _save(app, "duel")


if __name__ == "__main__":
    main()
