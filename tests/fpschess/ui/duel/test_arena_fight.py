import math
import struct

import chess
import numpy as np
import pytest

from battle.arena import tuning
from battle.arena.setup import Arena, Box
from battle.arena.sight import Trace, eye
from battle.duel import BACK, FIRE, FORWARD, JUMP
from fpschess.match.events import Hit
from fpschess.render.camera import Camera
from fpschess.render.flat.canvas import Rect
from fpschess.render.things.effects import ShotEffect
from fpschess.ui import theme
from fpschess.ui.duel.arena.hud.markers import ENEMY_COLOR, pinned
from fpschess.ui.duel.crosshair import draw_crosshair
from fpschess.ui.duel.hud import side_color
from fpschess.ui.screens.menus.backdrop import bare_board
from tests.support.window.duelling import OPEN, PILLAR, Duelling

UNDER_BARS = 90


def places_of(color, pixels):
    return np.argwhere((abs(pixels - np.multiply(color[:3], 255)) < 4).all(axis=2))


def shown_through_cover(window):
    return {thing.mesh for thing in window.scene.silhouettes}


@pytest.mark.parametrize("shown", ["host", "spectator"])
def test_the_enemy_and_the_square_are_marked_through_cover_until_the_opening_ends(window, shown):
    duel = Duelling(window, "queen", "pawn", "board", shown)
    color = side_color(chess.Piece(chess.PAWN, chess.BLACK)) if shown == "spectator" else ENEMY_COLOR
    if shown == "spectator":
        window.key("F")
    assert shown_through_cover(window) == {"pawn", "square", "tube"}
    assert "e5" in window.texts
    assert len(places_of(color, window.pixels(f"opening-{shown}")[UNDER_BARS:])) > 100
    duel.run(1.2 + tuning.MARKED_AT_FIRST_S)
    assert shown_through_cover(window) == set()
    assert "e5" not in window.texts
    assert len(places_of(color, window.pixels()[UNDER_BARS:])) == 0


def test_one_who_aims_at_an_enemy_behind_cover_is_told_to_go_round(window):
    duel = Duelling(window, "queen", "pawn", PILLAR)
    duel.until(lambda: window.shows("In cover Go round"), limit_s=3)
    duel.white.aside_rad = 0.5
    duel.run(0.1)
    assert not window.shows("In cover")


def test_the_countdown_already_says_that_the_enemy_is_in_cover(window):
    duel = Duelling(window, "queen", "pawn", "board")
    assert (duel.glimpse.countdown_s > 0, window.shows("In cover Go round")) == (True, True)
    window.pixels("cover-countdown")


@pytest.mark.parametrize("piece", ["queen", "bishop"])
def test_one_who_keeps_firing_into_near_cover_is_told_to_go_round(window, piece):
    duel = Duelling(window, piece, "pawn", "board")
    duel.white.aside_rad = 0.1  # still at the cover, but not at what shows through it
    duel.run(1.2)
    duel.tap(duel.white, FIRE)
    duel.run(0.1)
    assert not window.shows("In cover")
    duel.white.buttons = FIRE
    duel.until(lambda: window.shows("In cover Go round"), limit_s=2)
    window.pixels("cover-firing")
    duel.white.buttons = 0
    duel.until(lambda: not window.shows("In cover"), limit_s=3)


def test_a_fighter_in_plain_sight_has_a_marker_over_its_head(window):
    duel = Duelling(window, "queen", "pawn")
    duel.black.buttons = BACK
    duel.run(4)
    x, y = window.scene.camera.project(eye(duel.fighters[1]), window.app.window.size)
    marked = places_of(ENEMY_COLOR, window.pixels("marked"))
    assert marked.mean(axis=0) == pytest.approx((y - 20, x), abs=9)


@pytest.mark.parametrize(
    ("point", "angle"),
    [((30, 0, -1), 0), ((-30, 0, -1), math.pi), ((0, 30, -1), -math.pi / 2), ((0, 0, 9), math.pi / 2)],
)
def test_what_is_off_the_screen_is_pointed_at_from_within_it(point, angle):
    camera, screen = Camera((0, 0, 0), 0, 0, 1.3), Rect(0, 0, 1080, 720)
    at, pointing = pinned(camera, point, screen)
    assert screen.inset(50).contains(at)
    assert abs(pointing) == pytest.approx(abs(angle))
    assert math.sin(pointing) == pytest.approx(math.sin(angle))
    assert pinned(camera, (0, 0, -5), screen) == (screen.centre, None)


def test_a_shot_into_cover_raises_grey_dust_where_a_hit_throws_sparks():
    def colors(is_hit):
        shot = ShotEffect((Trace((0, 1, -9), 9, is_hit),), 0.0, True)
        glows = shot.glows(Camera((0, 1, 0), 0, 0), (0, 1, -1), 0.2)
        return [struct.unpack_from("3f", thing.instance, 64) for thing in glows]

    assert [max(color) - min(color) < 0.1 for color in colors(False)] == [True]
    assert [red - blue > 0.5 for red, _, blue in colors(True)].count(True) > 3


@pytest.mark.parametrize("style", ["cross", "circle", "dot"])
def test_the_crosshair_has_its_colour_and_size_and_a_black_edge_on_white(window, style):
    class Sample:
        def frame(self, app):
            app.ui.canvas.box(app.ui.screen, (1, 1, 1, 1))
            draw_crosshair(app.ui.canvas, app.ui.screen.centre, app.settings.aim)
            return bare_board()

    window.app.show(Sample())
    widths = []
    for size in (100, 200):
        window.app.launcher.settings.change(
            "aim", crosshair=style, crosshair_color="green", crosshair_size=size
        )
        pixels = window.pixels()
        green, black = (
            places_of(theme.CROSSHAIR_COLORS["green"], pixels),
            np.argwhere(pixels.max(axis=2) < 40),
        )
        assert (black.min(axis=0) < green.min(axis=0)).all()
        assert (black.max(axis=0) > green.max(axis=0)).all()
        widths.append(np.ptp(green[:, 1]) + 1)
    assert widths[1] == pytest.approx(2 * widths[0], abs=3)


def test_a_fast_guns_hits_add_up_to_one_number(window):
    duel = Duelling(window, "queen", "rook")
    full = duel.view.duel.world.defender_health
    duel.white.buttons = FIRE
    duel.until(lambda: duel.heard("hit") == 4)
    duel.white.buttons = 0
    duel.run(0.3)
    lost = full - duel.view.duel.world.defender_health
    assert (str(lost) in window.texts, str(tuning.CHAMPIONS["queen"].weapon.damage) in window.texts) == (
        True,
        False,
    )
    duel.run(1)
    assert str(lost) not in window.texts


def test_a_head_hit_has_its_own_number_and_sound(window):
    duel = Duelling(window, "bishop", "rook")
    duel.white.part, duel.white.buttons = eye, FIRE
    duel.until(lambda: duel.heard("head hit"))
    assert f"{round(tuning.CHAMPIONS['bishop'].weapon.damage * tuning.HEAD_FACTOR)} head" in window.texts
    assert duel.heard("hit") == 0


def test_the_ring_sizzles_and_is_never_a_shot_and_low_health_is_felt(window):
    duel = Duelling(window, "pawn", "pawn")
    duel.white.buttons = duel.black.buttons = BACK
    healthy = window.pixels()[360, 2]
    duel.until(lambda: duel.heard("ring"))
    assert duel.heard("heartbeat") == 0
    duel.until(lambda: duel.heard("heartbeat"))
    duel.white.buttons = FORWARD
    duel.until(lambda: not window.shows("Outside the ring"))
    red, green, _ = window.pixels("low-health")[360, 2]
    assert red - green > healthy[0] - healthy[1] + 50
    assert duel.heard("ring") > 5
    assert [duel.heard(name) for name in ("hurt", "hit", "head hit")] == [0, 0, 0]


def test_climbing_is_hinted_at_and_heard_and_a_jump_is_not_taken_for_it(window):
    duel = Duelling(window, "pawn", "pawn", Arena(15, OPEN.spawns, (Box(x=0, z=0, width=9, depth=4, top=3),)))
    assert {"jump, climb", "decoy"} <= set(window.texts)
    duel.white.buttons = JUMP
    duel.run(3)
    assert duel.heard("climb") == 0
    duel.white.buttons = JUMP | FORWARD
    duel.until(lambda: duel.fighters[0].y >= 3, limit_s=5)
    assert duel.heard("climb") > 0


def test_in_practice_each_hit_of_the_bot_is_felt_once(window):
    hits = []
    window.app.launcher.listeners.append(lambda event: isinstance(event, Hit) and hits.append(event.health))
    window.app.launcher.settings.change("bot", aim=5)
    window.click("Practice")
    window.click("Start")
    window.see("when you are ready")
    window.pixels("champions-briefing")
    window.key("Enter")
    window.see("You lose the duel")
    assert [name for name, *_ in window.sounds].count("hurt") == len(set(hits)) > 1
