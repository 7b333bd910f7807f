"""The presets, More, the position editor and the list of games, with a real mouse and keyboard."""

import chess
import pygame
import pytest

from chess_rules.chess960 import start_number
from fpschess.render.flat.canvas import Rect
from fpschess.ui.screens.connect.game_list import HEIGHT, GameList
from fpschess.ui.window import copy_text, pasted_text
from signaling import discovery
from signaling.addresses import Address
from signaling.greeting import GAME, Info

pytestmark = pytest.mark.real_input

ENDGAME = "4k3/8/8/8/8/8/4P3/R3K3 b Q - 0 1"


def click(window, *names):
    for name in names:
        window.click(name)


def controls(window):
    return set(window.app.ui.rects)


def test_the_lobby_leads_with_presets_and_keeps_the_rest_under_more_with_help(window, size):
    click(window, "Host game (White)", "Champions")
    table = window.app.screen.table
    window.until(lambda: table.view.options.loadout == "champions")
    window.pixels(f"lobby-{size}")
    assert window.shows("Each piece has its own gun")
    assert {"Original", "Regicide", "Plain chess", "Clock", "Host plays"} <= controls(window)
    assert not {"Rules", "Handicap", "password"} & controls(window)
    click(window, "More", "Arena")
    window.see("A walled yard")
    window.pixels(f"lobby-more-{size}")
    rects = list(window.app.ui.rects.values())
    assert all(sum(other.contains((rect.x, rect.bottom - 1)) for other in rects) == 1 for rect in rects)
    assert not [text for text in window.texts if text.endswith("…") and not text.startswith("Waiting")]
    click(window, "More")
    assert window.shows("Arena: Courtyard")


def test_what_does_not_apply_is_not_offered(window):
    click(window, "Play a bot", "More")
    assert {"Its aim", "Loadout", "Arena", "Handicap"} <= controls(window)
    click(window, "level 1", "More", "Plain chess")  # or the two on More would be a double click
    assert "Captures" in controls(window)
    click(window, "More")
    assert not {"Its aim", "Loadout", "Arena", "Handicap", "Updates"} & controls(window)


def test_chess960_is_shuffled_in_the_lobby_and_a_guest_gets_that_position(window, join):
    click(window, "Host game (White)", "More", "Chess960")
    table = window.app.screen.table
    window.until(lambda: table.view.options.chess960)
    guest = join(f"127.0.0.1:{table.whereabouts.port}")
    click(window, "More", "go")
    assert guest.wait_for("started")["fen"] == table.view.options.fen
    assert start_number(table.view.options.fen) is not None


def test_a_position_is_built_piece_by_piece_with_the_reason_why_it_cannot_be_played(window, size):
    click(window, "Play a bot", "More", "Editor", "Clear")
    assert window.shows("Each side needs a king.")
    assert "Use this position" not in controls(window)
    window.drag(window.app.ui.rects["black king"].centre, window.square("e8", 0))
    for piece, squares in (("white king", "d4 e1"), ("white rook", "a1 h1 c5 c5"), ("white pawn", "b8")):
        window.click(piece)
        for square in squares.split():
            window.click_at(window.square(square, 0))
    assert window.shows("A pawn stands on the first or last rank.")
    window.pixels(f"editor-{size}")
    window.click("Move")
    window.drag(window.square("b8", 0), window.square("e2", 0))
    window.drag(window.square("h1", 0), window.square("h1", 0), button=3)
    assert "White O-O" not in controls(window)
    click(window, "White O-O-O", "Black", "Copy FEN")
    assert (pasted_text(), window.shows("Ready to play")) == (ENDGAME, True)
    window.click("Use this position")
    window.pixels(f"bot-{size}")
    assert window.shows("A set position, Black to move")
    window.click("Start")
    window.see("You play White")
    assert window.app.screen.table.view.options.fen == ENDGAME


def test_a_fen_is_pasted_in_the_lobby_and_a_bad_one_loses_nothing(window):
    click(window, "Host game (White)", "More", "Editor")
    table = window.app.screen.table
    for text, answer in (
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "The game is already over (stalemate)."),
        (f"https://lichess.org/editor/{ENDGAME.replace(' ', '_')}?color=white", "Black moves first"),
        ("8/8 w", "not a valid FEN"),
    ):
        copy_text(text)
        window.do("key", "ctrl+v")
        window.see(answer)
    window.key("Escape")
    click(window, "Go on editing", "Use this position")
    window.until(lambda: table.view.options.fen == ENDGAME)


def test_a_piece_dragged_off_the_board_is_gone_and_a_discarded_position_changes_nothing(window):
    click(window, "Two players here", "More", "Editor")
    window.drag(window.square("d1", 0), (30, 300))
    assert window.shows("RNB1KBNR")
    click(window, "Cancel", "Discard it", "Start")
    window.see("to move")
    assert window.app.screen.table.view.options.fen == chess.STARTING_FEN


@pytest.mark.parametrize(
    ("whom", "kind"), [("Play a bot", "bot"), ("Two players here", "couch"), ("Host a game", None)]
)
def test_a_game_is_played_on_from_a_position_in_the_viewer(window, tmp_path, whom, kind):
    (path := tmp_path / "mate.pgn").write_text("1. f3 e5 2. g4 Qh4# 0-1")
    window.post(pygame.DROPFILE, file=str(path))
    click(window, "last", "Play from here")
    window.see("already over")
    window.key("Left")
    click(window, "Play from here", whom, *["Start"] * bool(kind))
    view = window.until(lambda: window.app.screen.table.view)
    assert view.options.fen == "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2"
    assert (view.room.company and view.room.company.kind) == kind
    assert view.options.color == ("white" if kind == "couch" else "black")


def test_the_list_says_what_is_played_and_by_whom_and_holds_still_under_the_pointer(
    window, host, join, monkeypatch, size
):
    codes, finder = [], discovery.Finder  # other tests' games come and go on loopback
    monkeypatch.setattr(
        discovery,
        "Finder",
        lambda bind, show: finder(
            bind, lambda games: show([each for each in games if each.info.code in codes])
        ),
    )

    def listed(name, *arguments):
        program = host("--name", name, *arguments, folder=name)
        codes.append(program.events[0]["code"])
        window.until(
            lambda: f"watch {codes[-1]}" in controls(window) or f"game {codes[-1]}" in controls(window)
        )
        return program, f"game {codes[-1]}"

    window.click("Join game (Black)")
    first, first_row = listed("Zoe", "--loadout", "champions", "--clock", "5+3")
    second, second_row = listed("Max", "--spectators", "--duel", "pong", "--chess960", 1)
    join(second.address)
    join(second.address, "--watch", folder="fan")
    window.see("Max and Guest, with 1 watching Original with Pong, Chess960 · 10 min · Full")
    assert window.shows("Zoe is waiting Champions · 5 min + 3 s")
    place = window.app.ui.rects[second_row]
    window.point(place.centre)
    listed("Abe")
    first.kill()
    window.until(lambda: first_row not in controls(window))
    window.pixels(f"games-{size}")
    assert (window.app.ui.rects[second_row], window.shows("This game has closed.")) == (place, True)
    window.point((5, 5))
    assert window.app.ui.rects[second_row].y < place.y


def test_a_game_of_release_0_1_is_listed_by_its_version_and_not_as_standard(window):
    info = Info(GAME, 1, "0.1.0", "Old", code="K7QX2M", rules="standard", free_seats=1)
    GameList().draw(window.app, Rect(0, 0, 672, HEIGHT), [discovery.Found(Address("127.0.0.1", 8080), info)])
    assert window.shows("Old is waiting Version 0.1.0 · 127.0.0.1")
