"""Leads two players on different networks to an exchange of invite and reply."""

from collections.abc import Callable
from functools import partial

from fpschess.render.scene import Scene
from fpschess.ui.app import App
from fpschess.ui.dialogs import ask
from fpschess.ui.screens.connect.table import open_host, open_join
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.settings.settings import SettingsScreen
from fpschess.ui.widgets import Look
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.links.ice_source import GOOGLE_STUN, public_stun

_HOW = (
    "One of you sends the other an invite, in any chat, and gets a short reply back. "
    "After that the game runs between your two computers. There is no account, and no port to open."
)


class InternetScreen:
    def frame(self, app: App) -> Scene:
        answers: list[tuple[str, Look]] = [
            ("Back", "plain"),
            ("I have an invite", "plain"),
            ("Invite a friend", "primary"),
        ]
        answer = ask(app.ui, "Play over the internet", _HOW, answers, escape="Back")
        if answer == "Back":
            app.go_home()
        elif answer:
            hosting = partial(open_host, app, HostPlan(app.settings.lobby.options(), by_invite=True))
            go_on: Callable[[], None] = (
                hosting if answer == "Invite a friend" else partial(open_join, app, JoinPlan("invite"))
            )
            if app.launcher.ice.name:
                go_on()
            else:
                app.show(ConsentScreen(go_on))
        return backdrop(app)


class ConsentScreen:
    """No outside server is contacted before the player has agreed to it here."""

    def __init__(self, go_on: Callable[[], None]) -> None:
        self._go_on = go_on

    def frame(self, app: App) -> Scene:
        servers = public_stun()
        owner = ", which Google runs" if servers == GOOGLE_STUN else ""
        text = (
            "To be reached from another network, this computer must "
            "learn its outside address. It can ask public "
            f"STUN servers{owner}: {' and '.join(servers)}. "
            "They see your address, and nothing of the game. Without them, "
            "only a VPN or an open port will do."
        )
        # No default: a second Enter must not agree.
        answers: list[tuple[str, Look]] = [
            ("Back", "plain"),
            ("Ask them", "plain"),
            ("Go on without", "plain"),
            ("Use my own server", "plain"),
        ]
        answer = ask(app.ui, "Use public STUN?", text, answers, escape="Back")
        if answer == "Back":
            app.go_home()
        elif answer == "Use my own server":
            app.show(SettingsScreen(app, "Network"))
        elif answer:
            app.launcher.may_use_public_stun = answer == "Ask them"
            self._go_on()
            app.launcher.may_use_public_stun = False  # the consent was for this game
        return backdrop(app)
