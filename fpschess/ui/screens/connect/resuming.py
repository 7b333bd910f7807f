"""Goes on with a stored game, from whichever screen offers it."""

from functools import partial

from fpschess.match.options import opposite
from fpschess.match.record import PartyRecord, Record
from fpschess.store.database import StoreError
from fpschess.ui.app import App
from fpschess.ui.screens.connect.internet import ConsentScreen
from fpschess.ui.screens.connect.table import open_host, open_join, open_local
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.local import LocalPlan
from fpschess.wiring.resuming import Stored, whole
from signaling.addresses import Address


def resume_label(record: Stored) -> str:
    if isinstance(record, PartyRecord):
        return "Continue the party" if record.role == "host" else "Rejoin the party"
    game = record.game
    if record.color is None:
        return f"Continue {game.white.name} – {game.black.name}"
    other = game.name(opposite(record.color))
    return f"Continue with {other}" if record.role == "host" else f"Rejoin {other}"


def resume(app: App, record: Stored) -> None:
    try:
        record = whole(app.games, record)
    except StoreError as error:
        app.toasts.add(str(error))
        return
    if record.by_invite and not app.launcher.ice.name:
        app.show(ConsentScreen(partial(_reopen, app, record)))
    else:
        _reopen(app, record)


def _reopen(app: App, record: Stored) -> None:
    if isinstance(record, Record) and record.company:
        open_local(app, LocalPlan(record, record.company))
    elif record.role == "host":
        open_host(app, HostPlan(record, by_invite=record.by_invite))
    else:
        address = Address(record.address, record.port)
        open_join(app, JoinPlan("invite" if record.by_invite else address, rejoins=record.code))
