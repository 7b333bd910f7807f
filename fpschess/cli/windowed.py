"""Runs the window for a command."""

import contextlib
from collections.abc import Iterable

from fpschess.cli.partner import Partner
from fpschess.failure import FailureError
from fpschess.match.options import Color
from fpschess.render.scene import Scene
from fpschess.store.folders import Folders
from fpschess.store.replays import Loader
from fpschess.store.settings_file import SettingsFile
from fpschess.ui.app import App
from fpschess.ui.screens.connect.table import TableScreen, open_host, open_join, open_local
from fpschess.ui.screens.history.dropping import open_dropped
from fpschess.ui.screens.history.replay import ReplayScreen
from fpschess.ui.screens.menus.menu import MenuScreen
from fpschess.ui.screens.menus.welcome import WelcomeScreen, is_newcomer
from fpschess.ui.screens.party.tv import TvScreen
from fpschess.ui.window import Placing
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.launcher import Launcher, Plan
from fpschess.wiring.local import LocalPlan


def run_window(
    launcher: Launcher,
    plan: Plan | None,
    warnings: list[str],
    paired: Color | None,
    partner: Partner | None,
) -> int:
    placing = Placing(f"FPS Chess: {paired.title()}", half=int(paired == "black")) if paired else Placing()
    with contextlib.closing(
        App(launcher, placing, (lambda app: None) if paired else MenuScreen, open_dropped)
    ) as app:
        for warning in warnings:
            app.toasts.add(warning)
        if isinstance(plan, HostPlan):
            open_host(app, plan)
        elif isinstance(plan, LocalPlan):
            open_local(app, plan)
        elif plan:
            open_join(app, plan)
        elif is_newcomer(launcher):
            app.show(WelcomeScreen(app))
        else:
            app.go_home()
        first = app.screen
        if paired and isinstance(first, TableScreen):
            app.show(_PairedScreen(first, partner))
        app.run()
    if isinstance(first, TableScreen | TvScreen) and first.table.failure and not launcher.has_played:
        raise first.table.failure
    return 0


class _PairedScreen:
    """The two windows of a pair are one person's: they close together, and ask nothing first."""

    def __init__(self, screen: TableScreen, partner: Partner | None) -> None:
        self._screen, self._partner = screen, partner

    def frame(self, app: App) -> Scene:
        wants_to_close = app.ui.inputs.wants_to_close
        scene = self._screen.frame(app)
        if (view := self._screen.table.view) and view.phase != "lobby":  # a rematch swaps the colours
            app.window.set_title(f"FPS Chess: {view.color.title()}")
        if wants_to_close or self._screen.table.failure or (self._partner and self._partner.has_ended):
            app.show(None)
        return scene


def run_viewer(folders: Folders, loaders: Iterable[Loader]) -> int:
    warnings: list[str] = []
    launcher = Launcher(folders, SettingsFile(folders.settings, warnings.append))
    with (
        contextlib.closing(launcher),
        contextlib.closing(App(launcher, Placing(), MenuScreen, open_dropped)) as app,
    ):
        for warning in warnings:
            app.toasts.add(warning)
        app.show(viewer := ReplayScreen(loaders, back=None))
        app.run()
    if viewer.failures:
        raise FailureError("\n".join(viewer.failures.values()))
    return 0
