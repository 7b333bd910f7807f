"""Leads through the lesson's steps. A chapter that has gone another way than its script starts again."""

import contextlib

import chess

from chess_rules.notation.errors import NotationError
from chess_rules.notation.moves import parse_move
from fpschess.match.seat.view import View
from fpschess.match.state import Company
from fpschess.players.tutor import Tutor
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.board.arrow import draw_shape
from fpschess.ui.board.display import board_at
from fpschess.ui.board.live_board import LiveBoard
from fpschess.ui.board.panel import open_panel
from fpschess.ui.dialogs import ask
from fpschess.ui.duel.arena.warming import warm_up
from fpschess.ui.duel.live_duel import countdown_of
from fpschess.ui.focus import ENTER
from fpschess.ui.screens.game.cues import GameCues
from fpschess.ui.screens.game.duels import Duels
from fpschess.ui.screens.game.panel import draw_players, draw_standing
from fpschess.ui.screens.game.pause import LocalPause
from fpschess.ui.screens.lesson.card import LessonCard
from fpschess.ui.screens.lesson.deeds import Deeds
from fpschess.ui.screens.lesson.script import CHAPTERS, STEPS, Step
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.message import MessageScreen
from fpschess.ui.screens.settings.settings import SettingsSheet
from fpschess.ui.widgets import Look
from fpschess.wiring.local import LocalPlan

_RING_WAIT_S = 600
_OVER_DUEL_Y = 122


class LessonScreen:
    """One chapter. The next is a screen of its own."""

    def __init__(self, app: App, chapter: int = 0, scene: Scene | None = None) -> None:
        """`scene` stays until the game has opened."""
        self._number, self._chapter, self._at = chapter, CHAPTERS[chapter], 0
        self._tutor, self._deeds, self._cues = Tutor(self._chapter.replies), Deeds(), GameCues()
        plan = LocalPlan(
            self._chapter.options,
            Company("bot"),
            ("", "Tutor"),
            is_practice=True,
            is_briefed=True,
            opponent=self._tutor,
            ring_wait_s=_RING_WAIT_S,
        )
        self.table = app.launcher.play_here(plan)
        self._pause, self._is_paused = LocalPause(self.table), False
        self._play: tuple[LiveBoard, Duels] | None = None
        self._settings: SettingsSheet | None = None
        self._scene, self._toasts = scene, app.toasts

    @property
    def step(self) -> Step:
        return self._chapter.steps[self._at]

    def frame(self, app: App) -> Scene:
        view = self.table.view
        if self.table.failure:
            app.show(MessageScreen("Could not start", str(self.table.failure)))
        elif view and not view.is_settling:
            if self._play is None:
                warm_up(app, view.options)
                self._play = (
                    (board := LiveBoard(self.table, view, self._intercepts)),
                    Duels(self.table, board),
                )
            self._scene = self._teach(app, view, *self._play)
        return self._scene or backdrop(app)

    def _teach(self, app: App, view: View, board: LiveBoard, duels: Duels) -> Scene:
        ui = app.ui
        was_paused = ui.is_inert = self._is_paused
        self._is_paused |= self._pause.has_lost_player(app) or (ui.wants_menu() and not board.cancel())
        if ui.wants_back():
            board.cancel()
        self._pause.hold(view, self._is_paused)
        duels.follow(app, view)
        self._cues.follow(app, view)
        scene = duels.frame(app, view, lambda app, view: self._draw_panel(app, view, board, duels))
        if scene is None:
            scene = self._board_frame(app, view, board, duels)
        elif view.duel and not duels.ending and countdown_of(view, view.duel, app.now) <= 0:
            self._card(app).draw_over_duel(ui, _OVER_DUEL_Y)
        if not duels.ending:
            self._advance(app, view, board)
        if was_paused:
            self._ask_to_skip(app)
        return scene

    def _board_frame(self, app: App, view: View, board: LiveBoard, duels: Duels) -> Scene:
        ui = app.ui
        goes_on = (
            self.step.is_done is None
            and not ui.is_inert
            and (ui.inputs.take_key(*ENTER) or (not ui.focus and ui.pad.take("confirm")))
        )
        if goes_on:
            app.ui.inputs.pressed.clear()  # or it would open the command box too
        scene = board.frame(app, view)
        if self.step.move and view.may_move and not board.is_looking_back:
            move = chess.Move.from_uci(self.step.move)
            start, end = move.from_square, move.to_square
            for squares in [(start, end)] if self.step.may_move else [(start, start), (end, end)]:
                draw_shape(app.ui, board.display.camera, squares, theme.GOOD)
        draw_standing(app, view, board)
        self._draw_panel(app, view, board, duels, goes_on)
        board.prompt(app, view)
        return scene

    def _draw_panel(
        self, app: App, view: View, board: LiveBoard, duels: Duels, goes_on: bool = False
    ) -> None:
        ui, layout = app.ui, open_panel(app.ui)
        draw_players(app, view, board)
        if board.stakes:  # over the tutor's name, so that there is room for both cards
            ui.notice_area = layout.moves.below(
                board.stakes.draw(ui, layout.far._replace(y=layout.far.y - 4)).bottom + 8
            )
        elif ending := duels.card(app.now):
            ending.draw(ui)
        self._card(app).draw(ui, layout.moves)
        if self.step.is_done is not None:
            self._is_paused |= ui.button(layout.buttons, "Skip the lesson")
        elif ui.button(layout.buttons, "Finish" if self.step is STEPS[-1] else "Next", "primary") or goes_on:
            self._next(app)

    def _card(self, app: App) -> LessonCard:
        actions, healths = app.actions, [*self._deeds.weighed.values()] or [""]
        text = self.step.text.format(
            movement="the left stick" if actions.pad else actions.walking_name,
            aiming="the right one" if actions.pad else "the mouse",
            pick=f"Press {actions.name('confirm')} on" if actions.pad else "Click",
            dragging="" if actions.pad else ", or drag it there",
            fire=actions.name("fire"),
            ability=actions.name("ability"),
            first=healths[0],
            latest=healths[-1],
        )
        return LessonCard(self.step.title, text, STEPS.index(self.step) + 1, len(STEPS))

    def _intercepts(self, move: chess.Move | str) -> bool:
        """Only the step's own move is made. Nothing is lost by a slip."""
        view = self.table.view
        with contextlib.suppress(NotationError):
            if view and isinstance(move, str):
                move = parse_move(board_at(view.options.variant, view.fen), move)
        is_shown = str(move) == self.step.move
        if (is_shown and self.step.may_move) or move == "/help":
            return False
        self._toasts.add(
            "Only point at it, this time." if is_shown else "Not now. The green card says what comes next."
        )
        return True

    def _advance(self, app: App, view: View, board: LiveBoard) -> None:
        self._deeds.follow(view, board.stakes, app.step_s)
        if app.screen is not self or self.step.is_done is None:
            return
        if self.step.is_done(self._deeds):
            self._next(app)
        elif self.step.stance and self._deeds.duel:
            app.toasts.add("That duel ended too soon. Once more.")
            self._open(app, self._number)

    def _next(self, app: App) -> None:
        app.speaker.play("attention")
        app.toasts.clear()
        if self._at + 1 < len(self._chapter.steps):
            self._at += 1
            self._tutor.stance = self.step.stance or "target"
        elif self._number + 1 < len(CHAPTERS):
            self._open(app, self._number + 1)
        else:
            self._leave(app)

    def _open(self, app: App, chapter: int) -> None:
        self.table.leave()
        app.show(LessonScreen(app, chapter, self._scene))

    def _leave(self, app: App) -> None:
        self.table.leave()
        app.go_home()

    def _ask_to_skip(self, app: App) -> None:
        if self._settings:
            app.ui.is_inert = False
            self._settings = None if self._settings.draw(app) else self._settings
            return
        answers: list[tuple[str, Look]] = [("Skip it", "plain"), ("Settings", "plain"), ("Go on", "primary")]
        if app.actions.pad:  # its way back lies beside its jump
            answer = ask(app.ui, "Skip the lesson?", "It stays in the menu.", answers, "Go on")
            answer = answer or ("Go on" if app.ui.wants_menu() else None)
        else:
            answer = ask(
                app.ui, "Skip the lesson?", "It stays in the menu. Esc again skips it.", answers, "Skip it"
            )
        self._is_paused = answer != "Go on"
        if answer == "Settings":
            self._settings = SettingsSheet(app, "Aim")
        elif answer == "Skip it":
            self._leave(app)
