"""How a result is laid out: in the place of the game's panel, so that the board stays in sight."""

from collections.abc import Container
from typing import NamedTuple

import chess

from fpschess.match.game.scoresheet import duels_won, shooting
from fpschess.match.options import turn_of
from fpschess.match.seat.view import View
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.board.move_list import Duelists
from fpschess.ui.board.panel import open_panel
from fpschess.ui.duel.ending.card import FighterColumn, draw_figures, figures_height
from fpschess.ui.duel.ending.report import ReportRow, accuracy_rows
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Look, Ui

Answers = list[tuple[str, Look]]

TO_VIEWER = "Replay and review"

_GAP, _DUEL_ROW = 8, 28


class Result(NamedTuple):
    title: str
    color: Rgba
    summary: str
    prospect: str
    """What may come next."""


def ask_beside_board(
    ui: Ui, view: View, result: Result, answers: Answers, disabled: Container[str]
) -> str | None:
    """Returns the answer chosen in this frame, if any. Enter means the primary one."""
    ui.is_inert = False
    layout = open_panel(ui)
    area = layout.far._replace(height=layout.buttons.bottom - layout.far.y)
    rows = Stack(area)
    rows.heading(ui, result.title, theme.TITLE._replace(size=40), result.color)
    rows.paragraph(ui, result.summary, theme.BODY, theme.TEXT)
    lines = _lines_of(answers, has_moves=bool(view.game.plies))
    buttons_y = area.bottom - len(lines) * (theme.ROW + _GAP) + _GAP
    prospect_y = buttons_y - 12 - ui.paragraph_height(result.prospect, area.width, theme.SMALL)
    ui.paragraph(result.prospect, area._replace(y=prospect_y), theme.SMALL, theme.TEXT)
    ui.notice_area = rows.rest._replace(y=rows.y + 6, height=prospect_y - rows.y - 12)
    _draw_tally(ui, view, ui.notice_area)
    buttons, chosen = Stack(area._replace(y=buttons_y), _GAP), None
    for line in lines:
        for (label, look), rect in zip(line, buttons.take().columns(len(line), _GAP), strict=True):
            if ui.button(rect, label, look, label not in disabled):
                chosen = label
            if look == "primary":
                ui.default(label)
    return chosen


def _lines_of(answers: Answers, has_moves: bool) -> list[Answers]:
    """The first two are always there, and keep the bottom line; the primary one has the top to itself."""
    plain: Answers = [each for each in answers[2:] if each[1] != "primary"]
    primary: Answers = [each for each in answers[2:] if each[1] == "primary"]
    viewer: Answers = [(TO_VIEWER, "plain")] if has_moves else []
    return [line for line in (primary, plain, viewer, answers[:2]) if line]


def _draw_tally(ui: Ui, view: View, area: Rect) -> None:
    """Nothing, for a game without duels or where the words leave no room."""
    wins, colors = duels_won(view.game), (view.color, view.opponent_color)
    tallies = [shooting(view.game, color) for color in colors]
    rows = [ReportRow("Duels won", [str(wins[color == "black"]) for color in colors])]
    rows += accuracy_rows(tallies) if any(each.shots for each in tallies) else []
    well = area._replace(height=figures_height(rows) + 18)
    if not any(wins) or well.height > area.height:
        return
    winner = view.game.outcome.winner if view.game.outcome else None
    own = None if view.is_watching or view.room.is_couch else view.color
    columns = [
        FighterColumn(
            chess.Piece(chess.KING, turn_of(color)),
            "You" if color == own else view.game.name(color),
            turn_of(color) == winner,
        )
        for color in colors
    ]
    ui.canvas.box(well, theme.WELL, theme.RADIUS)
    draw_figures(ui, well.inset(12), columns, rows)
    _draw_duels(ui, view, area._replace(y=well.bottom + 6, height=area.bottom - well.bottom - 6))


def _draw_duels(ui: Ui, view: View, area: Rect) -> None:
    """As many as fit, the last first."""
    duels = [(entry, entry.defender) for entry in reversed(view.entries) if entry.ply.duel and entry.defender]
    for index, (entry, defender) in enumerate(duels[: max(0, int(area.height // _DUEL_ROW))]):
        winner, loser = (entry.mover, defender) if entry.ply.duel == "won" else (defender, entry.mover)
        deed = " beat ".join(chess.piece_name(each.piece_type) for each in (winner, loser)).capitalize()
        y, when = area.y + (index + 0.5) * _DUEL_ROW, f"move {entry.number}"
        if duelists := Duelists.of(view.game):  # its moves are the kings', whichever pieces were chosen
            name = ui.canvas.shortened(duelists.winner(entry), theme.SMALL, area.width - 150)
            deed, when = f"{name} won", f"duel {len(duels) - index}"
        ui.piece(winner, (area.x + 24, y), 11)
        ui.canvas.text(deed, (area.x + 44, y), theme.SMALL, theme.TEXT)
        ui.canvas.text(when, (area.right - 12, y), theme.SMALL, theme.QUIET, "right")
