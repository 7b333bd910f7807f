"""Two real windows, driven by a real mouse and keyboard. FPSCHESS_SCREENSHOTS=FOLDER keeps what they show."""

import math
import time

import chess
import pytest

from battle.arena.geometry import angles_to
from fpschess.render.things.board import centre_of
from fpschess.store.settings import AimSettings
from fpschess.ui import theme
from fpschess.ui.board.display import MARGIN, PANEL_WIDTH
from fpschess.ui.board.rig import Rig
from fpschess.ui.devices.actions import RADIANS_PER_COUNT
from tests.support.window.desktop import eventually

pytestmark = pytest.mark.xdist_group("heavy")


def on_screen(square, color, height=0.15, size=(1280, 720), scale=1):
    x, _, z = centre_of(chess.parse_square(square))
    return (
        Rig(color == "white")
        .home(size[0] / size[1], (PANEL_WIDTH + MARGIN) * scale / size[0])
        .project((x, height, z), size)
    )


def seen_on(screen, square, color):
    """What the pixels say stands on a square, by the head that a pawn there would have."""
    x, y = map(round, on_screen(square, color, height=0.62))
    red, green, blue = screen.pixels()[y - 2 : y + 3, x - 2 : x + 3].mean(axis=(0, 1))
    return "black" if red < 95 and blue > 0.8 * red else "white" if red > 170 and green > 0.85 * red else None


def main_button(screen, unlike=None):
    sightings = [None]

    def moved():
        sightings.append(at := screen.find(theme.GOLD) or screen.find(theme.GOLD_BRIGHT))
        is_steady = at and at == sightings[-2]  # one look may catch half of an old frame
        return at if is_steady and not (unlike and math.dist(at, unlike) < 20) else None

    return eventually(moved, "the screen's main button")


def is_in_arena(screen, x=900, y=130):
    red, _, blue = screen.pixels()[y, x]
    return blue > 140 and blue > red + 20


def settle_in(folder, settings=""):
    """Fewer frames leave time for the other tests."""
    folder.mkdir()
    (folder / "settings.toml").write_text(f"{settings}[picture]\nframe_cap = 30\nreduced_motion = true\n")


def test_host_join_move_capture_aim_and_shoot(run, desktop, tmp_path):
    settle_in(tmp_path / "host", '[lobby]\narena = "courtyard"\n')
    settle_in(tmp_path / "guest")
    left, right = desktop(), desktop()
    white = run("--bind", "127.0.0.1", "--name", "Host", folder="host", environment=left.environment)
    black = run("--bind", "127.0.0.1", "--name", "Guest", folder="guest", environment=right.environment)
    left.focus()
    right.focus()

    left.click(*(menu := main_button(left)))
    port = white.wait_for("listening")["port"]
    right.click(menu[0], main_button(right)[1] + 56)
    main_button(right, unlike=menu)
    right.do("type", f"localhost:{port}")
    right.keep("1-join")
    left.keep("2-host")
    right.do("key", "Return")
    ready = eventually(lambda: right.find(theme.GOLD, at_least=13_000), "a button wider than Join")
    right.click(*ready)
    left.click(*main_button(left, unlike=menu))

    for screen, color, start, end in ((left, "white", "e2", "e4"), (right, "black", "d7", "d5")):
        eventually(
            lambda screen=screen, color=color: (
                seen_on(screen, "a7", color) == "black" and not screen.find(theme.GOLD)
            ),
            "the board",
        )
        screen.click(*on_screen(start, color))
        screen.click(*on_screen(end, color))
        assert white.wait_for("move", 1 + (color == "black"))["uci"] == start + end
    eventually(lambda: seen_on(left, "d5", "white") == "black", "Black's pawn on d5")
    left.click(*on_screen("e4", "white"))
    left.click(*on_screen("d5", "white"))

    white.wait_for("duel_started")
    for screen in (left, right):
        eventually(lambda screen=screen: is_in_arena(screen), "the arena")
    left.do("keydown", "a")  # to the side wall, from where the other spawn is in sight

    def has_begun():
        left.do("key", "Return")  # it has read the controls
        right.do("click", 1, "sleep", 0.3)  # so has Black, whose first shot will end in the cover
        return white.named("shot")

    eventually(has_begun, "the fight")
    right.do("windowunmap", hidden := right.window())  # the duel goes on for a window that is out of sight
    time.sleep(3.5)
    left.do("keyup", "a")
    yaw, _ = angles_to((-14.45, 0, 12.5), (0, 0, -12.5))
    left.do(
        "mousemove_relative",
        "--",
        round(-yaw / RADIANS_PER_COUNT / AimSettings().sensitivity),
        2,
        "sleep",
        0.5,
    )
    left.keep("3-aim")
    for shot in range(1, 6):
        left.do("click", 1)
        assert black.wait_for("hit", shot, timeout_s=5)["health"] == 100 - 20 * shot
        time.sleep(0.45)
    right.do("windowmap", "--sync", hidden, "windowfocus", "--sync", hidden)

    for program, screen, color in ((white, left, "white"), (black, right, "black")):
        assert program.wait_for("move", 3)["fen"].startswith("rnbqkbnr/ppp1pppp/8/3P4/8/8/")
        assert [shot["by"] for shot in program.named("shot")].count("white") == 5
        eventually(
            lambda screen=screen, color=color: (
                seen_on(screen, "d5", color) == "white" and seen_on(screen, "a7", color) == "black"
            ),
            "the winner on d5",
        )
        screen.keep(f"4-after-{color}")

    right.do("key", "Escape")
    x, y = main_button(right)
    right.click(x, y + 2 * 54)  # Resign
    play_on = main_button(right, unlike=(x, y))
    right.click(1280 - play_on[0], play_on[1])
    assert white.wait_for("over")["result"] == "1-0"
    main_button(left)
    left.keep("5-result")
    assert white.errors == black.errors == ""


def test_a_pair_stands_side_by_side_and_a_bot_fights_for_the_window_without_focus(run, desktop, tmp_path):
    settle_in(tmp_path / "pair")
    screen = desktop(1600, 900)
    pair = run(
        "pair",
        "--fen",
        "4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1",
        "--handicap",
        "500:500",
        "--arena",
        "courtyard",
        folder="pair",
        environment=screen.environment,
    )
    pair.wait_for("started")
    places = [
        dict(
            line.split("=")
            for line in screen.do(
                "getwindowgeometry", "--shell", screen.window(f"FPS Chess: {color}")
            ).split()
        )
        for color in ("White", "Black")
    ]
    (left, top, width, height), (other_left, *_) = (
        [int(place[key]) for key in ("X", "Y", "WIDTH", "HEIGHT")] for place in places
    )
    assert left + width <= other_left

    screen.focus("FPS Chess: White")
    x, y = on_screen("d5", "white", 0.62, (width, height), width / 1080)
    eventually(
        lambda: (pixel := screen.pixels()[round(top + y), round(left + x)]).max() < 100 and pixel.min() > 10,
        "the board",
    )
    time.sleep(1)
    for square in ("e4", "d5"):
        x, y = on_screen(square, "white", size=(width, height), scale=width / 1080)
        screen.click(left + x, top + y)
    pair.wait_for("duel_started")
    eventually(lambda: is_in_arena(screen, left + 600, top + 60), "the arena")
    screen.do("key", "Return")
    assert pair.wait_for("shot")["by"] == "black"
    screen.keep("6-pair")
    assert {event["by"] for event in pair.named("shot")} == {"black"}

    window = screen.window("FPS Chess: Black")
    screen.do("windowfocus", "--sync", window, "mousemove", "--window", window, 200, 200, "mousedown", 1)
    time.sleep(0.6)
    before = len(pair.named("shot"))
    pair.wait_until(lambda: len(pair.named("shot")) >= before + 3, "three more shots")
    assert {event["by"] for event in pair.named("shot")[before:]} == {"white"}
    screen.do("mouseup", 1)
    pair.process.terminate()
    pair.finish()
