"""The History and Profile screens, and the menu's offer to go on, in a real window."""

import contextlib

import filelock
import pygame
import pytest
from msgspec.structs import replace

from chess_rules.board import KingsBoard
from fpschess.store.games import Games
from fpschess.ui.screens.history.opening import pasted_path
from tests.support.games import WHITE_WINS, match, records_in, stored


def test_history_lists_charts_replays_and_exports(window):
    games = window.app.games
    games.save(stored(match("e2e4 d7d5 e4d5+ d8d5- g1f3", "first", WHITE_WINS)))
    games.save(stored(match("d2d4 e7e5 d4e5-", "second", WHITE_WINS), "guest"))
    games.save(stored(match("c2c4", "third")))
    games.save(stored(match("e4e5-", "duels", WHITE_WINS, fen=KingsBoard.FEN, duels_only=1)))
    window.app.go_home()
    window.see("Continue with Guest")
    window.click("Dismiss")
    window.app.go_home()
    window.step(2)
    assert not window.shows("Continue with Guest")
    window.click("History")
    window.click("export first")
    window.pixels("history")
    assert "2... Qxd5" not in (text := next(window.app.launcher.folders.exports.iterdir()).read_text())
    assert "Qxd5 { [%duel lost] }" in text
    window.click("tab Profile")
    window.pixels("profile")
    assert window.shows("Won 3 of 3")
    assert window.shows("Duels only Won 0 of 1")
    window.click("tab Games")
    window.click("replay first")
    pieces = len(window.scene.casters)
    for _ in range(4):
        window.key("Right")
    window.until(lambda: not window.scene.is_moving)
    window.pixels("replay")
    assert window.shows("The queen lost its duel")
    assert len(window.scene.casters) == pieces  # the fallen stand beside the board
    window.key("Escape")
    window.see("History")


@pytest.mark.parametrize("spelled", [str, lambda path: f' "{path}" ', lambda path: path.as_uri()])
def test_a_path_can_be_pasted_as_a_desktop_copies_it(tmp_path, spelled):
    path = tmp_path / "Zoë’s 100% game.fpschess"
    assert pasted_path(spelled(path)) == str(path)


def test_no_key_turns_to_another_game_of_a_file_behind_a_dialog(window, tmp_path):
    (path := tmp_path / "two.pgn").write_text("1. e4 *\n\n1. d4 *")
    window.post(pygame.DROPFILE, file=str(path))
    window.click("Play from here")
    window.post(pygame.KEYDOWN, key=pygame.K_PAGEDOWN, scancode=pygame.KSCAN_PAGEDOWN, mod=0)
    window.step(2)
    assert window.shows("Game 1 of 2")


@contextlib.contextmanager
def menu_waiting_for_an_unfinished_game(window):
    games, database = window.app.games, window.app.launcher.folders.database
    games.save(stored(match("c2c4")))
    with filelock.FileLock(database.with_suffix(".lock")):  # as another window holds it through a migration
        games.close()  # under the lock, or the first menu's lookup might open it again
        window.app.go_home()
        window.step(2)
        assert not window.shows("Continue")
        yield


def test_the_window_goes_on_while_the_games_are_being_opened(window):
    with menu_waiting_for_an_unfinished_game(window):
        window.click("History")
        assert window.shows("Reading your games")
    window.see("Host – Guest")


@pytest.mark.parametrize("scale", [100, 120])
def test_no_button_of_the_menu_moves_when_the_offer_to_go_on_comes_or_goes(window, scale):
    window.app.launcher.settings.change("picture", interface_scale=scale)
    with menu_waiting_for_an_unfinished_game(window):
        before = dict(window.app.ui.rects)
    window.see("Continue with Guest")
    window.pixels(f"menu-offer-{scale}")
    assert before.items() < window.app.ui.rects.items()
    window.click("Dismiss")
    assert window.app.ui.rects == before


@pytest.mark.parametrize(("tabs", "focus"), [(0, "Continue with Guest"), (1, "Join game (Black)")])
def test_a_late_offer_to_go_on_takes_the_focus_unless_the_player_has_moved_it(window, tabs, focus):
    with menu_waiting_for_an_unfinished_game(window):
        for _ in range(tabs):
            window.key("Tab")
    window.see("Continue with Guest")
    assert window.app.ui.focus == focus


def test_history_shows_a_result_that_was_set_aside_and_a_copy_that_was_kept(window):
    games = window.app.games
    games.save(stored(match("e2e4 e7e5 g1f3")))
    games.save(stored(match("e2e4")))
    games.set_aside(stored(match("e2e4", outcome=WHITE_WINS)))
    window.click("History")
    window.see("Won")
    window.pixels("history-kept")
    assert window.shows("Copy")
    assert not window.shows("Continue")


def test_an_ending_that_is_owed_is_handed_over_from_history(window, join, tmp_path):
    game = match("e2e4 e7e5", "0a0a0a0a")
    window.app.games.save(stored(match("", "known", WHITE_WINS), code="KNEW77"))
    over = replace(game, outcome=WHITE_WINS, owed=("black",))
    window.app.games.save(stored(over, code="6KMYNE", seal="key", port=0))
    window.click("History")
    window.see("Hand over")
    window.pixels("history-owed")
    assert "hand over known" not in window.app.ui.rects
    window.click("hand over 0a0a0a0a")
    port = window.until(lambda: window.app.screen.table.whereabouts).port
    guests_database = tmp_path / "guest" / "games.sqlite3"
    with contextlib.closing(Games(guests_database, pytest.fail)) as guests_games:
        guests_games.save(stored(game, "guest", code="6KMYNE", port=port))
    join(f"127.0.0.1:{port}")
    window.until(lambda: not window.app.games.copies(game.id)[0].is_owed)
    assert [record.game.outcome for record in records_in(guests_database)] == [WHITE_WINS]
