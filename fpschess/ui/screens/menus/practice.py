"""Practice: choose two pieces, then fight a bot again and again. Each duel is a game of one move."""

import chess
from msgspec.structs import replace

from battle.arena import tuning
from fpschess.match.duels.practice import practice_capture
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.kinds.registry import KINDS
from fpschess.match.messages import Move
from fpschess.match.options import Options
from fpschess.match.seat.view import View
from fpschess.match.state import Company
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import hints, theme
from fpschess.ui.app import App, Screen
from fpschess.ui.dialogs import ask
from fpschess.ui.duel.arena.warming import warm_up
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.card import EndingCard
from fpschess.ui.duel.intro import IN_CONTROL_S
from fpschess.ui.duel.live_duel import LiveDuel, countdown_of
from fpschess.ui.screens.game.pause import LocalPause
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.guide import ability_text, lesson_of, weapon_text
from fpschess.ui.screens.menus.message import MessageScreen
from fpschess.ui.screens.setup.form import AIM, open_form
from fpschess.ui.screens.setup.options import ROW, choose, edit_fields, rows_of
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Look
from fpschess.wiring.local import LocalPlan

_PIECES = [(kind, chess.piece_name(kind).title()) for kind in chess.PIECE_TYPES]
_FIELDS = ("duel", "loadout", "arena")
_SUPPORT = "Both pieces have as much support on the board, which adds to their health."


class PracticeScreen:
    def __init__(self) -> None:
        self._own, self._other = chess.KNIGHT, chess.BISHOP
        self._options = Options(rules="regicide", loadout="champions", clock=None, rate=60)

    def frame(self, app: App) -> Scene:
        ui, (left, right, is_started) = app.ui, open_form(app, "Practice", 420)
        self._own = ui.choice(left.take(ROW), "Your piece", _PIECES, self._own)
        self._other = ui.choice(left.take(ROW), "The bot’s piece", _PIECES, self._other)
        app.launcher.settings.change("bot", aim=(aim := choose(ui, left, AIM, app.settings.bot.aim)))
        rows = rows_of(self._options, duels=tuple(KINDS))
        fields = {field: row for field, row in rows.items() if field in _FIELDS}
        options = self._options = edit_fields(
            ui, Stack(right.below(right.y + 47), gap=1), self._options, fields
        )
        kit = tuning.CHAMPIONS[chess.piece_name(self._own)]
        if options.has_armed_champions and kit.ability:
            tactic = tuning.TACTICS[chess.piece_name(self._own)]
            lesson = f"{tactic.name.title()}: {lesson_of(tactic).effect}"
            text = "\n".join((weapon_text(kit.weapon), ability_text(kit.ability), lesson, _SUPPORT))
            ui.paragraph(text, Rect(left.area.x, left.y + 18, 832, 0), theme.BODY, theme.QUIET)
        if is_started:
            fen, capture = practice_capture(self._own, self._other)
            plan = LocalPlan(replace(options, fen=fen), Company("bot", aim, aim), is_practice=True)
            app.show(Sparring(app, plan, capture, back=self))
        return backdrop(app)


class Sparring:
    def __init__(self, app: App, plan: LocalPlan, capture: chess.Move, back: Screen) -> None:
        self.table = app.launcher.play_here(plan)
        self._plan, self._capture, self._back = plan, capture, back
        self._duel: LiveDuel | None = None
        self._card: EndingCard | None = None
        self._has_moved = False
        self._won = self._lost = 0
        self._scene = backdrop(app)
        self._pause, self._is_paused = LocalPause(self.table), False

    def frame(self, app: App) -> Scene:
        was_paused = self._is_paused
        self._is_paused |= self._pause.has_lost_player(app) or (not was_paused and app.ui.wants_menu())
        if self.table.failure:
            app.show(MessageScreen("Could not start", str(self.table.failure)))
        elif view := self.table.view:
            self._pause.hold(view, self._is_paused)
            if not self._is_paused:
                self._play(app, view)
        hints.draw_row(
            app.ui,
            Rect(8, 14, 260, 30),
            [(app.actions.name("menu"), f"pause.  Won {self._won}, lost {self._lost}")],
        )
        if was_paused:
            self._ask(app)
        return self._scene._replace(is_moving=False) if self._is_paused else self._scene

    def _ask(self, app: App) -> None:
        answers: list[tuple[str, Look]] = [("Stop practising", "plain"), ("Continue", "primary")]
        answer = ask(app.ui, "Paused", "The duel waits for you.", answers, escape="Continue")
        self._is_paused = answer != "Continue" and not app.ui.wants_menu()
        if answer == "Stop practising":
            self.table.leave()
            app.show(self._back)

    def _play(self, app: App, view: View) -> None:
        attacker = next((each.me for each in self.table.views.values() if each.may_move), None)
        if attacker is not None and not self._has_moved:
            self._has_moved = True
            warm_up(app, view.options)
            self.table.submit(Move(1, self._capture.uci()), attacker)
        elif view.followed and view.game.duel and view.duel:
            if self._duel is None:
                bout = Bout.of(view, view.game.duel.uci)._replace(
                    outcomes=(None, None)
                )  # no game hangs on it
                self._duel = LiveDuel(app, self.table, bout, view.duel, {"swoop"})
            self._duel.advance(app, view, view.duel)
            self._scene = self._duel.fight(app, view, view.duel, app.window.is_focused)
            if self._card and countdown_of(view, view.duel, app.now) > IN_CONTROL_S:
                self._card.draw(app.ui)
            else:
                self._card = None
        elif view.aftermath:
            if self._duel:
                self._scene, self._card = self._duel.conclude(app, view, view.aftermath), self._duel.card
            if app.now - view.aftermath.at > AFTERMATH_S:
                self._again(app, view.aftermath.winner == view.aftermath.samples.side)

    def _again(self, app: App, has_won: bool) -> None:
        self._won, self._lost = self._won + has_won, self._lost + (not has_won)
        self.table.leave()
        self.table = app.launcher.play_here(self._plan._replace(is_briefed=True))
        self._duel, self._has_moved, self._pause = None, False, LocalPause(self.table)
