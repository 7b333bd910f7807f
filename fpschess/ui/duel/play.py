"""One duel on the screen, of any kind: the dive from the board, the countdown, the fight and its end."""

import math
from collections.abc import Callable
from typing import Any, Protocol

import chess

from battle.arena.duel import ArenaDuel
from battle.duel import ATTACKER
from battle.duel import Scene as Sighting
from fpschess.match.messages import Brace
from fpschess.match.umpire import COUNTDOWN_S
from fpschess.match.view import Aftermath, View
from fpschess.render.board_scene import centre_of
from fpschess.render.camera import Camera, eased
from fpschess.render.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.duel import hud
from fpschess.ui.duel.arena_view import ArenaView
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.briefing import controls, draw_briefing
from fpschess.ui.duel.hands import Hands
from fpschess.ui.widgets import ENTER
from fpschess.wiring.table import Table
from netcode.samples import Samples

_DIVE_S, _SWOOP_S, _FADE_S = 0.6, 0.9, 0.18
_CALL_S = 0.6
_CLOCK_SLACK_S = 0.2


class DuelView(Protocol):
    def frame(
        self, app: App, seen: Sighting[Any, Any], aim: tuple[float, float], arrival: float, fallen_s: float
    ) -> Scene: ...


_VIEWS: dict[type, Callable[[Any, int, Bout], DuelView]] = {ArenaDuel: ArenaView}


class DuelPlay:
    def __init__(self, table: Table, bout: Bout, samples: Samples[Any, Any], now: float) -> None:
        self.bout = bout
        self._table, self._side, self._opened_at = table, samples.side, now
        self._view = _VIEWS[type(samples.duel)](samples.duel, samples.side, bout)
        self._hands = Hands(*samples.duel.rest(samples.own[-1])[1:])
        (x, _, z), (far_x, _, far_z) = (
            centre_of(bout.squares[side]) for side in (self._side, 1 - self._side)
        )
        self.eyes = Camera.looking((x, 1.7, z), (far_x, 0.7, far_z), 60)
        """Those of one's own piece on the board: the camera leaves by them, and comes back by them."""
        self._called: int | None = None
        self._has_ended = False

    def is_diving(self, app: App) -> bool:
        return app.now - self._opened_at < _DIVE_S and not app.settings.picture.reduced_motion

    def dive(self, app: App, scene: Scene) -> Scene:
        """The board's scene, with its camera on the way into the eyes of one's own piece."""
        elapsed_s = app.now - self._opened_at
        app.ui.canvas.box(app.ui.screen, (0, 0, 0, max(0.0, 1 - (_DIVE_S - elapsed_s) / _FADE_S)))
        self._draw_banner(app)
        return scene._replace(
            camera=scene.camera.towards(self.eyes, eased(elapsed_s / _DIVE_S)), is_moving=True, covered=0.0
        )

    def fight(self, app: App, view: View, samples: Samples[Any, Any], is_live: bool) -> Scene:
        """`is_live` says whether the player's hands are on the fighter."""
        glimpse = samples.at(view.referee_time(app.now))
        is_running = bool(view.state.duel and view.state.duel.schedule) and not view.is_paused
        if is_live:
            self._hands.play(app, self._table, samples.schedule.serial, glimpse.sight)
        else:
            self._hands.rest(*samples.duel.rest(glimpse.scene.own)[1:])
        since_s = math.inf if app.settings.picture.reduced_motion else app.now - self._opened_at - _DIVE_S
        aim = self._hands.yaw, self._hands.pitch
        scene = self._view.frame(app, glimpse.scene, aim, min(1.0, since_s / _SWOOP_S), 0.0)
        if since_s < _FADE_S:
            app.ui.canvas.box(app.ui.screen, (0, 0, 0, 1 - since_s / _FADE_S))
        if is_running and glimpse.countdown_s > COUNTDOWN_S + _CLOCK_SLACK_S:
            self._brief(app, view, glimpse.countdown_s - COUNTDOWN_S, is_live)
        elif is_running:
            self._count_down(app, glimpse.countdown_s)
        elif not view.is_paused:
            hud.draw_banner(app.ui, "Hold on", "The connection stumbled. The duel goes on from here.")
        return scene

    def conclude(self, app: App, aftermath: Aftermath) -> Scene:
        samples, has_won = aftermath.samples, aftermath.winner == self._side
        if not self._has_ended:
            self._has_ended = True
            app.speaker.play("shatter", "duel")
        app.wants_mouse = not app.ui.is_inert  # a last click must not land on the desktop
        seen = Sighting(samples.own[-1], samples.other.states[-1], samples.world)
        aim = self._hands.yaw, self._hands.pitch
        scene = self._view.frame(app, seen, aim, 1.0, max(1e-3, app.now - aftermath.at))
        winner, square = (
            self.bout.piece_name(aftermath.winner),
            chess.square_name(self.bout.capture.to_square),
        )
        deed = f"takes {square}" if aftermath.winner == ATTACKER else "holds its square"
        title, color = ("You win the duel", theme.GOOD) if has_won else ("You lose the duel", theme.BAD)
        hud.draw_banner(app.ui, title, f"{'Your' if has_won else 'Their'} {winner} {deed}", color)
        return scene

    def _draw_banner(self, app: App) -> None:
        role = "You attack" if self._side == ATTACKER else "You defend"
        hud.draw_banner(app.ui, self.bout.banner, f"{role} with your {self.bout.piece_name(self._side)}")

    def _brief(self, app: App, view: View, left_s: float, is_live: bool) -> None:
        is_awaited = bool(view.state.duel and view.role in view.state.duel.unready)
        self._draw_banner(app)
        draw_briefing(
            app.ui, app.settings.keys, left_s, None if is_awaited else view.state.name(view.opponent_color)
        )
        if is_awaited and is_live and (self._hands.has_clicked or app.ui.inputs.take_key(*ENTER)):
            self._table.submit(Brace())

    def _count_down(self, app: App, countdown_s: float) -> None:
        ui, keys, count = app.ui, app.settings.keys, max(0, min(COUNTDOWN_S, math.ceil(countdown_s)))
        if count != self._called:
            self._called = count
            app.speaker.play("countdown" if count else "fight", "duel")
        if count:
            self._draw_banner(app)
            hud.draw_call(ui, str(count), 0.4 + countdown_s % 1)
            hints.draw_hints(ui, Rect(0, ui.screen.height - 122, ui.screen.width, 30), controls(keys))
        elif countdown_s > -_CALL_S:
            hud.draw_call(ui, "Fight!", 2 + 2 * countdown_s / _CALL_S)
