"""The first start and the lesson, with a real mouse and keyboard."""

import pygame
import pytest

from battle.arena.geometry import angles_to
from battle.arena.sight import chest, eye
from battle.duel import wrapped
from fpschess.players.tutor import are_in_sight
from fpschess.store.settings import AimSettings
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.devices.actions import RADIANS_PER_COUNT
from fpschess.ui.screens.lesson.lesson import LessonScreen
from fpschess.ui.screens.menus.welcome import WelcomeScreen, is_newcomer

pytestmark = pytest.mark.real_input


def welcomed(window):
    window.app.launcher.name = None
    assert is_newcomer(window.app.launcher)
    window.app.show(WelcomeScreen(window.app))
    window.step(2)


def at_step(window, title):
    window.until(lambda: window.app.screen.step.title == title and window.shows(title), f"the step {title!r}")


def samples(window):
    return window.app.screen.table.view.duel


def aim(window):
    """At the tutor's chest, by the mouse."""
    if duel := samples(window):
        yaw, pitch = angles_to(eye(duel.own[-1]), chest(duel.other.states[-1]))
        camera, count = window.scene.camera, RADIANS_PER_COUNT * AimSettings().sensitivity
        window.do(
            "mousemove_relative",
            "--",
            round(wrapped(camera.yaw - yaw) / count),
            round((camera.pitch - pitch) / count),
        )


def take_cover(window):
    """Faces the tutor, and goes sideways for as long as it is in sight."""

    def is_done():
        aim(window)
        window.key("A", pygame.KEYDOWN if are_in_sight(samples(window)) else pygame.KEYUP)
        return window.shows("Use your ability")

    window.until(is_done, "cover")
    window.key("A", pygame.KEYUP)


def test_the_first_start_asks_for_a_name_and_a_face_once_and_esc_skips_the_lesson(window, size):
    welcomed(window)
    window.type("Frida")
    window.click("avatar 4")
    window.pixels(f"welcome-{size}")
    window.key("Escape")
    window.see("Every capture is a duel")
    profile = SettingsFile(window.app.launcher.settings.path, pytest.fail).current.profile
    assert (profile.name, profile.avatar, "Lesson" in window.app.ui.rects) == ("Frida", 4, True)
    window.app.launcher.settings.change("profile", name="")
    assert not is_newcomer(window.app.launcher)


def test_the_lesson_waits_for_its_own_move_takes_it_typed_and_is_skipped_by_esc(window):
    welcomed(window)
    window.key("Enter")
    window.see("Click the pawn")
    window.move("d2", "d4")
    window.see("Not now")
    window.type("\r/resign\r")
    assert (window.app.screen.step.title, window.app.screen.table.view.entries) == ("Move", ())
    window.type("\re4\r")
    at_step(window, "Capture")
    for name in ("Skip the lesson", "Settings", "Back", "Go on"):
        window.click(name)
    window.key("Escape")
    window.key("Escape")
    window.see("Every capture is a duel")


def test_the_lesson_is_played_from_its_first_move_to_its_end_and_stores_nothing(window, size):
    window.click("Lesson")
    at_step(window, "Move")
    window.move("e2", "e4")
    window.until(
        lambda: window.app.screen.table.view.may_move and len(window.app.screen.table.view.entries) == 2
    )
    window.settle()
    window.pixels(f"lesson-capture-{size}")
    window.move("e4", "d5")
    at_step(window, "Aim and fire")
    window.until(lambda: window.shows("until it falls") and are_in_sight(samples(window)), "the pawn")
    window.pixels(f"lesson-aim-{size}")
    window.mouse(pygame.MOUSEBUTTONDOWN)
    window.until(lambda: aim(window) or window.shows("You win the duel"), "the pawn fall")
    window.mouse(pygame.MOUSEBUTTONUP)
    window.click("Next")

    at_step(window, "Attack the queen")
    window.move("f3", "e5")
    at_step(window, "Use cover")
    window.until(lambda: ("hurt", "duel") in window.sounds, "her fire")
    window.pixels(f"lesson-cover-{size}")
    take_cover(window)
    window.until(lambda: window.key("Q") or window.shows("Lose a duel"), "the leap")
    at_step(window, "What it costs")
    window.settle()
    window.pixels(f"lesson-cost-{size}")
    window.key("Enter")

    at_step(window, "Weigh a capture")
    window.click_at(window.square("f3"))
    window.point(window.square("e5"))
    at_step(window, "Bring support")
    window.move("d1", "e2")
    window.until(lambda: window.app.screen.table.view.may_move and window.app.screen.table.view.entries)
    window.click_at(window.square("f3"))
    window.point(window.square("e5"))
    at_step(window, "That is the game")
    window.pixels(f"lesson-support-{size}")
    assert window.shows("had 103 health, and now has 118 health")
    window.click("Finish")
    window.see("Every capture is a duel")
    assert window.app.games.history() == []


def test_a_duel_that_ends_before_its_steps_are_done_is_set_up_again(window):
    window.app.show(first := LessonScreen(window.app, chapter=1))
    at_step(window, "Attack the queen")
    window.move("f3", "e5")
    at_step(window, "Use cover")
    window.until(
        lambda: setattr(first._tutor, "stance", "deadly") or window.shows("Once more"), "a new start"
    )
    at_step(window, "Attack the queen")
    assert window.app.screen is not first
