"""Makes the README's pictures from the game as it is: python3 run.py pictures"""

import math
import tempfile
from pathlib import Path

import chess
import pygame

from benchmarks.harness.screens import desktop
from benchmarks.harness.stage import Stage, open_window
from fpschess.match.options import Options
from fpschess.match.recording.playback import Playback
from fpschess.match.seat.intents import Typed
from fpschess.players.duel_bot import DuelBot
from fpschess.render.quality import HIGH
from fpschess.store.replays import Replay, followed_replay
from fpschess.ui.app import App
from fpschess.ui.film.cuts import Cut
from fpschess.ui.film.filming import film
from fpschess.ui.film.order import FilmOrder
from simulator.simulation import Simulation

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
_OPENING = "e4 e5 Nf3 Nc6 Bc4 Nf6 Nc3 Bc5 O-O O-O d3 Nd4"
_CUT = Cut(len(_OPENING.split()) + 1, lead_s=1.5, tail_s=0.2)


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


def _opened(options: Options, seed: int) -> Simulation:
    simulation = Simulation(options, seed=seed).start()
    simulation.host.players, simulation.guest.players = [DuelBot(3, seed)], [DuelBot(3, seed + 1)]
    for move in _OPENING.split():
        _play(simulation, move)
        simulation.run(4)
    return simulation


def _fought(seed: int) -> Replay:
    simulation = _opened(Options(loadout="champions"), seed)
    _play(simulation, "Nxd4")
    simulation.run_until(lambda: simulation.host.view.recording(_CUT.ply))
    return followed_replay(simulation.host.view, 0)._replace(white="Ada", black="Ben")


def _liveliness(replay: Replay) -> float:
    """Many hits in the seconds that are shown, between fighters who are near and yet clear of each other."""
    playback = Playback.of(replay.recordings[_CUT.ply])
    shown = [playback.at(at_s) for at_s, _ in playback.hits if at_s > _CUT.start_s(playback.seconds)]
    return sum(1 / (4 + abs(math.dist((own.x, own.z), (other.x, other.z)) - 5)) for own, other, _ in shown)


def _film_duel() -> None:
    order = FilmOrder(max(map(_fought, range(24)), key=_liveliness), _CUT.ply, FOLDER / "duel.gif")
    film(order._replace(if_taken="replace"), lambda _: None, [_CUT], HIGH)


def _take_stills() -> None:
    simulation = _opened(Options(), 0)
    with tempfile.TemporaryDirectory() as folder, open_window(Path(folder)) as app:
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


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    with desktop():
        _take_stills()
        _film_duel()


if __name__ == "__main__":
    main()
