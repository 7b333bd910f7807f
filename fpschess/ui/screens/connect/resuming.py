"""Goes on with a stored game, from whichever screen offers it."""

from functools import partial

from fpschess.store.database import StoreError
from fpschess.store.games import StoredGame
from fpschess.ui.app import App
from fpschess.ui.screens.connect.internet import ConsentScreen
from fpschess.ui.screens.connect.table import open_host, open_join, open_local
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.local import LocalPlan
from fpschess.wiring.resuming import resumable
from signaling.addresses import Address


def unfinished_games(app: App) -> list[StoredGame]:
    try:
        return resumable(app.games, app.launcher.folders)
    except StoreError as error:
        app.toasts.add(f"Stored games are out of reach: {error}")
        return []


def resume_label(game: StoredGame) -> str:
    state = game.state
    if game.claim.role == "host":
        return f"Continue with {state.name(state.color('guest'))}"
    return f"Rejoin {state.name(state.host_color)}"


def resume(app: App, game: StoredGame) -> None:
    if game.state.by_invite and not app.launcher.ice.name:
        app.show(ConsentScreen(partial(_reopen, app, game)))
    else:
        _reopen(app, game)


def _reopen(app: App, game: StoredGame) -> None:
    if game.state.company:
        open_local(app, LocalPlan(game, game.state.company))
    elif game.claim.role == "host":
        open_host(app, HostPlan(game, by_invite=game.state.by_invite))
    else:
        address = Address(game.claim.address, game.claim.port)
        open_join(app, JoinPlan("invite" if game.state.by_invite else address, rejoins=game.state.code))
