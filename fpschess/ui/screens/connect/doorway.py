"""What a lobby and a gathering party share: one's name, the password, invites, and the game to give."""

from msgspec import structs

from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.match.seat.view import View
from fpschess.render.flat.canvas import Rect
from fpschess.store.settings import LobbySettings
from fpschess.ui.app import App
from fpschess.ui.screens.connect.exchange import ExchangePanel
from fpschess.ui.screens.connect.sharing import GIVE, draw_sharing
from fpschess.ui.screens.settings.settings import SettingsSheet
from fpschess.ui.screens.setup.options import helped
from fpschess.ui.stack import Stack
from fpschess.ui.text.field import TextField
from fpschess.wiring.table import Table


class Doorway:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._password = TextField("password", "None", limit=64, is_secret=True)
        self._invite: ExchangePanel | None = None
        self._profile: SettingsSheet | None = None
        self._shows_sharing = self._was_full = False

    def open_invite(self) -> None:
        self._invite = ExchangePanel(self._table)

    def open_profile(self, app: App) -> None:
        self._profile = SettingsSheet(app)

    def draw_sheet(self, app: App, view: View) -> bool:
        """Says whether there is one, in place of the screen."""
        table, is_full = self._table, not view.room.free_seats
        if is_full and not self._was_full:  # the friend who fetched the game is here, and waits for the host
            self._shows_sharing = False
        self._was_full = is_full
        self._invite = self._invite if table.exchange else None
        if self._invite and table.exchange:
            self._invite = None if self._invite.draw(app, view, table.exchange) else self._invite
        elif self._profile:
            if self._profile.draw(app):
                self._profile = None
                table.submit(m.Introduce(*app.launcher.identity[:2]))
        elif self._shows_sharing and table.sharing and table.whereabouts:
            self._shows_sharing = not draw_sharing(app, table, table.sharing, table.whereabouts)
        else:
            return False
        return True

    def offer_sharing(self, app: App, row: Rect) -> Rect:
        """Returns the room that is left of the row."""
        if (sharing := self._table.sharing) is None:
            return row
        label = "The game is on offer" if sharing.gift else GIVE
        if app.ui.button(row._replace(x=row.right - 236, width=236), label, name=GIVE):
            self._table.call(sharing.start)
            self._shows_sharing = True
        return row._replace(width=row.width - 246)

    def edit_password(self, app: App, view: View, rows: Stack) -> None:
        ui, room = app.ui, view.room
        if view.is_host and (room.free_seats or view.party):
            before = self._password.text
            self._password.hint = "Set" if room.is_locked and not before else "None"
            self._password.draw(
                ui, ui.labelled(helped(ui, rows, "Whoever joins or watches must know it."), "Password")
            )
            if self._password.text != before:
                self._table.submit(m.Lock(self._password.text))


def is_in_use(table: Table, view: View) -> bool:
    """Whether to leave would cost a seat, a score or a download. One Esc too many must not."""
    members, sharing = view.room.members, table.sharing
    return len(members) > 1 or any(each.points for each in members) or bool(sharing and sharing.gift)


def configure(app: App, table: Table, view: View, options: Options) -> None:
    if options != view.room.options:
        table.submit(m.Configure(options))
        app.launcher.settings.change("lobby", **structs.asdict(LobbySettings.of(options)))
