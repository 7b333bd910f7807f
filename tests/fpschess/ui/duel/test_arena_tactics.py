import pygame
import pytest

from battle.arena import tuning
from battle.duel import BACK, FIRE, LEFT, RIGHT, TACTIC
from fpschess.match.options import Options
from fpschess.ui.duel.arena.warming import warm_up
from fpschess.ui.screens.menus.guide import lesson_of
from netcode.replica import Control
from tests.support.window.duelling import PILLAR, Duelling


def used_by_black(window, piece, shown="host"):
    duel = Duelling(window, "queen", piece, shown=shown)
    duel.await_tactics()
    duel.tap(duel.black, TACTIC)
    duel.until(lambda: duel.heard(tuning.TACTICS[piece].name), limit_s=1)
    return duel


def count(mesh, things):
    return [thing.mesh for thing in things].count(mesh)


@pytest.mark.parametrize(("loadout", "presses"), [("champions", 1), ("classic", 0)])
def test_the_tactics_key_is_sent_once_however_long_it_is_held_and_only_with_a_tactic(
    window, loadout, presses
):
    duel = Duelling(window, "rook", "pawn", shown="hands", loadout=loadout)
    duel.run(1.5)
    duel.await_tactics()
    window.key("F", pygame.KEYDOWN)
    duel.run(2)
    assert (
        sum(isinstance(each, Control) and bool(each.command.buttons & TACTIC) for each in duel.sent)
        == presses
    )
    assert window.shows("F takes you back") == window.shows("F Go back") == bool(presses)


@pytest.mark.parametrize("shown", ["host", "spectator"])
def test_only_a_fighter_is_told_the_keys_of_its_abilities(window, shown):
    Duelling(window, "queen", "pawn", shown=shown).await_tactics()
    if shown == "spectator":
        window.key("F")
    window.pixels(f"slots-{shown}")
    titles = ("Sacrifice", tuning.CHAMPIONS["queen"].ability.name.title())
    before_titles = [window.texts[window.texts.index(title) - 1] for title in titles]
    assert [key in before_titles for key in ("F", "Q")] == [shown == "host"] * 2


@pytest.mark.parametrize("piece", tuning.TACTICS)
@pytest.mark.parametrize("shown", ["host", "spectator"])
def test_each_tactic_is_heard_once_seen_and_named(window, piece, shown):
    duel, name = used_by_black(window, piece, shown=shown), tuning.TACTICS[piece].name
    duel.run(0.2)
    scene = window.scene
    assert window.shows(f"{name.title()} The black {piece}") == (shown == "spectator")
    assert window.texts.count(name.title()) == 1 + (piece == "queen" and shown == "host"), (
        "beside her own slot"
    )
    window.pixels(f"{name}-{shown}")
    duel.run(7)
    assert sum(map(len, (scene.actors, scene.glows, scene.silhouettes))) > len(
        window.scene.actors + window.scene.glows
    )
    assert (duel.heard(name), duel.heard("swap")) == (1, 0)
    assert duel.heard("strike") == (name in ("fork", "skewer", "rally"))


@pytest.mark.parametrize(
    ("piece", "alarm"),
    [
        ("knight", "Get out of the red lane!"),
        ("bishop", "Step out of the beam!"),
        ("king", "Get out of the circle!"),
    ],
)
@pytest.mark.parametrize("dodges", [False, True])
def test_the_alarm_lasts_while_a_strike_would_hit_and_one_who_heeds_it_is_unhurt(
    window, piece, alarm, dodges
):
    duel = Duelling(window, "pawn", piece)
    duel.await_tactics()
    duel.black.part, duel.black.aside_rad = lambda _: (0, 1.2, 6), -0.1 * (piece == "knight")
    duel.tap(duel.black, TACTIC)
    duel.until(lambda: window.shows(alarm), limit_s=1)
    duel.white.buttons, alarms = RIGHT if dodges else 0, []
    duel.until(lambda: duel.heard("strike") or alarms.append(window.shows(alarm)), limit_s=3)
    duel.run(0.3)
    assert alarms[-1] == bool(duel.heard("hurt")) != dodges


@pytest.mark.parametrize("piece", tuning.TACTICS)
def test_no_tactic_needs_a_mesh_that_was_not_warmed_up(window, piece):
    def meshes(scene):
        return {
            (part, thing.mesh)
            for part in ("actors", "glows", "silhouettes")
            for thing in getattr(scene, part)
        }

    warmed, used = set(), set()
    window.app.renderer.warm_up = lambda scene, size: warmed.update(meshes(scene))
    warm_up(window.app, Options(loadout="champions"))
    duel = used_by_black(window, piece)
    duel.black.buttons = FIRE
    for _ in range(12):
        duel.run(0.1)
        used |= meshes(window.scene)
    assert used <= warmed


def test_a_decoy_is_the_pawns_image_without_a_shadow_and_flickers_when_shot(window):
    duel = used_by_black(window, "pawn")
    duel.black.buttons = LEFT
    duel.run(0.6)
    assert (count("pawn", window.scene.actors), len(window.scene.glows)) == (4, 1)
    duel.white.part = lambda pawn: (pawn.double_x, 1.2, pawn.double_z)
    duel.run(0.1)
    duel.tap(duel.white, FIRE)
    duel.until(lambda: count("pawn", window.scene.actors) == 2, limit_s=0.3)
    duel.until(lambda: count("pawn", window.scene.actors) == 4, limit_s=0.7)
    assert duel.heard("hit") == 0


def test_a_decoy_shows_through_cover_as_the_pawn_does_and_is_a_ghost_to_its_owner(window):
    duel = Duelling(window, "pawn", "pawn", PILLAR)
    duel.until(lambda: window.shows("No more hiding"))
    duel.white.buttons = duel.black.buttons = TACTIC
    duel.run(0.5)
    assert (count("pawn", window.scene.silhouettes), count("pawn", window.scene.glows)) == (2, 1)


def test_a_skewer_shows_its_user_the_enemy_and_its_target_only_the_beam(window):
    duel = Duelling(window, "bishop", "bishop", PILLAR)
    duel.await_tactics()
    duel.tap(duel.black, TACTIC)
    duel.run(0.3)
    assert {thing.mesh for thing in window.scene.silhouettes} == {"box", "square"}
    duel.tap(duel.white, TACTIC)
    duel.run(0.1)
    assert count("bishop", window.scene.silhouettes) == 1


def test_a_rook_that_castles_back_is_heard_and_its_shell_in_the_air_never_bursts(window):
    duel = Duelling(window, "rook", "pawn")
    duel.await_tactics()
    duel.tap(duel.white, TACTIC)
    duel.white.buttons, duel.white.part = BACK, lambda _: (0, 20, -6)
    duel.run(1)
    assert count("rook", window.scene.glows) == 1
    duel.tap(duel.white, FIRE)
    duel.run(0.2)
    duel.tap(duel.white, TACTIC)
    duel.run(2)
    assert [duel.heard(name) for name in ("cannon", "swap", "burst")] == [1, 1, 0]
    assert count("rook", window.scene.glows) == 0


def test_a_sacrifice_shows_its_price_and_is_no_hit_on_either_side(window):
    duel = used_by_black(window, "queen")
    duel.tap(duel.white, TACTIC)
    duel.run(0.5)
    assert window.texts.count(f"Paid {tuning.TACTICS['queen'].damage} health") == 2
    assert (duel.heard("hit"), duel.heard("hurt")) == (0, 0)


def test_the_guide_teaches_each_tactic_and_head_hits_and_climbing_within_its_sheet(window):
    window.resize((800, 600))
    window.click("How to play")
    window.click("tab Champions")
    assert window.shows(f"head does {tuning.HEAD_FACTOR:g} times")
    assert window.shows("hold Space")
    window.click("tab Tactics")
    window.pixels("guide-tactics")
    canvas, ends, draw = window.app.ui.canvas, [], window.app.ui.canvas.text
    canvas.text = lambda text, at, *more: ends.append(at[0] + draw(text, at, *more) * (len(more) == 2))
    window.step()
    assert max(ends) < window.app.ui.rects["tab Parties"].right  # the last, at the sheet's edge
    for tactic in tuning.TACTICS.values():
        assert {tactic.name.title(), *lesson_of(tactic)} <= set(window.texts)
