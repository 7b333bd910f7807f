"""What the big screen shows between duels. It is drawn enlarged, to be read across a room."""

from fpschess.match.party.standings import standings
from fpschess.match.party.state import Party
from fpschess.match.presets import clock_name, game_name
from fpschess.match.seat.view import View
from fpschess.match.verdicts import points_text
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.dialogs import spinner
from fpschess.ui.names import fitted
from fpschess.ui.screens.party.boards import draw_boards
from fpschess.ui.screens.party.hall import title_of
from fpschess.ui.screens.party.podium import draw_podium
from fpschess.ui.screens.party.standings import HEAD, draw_standings, draw_up_next
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui
from signaling.codes import spaced

SIZE = 900, 506
"""The least that it needs."""

_SIDE_WIDTH, _MARGIN = 290, 12
_LEAST_TICKER_CELL = 100
_BREAK = "Waiting for the host…"


def draw_programme(app: App, screen: Rect, view: View | None, trouble: str) -> None:
    ui, area = app.ui, screen.inset(_MARGIN)
    ui.canvas.box(screen, theme.faded(theme.PANEL, 0.96))
    party = view and view.party
    if view is None:
        spinner(ui, (area.centre[0], area.centre[1] - 90), app.now, 18)
        ui.canvas.text(
            "Looking for the host", (area.centre[0], area.centre[1] - 30), theme.TITLE, theme.TEXT, "centre"
        )
        ui.paragraph(trouble, area.centred(700, 0), theme.SMALL, theme.QUIET, "centre")
    elif party and party.stage == "over":
        draw_podium(ui, area.inset(_MARGIN), party)
    elif party.stage == "gathering" if party else view.followed is None:
        _draw_welcome(ui, area, view)
    else:
        _draw_play(app, area, view)


def draw_ticker(ui: Ui, screen: Rect, party: Party, game: str) -> None:
    """Under a duel of that game, since an evening of them would never show the standings."""
    strip, canvas = screen.below(screen.bottom - 30), ui.canvas
    canvas.box(strip, theme.faded(theme.PANEL, 0.85))
    board = next((f"Board {each.board}" for each in party.fixtures if each.game == game), "")
    x, y = (
        2 * _MARGIN + canvas.text(board, (_MARGIN, strip.centre[1]), theme.STRONG, theme.GOLD),
        strip.centre[1],
    )
    leaders = standings(party)[: int((strip.right - x) // _LEAST_TICKER_CELL)]
    cells = strip._replace(x=x, width=strip.right - x).columns(max(1, len(leaders)), gap=0)
    for standing, cell in zip(leaders, cells, strict=False):
        points = points_text(standing.points)
        room = cell.width - canvas.width(points, theme.STRONG) - 2 * _MARGIN
        name = fitted(canvas, standing.name, theme.STRONG, room)
        end = cell.x + canvas.text(name, (cell.x, y), theme.STRONG, theme.TEXT)
        canvas.text(points, (end + 6, y), theme.STRONG, theme.GOLD_BRIGHT)


def _draw_welcome(ui: Ui, area: Rect, view: View) -> None:
    canvas, x, options = ui.canvas, area.centre[0], view.room.options
    words = "Choose Join game, and type" if view.host_lost_at is None else _BREAK
    canvas.text(words, (x, area.y + 36), theme.HEADING, theme.QUIET, "centre")
    canvas.text(
        spaced(view.room.code), (x, area.y + 112), theme.HUGE._replace(size=110), theme.GOLD, "centre"
    )
    facts = [*([title_of(view.party)] if view.party else []), game_name(options)]
    facts += [] if options.duels_only else [clock_name(options.clock)]
    canvas.text(" · ".join(facts), (x, area.y + 198), theme.HEADING, theme.TEXT, "centre")
    rows = Stack(area.below(area.y + 236).centred(760, area.height - 236), gap=6)
    cells = [cell for _ in range(4) for cell in rows.take(52).columns(2, gap=6)]
    order = [each for one in view.party.entrants for each in one.lineup] if view.party else []
    for player, cell in zip(
        sorted(view.room.players, key=lambda each: order.index(each.id) if each.id in order else 0),
        cells,
        strict=False,
    ):
        canvas.box(cell, theme.RAISED, theme.RADIUS)
        ui.avatar(player.avatar, (cell.x + 28, cell.centre[1]), 19)
        canvas.text(
            canvas.shortened(player.name, theme.TITLE, cell.width - 66),
            (cell.x + 58, cell.centre[1]),
            theme.TITLE,
            theme.TEXT,
        )


def _draw_play(app: App, area: Rect, view: View) -> None:
    ui, party = app.ui, view.party
    side = area._replace(x=area.right - _SIDE_WIDTH, width=_SIDE_WIDTH)
    draw_boards(ui, area._replace(width=area.width - _SIDE_WIDTH - _MARGIN), view, app.now)
    rows = Stack(side, gap=4)
    rows.heading(ui, title_of(party) if party else game_name(view.options), theme.HEADING)
    if view.host_lost_at is None:
        rows.heading(ui, f"Code {spaced(view.room.code)}", theme.STRONG, theme.GOLD)
    else:
        rows.heading(ui, _BREAK, theme.STRONG, theme.BAD)
    if party:
        end = draw_standings(
            ui, rows.rest._replace(height=rows.rest.height - HEAD - 3 * 22 - 8), party, view.room
        )
        draw_up_next(ui, side.below(end + 8), party, view.room)
    else:
        for team in (view.game.white, view.game.black):
            rows.heading(ui, f"{points_text(team.points)}  {team.name}")
