"""The player's name and avatar, as the settings and the first start ask for them."""

from fpschess.match.state import AVATARS
from fpschess.match.text import MAX_NAME
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.stack import Stack
from fpschess.ui.text.field import TextField


class ProfileForm:
    def __init__(self, app: App) -> None:
        self.name = TextField("name", app.launcher.identity.name, app.settings.profile.name, MAX_NAME)

    def draw(self, app: App, rows: Stack) -> bool:
        """Says whether Enter was pressed in the name."""
        ui = app.ui
        rows.paragraph(ui, "Your name, as the other player sees it")
        is_entered = self.name.draw(ui, rows.take(48))
        if self.name.text != app.settings.profile.name:
            app.launcher.name = None  # what is typed here counts for more than --name
            app.launcher.settings.change("profile", name=self.name.text)
        rows.y += 12
        rows.paragraph(ui, "Your avatar")
        for index, rect in enumerate(rows.take(72).columns(AVATARS, gap=8)):
            touch = ui.touch(f"avatar {index}", rect)
            ui.surface(rect, touch, "bare")
            ui.avatar(index, rect.centre, 27)
            if ui.is_activated(touch):
                app.launcher.settings.change("profile", avatar=index)
            if index == app.settings.profile.avatar:
                ui.canvas.disc(rect.centre, 33, theme.GOLD, outline=3)
        rows.y += 12
        return is_entered
