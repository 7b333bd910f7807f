"""The two steps of joining by invite: one text to send, and one to paste."""

from fpschess.match.events import Connected, Event, Rejected, Spectators
from fpschess.match.seat.view import View
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.dialogs import open_dialog, spinner
from fpschess.ui.stack import Stack
from fpschess.ui.text.editing import is_paste
from fpschess.ui.text.field import TextField
from fpschess.ui.window import copy_text, pasted_text
from fpschess.wiring.table import InviteExchange, Table
from signaling.invites import MAX_TEXT, has_marker

_AFTER_REPLY = (
    "The game opens once they have pasted it. If their screen says "
    "that no route was found, you need TURN or a VPN."
)


class ExchangePanel:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._field = TextField("letter", "Paste it here", limit=MAX_TEXT)
        self._copied = ""

    def is_needed(self, view: View | None) -> bool:
        """Without it, this player has no game."""
        if view is None or view.host_lost_at is not None:
            return True
        lacks_guest = view.is_interrupted or (view.phase == "lobby" and view.room.free_seats > 0)
        return view.is_host and lacks_guest and not view.party

    def draw(self, app: App, view: View | None, exchange: InviteExchange) -> bool:
        """Says whether one that is not needed is done with: put away, or its guest has come."""
        ui, is_host, is_needed = app.ui, exchange.awaited == "reply", self.is_needed(view)
        is_resuming = view is not None and view.is_interrupted
        app.events = [each for each in app.events if not _is_shown_here(each)]
        inner = ui.panel(ui.screen.centred(680, 470)) if is_needed else open_dialog(ui, 680, 470)
        rows = Stack(inner)
        is_for_seat = is_needed or bool(view and view.party and view.room.free_seats)
        title = (
            "Join by invite" if not is_host else "Invite a friend" if is_for_seat else "Invite a spectator"
        )
        rows.heading(ui, "The game is paused" if is_resuming else title)
        new = "new " * is_resuming
        if is_host:
            self._draw_sending(app, rows, f"1. Send this {new}invite to your friend.", exchange)
            self._draw_pasting(app, rows, "2. Paste the reply that they send back.", exchange)
        else:
            self._draw_pasting(app, rows, f"1. Paste the {new}invite that your friend sends you.", exchange)
            self._draw_sending(app, rows, "2. Send this reply back to them.", exchange)
        rows.y += 8
        self._draw_status(app, rows, exchange)
        label = "Keep for later" if is_resuming else "Cancel" if is_needed else "Back"
        is_left = ui.button(Rect(inner.x, inner.bottom - theme.ROW, 200, theme.ROW), label)
        is_left |= ui.wants_back() and not is_resuming
        if is_left and is_needed:
            self._table.leave()
            app.go_home()
        if view and view.phase == "playing" and not view.is_paused:
            at = inner.right, inner.bottom - theme.ROW / 2
            ui.canvas.text("Your game goes on meanwhile.", at, theme.BODY, theme.GOLD, "right")
        return is_left or any(isinstance(each, Spectators | Connected) for each in app.events)

    def _draw_sending(self, app: App, rows: Stack, step: str, exchange: InviteExchange) -> None:
        ui, text = app.ui, exchange.to_send
        rows.y += 6
        rows.paragraph(ui, step, theme.STRONG, theme.TEXT if text else theme.DISABLED)
        row = rows.take()
        ui.canvas.box(well := row._replace(width=row.width - 130), theme.WELL, theme.RADIUS)
        ui.canvas.text(
            ui.canvas.shortened(text[:120], theme.BODY, well.width - 28),
            (row.x + 14, row.centre[1]),
            theme.BODY,
            theme.QUIET,
        )
        is_copied = bool(text) and text == self._copied
        if ui.button(
            row._replace(x=row.right - 120, width=120),
            "Copied" if is_copied else "Copy",
            "plain" if is_copied else "primary",
            bool(text),
            "Copy",
        ):
            copy_text(text)
            self._copied = text
        if not is_copied:
            ui.default("Copy")

    def _draw_pasting(self, app: App, rows: Stack, step: str, exchange: InviteExchange) -> None:
        ui = app.ui
        rows.y += 6
        rows.paragraph(ui, step, theme.STRONG, theme.TEXT)
        row = rows.take()
        if any(map(is_paste, ui.inputs.strokes)):
            ui.focus = self._field.name
        is_done = self._field.draw(ui, row._replace(width=row.width - 130))
        is_next = self._copied == exchange.to_send if exchange.awaited == "reply" else not exchange.to_send
        if ui.button(
            row._replace(x=row.right - 120, width=120),
            "Paste",
            "primary" if is_next else "plain",
            not exchange.is_busy,
        ):
            self._field.set(pasted_text())
            is_done = True
        if is_next:
            ui.default(self._field.name)
        if is_done or has_marker(self._field.text):
            self._table.paste(self._field.text)
            self._field.set("")

    def _draw_status(self, app: App, rows: Stack, exchange: InviteExchange) -> None:
        if exchange.trouble:
            rows.paragraph(app.ui, exchange.trouble, theme.BODY, theme.BAD)
        elif exchange.is_busy or (exchange.to_send and exchange.awaited == "invite"):
            area = rows.rest
            spinner(app.ui, (area.x + 12, area.y + 13), app.now)
            text = "Looking for a way through…" if exchange.is_busy else _AFTER_REPLY
            app.ui.paragraph(
                text, area._replace(x=area.x + 36, width=area.width - 36), theme.BODY, theme.QUIET
            )


def _is_shown_here(event: Event) -> bool:
    return isinstance(event, Rejected) and event.code == "letter"
