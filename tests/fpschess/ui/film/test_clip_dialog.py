import multiprocessing
import re

import pygame

from fpschess.store.files.exports import stem_for
from fpschess.ui.screens.game.result_panel import TO_VIEWER
from tests.support.films import pictures_in, saved, short_game


def open_game(window, folder, kind):
    """Returns the folder to which clips go."""
    window.post(pygame.DROPFILE, file=str(saved(short_game(kind), folder)))
    window.see("Highlights")
    return window.app.launcher.folders.exports


def percent_filmed(window):
    found = re.search(r"Filming… (\d+)%", " ".join(window.texts))
    return int(found[1]) if found else 0


def see_saved(window):
    """A filming gives way to every other process, so it may take any time as long as it gets on."""
    for percent in range(1, 100):
        window.until(lambda at=percent: percent_filmed(window) >= at or window.shows("Saved"), f"{percent}%")
    window.see("Saved")


def start_filming(window, button, suffix="MP4"):
    """Returns its process, once that has made some frames."""
    others = set(multiprocessing.active_children())
    window.click(button)
    window.click(suffix)
    window.until(lambda: percent_filmed(window), "progress")
    (process,) = set(multiprocessing.active_children()) - others
    return process


def test_save_clip_films_beside_an_older_file_and_says_where(window, tmp_path):
    (exports := open_game(window, tmp_path, "pong")).mkdir()
    (older := exports / f"{stem_for(short_game('pong').id, 0)}-ply-3.gif").write_text("older")
    window.click("Watch duel")
    window.click("Save clip")
    window.pixels("clip-format")
    window.click("GIF")
    window.see("Filming…")
    assert list(window.app.ui.rects) == ["Cancel filming"]
    see_saved(window)
    window.pixels("clip-saved")
    (newer,) = set(exports.iterdir()) - {older}
    assert str(newer) in "".join(window.texts)
    assert (len(pictures_in(newer)) > 30, older.read_text()) == (True, "older")
    window.click("OK")
    window.click("To the board")
    window.see("Highlights")


def test_cancel_ends_the_process_and_leaves_no_file(window, tmp_path):
    exports = open_game(window, tmp_path, "arena")
    window.pixels("clip-buttons")
    process = start_filming(window, "Highlights")
    window.pixels("clip-progress")
    window.key("Escape")
    window.until(lambda: "Highlights" in window.app.ui.rects, "the viewer")
    assert (process.exitcode, list(exports.iterdir())) == (0, [])


def test_a_filming_that_dies_is_reported(window, tmp_path):
    exports = open_game(window, tmp_path, "pong")
    start_filming(window, "Highlights").kill()
    window.see("The filming broke off")
    assert list(exports.iterdir()) == []


def test_a_rooms_game_can_be_filmed_until_its_screen_is_dropped(window, game):
    game("--bot", 5, fen="7k/8/8/8/8/8/6Q1/4K3 w - - 0 1", handicap=(10, 500))
    window.settle()
    window.move("g2", "g7")
    window.see("when you are ready")
    window.key("Enter")
    window.click(TO_VIEWER)
    process = start_filming(window, "Highlights")
    window.app.go_home()
    window.see("The filming was stopped")
    window.until(lambda: process.exitcode is not None, "the process's end")
    assert (process.exitcode, list(window.app.launcher.folders.exports.iterdir())) == (0, [])
    window.table.leave()
