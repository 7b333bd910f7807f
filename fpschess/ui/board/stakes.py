"""The card of a capture that is pointed at: who would fight whom, with whose help, and what hangs on it."""

import functools
from typing import NamedTuple

import chess

from battle.arena.tuning import ALONE_PERCENT, SUPPORT_PERCENT
from fpschess.match.duels.matchup import matchup_of
from fpschess.match.kinds.kind import Contender
from fpschess.match.kinds.registry import USUAL
from fpschess.match.options import Options
from fpschess.match.protocol.features import TACTICS
from fpschess.match.seat.view import View
from fpschess.match.state import Ply
from fpschess.players.odds import Odds
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.board.display import board_at
from fpschess.ui.widgets import Ui

_PERCENT_STEP = 5
_SUPPORT_HEIGHT, _PLAIN_HEIGHT = 46, 150
STAKES_HEIGHT = _PLAIN_HEIGHT + _SUPPORT_HEIGHT
"""At most."""


class Stakes(NamedTuple):
    capture: chess.Move
    board: chess.Board
    pair: tuple[Contender, Contender]
    strengths: list[str]
    has_support: bool
    percent: int
    """The attacker's chance. It is an estimate, so it is round, and never certain."""
    title: str
    """Of the kind of duel, unless that is always the usual one."""

    @classmethod
    def of(cls, view: View, capture: chess.Move) -> "Stakes":
        options, board = view.options, board_at(view.options.variant, view.fen)
        odds, matchup = (
            _odds(options, view.game.plies),
            matchup_of(board, capture, options, not view.obstacle(TACTICS)),
        )
        chance, title = odds.of(board, capture), "" if options.duel == USUAL else odds.kind.words.title
        percent = max(
            _PERCENT_STEP, min(100 - _PERCENT_STEP, round(chance * 100 / _PERCENT_STEP) * _PERCENT_STEP)
        )
        brought = odds.kind.strengths(matchup)
        return cls(capture, board, matchup.both, brought, matchup.is_champions, percent, title)

    @property
    def supporters(self) -> chess.SquareSet:
        return chess.SquareSet(self.pair[0].supporters | self.pair[1].supporters)

    def draw(self, ui: Ui, area: Rect) -> Rect:
        """At the area's top. Returns its place."""
        canvas, rect = ui.canvas, area._replace(height=_PLAIN_HEIGHT + _SUPPORT_HEIGHT * self.has_support)
        canvas.box(rect, theme.PANEL, 10)
        canvas.box(rect, theme.GOLD, 10, outline=1.5)
        for each, strength, x in zip(self.pair, self.strengths, (rect.x + 10, rect.x + 154), strict=True):
            ui.plated(each.piece, (x + 16, rect.y + 29), 32)
            canvas.text(
                chess.piece_name(each.piece.piece_type).title(),
                (x + 38, rect.y + 20),
                theme.STRONG,
                theme.TEXT,
            )
            canvas.text(strength, (x + 38, rect.y + 40), theme.SMALL, theme.QUIET)
            if self.has_support:
                self._draw_support(ui, each, x + 2, rect.y + 64)
        canvas.text("vs", (rect.centre[0], rect.y + 29), theme.CAPTION, theme.GOLD, "centre")
        self._draw_chance(ui, Rect(rect.x + 14, rect.bottom - 92, rect.width - 28, 36))
        self._draw_outcomes(ui, rect)
        return rect

    def _draw_support(self, ui: Ui, contender: Contender, x: float, y: float) -> None:
        squares, canvas = chess.SquareSet(contender.supporters), ui.canvas
        if contender.is_alone:
            canvas.text("Caught alone", (x, y), theme.SMALL, theme.BAD)
            canvas.text(f"−{100 - ALONE_PERCENT}%", (x, y + 22), theme.SMALL, theme.BAD)
        elif squares:
            canvas.text(f"+{SUPPORT_PERCENT * len(squares)}% from", (x, y), theme.SMALL, theme.GOOD)
        else:
            canvas.text("No support", (x, y), theme.SMALL, theme.QUIET)
        for place, piece in enumerate(filter(None, map(self.board.piece_at, squares))):
            ui.plated(piece, (x + 11 + place * min(26, 104 / len(squares)), y + 23), 24)

    def _draw_chance(self, ui: Ui, rect: Rect) -> None:
        canvas, bar = ui.canvas, Rect(rect.x, rect.y + 24, rect.width, 7)
        canvas.text(
            f"{self.title}: to win" if self.title else "Chance to win",
            (rect.x, rect.y + 10),
            theme.SMALL,
            theme.GOLD_BRIGHT if self.title else theme.QUIET,
        )
        canvas.text(f"about {self.percent}%", (rect.right, rect.y + 10), theme.STRONG, theme.TEXT, "right")
        canvas.box(bar, theme.faded(theme.BAD, 0.6), 3)
        canvas.box(bar._replace(width=bar.width * self.percent / 100), theme.GOOD, 3)

    def _draw_outcomes(self, ui: Ui, rect: Rect) -> None:
        own, other = (chess.piece_name(each.piece.piece_type) for each in self.pair)
        won = "Win, and the game is yours" if other == "king" else f"Win, and you take the {other}"
        lost = "Lose, and you lose the game" if own == "king" else f"Lose, and your {own} falls"
        for icon, color, text, y in (
            ("tick", theme.GOOD, won, rect.bottom - 41),
            ("cross", theme.BAD, lost, rect.bottom - 19),
        ):
            ui.canvas.icon(icon, (rect.x + 22, y), 14, color)
            ui.canvas.text(text, (rect.x + 38, y), theme.SMALL, theme.TEXT)


@functools.lru_cache(maxsize=1)
def _odds(options: Options, plies: tuple[Ply, ...]) -> Odds:
    return Odds(options, plies)
