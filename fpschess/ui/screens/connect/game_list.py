"""The games on this network. No row moves while the pointer is over the list."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fpschess.match.text import clean, clean_name
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.dialogs import spinner
from fpschess.ui.pager import Pager
from fpschess.ui.widgets import Ui
from fpschess.wiring.guest.joining import JoinPlan
from signaling.codes import spaced
from signaling.greeting import Info

if TYPE_CHECKING:
    from signaling.discovery import Found

HEIGHT = 246
"""Three rows, with or without the pager's foot."""

_ROW, _WATCH_WIDTH = 58, 84


class GameList:
    def __init__(self) -> None:
        self._rows: dict[str, Found] = {}
        self._pager = Pager()

    def draw(self, app: App, area: Rect, games: Sequence["Found"]) -> JoinPlan | None:
        """Returns what was chosen. A new game comes last, and a closed one leaves its row grey."""
        ui, open_games, plan = app.ui, {each.info.code: each for each in games}, None
        self._rows |= open_games
        if not area.contains(ui.inputs.mouse):
            self._rows = {code: each for code, each in self._rows.items() if code in open_games}
        ui.canvas.box(area, theme.WELL, theme.RADIUS)
        if not self._rows:
            x, y = area.centre
            spinner(ui, (x, y - 18), app.now)
            ui.canvas.text(
                "Looking for games on this network…", (x, y + 18), theme.BODY, theme.QUIET, "centre"
            )
        rows = list(self._rows.values())
        for index, rect in self._pager.rows(ui, area.inset(8), len(rows), _ROW):
            plan = _draw_row(ui, rect, rows[index], rows[index].info.code in open_games) or plan
        return plan


def _draw_row(ui: Ui, rect: Rect, game: "Found", is_open: bool) -> JoinPlan | None:
    (address, info), canvas = game, ui.canvas
    row, watch = (
        rect._replace(width=rect.width - _WATCH_WIDTH - 6),
        rect._replace(x=rect.right - _WATCH_WIDTH, width=_WATCH_WIDTH),
    )
    touch = ui.touch(f"game {info.code}", row, is_open)
    ui.surface(row, touch)
    bright, quiet, gold = (theme.TEXT, theme.QUIET, theme.GOLD) if is_open else (theme.DISABLED,) * 3
    remarks = " · ".join([*_about(info), str(address)]) if is_open else "This game has closed."
    canvas.text(
        canvas.shortened(_company(info) if is_open else clean_name(info.name), theme.STRONG, row.width - 150),
        (row.x + 16, row.y + 18),
        theme.STRONG,
        bright,
    )
    canvas.text(
        canvas.shortened(remarks, theme.SMALL, row.width - 28), (row.x + 16, row.y + 41), theme.SMALL, quiet
    )
    canvas.text(spaced(info.code), (row.right - 36, row.y + 18), theme.STRONG, gold, "right")
    canvas.icon("right", (row.right - 18, row.y + 18), 16, gold)
    if ui.button(watch, "Watch", is_enabled=is_open and info.spectator_seats > 0, name=f"watch {info.code}"):
        return JoinPlan(address, watches=True)
    return JoinPlan(address) if ui.is_activated(touch) else None


def _company(info: Info) -> str:
    if info.party:
        return f"{clean_name(info.name)}’s party, with {len(info.players)} playing"
    names = " and ".join(map(clean_name, info.players[:2] or [info.name]))
    return (
        names
        + " is waiting" * (info.free_seats > 0)
        + f", with {info.spectators} watching" * (info.spectators > 0)
    )


def _about(info: Info) -> list[str]:
    """A host of the first release tells neither its preset nor its clock."""
    game = [info.preset, info.clock] if info.preset else [f"Version {info.version}"]
    return [
        *(clean(each, 40) for each in (info.party, *game) if each),
        *["Password needed"] * info.locked,
        *["Full"] * (not info.free_seats),
    ]
