"""Draws a table's log, with a box to write in. It outlives the lobby and each game, and so does a draft."""

import math
import re
from collections import deque

from fpschess.match import events as e
from fpschess.match.messages import Say, Whisper
from fpschess.match.seat.intents import Typed
from fpschess.match.seat.view import View
from fpschess.match.text import MAX_CHAT
from fpschess.render.flat.canvas import Canvas, Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.chat.log import LogLine, is_logged, line_for
from fpschess.ui.text.field import TextField
from fpschess.ui.widgets import Ui
from fpschess.wiring.table import Table

_KEPT_LINES = 200
_ROW, _BOX_HEIGHT, _INDENT = 19, 34, 12
_HEARERS_HEIGHT = 24
_FRESH_S = 5.0
_TEAM = "/team "
_NAME = theme.SMALL._replace(weight="bold")

Row = tuple[LogLine, str | None]
"""One row of a line's text or, with None, the row that names its speaker."""


class ChatPanel:
    def __init__(self, table: Table) -> None:
        self.lines: deque[LogLine] = deque(maxlen=_KEPT_LINES)
        self.box = TextField("chat", limit=MAX_CHAT, deed="Send")
        self._table = table
        self._scrolled, self._sent, self._is_for_team = 0, "", False
        self._latest: tuple[float, LogLine | None] = (-math.inf, None)

    def follow(self, app: App) -> None:
        """A line that came too soon, or found no link, goes back into the box."""
        if self._sent and any(
            isinstance(each, e.Rejected) and each.code in ("busy", "lost") for each in app.events
        ):
            self.box.set(self.box.text or self._sent)
        if any(isinstance(each, e.Rejected | e.Chat) for each in app.events):
            self._sent = ""
        events = [each for each in app.events if is_logged(each, self._table.view)]
        for line in filter(None, map(line_for, events)):
            self.lines.append(line)
            self._scrolled = 0
            if line.speaker is not None:
                self._latest = app.now, line
                app.speaker.play("click")

    def draw(self, app: App, view: View, area: Rect, is_idle: bool = False) -> None:
        """`is_idle` says that no game needs the keys."""
        ui, log = app.ui, area._replace(height=area.height - _BOX_HEIGHT - 6)
        self._is_for_team &= view.has_partner
        log = self._choose_hearers(ui, log) if view.has_partner else log
        ui.canvas.box(log, theme.WELL, theme.RADIUS)
        if log.contains(ui.inputs.mouse) and not ui.is_inert:
            self._scrolled, ui.inputs.wheel = self._scrolled + ui.inputs.wheel[1], (0, 0)
        _draw_rows(ui.canvas, log.inset(8), self._rows_in_sight(ui.canvas, log.inset(8)))
        row = Rect(area.x, area.bottom - _BOX_HEIGHT, area.width, _BOX_HEIGHT)
        self._draw_box(
            app,
            row._replace(width=row.width - 76),
            is_idle or view.phase == "lobby" or view.game.pause is not None,
        )
        if ui.button(
            row._replace(x=row.right - 70, width=70), "Unmute" if view.is_muted else "Mute", name="mute"
        ):
            self._table.submit(Typed("/unmute" if view.is_muted else "/mute"))

    def draw_latest(self, app: App, top: float = 16) -> None:
        """Over a duel, for a moment."""
        at, line = self._latest
        if line and app.now - at < _FRESH_S:
            rows = _rows_of(app.ui.canvas, line, 280)[:4]
            area = Rect(16, top, 296, _ROW * len(rows) + 16)
            app.ui.canvas.box(area, theme.GLASS, theme.RADIUS)
            _draw_rows(app.ui.canvas, area.inset(8), rows)

    def _choose_hearers(self, ui: Ui, log: Rect) -> Rect:
        """Returns the room that is left of the log."""
        everyone, partner = log.below(log.bottom - _HEARERS_HEIGHT).columns(2, gap=4)
        if ui.option(everyone, "To everyone", not self._is_for_team):
            self._is_for_team = False
        if ui.option(partner, "To your partner", self._is_for_team):
            self._is_for_team = True
        return log._replace(height=log.height - _HEARERS_HEIGHT - 4)

    def _draw_box(self, app: App, rect: Rect, is_idle: bool) -> None:
        ui, box = app.ui, self.box
        key = app.actions.name("chat")
        box.hint = f"{key} to chat" if key and not is_idle else "Say something"
        if not (ui.is_inert or ui.focus) and app.actions.begins("chat"):
            ui.focus, ui.inputs.strokes = box.name, []
        if box.draw(ui, rect):
            if box.text.strip():
                is_whisper = self._is_for_team or box.text.lower().startswith(_TEAM)
                self._table.submit(
                    Whisper(re.sub(f"(?i)^{_TEAM}", "", box.text)) if is_whisper else Say(box.text)
                )
                self._sent = box.text
            box.set("")
            ui.focus, ui.inputs.pressed = box.name if is_idle else None, set()

    def _rows_in_sight(self, canvas: Canvas, area: Rect) -> list[Row]:
        count, rows = int(area.height // _ROW), list[Row]()
        for line in reversed(self.lines):
            if len(rows) >= count + self._scrolled:
                break
            rows[:0] = _rows_of(canvas, line, area.width)
        self._scrolled = max(0, min(self._scrolled, len(rows) - count))
        return rows[: len(rows) - self._scrolled][-count:]


def _rows_of(canvas: Canvas, line: LogLine, width: float) -> list[Row]:
    texts = canvas.wrapped(line.text, theme.SMALL, width - _INDENT)
    return [(line, text) for text in ([] if line.speaker is None else [None]) + texts]


def _draw_rows(canvas: Canvas, area: Rect, rows: list[Row]) -> None:
    """A notice has a bar beside it, where no player's text can stand."""
    for index, (line, text) in enumerate(rows):
        y = area.y + _ROW * (index + 0.5)
        if line.speaker is None:
            canvas.box(Rect(area.x, y - _ROW / 2 + 1, 3, _ROW - 2), theme.GOLD)
            canvas.text(text or "", (area.x + _INDENT, y), theme.SMALL, theme.GOLD)
        elif text is None:
            canvas.icon("right", (area.x + 3, y), 11, theme.QUIET)
            width = canvas.text(
                canvas.shortened(line.speaker, _NAME, area.width - 80),
                (area.x + _INDENT, y),
                _NAME,
                theme.QUIET,
            )
            color = theme.GOOD if line.aside == "team" else theme.DISABLED
            canvas.text(line.aside, (area.x + _INDENT + width + 8, y + 1), theme.CAPTION, color)
        else:
            canvas.text(text, (area.x + _INDENT, y), theme.SMALL, theme.TEXT)
