"""The big screen. It needs no input: it cuts to each duel, and finds its host again after any break."""

from collections.abc import Callable
from functools import partial

from fpschess.failure import FaultError
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.ui import hints
from fpschess.ui.app import App, Screen
from fpschess.ui.duel.arena.warming import warm_up
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.live_duel import LiveDuel
from fpschess.ui.screens.connect.password import PasswordScreen
from fpschess.ui.screens.menus.backdrop import bare_board
from fpschess.ui.screens.menus.message import MessageScreen
from fpschess.ui.screens.party import programme
from fpschess.ui.screens.party.reruns import Reruns
from fpschess.wiring.guest.diagnosis import JoinFailureError
from fpschess.wiring.guest.joining import JoinPlan

_RETRY_S, _HINT_S = 2.0, 8.0


def _has_news(view: View) -> bool:
    """Whether the screen is needed: to call players to a board, for the podium, or for its own trouble."""
    party = view.party
    is_calling = party is not None and (
        party.stage != "running" or any(not each.game for each in party.boards)
    )
    return is_calling or view.host_lost_at is not None or any(each.state == "duel" for each in view.glances)


class TvScreen:
    def __init__(self, app: App, plan: JoinPlan, on_connected: Callable[[], None] = lambda: None) -> None:
        self._plan, self._on_connected = plan, on_connected
        self.table = app.launcher.join(plan)
        self._view: View | None = None
        """The last that there was, also of an earlier table."""
        self._duel: tuple[str, LiveDuel] | None = None
        self._trouble, self._tried_at, self._touched_at = "", app.now, app.now
        self._reruns, self._is_warm = Reruns(), False

    def frame(self, app: App) -> Scene:
        ui, view = app.ui, self.table.view or self._view
        if view and not self._view:
            self._on_connected()
        self._view = view
        if (screen := self._after_failure(app)) or ui.wants_back():
            self.table.leave()
            app.go_back(screen)
        if view and not self._is_warm:
            self._is_warm = True
            warm_up(app, view.options)
        draw_duel = self._follow_duel(app, view) if view and view.host_lost_at is None else None
        game = self._duel[0] if self._duel else ""
        if view and (rerun := self._reruns.follow(app, view, bool(draw_duel) or _has_news(view))):
            draw_duel, game = partial(rerun.frame, app), self._reruns.game
        with ui.zoomed(*programme.SIZE) as area:
            if not draw_duel:
                programme.draw_programme(app, area, view, self._trouble)
            elif view and view.party:
                programme.draw_ticker(ui, area, view.party, game)
        scene = draw_duel() if draw_duel else bare_board()
        self._heed_buttons(app, 84 if draw_duel else 36)
        return scene

    def _heed_buttons(self, app: App, above_foot: float) -> None:
        """The key for a full screen works everywhere. A pad has a button to spare for that only here."""
        ui = app.ui
        if ui.pad.begins("full_screen"):
            app.launcher.settings.change("picture", full_screen=not app.settings.picture.full_screen)
        self._touched_at = app.now if app.actions.has_pressed else self._touched_at
        if app.now - self._touched_at < _HINT_S:
            keys = [(app.actions.name("full_screen"), "full screen"), (app.actions.name("cancel"), "leave")]
            hints.draw_hints(ui, ui.screen._replace(y=ui.screen.height - above_foot, height=30), keys)

    def _after_failure(self, app: App) -> Screen | None:
        """Only what a person must see to ends it. Anything else is tried again."""
        table, failure = self.table, self.table.failure
        if isinstance(failure, FaultError):
            return MessageScreen("The game had to stop", str(failure))
        if isinstance(failure, JoinFailureError) and failure.cause == "password":
            return PasswordScreen(
                str(failure), lambda text: app.show(TvScreen(app, self._plan._replace(password=text)))
            )
        if not table.has_ended:
            self._tried_at, self._trouble = app.now, "" if table.view else self._trouble
        elif app.now - self._tried_at > _RETRY_S:
            self.table = app.launcher.join(self._plan)
        else:
            self._trouble = str(failure or "")
        return None

    def _follow_duel(self, app: App, view: View) -> Callable[[], Scene] | None:
        """What draws it, or None while there is none to show."""
        game, samples, aftermath = view.followed, view.duel, view.aftermath
        duel = self._duel[1] if self._duel and game and self._duel[0] == game.id else None
        if game and duel and len(game.plies) > duel.bout.ply:
            if aftermath and app.now - aftermath.at < AFTERMATH_S:
                return partial(duel.conclude, app, view, aftermath)
            duel = None
        if not (game and game.duel and samples and game.phase == "playing" and not game.is_halted):
            self._duel = None
            return None
        if duel is None:
            duel = LiveDuel(app, self.table, Bout.of(view, game.duel.uci), samples, set())
            duel.shows_hints, self._duel = False, (game.id, duel)
            self._reruns.expect(game.id, duel.bout)
        duel.advance(app, view, samples)
        return partial(duel.fight, app, view, samples, is_live=False)
