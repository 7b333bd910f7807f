"""A gathering party's places: who has come, and in which team."""

from fpschess.match import messages as m
from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.state import Party
from fpschess.match.seat.view import View
from fpschess.match.state import MemberId
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.screens.connect.members import tag_aim_assist
from fpschess.ui.screens.party.sheet import ratings_text
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui

_HEIGHT = 44


class Places:
    def __init__(self) -> None:
        self._picked: MemberId | None = None

    def draw(self, ui: Ui, rows: Stack, view: View, party: Party) -> m.Request | None:
        """With teams, each row is one. The host changes them by clicking one player, and then another."""
        request, has_teams = None, party.rules.is_in_teams
        members: list[MemberId | None] = [
            each
            for (mover, fighter), _ in party.entrants
            for each in ([mover, None if fighter == mover else fighter] if has_teams else [mover])
        ]
        self._picked = self._picked if has_teams and self._picked in members else None
        count = max(format_of(party).seats, len(members)) // 2
        self._draw_titles(ui, rows.take(16), view, party)
        cells = [
            cell
            for _ in range(count)
            for cell in rows.take(min(_HEIGHT, 4 * _HEIGHT / count)).columns(2, gap=4)
        ]
        for member, cell in zip([*members, *[None] * len(cells)], cells, strict=False):
            if member is None:
                ui.canvas.box(cell, theme.HAIRLINE, theme.RADIUS, outline=1)
            else:
                request = self._draw_place(ui, cell, view, party, member) or request
        return request

    def _draw_titles(self, ui: Ui, row: Rect, view: View, party: Party) -> None:
        titles = [f"Players: {len(party.contestants)} of {format_of(party).seats}"]
        if party.rules.is_in_teams:
            titles = ["Plays the chess", "Fights the duels"]
        if self._picked is not None:
            titles = ["Now pick the one to swap with"]
        for title, cell in zip(titles, row.columns(2, gap=4), strict=False):
            ui.canvas.text(title, (cell.x + 2, cell.centre[1]), theme.CAPTION, theme.GOLD)
        if party.rules.is_in_teams and view.is_host and self._picked is None:
            ui.canvas.text("Pick to swap", (row.right, row.centre[1]), theme.CAPTION, theme.QUIET, "right")

    def _draw_place(self, ui: Ui, cell: Rect, view: View, party: Party, member: MemberId) -> m.Request | None:
        canvas, contestant, partner = ui.canvas, party.contestant(member), party.partner_of(member)
        may_remove = view.is_host and member != view.me
        is_own_team = partner is not None and view.me in (member, partner)
        face = cell._replace(width=cell.width - 24 * may_remove)
        touch = ui.touch(f"place {member}", face, party.rules.is_in_teams and (view.is_host or is_own_team))
        ui.option_surface(cell, touch, member == self._picked)
        ui.avatar(contestant.avatar, (cell.x + 19, cell.centre[1]), 14)
        color, x = theme.GOLD_BRIGHT if member == view.me else theme.TEXT, cell.x + 38
        canvas.text(
            canvas.shortened(contestant.name, theme.STRONG, face.width - 40),
            (x, cell.centre[1] - 8),
            theme.STRONG,
            color,
        )
        canvas.text(
            ratings_text(contestant), (x, cell.centre[1] + 11), theme.SMALL._replace(size=13), theme.QUIET
        )
        tag_aim_assist(ui, (face.right - 2, cell.y - 7), view, member)
        if may_remove and ui.button(
            Rect(face.right, cell.y, 24, 26), "Remove", "bare", name=f"remove {member}", icon="cross"
        ):
            return m.Remove(member)
        if not ui.is_activated(touch):
            return None
        if not view.is_host and partner is not None:
            return m.Swap(member, partner)
        picked, self._picked = self._picked, member if self._picked is None else None
        return None if picked in (None, member) else m.Swap(picked or 0, member)
