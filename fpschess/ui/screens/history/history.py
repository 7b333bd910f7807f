"""The stored games and parties, and the player's record."""

import functools
import time
from typing import NamedTuple

import chess

from fpschess.failure import FailureError
from fpschess.match.presets import game_name
from fpschess.match.record import PartyRecord, Record, Role
from fpschess.match.verdicts import verdict
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.store.career import Career, career_of, fate_of
from fpschess.store.database import StoreError
from fpschess.store.files.exports import export_pgn
from fpschess.store.games import Games
from fpschess.store.replays import stored_replay
from fpschess.store.sql.summaries import Summary
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.pager import Pager
from fpschess.ui.screens.connect.resuming import resume
from fpschess.ui.screens.history.career import FATE_COLORS, draw_career, prepare_icon
from fpschess.ui.screens.history.lookup import Lookup, report
from fpschess.ui.screens.history.opening import open_file, pasted_path
from fpschess.ui.screens.history.parties import PartyList
from fpschess.ui.screens.history.replay import ReplayScreen
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.sheet import open_sheet
from fpschess.ui.text.field import TextField
from fpschess.ui.widgets import Ui
from fpschess.wiring.resuming import is_free


class _Archive(NamedTuple):
    games: list[Summary]
    career: Career
    parties: list[PartyRecord]


class HistoryScreen:
    def __init__(self, app: App) -> None:
        self._tab, self._games_pager, self._opponents_pager = "Games", Pager(), Pager()
        self._path = TextField(
            "path", "Drop an .fpschess or PGN file, or type its path", limit=1000, deed="Open"
        )
        self._unprepared = list(chess.PIECE_TYPES)
        self._is_free = functools.cache(functools.partial(is_free, app.launcher.folders))
        self._parties = PartyList(self._is_free)
        self._lookup = Lookup(app, functools.partial(_read_archive, app.games), _Archive([], Career(), []))

    def frame(self, app: App) -> Scene:
        ui, archive = app.ui, self._lookup.answer
        self._tab, body, foot = open_sheet(ui, "History", ("Games", "Parties", "Profile"), self._tab)
        if self._unprepared:
            prepare_icon(ui, self._unprepared.pop())
        if archive and self._tab == "Profile":
            draw_career(ui, body, archive.career, self._opponents_pager)
        elif archive and self._tab == "Parties":
            self._parties.draw(app, body, archive.parties)
        elif archive and archive.games:
            for index, row in self._games_pager.rows(ui, body, len(archive.games), 58):
                _draw_game(ui, row, archive.games[index])
                self._offer_actions(app, row, archive.games[index])
        else:
            words = "The games that you play are kept here." if archive else "Reading your games…"
            ui.canvas.text(words, body.centre, theme.BODY, theme.QUIET, "centre")
        if ui.button(foot._replace(width=180), "Back") or ui.wants_back():
            self._go_back(app)
        is_entered = self._path.draw(ui, Rect(foot.x + 290, foot.y, foot.width - 400, foot.height))
        if (
            ui.button(foot._replace(x=foot.right - 100, width=100), "Open", is_enabled=bool(self._path.text))
            or is_entered
        ):
            open_file(app, pasted_path(self._path.text), back=self)
        return backdrop(app)

    def _go_back(self, app: App) -> None:
        if self._tab == "Parties" and self._parties.chosen:
            self._parties.chosen = None
        else:
            app.go_home()

    def _offer_actions(self, app: App, row: Rect, game: Summary) -> None:
        ui, (go_on, view, export) = app.ui, Rect(row.right - 288, row.y + 12, 276, 34).columns(3, gap=6)
        role = next((role for role in game.reopens_as if self._is_free(game.code, role)), None)
        label = "Hand over" if game.outcome else "Continue"
        is_reopened = role and ui.button(go_on, label, "primary", name=f"{label.lower()} {game.id}")
        if is_reopened and (record := _fetch(app, game.id, role)):
            resume(app, record)
        if ui.button(view, "Replay", name=f"replay {game.id}") and (
            record := _fetch(app, game.id, game.role)
        ):
            loader = functools.partial(stored_replay, record, app.recordings.at_hand(record.game))
            app.show(ReplayScreen([loader], back=self))
        if ui.button(export, "Save PGN", name=f"export {game.id}") and (
            record := _fetch(app, game.id, game.role)
        ):
            try:
                app.toasts.add(f"Saved as {export_pgn(app.launcher.folders.exports, record)}", theme.GOOD)
            except FailureError as error:
                app.toasts.add(str(error), theme.BAD)


def _read_archive(games: Games) -> _Archive:
    history = games.history()
    return _Archive(history, career_of(history), games.parties())


def _fetch(app: App, game_id: str, role: Role | None) -> Record | None:
    """The player has been told why, if there is none."""
    try:
        return next((record for record in app.games.copies(game_id) if record.role == role), None)
    except StoreError as error:
        report(app, error)
        return None


def _draw_game(ui: Ui, row: Rect, game: Summary) -> None:
    canvas, fate, room = ui.canvas, fate_of(game), row.width - 380
    canvas.box(row, theme.WELL, theme.RADIUS)
    result = game.outcome.result.replace("1/2", "½").replace("*", "–") if game.outcome else "Open"
    label, color = (fate.title(), FATE_COLORS[fate]) if fate else (result, theme.GOLD)
    if game.kept_from:
        label, color = "Copy", theme.QUIET
    canvas.text(label, (row.x + 42, row.centre[1]), theme.STRONG, color, "centre")
    players = canvas.shortened(f"{game.white} – {game.black}", theme.STRONG, room)
    day = time.strftime("%d %b %Y, %H:%M", time.localtime(game.started_at))
    moves = (game.plies + 1) // 2
    ending = verdict(game.outcome) if game.outcome else "Unfinished."
    length = game_name(game.options) if game.options.duels_only else f"{moves} move{'s' * (moves != 1)}"
    detail = canvas.shortened(f"{day} · {length} · {ending}", theme.SMALL, room)
    canvas.text(players, (row.x + 84, row.y + 18), theme.STRONG, theme.TEXT)
    canvas.text(detail, (row.x + 84, row.y + 40), theme.SMALL, theme.QUIET)
