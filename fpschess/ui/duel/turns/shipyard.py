"""Places a fleet by hand: a ship is picked up, carried, turned and put down. Each change is sent whole."""

from battle.sea_battle import fleets
from battle.sea_battle.duel import READY, SHUFFLE
from battle.sea_battle.fleets import Ship, Square
from battle.sea_battle.state import Sea
from fpschess.render.flat.canvas import Rect
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.turns.view import PlayerTurn

_BUTTON, _GAP = (190, 44), 10


class Shipyard:
    def __init__(self, size: int) -> None:
        self.carried: Ship | None = None
        """Where it would come down."""
        self.lifted: Ship | None = None
        """Where it came from."""
        self._size, self._grip = size, 0
        self._dragged_from: Square | None = None
        self._sent: tuple[str, tuple[Ship, ...]] = "", ()

    @staticmethod
    def controls(actions: Actions) -> list[hints.Hint]:
        return [
            ("Drag, click or " * (not actions.pad) + actions.name("choose"), "move a ship"),
            (" or ".join(actions.names("turn_ship")), "turn it"),
            (actions.name("shuffle"), "shuffle"),
            (actions.name("finish"), "ready"),
        ]

    def fleet_of(self, sea: Sea, side: int, unanswered: tuple[str, ...]) -> tuple[Ship, ...]:
        """With the change that is still on its way."""
        text, fleet = self._sent
        return fleet if unanswered[-1:] == (text,) else sea.fleets[side]

    def fits(self, fleet: tuple[Ship, ...]) -> bool:
        others = (each for each in fleet if each != self.lifted)
        return self.carried is not None and fleets.fits(self.carried, others, self._size)

    def play(
        self,
        app: App,
        turn: PlayerTurn[Sea],
        cursor: Square,
        is_pointing: bool,
        buttons_at: tuple[float, float],
    ) -> None:
        """`is_pointing` says whether the mouse is on one's own waters."""
        gesture = turn.gesture
        fleet = self.fleet_of(turn.state, turn.side, turn.unanswered)
        if word := self._word(app, buttons_at):
            self.carried = self.lifted = None
            turn.act(word)
            return
        is_gripping = gesture.is_confirming or (gesture.is_clicking and is_pointing)
        is_turning, was_carrying = app.actions.begins("turn_ship"), self.carried is not None
        if not was_carrying and (is_gripping or is_turning):
            self._lift(fleet, cursor)
            self._dragged_from = cursor if gesture.is_clicking else None
        if self.carried:
            self.carried = self._carried_to(self.carried, cursor, is_turning)
            is_dropped = gesture.is_letting_go and self._dragged_from not in (None, cursor)
            self._dragged_from = None if gesture.is_letting_go else self._dragged_from
            if (is_gripping or is_dropped) if was_carrying else (is_turning and self.fits(fleet)):
                self._put_down(app, turn, fleet, self.carried)

    def _word(self, app: App, at: tuple[float, float]) -> str:
        ui, (width, height) = app.ui, _BUTTON
        ui.focus = None  # the arrows move the cursor
        upper = Rect(at[0] - width / 2, at[1] - height - _GAP / 2, width, height)
        ui.canvas.box(upper._replace(height=2 * height + _GAP).inset(-_GAP), theme.PANEL, 12)
        is_ready = ui.button(upper, "Ready", "primary") or app.actions.begins("finish")
        is_shuffled = ui.button(upper._replace(y=upper.bottom + _GAP), "Shuffle")
        return READY if is_ready else SHUFFLE if is_shuffled or app.actions.begins("shuffle") else ""

    def _lift(self, fleet: tuple[Ship, ...], cursor: Square) -> None:
        if ship := next((each for each in fleet if cursor in each.squares), None):
            self.carried = self.lifted = ship
            self._grip = ship.squares.index(cursor)

    def _carried_to(self, ship: Ship, cursor: Square, is_turning: bool) -> Ship:
        """It stays inside the waters."""
        is_across, last = ship.is_across != is_turning, self._size - ship.length
        along = max(0, min(last, (cursor.file if is_across else cursor.rank) - self._grip))
        return Ship(
            Square(along, cursor.rank) if is_across else Square(cursor.file, along), ship.length, is_across
        )

    def _put_down(self, app: App, turn: PlayerTurn[Sea], fleet: tuple[Ship, ...], ship: Ship) -> None:
        if not self.fits(fleet):
            app.speaker.play("refused", "duel")
            return
        fleet = tuple(ship if each == self.lifted else each for each in fleet)
        self.carried = self.lifted = None
        self._sent = fleets.fleet_text(fleet), fleet
        turn.act(self._sent[0])
        app.speaker.play("move", "duel")
