"""The stored games, and the player's record."""

import contextlib
import functools
import time
from pathlib import Path

from fpschess.failure import FailureError
from fpschess.match.verdicts import verdict
from fpschess.render.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.store.career import Career, career_of, fate_of
from fpschess.store.database import StoreError
from fpschess.store.games import StoredGame
from fpschess.store.pgn import export_to, file_replay, read_games, stored_replay
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.pager import Pager
from fpschess.ui.screens.connect.resuming import resume, unfinished_games
from fpschess.ui.screens.history.career import FATE_COLORS, draw_career
from fpschess.ui.screens.history.replay import ReplayScreen
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.sheet import open_sheet
from fpschess.ui.text_field import TextField


class HistoryScreen:
    def __init__(self, app: App) -> None:
        self._tab, self._games_pager, self._opponents_pager = "Games", Pager(), Pager()
        self._path = TextField("path", "Drop a PGN file here, or type its path", limit=1000)
        self._unfinished = {game.state.id: game for game in reversed(unfinished_games(app))}
        self._games: list[StoredGame] = []
        with contextlib.suppress(StoreError):  # `unfinished_games` has said why
            self._games = app.games.history()

    @functools.cached_property
    def _career(self) -> Career:
        return career_of(self._games)

    def frame(self, app: App) -> Scene:
        ui = app.ui
        self._tab, body, foot = open_sheet(ui, "History", ("Games", "Profile"), self._tab)
        if self._tab == "Profile":
            draw_career(ui, body, self._career, self._opponents_pager)
        elif not self._games:
            ui.canvas.text(
                "The games that you play are kept here.", body.centre, theme.BODY, theme.QUIET, "centre"
            )
        else:
            for index, row in self._games_pager.rows(ui, body, len(self._games), 58):
                self._draw_game(app, row, self._games[index])
        if ui.button(foot._replace(width=180), "Back") or ui.wants_back():
            app.go_home()
        is_entered = self._path.draw(ui, Rect(foot.x + 290, foot.y, foot.width - 400, foot.height))
        if (
            ui.button(foot._replace(x=foot.right - 100, width=100), "Open", is_enabled=bool(self._path.text))
            or is_entered
        ):
            open_pgn(app, self._path.text.strip().strip("\"'"))
        elif ui.inputs.dropped_file:
            open_pgn(app, ui.inputs.dropped_file)
        return backdrop(app)

    def _draw_game(self, app: App, row: Rect, game: StoredGame) -> None:
        ui, canvas, state = app.ui, app.ui.canvas, game.state
        canvas.box(row, theme.WELL, theme.RADIUS)
        fate = None if game.is_both_sides else fate_of(game)
        label = (
            fate.title()
            if fate
            else state.outcome.result.replace("1/2", "½").replace("*", "–")
            if state.outcome
            else "Open"
        )
        canvas.text(
            label,
            (row.x + 42, row.centre[1]),
            theme.STRONG,
            FATE_COLORS[fate] if fate else theme.GOLD,
            "centre",
        )
        room = row.width - 380
        players = canvas.shortened(f"{state.name('white')} – {state.name('black')}", theme.STRONG, room)
        day = time.strftime("%d %b %Y, %H:%M", time.localtime(game.started_at))
        moves = (len(state.plies) + 1) // 2
        ending = verdict(state.outcome) if state.outcome else "Unfinished."
        detail = f"{day} · {moves} move{'s' * (moves != 1)} · {ending}"
        canvas.text(players, (row.x + 84, row.y + 18), theme.STRONG, theme.TEXT)
        canvas.text(
            canvas.shortened(detail, theme.SMALL, room), (row.x + 84, row.y + 40), theme.SMALL, theme.QUIET
        )
        go_on, view, export = Rect(row.right - 288, row.y + 12, 276, 34).columns(3, gap=6)
        if state.id in self._unfinished and ui.button(
            go_on, "Continue", "primary", name=f"continue {state.id}"
        ):
            resume(app, self._unfinished[state.id])
        if ui.button(view, "Replay", name=f"replay {state.id}"):
            app.show(ReplayScreen([functools.partial(stored_replay, game)], back=self))
        if ui.button(export, "Save PGN", name=f"export {state.id}"):
            try:
                app.toasts.add(f"Saved as {export_to(app.launcher.folders.exports, game)}", theme.GOOD)
            except FailureError as error:
                app.toasts.add(str(error), theme.BAD)


def open_pgn(app: App, path: str) -> None:
    try:
        games = read_games(Path(path).expanduser())
    except (FailureError, RuntimeError) as error:  # expanduser raises the second for an unknown ~name
        app.toasts.add(str(error), theme.BAD)
        return
    loaders = [functools.partial(file_replay, game, number) for number, game in enumerate(games, 1)]
    app.show(ReplayScreen(loaders, back=app.screen))
