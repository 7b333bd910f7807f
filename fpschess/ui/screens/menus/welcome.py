"""The first start: a name, an avatar, and the offer of the lesson."""

import random

from fpschess.render.scene import Scene
from fpschess.store.settings import Profile
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.screens.lesson.lesson import LessonScreen
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.settings.profile import ProfileForm
from fpschess.ui.stack import Stack
from fpschess.wiring.launcher import BOT_AVATAR, Launcher

_OFFER = (
    "It is chess, but every capture is a duel. The lesson shows you how in two minutes, "
    "and stays in the menu."
)


def is_newcomer(launcher: Launcher) -> bool:
    profile = launcher.settings.current.profile
    return not (profile.is_welcomed or profile.name or launcher.name or launcher.bot_level)


class WelcomeScreen:
    def __init__(self, app: App) -> None:
        # So that friends who skip this still look different.
        if app.settings.profile.avatar == Profile().avatar:
            app.launcher.settings.change("profile", avatar=random.randrange(BOT_AVATAR))
        self._form = ProfileForm(app)

    def frame(self, app: App) -> Scene:
        ui = app.ui
        inner = ui.panel(ui.screen.centred(688, 460))
        rows = Stack(inner)
        rows.heading(ui, "Welcome to FPS Chess")
        is_entered = self._form.draw(app, rows)
        ui.default(self._form.name.name)
        rows.paragraph(ui, _OFFER, theme.BODY, theme.TEXT)
        skip, learn = inner.below(inner.bottom - theme.ROW).columns(2)
        skips = ui.button(skip, f"Skip it ({app.actions.name('cancel')})", name="Skip") or ui.wants_back()
        learns = ui.button(learn, "Take the lesson", "primary") or is_entered
        if skips or learns:
            app.launcher.settings.change("profile", is_welcomed=True)
        if learns:
            app.show(LessonScreen(app))
        elif skips:
            app.go_home()
        return backdrop(app)
