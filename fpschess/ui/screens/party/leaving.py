"""Asks before someone leaves a party. A host who does stops it for everyone."""

from fpschess.match.game.absence import GRACE_S
from fpschess.match.party.state import Party
from fpschess.match.seat.view import View
from fpschess.ui.app import App
from fpschess.ui.dialogs import ask
from fpschess.ui.screens.connect.doorway import is_in_use
from fpschess.wiring.table import Table


class Leaving:
    def __init__(self, table: Table) -> None:
        self.is_asking = False
        self._table, self._is_quitting = table, False

    def hear_close(self, app: App, view: View) -> None:
        """Every frame. A second try to close the window does close it."""
        inputs, is_running = app.ui.inputs, view.party is not None and view.party.stage == "running"
        if (
            inputs.wants_to_close
            and view.is_host
            and is_running
            and not (self.is_asking and self._is_quitting)
        ):
            inputs.wants_to_close, self.is_asking, self._is_quitting = False, True, True

    def begin(self, app: App, view: View) -> None:
        """A host who is still alone is not asked, nor anyone whose host has gone for good."""
        self.is_asking, self._is_quitting = True, False
        if self._table.has_ended or not is_in_use(self._table, view):
            self._leave(app)

    def draw(self, app: App, view: View, party: Party) -> None:
        answer = ask_to_leave(app, view, party)
        self.is_asking = answer is None
        if answer:
            self._leave(app)

    def _leave(self, app: App) -> None:
        self._table.leave()
        if self._is_quitting:
            app.show(None)
        else:
            app.go_home()


def ask_to_leave(app: App, view: View, party: Party) -> bool | None:
    """None until it is answered."""
    text = "You can come back as yourself, with the same code."
    if view.is_host and party.stage == "running":
        text = "Every board stops. The party is kept, and goes on when you choose Continue in the menu."
    elif view.is_host:
        text = "The room closes for everyone."
    elif view.phase == "playing" and not view.is_watching and len({*view.game.members(view.color)}) > 1:
        text += " Your partner does both jobs meanwhile."
    elif view.phase == "playing" and not view.is_watching:
        text += f" After {GRACE_S} seconds your opponent may claim this game."
    answer = ask(
        app.ui, "Leave the party?", text, [("Stay", "primary"), ("Leave the party", "danger")], "Stay"
    )
    return None if answer is None else answer != "Stay"
