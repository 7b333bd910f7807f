"""One game in the viewer: its board, its moves and its players. Whoever shows it adds the way out."""

from collections.abc import Sequence

from chess_rules.board import DuelBoard
from fpschess.match.game.scoresheet import Entry, Scoresheet
from fpschess.match.options import COLORS, color_of
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.store.replays import Replay
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.board.display import BoardDisplay, board_shown
from fpschess.ui.board.move_list import Duelists
from fpschess.ui.board.panel import PlayerCard, draw_cards, draw_status, foot_of
from fpschess.ui.board.stepper import Stepper, last_move_text
from fpschess.ui.review.reviewer import Reviewer
from fpschess.ui.screens.viewer.theatre import Theatre

_BUTTONS_HEIGHT = 34


class GameViewer:
    def __init__(self, replay: Replay, display: BoardDisplay, may_leave: bool) -> None:
        """`may_leave` is false in a room, which no other game can be played beside."""
        self.replay, self._display = replay, display
        self._duelists = Duelists(replay.white, replay.black) if replay.options.duels_only else None
        self._stepper = Stepper(self._duelists)
        sheet = Scoresheet(replay.variant, replay.start)
        sheet.follow(replay.plies)
        self._entries, self._untold = sheet.entries, list(replay.troubles)
        self._theatre = Theatre(replay, self._stepper, may_leave)
        self._reviewer = Reviewer(replay)
        display.rig.turn_to(replay.is_white_side)

    @property
    def shown(self) -> Sequence[Entry]:
        return self._entries[: self._stepper.ply]

    @property
    def board(self) -> DuelBoard:
        return board_shown(self.replay.variant, self.replay.start, self.shown)

    def close(self) -> None:
        self._reviewer.close()

    def duel_frame(self, app: App) -> Scene | None:
        """None while the board is shown."""
        theatre = self._theatre
        return theatre.duel_frame(app, theatre.duel) if theatre.duel else None

    def board_frame(self, app: App) -> Scene:
        ui, display, theatre = app.ui, self._display, self._theatre
        while self._untold:
            app.toasts.add(self._untold.pop(), theme.BAD)
        if takes_keys := not (ui.is_inert or ui.focus):
            self._stepper.follow_keys(app, len(self._entries))
            self._stepper.go_by(app, (ui.take_step() or (0, 0))[0], len(self._entries))
        theatre.advance(app)
        display.annotate(app, self.board)
        display.fly(app, takes_keys)
        scene = display.draw(app, self.board, self.shown)
        self._reviewer.draw(app, display, self._stepper)
        self._draw_status(app)
        theatre.draw_invitation(app)
        way_out = [(ui.pad.name("cancel"), "back")]
        hints.draw_hints(ui, foot_of(ui.screen), way_out + theatre.key_hints(app) + display.key_hints(app))
        return scene

    def draw_panel(self, app: App, area: Rect) -> None:
        """Into an open panel, with the moves in that area."""
        replay, board = self.replay, self.board
        self._stepper.draw(app, area._replace(height=area.height - _BUTTONS_HEIGHT - 4), self._entries)
        self._theatre.draw_buttons(app, area.below(area.bottom - _BUTTONS_HEIGHT))
        players = zip(replay[:2], replay.avatars, COLORS, strict=True)
        cards = (
            PlayerCard(name, avatar, color, color_of(board.turn) == color) for name, avatar, color in players
        )
        draw_cards(app.ui, cards, self._display.rig.is_white_side, board, self.shown)

    def _draw_status(self, app: App) -> None:
        (headline, detail), result = last_move_text(self.shown, self._duelists), self.replay.result
        if self._stepper.ply == len(self._entries) and result:
            detail = "No result" if result == "*" else f"Result: {result}"
        draw_status(app.ui, headline, detail, theme.GOLD)
