"""A party's results and players. Here its host sets a result, passes over, removes, and ends the party."""

from fpschess.match import messages as m
from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.roster import has_place
from fpschess.match.party.state import Contestant, Fixture, Party, Score
from fpschess.match.seat.view import View
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.dialogs import ask
from fpschess.ui.names import AGAINST, fitted
from fpschess.ui.pager import Pager
from fpschess.ui.screens.connect.exchange import ExchangePanel
from fpschess.ui.screens.menus.sheet import open_sheet
from fpschess.ui.screens.party.boards import score_text
from fpschess.ui.screens.party.standings import draw_standings, draw_up_next
from fpschess.ui.widgets import Look, Ui
from fpschess.wiring.table import Table

Question = tuple[str, str, dict[str, m.Request]]
"""A title, a text, and what each answer asks."""

_SCORES: dict[str, Score] = {"White wins": "1-0", "A draw": "1/2-1/2", "Black wins": "0-1"}
_PRESENCES = {"in": "", "resting": "Sits out", "passed": "Passed over", "removed": "Removed"}
_ENDING: Question = "End the party?", "Games that are still on count for nobody.", {"End it": m.Finish()}


class PartySheet:
    def __init__(self, table: Table, tab: str = "Games") -> None:
        self._table, self._tab = table, tab
        self._pagers = {"Games": Pager(), "Players": Pager()}
        self._question: Question | None = None
        self._invite: ExchangePanel | None = None

    def draw(self, app: App, view: View, party: Party) -> bool:
        """Over whatever was drawn inert. Says whether it is closed."""
        ui = app.ui
        if self._invite and (exchange := self._table.exchange):
            self._invite = None if self._invite.draw(app, view, exchange) else self._invite
            return False
        ui.canvas.box(ui.screen, theme.SHADE)
        question, ui.notice_area = self._question, None
        ui.is_inert = question is not None
        self._tab, body, foot = open_sheet(
            ui, format_of(party).title, ("Standings", "Games", "Players"), self._tab
        )
        self._draw_body(ui, body, view, party)
        is_closed = ui.button(foot._replace(width=180), "Back") or ui.wants_back()
        if view.is_host and party.stage == "running":
            self._draw_hosts_buttons(app, foot._replace(x=foot.x + 270, width=foot.width - 270), view, party)
        if question:
            self._ask(ui, question)
        return is_closed

    def _draw_body(self, ui: Ui, body: Rect, view: View, party: Party) -> None:
        if self._tab == "Standings":
            left, right = body.columns(2, gap=36)
            draw_standings(ui, left, party, view.room, view.me)
            if party.stage == "running":
                draw_up_next(ui, right, party, view.room)
        elif self._tab == "Games":
            fixtures = *party.boards, *reversed(party.results)
            for index, row in self._pagers["Games"].rows(ui, body, len(fixtures), 42):
                self._draw_fixture(ui, row, view, party, fixtures[index])
        else:
            for index, row in self._pagers["Players"].rows(ui, body, len(party.contestants), 42):
                self._draw_contestant(ui, row, view, party.contestants[index])

    def _draw_fixture(self, ui: Ui, row: Rect, view: View, party: Party, fixture: Fixture) -> None:
        canvas, y, names = ui.canvas, row.centre[1], AGAINST.join(map(party.names, fixture.lineups))
        canvas.box(row, theme.WELL, theme.RADIUS)
        label = "Kings’ duel" if fixture.is_decider else format_of(party).round_name(party, fixture.round)
        canvas.text(label, (row.x + 12, y), theme.SMALL, theme.QUIET)
        canvas.text(
            fitted(canvas, names, theme.STRONG, row.width - 500), (row.x + 110, y), theme.STRONG, theme.TEXT
        )
        x = row.right - 380
        x += canvas.text(score_text(fixture), (x, y), theme.STRONG, theme.GOLD_BRIGHT) + 8 * bool(
            fixture.score
        )
        canvas.text(_remark(fixture), (x, y + 1), theme.SMALL, theme.QUIET)
        passing, ruling = Rect(row.right - 216, y - 15, 210, 30).columns(2, gap=6)
        if view.is_host and ui.button(ruling, "Set result", name=f"rule {fixture.number}"):
            rulings: dict[str, m.Request] = {
                text: m.Rule(fixture.number, each) for text, each in _SCORES.items()
            }
            self._question = (
                "Set the result",
                f"{names}. The first had White. A game that is still on ends.",
                rulings,
            )
        is_kept_waiting = view.is_host and fixture.due_at is not None
        if is_kept_waiting and ui.button(passing, "Pass over", name=f"pass {fixture.number}"):
            text = (
                "Whoever is away loses this game."
                if fixture.game
                else "Whoever is not ready sits out, and loses their games if nothing else is left to play."
            )
            self._question = "Pass over?", text, {"Pass over": m.Pass(fixture.number)}

    def _draw_contestant(self, ui: Ui, row: Rect, view: View, contestant: Contestant) -> None:
        canvas, y, member = ui.canvas, row.centre[1], view.room.find(contestant.id)
        canvas.box(row, theme.WELL, theme.RADIUS)
        ui.avatar(contestant.avatar, (row.x + 22, y), 15)
        canvas.text(
            canvas.shortened(contestant.name, theme.STRONG, 240), (row.x + 46, y), theme.STRONG, theme.TEXT
        )
        canvas.text(ratings_text(contestant), (row.x + 300, y), theme.SMALL, theme.QUIET)
        state = "Away" if member and not member.is_present else _PRESENCES[contestant.presence]
        canvas.text(state, (row.x + 540, y), theme.SMALL, theme.GOLD)
        may_remove = view.is_host and member is not None and member.id != view.me
        if may_remove and ui.button(
            Rect(row.right - 108, y - 15, 102, 30), "Remove", name=f"remove {contestant.id}"
        ):
            text = "Their results stand. Unless a partner plays on, they lose the games that they have left."
            self._question = (
                "Remove this player?",
                f"{contestant.name}. {text}",
                {"Remove": m.Remove(contestant.id)},
            )

    def _draw_hosts_buttons(self, app: App, row: Rect, view: View, party: Party) -> None:
        ui, (invite, bot, end) = app.ui, row.columns(3)
        if self._table.exchange and ui.button(invite, "Invite a friend"):
            self._invite = ExchangePanel(self._table)
        if ui.button(bot, "Add a bot", is_enabled=view.room.free_seats > 0 and has_place(party)):
            self._table.add_bot(app.settings.bot.chess)
        if ui.button(end, "End the party", "danger"):
            self._question = _ENDING

    def _ask(self, ui: Ui, question: Question) -> None:
        title, text, requests = question
        answers: list[tuple[str, Look]] = [("Cancel", "primary"), *((label, "plain") for label in requests)]
        if answer := ask(ui, title, text, answers, escape="Cancel"):
            self._question = None
        if answer in requests:
            self._table.submit(requests[answer])


def ratings_text(contestant: Contestant) -> str:
    return f"Games {contestant.ratings.games.shown} · Duels {contestant.ratings.duels.shown}"


def _remark(fixture: Fixture) -> str:
    if fixture.score:
        return "set by the host" if fixture.is_ruled else "" if fixture.game else "forfeit"
    return f"{'On' if fixture.game else 'Called to'} board {fixture.board}"
