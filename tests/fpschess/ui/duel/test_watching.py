"""What a spectator sees of a duel: White on the left, each side in its colour, and the automatic camera."""

import chess
import numpy as np
import pytest
from pyglm import glm

from battle.arena.sight import chest
from fpschess.ui.board.panel import layout_of
from fpschess.ui.duel.arena.hud.markers import ENEMY_COLOR
from fpschess.ui.duel.hud import side_color
from tests.support.window.staging import Staged

POSITIONS = {
    "white": ("4k3/7p/8/3p4/8/4N3/7P/4K3 w - - 0 1", "Nxd5"),
    "black": ("4k3/7p/8/8/3p4/4N3/7P/4K3 b - - 0 1", "dxe3"),
}
"""By the attacker's colour. White fights with a knight, and Black with a pawn."""
WHITE, BLACK = (side_color(chess.Piece(chess.PAWN, color)) for color in (chess.WHITE, chess.BLACK))


def watched(window, attacker, **options):
    fen, capture = POSITIONS[attacker]
    stage = Staged(window, fen=fen, **options)
    stage.sit_at(stage.seat("spectator"))
    stage.play(capture)
    stage.see("Fight!")
    return stage


def halves_with(color, pixels):
    found = np.abs(pixels - np.array(color[:3]) * 255).max(axis=2) < 8
    return [bool(half.sum() > 200) for half in np.array_split(found, 2, axis=1)]


def spot_of(window, mesh):
    body = next(thing for thing in window.scene.actors if thing.mesh == mesh)
    return window.scene.camera.project(
        glm.mat4.from_bytes(body.instance[:64])[3].xyz, window.app.ui.screen[2:]
    )


@pytest.mark.parametrize("duel", ["arena", "pong"])
@pytest.mark.parametrize("attacker", POSITIONS)
def test_white_is_on_the_left_with_no_key_pressed_and_its_bar_stays_there_in_every_view(
    window, attacker, duel
):
    watched(window, attacker, duel=duel, levels=(None, None))
    width = window.app.ui.screen.width
    assert 0 < spot_of(window, "knight")[0] < width / 2 < spot_of(window, "pawn")[0] < width
    window.app.window.is_focused, places = True, set()  # it had no focus until now
    for view in range(views := 4 if duel == "arena" else 1):
        pixels = window.pixels(f"watching-{duel}-{attacker}-{view}")
        bars = pixels[: len(pixels) // 9]
        assert (halves_with(WHITE, bars), halves_with(BLACK, bars)) == ([True, False], [False, True])
        assert halves_with(ENEMY_COLOR, pixels) == [False, False]
        places.add(window.scene.camera.position)
        window.key("F")
    assert len(places) == views


@pytest.mark.parametrize("attacker", POSITIONS)
def test_the_winner_is_shown_clear_of_a_card_that_has_white_first(window, attacker):
    stage = watched(window, attacker, levels=(5, None))
    stage.see("Health left")
    stage.run(1.0)
    window.pixels(f"watching-end-{attacker}")
    samples, screen = stage.view.aftermath.samples, window.app.ui.screen
    winner = samples.own[-1] if attacker == "white" else samples.other.states[-1]
    x, y = spot_of(window, "knight")
    assert (100 < x < layout_of(screen).moves.x - 100, 230 < y < screen.height - 100) == (True, True)
    assert samples.duel.terrain.is_clear(window.scene.camera.position, chest(winner))
    assert window.shows(f"{stage.view.game.name('white')} 100 100"), window.texts
