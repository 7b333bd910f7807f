"""The duels of turns in the real window, with keys and the mouse."""

import chess
import pygame
import pytest

from battle.memory.tuning import SQUARES
from battle.sea_battle import fleets
from battle.sea_battle.fleets import Square
from chess_rules import mates
from fpschess.match.kinds.registry import KINDS
from fpschess.match.seat.intents import Typed
from fpschess.render.things.board import centre_of
from fpschess.render.things.turns import four_in_a_row, memory, sea_battle
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.game.game import GameScreen
from simulator.network import Conditions
from tests.support.turns import TURN_KINDS
from tests.support.window.turning import Turning

WHITE_KEYS, BLACK_KEYS = ("W", "D", "S", "A"), ("Up", "Right", "Down", "Left")


def cell(duel, color, name):
    return duel.at(sea_battle.Tray(color, 6).place_of(fleets.read_square(name, 6)))


def hulls(window):
    """How many squares of ships are drawn afloat, by their cabins."""
    cabin = sea_battle.vessel(sea_battle.Tray(True, 6), fleets.Ship(Square(0, 0), 2, True))[-1].instance[-32:]
    return sum(each.instance[-32:] == cabin for each in window.scene.actors)


@pytest.mark.parametrize("kind", TURN_KINDS)
@pytest.mark.parametrize("shown", ["guest", "spectator"])
def test_each_kind_is_shown_with_both_pieces_and_sound_to_its_verdict_and_then_replayed(window, kind, shown):
    duel = Turning(window, kind, shown, levels=(5, 2), handicap=(150, 100))
    duel.see(f"{KINDS[kind].words.title}: ")
    duel.see("   ·   ")
    window.pixels(f"{kind}-{shown}-opening")
    duel.begun().run(0.5)
    window.pixels(f"{kind}-{shown}")
    assert {"knight", "bishop"} <= {each.mesh for each in window.scene.casters}
    window.sounds.clear()
    duel.see("the duel")
    window.pixels(f"{kind}-{shown}-end")
    assert {name for name, *_ in window.sounds} - {"shatter"}
    assert not window.app.wants_mouse
    window.key("V")
    duel.see("REPLAY")
    duel.until(lambda: not window.shows("REPLAY"))


def test_a_disc_is_dropped_by_a_click_by_keys_and_by_its_number_but_not_out_of_turn(window):
    duel = Turning(window, "four-in-a-row", duels_only=1).begun()
    window.click_at(duel.at(four_in_a_row.slot(1, 4)))
    window.key("7")
    for keys in (("Left", "A", "Space"), ("3",)):
        duel.simulation.intend(duel.seats[1], Typed("/play 1"))
        duel.see("Your turn")
        for key in keys:
            window.key(key)
    assert duel.state.columns == [1, 0, 4, 0, 2]
    assert not duel.heard("refused")


def test_ships_are_dragged_turned_and_shuffled_and_one_is_not_put_on_another(window):
    duel = Turning(window, "sea-battle", link=Conditions(0.2), shown="guest", levels=(3, None)).begun()
    duel.simulation.intend(duel.program, Typed("/play a1-a3 c1-e1 f5-f6"))
    duel.run(0.4)
    window.point(cell(duel, chess.BLACK, "a2"))
    window.mouse(pygame.MOUSEBUTTONDOWN)
    window.point(cell(duel, chess.BLACK, "b5"))
    window.pixels("sea-battle-carrying")
    window.mouse(pygame.MOUSEBUTTONUP)
    window.key("Q")
    window.click_at(cell(duel, chess.BLACK, "f5"))
    window.click_at(cell(duel, chess.BLACK, "d1"))
    assert duel.heard("refused") == 1
    for key in ("Up", "Up", "Space"):
        window.key(key)
    duel.run(0.4)
    assert fleets.fleet_text(placed := duel.state.fleets[1]) == "a5-c5 c1-e1 d3-d4"
    window.click("Shuffle")
    window.click("Ready")
    duel.see("Fire into Host’s waters")
    assert (duel.state.fleets[1] != placed, hulls(window)) == (True, 8)
    window.click_at(cell(duel, chess.WHITE, "c4"))
    duel.until(lambda: duel.state.shells)
    assert str(duel.state.fired_by(1)[0].square) == "c4"


def test_on_a_couch_no_ship_is_shown_and_each_aims_with_keys_of_their_own(window):
    duel = Turning(window, "sea-battle", "couch")
    duel.see("the other’s hidden fleet")
    assert not window.shows("Host’s fleet"), "the banner would half hide it"
    duel.begun()
    assert window.shows("Host’s fleet")
    assert (hulls(window), duel.state.is_placing) == (0, False)
    for key in ("W", "Left", "Left", "Enter", "Space"):
        window.key(key)
    assert [str(each.square) for each in duel.state.shells] == ["d5", "b4"]


@pytest.mark.parametrize("shown", ["host", "guest"])
def test_a_quick_draw_is_timed_from_the_frame_that_showed_it_on_any_link(window, shown):
    duel = Turning(window, "quick-draw", shown, link=Conditions(0.4)).begun()
    wanted = duel.view.duel.duel.setup.wanted.upper()
    duel.until(lambda: wanted in window.texts).run(0.3)
    window.key("Space")
    window.key("Space")
    duel.see("You won that round")
    assert (window.shows("275 ms"), duel.heard("revolver"), duel.heard("refused")) == (True, 1, 0)


def test_on_a_couch_the_one_who_fires_early_loses_the_round(window):
    duel = Turning(window, "quick-draw", "couch").begun()
    window.key("Enter")
    duel.see("Host won that round")
    assert window.shows("too early")


def test_memory_lights_each_square_and_takes_clicks_at_once_on_a_slow_link_but_none_too_soon(window):
    duel = Turning(window, "memory", "guest", levels=(5, None), link=Conditions(0.4)).begun()
    sequence, lit = duel.state.sequence, []
    window.key("W")
    while not window.shows("Now repeat them") and len(lit) < 200:
        lit.append(
            next(
                (pad for pad in range(len(SQUARES)) if memory.pad_of(pad, True) in window.scene.actors), None
            )
        )
        window.step()
    assert (
        tuple(pad for before, pad in zip([None, *lit], lit, strict=False) if pad not in (None, before))
        == sequence
    )
    for pad in sequence:
        window.click_at(duel.at(memory.place_of(pad)))
        window.click_again()
    duel.see("Watch 5 squares")
    assert not duel.heard("refused")


def test_on_a_couch_both_repeat_at_once_and_no_pad_gives_a_press_away(window):
    duel = Turning(window, "memory", "couch").begun()
    sequence = duel.state.sequence
    duel.see("Now repeat them")
    window.key(WHITE_KEYS[sequence[0]])
    assert not any(memory.pad_of(pad, True) in window.scene.actors for pad in range(len(SQUARES)))
    window.key(BLACK_KEYS[sequence[0] - 1])
    duel.see("Guest slipped first")


@pytest.mark.parametrize("is_flat", [False, True])
def test_a_wrong_try_bars_the_board_for_seconds_and_the_mate_is_dragged(window, is_flat):
    window.app.launcher.settings.change("picture", flat_board=is_flat)
    duel = Turning(window, "mate-race").begun()
    lure, mate = map(
        chess.Move.from_uci, (mates.lures(duel.state.position)[0], mates.answer(duel.state.position))
    )
    window.pixels(f"mate-race-{'flat' if is_flat else 'solid'}")
    for square in (lure.from_square, lure.to_square, mate.from_square, mate.to_square):
        window.click_at(duel.at(centre_of(square)))
    assert (window.shows("Your try was no mate"), any(duel.state.finds)) == (True, False)
    duel.see("find the mate in one")
    window.point(duel.at(centre_of(mate.from_square)))
    window.mouse(pygame.MOUSEBUTTONDOWN)
    window.point(duel.at(centre_of(mate.to_square)))
    window.mouse(pygame.MOUSEBUTTONUP)
    duel.see("You win the duel")
    assert not duel.heard("refused")


def latecomer_to(duel):
    duel.program = duel.simulation.add_spectator()
    duel.simulation.run(0.3)
    duel.game = GameScreen(duel, duel.view, ChatPanel(duel))
    duel.until(lambda: duel.game._duels.current and not duel.game._duels.current.is_at_board).run(0.1)


def test_one_who_comes_late_to_a_mate_race_is_told_of_no_longer_wait_than_there_is(window):
    duel = Turning(window, "mate-race").begun()
    duel.simulation.run(20)
    duel.submit(Typed(f"/play {mates.lures(duel.state.position)[0]}"))
    latecomer_to(duel)
    duel.run(3)
    assert window.shows("find the mate in one")


def test_one_who_comes_late_to_memory_is_not_shown_a_sequence_that_is_being_repeated(window):
    duel = Turning(window, "memory").begun()
    duel.see("Now repeat them")
    window.key(WHITE_KEYS[duel.state.sequence[0]])
    latecomer_to(duel)
    assert window.shows("Now repeat them")


def test_a_number_chooses_the_piece_for_the_arena_and_its_replay_shows_that_piece(window):
    duel = Turning(window, "arena", duels_only=1, loadout="champions", levels=(None, 5))
    duel.see("choose your piece")
    window.key("2")
    duel.see("You attack with your knight")
    window.pixels("choosing")
    duel.see("REPLAY")
    assert duel.game._replays.current.projector.bout.pieces[0] == chess.Piece(chess.KNIGHT, chess.WHITE)


@pytest.mark.parametrize(("kind", "mouse"), [("four-in-a-row", "Mouse"), ("memory", "Click")])
def test_the_hint_names_the_keys_that_have_taken_the_arrows_place(window, kind, mouse):
    Turning(window, kind).see(f"{mouse}, WASD or arrows")
    keys = {"look_up": ("I",), "turn_left": ("J",), "look_down": ("K",), "turn_right": ("L",)}
    window.app.launcher.settings.change("keys", **keys)
    window.step()
    assert f"{mouse}, WASD or ijkl" in window.texts
