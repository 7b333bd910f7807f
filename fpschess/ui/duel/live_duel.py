"""One duel on the screen, of any kind: the dive from the board, the countdown, the fight and its end."""

import math
from typing import Any

from battle.duel import Sighting
from fpschess.match.duels.stretch import COUNTDOWN_S
from fpschess.match.messages import Brace
from fpschess.match.seat.view import Aftermath, View
from fpschess.render.camera import Camera, eased
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.render.things.board import centre_of
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.duel import hud
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.briefing import draw_briefing
from fpschess.ui.duel.views import view_for
from fpschess.ui.widgets import ENTER
from fpschess.wiring.table import Table
from netcode.samples import Samples

_DIVE_S, _SWOOP_S, _FADE_S = 0.6, 0.9, 0.18
_CALL_S = 0.6
_CLOCK_SLACK_S = 0.2


class LiveDuel:
    def __init__(
        self, table: Table, bout: Bout, samples: Samples[Any, Any], now: float, dives: bool = True
    ) -> None:
        self.bout = bout
        self._table, self._side, self._opened_at = table, samples.side, now
        self._view = view_for(samples.duel, samples.side, bout)
        self._dive_s = _DIVE_S if dives and self._view.is_first_person else 0.0
        (x, _, z), (far_x, _, far_z) = (
            centre_of(bout.squares[side]) for side in (self._side, 1 - self._side)
        )
        self._eyes = Camera.looking((x, 1.7, z), (far_x, 0.7, far_z), 60)
        self.last_camera = self._eyes
        """From which the board's camera finds its way home."""
        self._called: int | None = None
        self._has_ended = False

    def is_diving(self, app: App) -> bool:
        return app.now - self._opened_at < self._dive_s and not app.settings.picture.reduced_motion

    def dive(self, app: App, scene: Scene) -> Scene:
        """The board's scene, with its camera on the way into the eyes of one's own piece."""
        elapsed_s = app.now - self._opened_at
        app.ui.canvas.box(app.ui.screen, (0, 0, 0, max(0.0, 1 - (_DIVE_S - elapsed_s) / _FADE_S)))
        self._draw_banner(app)
        return scene._replace(
            camera=scene.camera.towards(self._eyes, eased(elapsed_s / _DIVE_S)), is_moving=True, covered=0.0
        )

    def fight(self, app: App, view: View, samples: Samples[Any, Any], is_live: bool) -> Scene:
        """`is_live` says whether the player's hands are on the fighter."""
        glimpse = samples.at(view.referee_time(app.now))
        is_running = bool(view.game.duel and view.game.duel.schedule) and not view.is_paused
        has_clicked = self._view.steer(app, self._table, samples.schedule.serial, glimpse, is_live)
        since_s = (
            math.inf if app.settings.picture.reduced_motion else app.now - self._opened_at - self._dive_s
        )
        scene = self._view.frame(app, glimpse.scene, min(1.0, since_s / _SWOOP_S), 0.0)
        if since_s < _FADE_S and self._view.is_first_person:
            app.ui.canvas.box(app.ui.screen, (0, 0, 0, 1 - since_s / _FADE_S))
        if is_running and glimpse.countdown_s > COUNTDOWN_S + _CLOCK_SLACK_S:
            is_ready = is_live and (has_clicked or app.ui.inputs.take_key(*ENTER))
            self._brief(app, view, glimpse.countdown_s - COUNTDOWN_S, is_ready)
        elif is_running:
            self._count_down(app, glimpse.countdown_s)
        elif view.phase == "playing" and not view.is_paused:
            hud.draw_banner(app.ui, "Hold on", "The connection stumbled. The duel goes on from here.")
        elif view.is_watching and view.is_interrupted:  # the players have a dialog
            hud.draw_banner(app.ui, "Paused", "A player is away. The duel goes on from here.")
        return scene

    def conclude(self, app: App, aftermath: Aftermath) -> Scene:
        samples, has_won = aftermath.samples, aftermath.winner == self._side
        if not self._has_ended:
            self._has_ended = True
            app.speaker.play("shatter", "duel")
        # A last click must not land on the desktop.
        app.wants_mouse = not app.ui.is_inert and self.bout.audience == "player"
        seen = Sighting(samples.own[-1], samples.other.states[-1], samples.world)
        scene = self._view.frame(app, seen, 1.0, max(1e-3, app.now - aftermath.at))
        self.last_camera = self._eyes if self._view.is_first_person else scene.camera
        color = theme.TEXT if self.bout.audience != "player" else theme.GOOD if has_won else theme.BAD
        hud.draw_banner(app.ui, *self.bout.verdict(aftermath.winner, self._side), color)
        return scene

    def _draw_banner(self, app: App) -> None:
        hud.draw_banner(app.ui, self.bout.banner, self.bout.part(self._side))

    def _brief(self, app: App, view: View, left_s: float, is_ready: bool) -> None:
        unready = view.game.duel.unready if view.game.duel else ()
        own = [
            each for each in (view.game.team(color).fighter for color in unready) if each in self._table.views
        ]
        awaited = " and ".join(map(view.game.name, unready))
        self._draw_banner(app)
        if view.is_watching:
            hints.draw_hints(app.ui, _hints_row(app), self._view.controls(app.settings.keys))
            hud.draw_warning(app.ui, f"Waiting for {awaited} ({math.ceil(left_s)})", theme.GOLD)
            return
        draw_briefing(
            app.ui,
            self._view.controls(app.settings.keys),
            self._view.advice,
            left_s,
            None if own else awaited,
        )
        for member in own if is_ready else ():
            self._table.submit(Brace(), member)

    def _count_down(self, app: App, countdown_s: float) -> None:
        ui, keys, count = app.ui, app.settings.keys, max(0, min(COUNTDOWN_S, math.ceil(countdown_s)))
        if count != self._called:
            self._called = count
            app.speaker.play("countdown" if count else "fight", "duel")
        if count:
            self._draw_banner(app)
            hud.draw_call(ui, str(count), 0.4 + countdown_s % 1)
        elif countdown_s > -_CALL_S:
            hud.draw_call(ui, "Fight!", 2 + 2 * countdown_s / _CALL_S)
        if count or self.bout.audience == "spectator":
            hints.draw_hints(ui, _hints_row(app), self._view.controls(keys))


def _hints_row(app: App) -> Rect:
    return Rect(0, app.ui.screen.height - 122, app.ui.screen.width, 30)
