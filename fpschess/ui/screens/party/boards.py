"""A party's boards side by side, each with its players, its clocks and what is happening on it."""

from collections.abc import Iterator
from typing import NamedTuple

import chess

from chess_rules.board import Variant
from fpschess.match.party.fixtures import glance_at
from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.state import Fixture, Glance, Party
from fpschess.match.seat.view import View
from fpschess.match.verdicts import verdict
from fpschess.render.flat.canvas import Rect
from fpschess.render.things.board import Mark, standing
from fpschess.ui import theme
from fpschess.ui.board.diagram import Diagram
from fpschess.ui.board.display import board_at
from fpschess.ui.board.panel import LOW_TIME_MS, clock_text
from fpschess.ui.names import fitted
from fpschess.ui.widgets import Ui

_GAP, _PAD, _ROW, _CAPTION, _CLOCK_WIDTH = 8, 6, 28, 22, 70
_SIDE_CAPTION = 46  # where so much is left beside a board, its caption stands there
_SETUP = chess.STARTING_FEN


class Shown(NamedTuple):
    glance: Glance
    round: str = ""
    words: str = ""
    """Over the board."""
    is_live: bool = False


def boards_of(view: View) -> list[Shown]:
    """Two friends have one."""
    if party := view.party:
        return [_shown(party, view, board) for board in range(1, _count(party) + 1)]
    return [_playing(glance_at(view.game, view.fen, 1), "")] if view.followed else []


def draw_boards(ui: Ui, area: Rect, view: View, now: float, may_choose: bool = False) -> str | None:
    """Returns the game that was chosen, to be looked at."""
    boards, chosen, time = boards_of(view), None, view.referee_time(view.host_lost_at or now)
    for shown, cell in zip(boards, _cells(area, len(boards)), strict=False):
        touch = ui.touch(f"board {shown.glance.board}", cell, may_choose and shown.is_live)
        ui.surface(cell, touch)
        if shown.glance.state == "duel" and shown.is_live:
            ui.canvas.box(cell, theme.GOLD, theme.RADIUS, outline=2)
        _draw_card(ui, cell.inset(_PAD), shown, time)
        chosen = shown.glance.game if ui.is_activated(touch) else chosen
    return chosen


def _count(party: Party) -> int:
    """No board is shown that too few players leave empty."""
    used = (each.board for each in party.fixtures)
    return max(1, min(party.rules.boards, len(party.entrants) // 2), *used)


def _shown(party: Party, view: View, board: int) -> Shown:
    fixture = next((each for each in reversed(party.fixtures) if each.board == board), None)
    if fixture is None:
        return Shown(Glance("", board, ("", ""), _SETUP), words="Free")
    name = "Duel of the kings" if fixture.is_decider else format_of(party).round_name(party, fixture.round)
    if glance := next((each for each in view.glances if fixture.game and each.game == fixture.game), None):
        shown = _playing(glance, name)
        return shown._replace(words=f"{score_text(fixture)}\nSet by the host") if fixture.is_ruled else shown
    white, black = map(party.names, fixture.lineups)
    awaited = ", ".join(party.contestant(each).name for each in fixture.unready)
    words = score_text(fixture) if fixture.score else "" if fixture.game else f"Waiting for\n{awaited}"
    return Shown(Glance("", board, (white, black), _SETUP), name, words)


def score_text(fixture: Fixture) -> str:
    return (fixture.score or "").replace("1/2", "½").replace("-", "–")


def _playing(glance: Glance, round_name: str) -> Shown:
    words = {"chess": "", "duel": "Duel!", "paused": "Paused"}[glance.state]
    if glance.outcome:
        words = verdict(glance.outcome, *glance.names).removesuffix(".")
    return Shown(glance, round_name, words, glance.outcome is None)


def _cells(area: Rect, count: int) -> Iterator[Rect]:
    """In one row or two, whichever leaves the boards and the names more room."""
    halves = [
        area._replace(y=area.y + at * (area.height + _GAP) / 2, height=(area.height - _GAP) / 2)
        for at in (0, 1)
    ]
    in_one_row = area.columns(max(1, count), _GAP)
    if count < 3 or (count == 3 and in_one_row[0].width > halves[0].height):
        height = min(area.height, in_one_row[0].width + 2 * _ROW + _CAPTION)
        yield from (each.centred(each.width, height) for each in in_one_row)
    else:
        yield from (cell for half in halves for cell in half.columns(2, _GAP))


def _draw_card(ui: Ui, area: Rect, shown: Shown, time: float) -> None:
    glance, canvas, side = shown.glance, ui.canvas, area.height - 2 * _ROW
    if area.width - side >= 2 * _SIDE_CAPTION:
        x = area.x + (area.width - side) / 4
        canvas.text("Board", (x, area.centre[1] - 22), theme.CAPTION, theme.QUIET, "centre")
        canvas.text(str(glance.board), (x, area.centre[1] + 4), theme.TITLE, theme.GOLD, "centre")
    else:
        caption = " · ".join(filter(None, (f"Board {glance.board}", shown.round)))
        canvas.text(
            canvas.shortened(caption, theme.CAPTION, area.width),
            (area.x + 2, area.y + 9),
            theme.CAPTION,
            theme.GOLD,
        )
        area, side = area.below(area.y + _CAPTION), min(area.width, side - _CAPTION)
    squares, board = area.centred(side, side), board_at(Variant(), glance.fen.split()[0])
    move = chess.Move.from_uci(glance.last_move) if glance.last_move else None
    marks: list[Mark] = [("last", move.from_square), ("last", move.to_square)] if move else []
    Diagram(squares, True).draw(ui, standing(board.piece_map()) if glance.names[0] else (), marks)
    for color, y in ((chess.BLACK, squares.y - _ROW), (chess.WHITE, squares.bottom)):
        _draw_player(ui, Rect(area.x, y, area.width, _ROW), glance, color, time)
    _draw_words(ui, squares, shown)


def _draw_player(ui: Ui, row: Rect, glance: Glance, color: chess.Color, time: float) -> None:
    canvas, index, clocks = ui.canvas, color == chess.BLACK, glance.clocks
    if not glance.names[index]:
        return
    ui.piece(chess.Piece(chess.KING, color), (row.x + 11, row.centre[1]), 10)
    room = row.width - 30 - _CLOCK_WIDTH * bool(clocks or glance.duels_won)
    name = fitted(canvas, glance.names[index], theme.STRONG, room)
    canvas.text(name, (row.x + 27, row.centre[1]), theme.STRONG, theme.TEXT)
    face = Rect(row.right - _CLOCK_WIDTH, row.y + 2, _CLOCK_WIDTH, _ROW - 4)
    if glance.duels_won:
        canvas.text(str(glance.duels_won[index]), face.centre, theme.HEADING, theme.GOLD_BRIGHT, "centre")
    elif clocks:
        left_ms, is_running = clocks.left_ms(color, time), clocks.running == color
        lit = theme.BAD if left_ms < LOW_TIME_MS else theme.TEXT
        canvas.box(face, lit if is_running else theme.WELL, 5)
        canvas.text(
            clock_text(left_ms), face.centre, theme.HEADING, theme.INK if is_running else lit, "centre"
        )


def _draw_words(ui: Ui, squares: Rect, shown: Shown) -> None:
    """A game that is on keeps its pieces in sight."""
    if shown.words and shown.is_live:
        width = ui.canvas.width(shown.words, theme.CAPTION) + 16
        tag = Rect(squares.centre[0] - width / 2, squares.centre[1] - 9, width, 18)
        ui.canvas.box(tag, theme.faded(theme.GOLD_BRIGHT, 0.9), 9)
        ui.canvas.text(shown.words, tag.centre, theme.CAPTION, theme.INK, "centre")
    elif shown.words:
        ui.canvas.box(squares, theme.SHADE)
        height = min(squares.height, ui.paragraph_height(shown.words, squares.width - 12, theme.STRONG) + 12)
        plate = squares.centred(squares.width, height)
        ui.canvas.box(plate, theme.faded(theme.PANEL, 0.9))
        ui.paragraph(shown.words, plate.inset(6), theme.STRONG, theme.GOLD_BRIGHT, "centre")
