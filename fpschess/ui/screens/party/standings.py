"""The standings, and who is next."""

from collections.abc import Collection

from fpschess.match.party import calls
from fpschess.match.party.formats import knockout, winner_stays
from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.standings import Rank, standings
from fpschess.match.party.state import EntrantId, Party
from fpschess.match.state import MemberId, Room
from fpschess.match.text import AND
from fpschess.match.verdicts import points_text
from fpschess.render.flat.canvas import Rect, Style
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.names import AGAINST, fitted
from fpschess.ui.widgets import Ui

HEAD = 24

_MOST_ROW, _PARTNER_LINE = 40, 17
_PARTNER = theme.STRONG._replace(size=16)
_COLUMNS = 24, 74, 122  # from the right


def draw_standings(ui: Ui, area: Rect, party: Party, room: Room | None, me: MemberId | None = None) -> float:
    """Returns where they end. With a room, it says who is missing."""
    rows = standings(party)
    height = min(_MOST_ROW, (area.height - HEAD) / max(1, len(rows)))
    has_tiebreak = len({each.points for each in rows}) < len({(each.points, each.tiebreak) for each in rows})
    ui.canvas.text("Standings", (area.x + 2, area.y + 10), theme.CAPTION, theme.GOLD)
    for title, inset in zip(("Games", "Points", "SB" * has_tiebreak), _COLUMNS, strict=True):
        ui.canvas.text(title, (area.right - inset, area.y + 10), theme.CAPTION, theme.QUIET, "centre")
    for index, standing in enumerate(rows):
        row = Rect(area.x, area.y + HEAD + index * height, area.width, height - 2)
        state = _state_of(party, standing.entrant, room) if room else ""
        _draw_row(ui, row, standing, state, me in party.entrants[standing.entrant].lineup, has_tiebreak)
    return area.y + HEAD + len(rows) * height


def _draw_row(ui: Ui, row: Rect, standing: Rank, state: str, is_own: bool, has_tiebreak: bool) -> None:
    canvas, y, (games_x, points_x, tiebreak_x) = (
        ui.canvas,
        row.centre[1],
        (row.right - each for each in _COLUMNS),
    )
    style = theme.HEADING if row.height >= 32 else theme.STRONG if row.height >= 20 else theme.CAPTION
    canvas.box(row, theme.RAISED_HOVER if is_own else theme.RAISED, 5)
    canvas.text(str(standing.place), (row.x + 14, y), theme.STRONG, theme.QUIET, "centre")
    canvas.text(str(standing.games), (games_x, y), theme.SMALL, theme.QUIET, "centre")
    canvas.text(points_text(standing.points), (points_x, y), style, theme.TEXT, "centre")
    canvas.text(f"{standing.tiebreak:g}" * has_tiebreak, (tiebreak_x, y), theme.SMALL, theme.QUIET, "centre")
    right = (tiebreak_x if has_tiebreak else points_x) - 22
    right -= canvas.text(state, (right, y + 1), theme.CAPTION, theme.QUIET, "right") + 4
    color = theme.QUIET if state else theme.GOLD_BRIGHT if is_own else theme.TEXT
    _draw_name(ui, row._replace(x=row.x + 30, width=right - row.x - 30), standing.name, style, color)


def _draw_name(ui: Ui, cell: Rect, name: str, style: Style, color: Rgba) -> None:
    """Partners who do not fit side by side get a line each, if the row is high enough."""
    canvas, y, lines = ui.canvas, cell.centre[1], [name]
    if AND in name and cell.height > 2 * _PARTNER_LINE and canvas.width(name, style) > cell.width:
        lines, style, y = name.split(AND, 1), _PARTNER, y - _PARTNER_LINE / 2
    for index, line in enumerate(lines):
        canvas.text(
            fitted(canvas, line, style, cell.width), (cell.x, y + index * _PARTNER_LINE), style, color
        )


def _state_of(party: Party, entrant: EntrantId, room: Room) -> str:
    """Empty for one that could play."""
    presences = party.presences(entrant)
    if presences == {"removed"}:
        return "removed"
    if party.stage != "running":
        return ""
    if party.rules.format == "knockout" and knockout.is_beaten(party, entrant):
        return "out"
    if not any(each.id in party.entrants[entrant].lineup for each in room.players):
        return "away"
    return "" if "in" in presences else "sits out"


def up_next(party: Party, room: Room) -> list[str]:
    """In the order in which they will be called, as far as that is known."""
    present = {each.id for each in room.players}
    if party.rules.format == "winner-stays":
        return _queue(party, calls.free_entrants(party, present))
    if party.rules.format == "knockout":
        return _bracket(party)
    pairings = sorted(
        format_of(party).upcoming(party, ()),
        key=lambda each: not all(calls.at_hand(party, one, present) for one in (each.white, each.black)),
    )
    return [AGAINST.join(map(party.name, (each.white, each.black))) for each in pairings]


def draw_up_next(ui: Ui, area: Rect, party: Party, room: Room) -> None:
    lines, canvas = up_next(party, room), ui.canvas
    count = int((area.height - HEAD) // 22)
    title = "Next" if len(lines) <= count else f"Next, of {len(lines)}"
    canvas.text(
        title if lines else "Nothing more is waiting",
        (area.x + 2, area.y + 10),
        theme.CAPTION,
        theme.GOLD if lines else theme.QUIET,
    )
    for index, line in enumerate(lines[:count]):
        at = area.x + 2, area.y + HEAD + 22 * index + 9
        canvas.text(fitted(canvas, line, theme.BODY, area.width), at, theme.BODY, theme.TEXT)


def _queue(party: Party, free: Collection[EntrantId]) -> list[str]:
    holders, queue = winner_stays.line_of(party)
    if winner_stays.is_played_out(party):
        return []
    staying = [f"{party.name(each)} stays on" for each in holders if each in free]
    return [
        *staying,
        *(f"{at}. {party.name(each)}" for at, each in enumerate((e for e in queue if e in free), 1)),
    ]


def _bracket(party: Party) -> list[str]:
    playing = {frozenset(each.entrants) for each in party.boards}
    return [
        f"{knockout.round_name(party, tie.round)}: "
        + AGAINST.join("?" if isinstance(each, str) else party.name(each) for each in tie.slots)
        for tie in knockout.bracket(party)
        if tie.winner == "open" and frozenset(tie.slots) not in playing
    ]
