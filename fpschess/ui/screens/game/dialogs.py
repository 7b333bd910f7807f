"""What a game asks: to leave, to resign, and what comes after the end. It says which dialog is open."""

from typing import Literal

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game import absence, moves
from fpschess.match.party.state import Party
from fpschess.match.protocol.features import PAUSE
from fpschess.match.seat.view import View
from fpschess.match.state import MemberId
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.devices.inputs import LEFT_BUTTON
from fpschess.ui.dialogs import ask, open_dialog
from fpschess.ui.screens.connect.exchange import ExchangePanel
from fpschess.ui.screens.game import waiting
from fpschess.ui.screens.game.claiming import ask_for_devices
from fpschess.ui.screens.game.result import TO_PARTY, ask_after_game
from fpschess.ui.screens.game.result_panel import TO_VIEWER
from fpschess.ui.screens.party.leaving import ask_to_leave
from fpschess.ui.screens.party.sheet import PartySheet
from fpschess.ui.screens.settings.settings import SettingsSheet
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Look
from fpschess.wiring.table import Table

_STEADY_S = 0.6

Asked = Literal["menu", "resign", "draw", "leave", "quit", "result", "viewer", "invite", "party", "devices"]


def _must_wait(view: View) -> bool:
    """A spectator can look round while a player is away."""
    return view.is_interrupted and (view.host_lost_at is not None or not view.is_watching)


def _menu_note(view: View) -> str:
    if view.phase != "playing":
        return "The game is over."
    if view.room.company:
        return "The game waits for you."
    return "Either player can end the pause." if view.is_paused else "The game goes on meanwhile."


def leave_label(view: View) -> str:
    if view.party is None:
        return "Leave the game"
    return "Leave the party" if view.phase == "playing" and not view.is_watching else "Back to the party"


class GameDialogs:
    def __init__(self, table: Table) -> None:
        self.asked: Asked | None = None
        self.wants_hall = False
        """In a party, the player is done with this game."""
        self._is_ending = False
        """The game's end has been asked for, and not refused."""
        self._table, self._invite, self._party = table, ExchangePanel(table), PartySheet(table, "Standings")
        self._clicked_at, self._is_steady = 0.0, False
        self._settings: SettingsSheet | None = None
        self._asker: MemberId | None = None
        """On a couch, the one whose own device asked to resign. Otherwise that is the player to move."""

    def is_open(self, view: View) -> bool:
        return self.asked is not None or _must_wait(view) or view.phase == "suspended"

    @property
    def holds_game(self) -> bool:
        """A local game also stays held while its end is on the way: going on then would be refused."""
        return self.asked is not None or self._is_ending

    def make_way(self, app: App, view: View) -> None:
        """Every frame. Over the network, nothing that was opened in a pause may cover its end."""
        if self.asked not in ("resign", "leave", "quit"):
            self._asker = app.claims.holder_of(app.pads.in_use)
        pause, news = view.game.pause, {type(each) for each in app.events}
        self._is_ending &= e.Rejected not in news
        is_resuming = e.Resumed in news or (pause is not None and pause.ends_at is not None)
        if self.asked in ("invite", "party") and (is_resuming or news & {e.DuelStarted, e.Offered}):
            self.asked = None
        elif self.asked == "menu" and is_resuming and not view.room.company:
            self.asked = self._settings = None

    def steady(self, app: App, view: View) -> None:
        """Every frame. What opens by itself ignores presses until they stop: they were meant for a duel."""
        inputs = app.ui.inputs
        if not (view.is_interrupted or self.asked == "result"):
            self._is_steady = False
        elif app.now - self._clicked_at > _STEADY_S:
            self._is_steady = True
        elif not self._is_steady:
            inputs.pressed.discard(LEFT_BUTTON)
            app.ui.pad.take("confirm")
        if LEFT_BUTTON in inputs.held or app.ui.pad.holds("confirm"):
            self._clicked_at = app.now

    def draw(self, app: App, view: View) -> None:
        if view.party and self.asked in ("leave", "quit", "party"):
            self._ask_in_party(app, view, view.party)
        elif self.asked in ("leave", "quit") and view.phase != "suspended":
            self._ask_leave(app, view)
        elif _must_wait(view) or view.phase == "suspended":
            self._wait(app, view)
        elif self.asked == "result":
            self._show_result(app, view)
        elif self.asked == "resign":
            self._ask_resign(app, view)
        elif self.asked == "draw":
            self._ask_draw(app)
        elif self.asked == "invite":
            exchange = self._table.exchange
            self.asked = "invite" if exchange and not self._invite.draw(app, view, exchange) else None
        elif self.asked == "devices" and (answer := ask_for_devices(app, view)):
            self.asked = "menu" if answer == "menu" else None
        elif self.asked == "menu":
            self._show_menu(app, view)

    def _wait(self, app: App, view: View) -> None:
        if view.phase == "suspended":
            wants_to_leave = waiting.wait_for_host(app, view, self._table)
        elif view.host_lost_at is None and view.game.absence(view.opponent_color):
            wants_to_leave = waiting.wait_for_opponent(app, view, self._table)
        elif view.host_lost_at is None and view.has_partner:
            wants_to_leave = waiting.wait_for_partner(app)
        else:
            wants_to_leave = waiting.wait_for_link(app, view)
        if wants_to_leave and view.party:
            self.asked = "leave"
        elif wants_to_leave:
            self._leave(app)

    def _ask_in_party(self, app: App, view: View, party: Party) -> None:
        """Only to leave a game of one's own that is on is to leave the party."""
        if self.asked == "party":
            self.asked = None if self._party.draw(app, view, party) else self.asked
        elif self.asked == "leave" and (view.phase == "over" or not view.fixture or not view.fixture.game):
            self.wants_hall = True
        elif (answer := ask_to_leave(app, view, party)) is False:
            self.asked = None
        elif answer:
            self._leave(app)

    def _leave(self, app: App) -> None:
        self._table.leave()
        if self.asked == "quit":
            app.show(None)
        else:
            app.go_home()

    def offer_draw(self, view: View) -> None:
        """On a couch nobody else will be asked, so one stray click must not end the game."""
        if view.room.is_couch:
            self.asked = "draw"
        else:
            self._table.submit(m.Propose("draw"))

    def _ask_draw(self, app: App) -> None:
        answers: list[tuple[str, Look]] = [("Play on", "primary"), ("We agree", "plain")]
        answer = ask(app.ui, "A draw?", "The game ends, if you both agree.", answers, "Play on")
        self.asked = None if answer else self.asked
        if answer == "We agree":
            self._is_ending = True
            self._table.submit(m.Propose("draw"))

    def _ask_resign(self, app: App, view: View) -> None:
        view = self._table.views.get(self._asker, view) if self._asker is not None else view
        answer = ask(
            app.ui,
            "Resign?",
            f"The game ends, and counts as a loss for {view.game.name(view.color)}.",
            [("Play on", "primary"), ("Resign", "danger")],
            "Play on",
        )
        self.asked = None if answer else self.asked
        if answer == "Resign":
            self._is_ending = True
            self._table.submit(m.Resign(), self._asker)

    def _show_menu(self, app: App, view: View) -> None:
        ui = app.ui
        if self._settings:
            ui.is_inert = False
            self._settings = None if self._settings.draw(app) else self._settings
            return
        is_on = view.phase == "playing"
        is_held = is_on and view.room.company is not None
        may_offer = is_on and not (is_held or view.is_paused or view.is_watching)
        extras = self._extras(view)
        note = _menu_note(view) + f" {view.obstacle(PAUSE)}" * may_offer
        note_height = ui.paragraph_height(note, 380 - 2 * theme.PAD, theme.SMALL)
        rows = Stack(open_dialog(ui, 380, 320 + note_height + (theme.ROW + 10) * (may_offer + len(extras))))
        rows.heading(ui, "Paused" if is_held else "Menu")
        rows.paragraph(ui, note, theme.SMALL)
        if ui.button(rows.take(), "Back to the game", "primary") or ui.wants_back() or ui.wants_menu():
            self.asked = None
        ui.default("Back to the game")
        if may_offer:
            self._offer_pause(app, view, rows)
        if ui.button(rows.take(), "Resign", is_enabled=is_on and view.is_mover, name="menu resign"):
            self.asked = "resign"
        for label, asked in extras.items():
            self.asked = asked if ui.button(rows.take(), label) else self.asked
        if ui.button(rows.take(), "Settings"):
            self._settings = SettingsSheet(app, "Aim")
        if ui.button(rows.take(), leave_label(view)):
            self.asked = "leave"

    def _extras(self, view: View) -> dict[str, Asked]:
        """The menu's buttons that only some rooms have."""
        if view.party:
            return {"Standings and results": "party"}
        if view.room.is_couch:
            return {"Who plays with what": "devices"}
        return {"Invite a spectator": "invite"} if view.is_host and self._table.exchange else {}

    def _offer_pause(self, app: App, view: View, rows: Stack) -> None:
        offer = view.game.offer
        request: m.Request | None = None
        if offer and (offer.kind, offer.by) == ("pause", view.opponent_color):
            for label, rect in zip(("No pause", "Accept the pause"), rows.take().columns(2), strict=True):
                request = (
                    m.Reply(offer.number, label != "No pause") if app.ui.button(rect, label) else request
                )
        elif app.ui.button(rows.take(), "Offer a pause", is_enabled=not (offer or view.obstacle(PAUSE))):
            request = m.Propose("pause")
        if request:
            self.asked = None
            self._table.submit(request)

    def _ask_leave(self, app: App, view: View) -> None:
        if view.phase != "playing" or view.is_watching:
            self._leave(app)
            return
        text = "Keep it, and you can both go on from here another time."
        if view.room.company:
            text = "Keep it, and you can go on from the menu another time."
        elif not view.is_host:
            text = f"Keep it, and you can rejoin. After {absence.GRACE_S} seconds the host may claim the win."
        give_up = "Abort" if moves.can_abort(view.game) else "Resign"
        answers: list[tuple[str, Look]] = [
            ("Stay", "plain"),
            (give_up, "danger"),
            ("Keep for later", "primary"),
        ]
        if view.host_lost_at is not None:
            del answers[1]
        answer = ask(app.ui, "Leave this game?", text, answers, escape="Stay")
        if answer == give_up:
            self._table.submit(m.Abort() if give_up == "Abort" else m.Resign(), self._asker)
        if answer == "Stay":
            self.asked = None
        elif answer:
            self._leave(app)

    def _show_result(self, app: App, view: View) -> None:
        answer = ask_after_game(app.ui, view)
        if isinstance(answer, m.Message):
            self._table.submit(answer)
        elif answer == "Menu":
            self._leave(app)
        elif answer == TO_VIEWER:
            self.asked, app.ui.focus = "viewer", None
        elif answer == TO_PARTY:
            self.wants_hall = True
        elif answer:
            self.asked = None
