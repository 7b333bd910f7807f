"""Sea battle on the screen."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from battle.duel import SIDES
from battle.sea_battle.duel import READY, SeaBattle
from battle.sea_battle.fleets import Square
from battle.sea_battle.state import Sea
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Thing
from fpschess.render.things.turns import sea_battle as art
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.repeating import stepped
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.report import DuelReport, ReportRow
from fpschess.ui.duel.turns.shipyard import Shipyard
from fpschess.ui.duel.turns.view import Framing, PlayerTurn, Props, Status, TurnView
from netcode.turns import TurnMoment

_FLIGHT_S, _RIPPLE_S = 0.3, 0.5
_SOUNDS = {"miss": "splash", "hit": "ship hit", "sunk": "sinking"}
_PIP, _PANEL_HEIGHT, _LIFT = 9, 48, 0.35
_INWARDS = 0.72  # clear of the pieces


class SeaView(TurnView[SeaBattle, Sea]):
    framing = Framing((0, 13, 7.6), (0, 0, 0.05), 4.4, 3.75, ((-3.5, 0, -1.7), (3.5, 0, -1.7)))
    deed = "fire"

    def __init__(self, duel: SeaBattle, side: int, bout: Bout) -> None:
        super().__init__(duel, side, bout)
        size = duel.setup.size
        fleet = "First place your ships" if duel.setup.placing_ms else "Both fleets are shuffled and hidden"
        self.advice = f"{fleet}. Then fire into the other’s waters: red is a hit, white a miss."
        self._trays = [art.Tray(piece.color, size) for piece in bout.pieces]
        self._cursors, self._yard = [Square(size // 2, size // 2) for _ in SIDES], Shipyard(size)
        self._volley, self._volley_at, self._is_placing = 0, 0.0, False

    @staticmethod
    def report(duel: SeaBattle, sea: Sea) -> DuelReport:
        return DuelReport(
            "The whole fleet is sunk",
            [
                ReportRow(
                    "Ships left", [str(len(sea.afloat(side, duel.setup.fleets[side]))) for side in SIDES]
                ),
                ReportRow(
                    "Hits", [f"{len(sea.hits_on(1 - side))} of {len(sea.fired_by(side))}" for side in SIDES]
                ),
            ],
        )

    def own_controls(self, actions: Actions) -> list[hints.Hint]:
        return self._yard.controls(actions) if self._is_placing else super().own_controls(actions)

    def forget(self) -> None:
        super().forget()
        self._volley = 0

    def play(self, app: App, turn: PlayerTurn[Sea]) -> None:
        side, gesture, sea = turn.side, turn.gesture, turn.state
        tray = self._trays[side if sea.is_placing else 1 - side]
        point = gesture.pointer and self.pointed(app, gesture.pointer, art.LEVEL)
        pointed = tray.square_at(point) if point else None
        cursor = self._cursors[side] = pointed or Square(
            *stepped(self._cursors[side], gesture.step, tray.size)
        )
        if not turn.may_act or READY in turn.unanswered:
            return
        if sea.is_placing:
            self._yard.play(
                app, turn, cursor, bool(pointed), self.on_screen(app, self._trays[1 - side].middle)
            )
        elif (gesture.is_confirming or (gesture.is_clicking and pointed)) and not turn.unanswered:
            is_new = cursor not in sea.tried_by(side)
            app.speaker.play("click" if is_new else "refused", "duel")
            if is_new:
                turn.act(str(cursor))

    def props(self, app: App, moment: TurnMoment[Sea]) -> Props:
        sea, age_s = moment.state, app.now - self._volley_at
        self._is_placing = sea.is_placing and moment.is_running
        volley = sea.shells[len(sea.shells) - self._volley :] if age_s < _FLIGHT_S + _RIPPLE_S else ()
        landed = replace(sea, shells=sea.shells[: -len(volley)]) if volley and age_s < _FLIGHT_S else sea
        moving = [
            art.peg(self._trays[1 - each.side], each.square, each.effect != "miss") for each in landed.shells
        ]
        glows = list(self._marks(app, moment))
        for side, square, effect, _ in volley:
            tray, (x, y, z) = self._trays[1 - side], self.place_of(side)
            if age_s < _FLIGHT_S:
                moving.append(art.shell((x, y + 1.2, z), tray.place_of(square), age_s / _FLIGHT_S))
            else:
                glows += art.ripples(tray, square, effect != "miss", (age_s - _FLIGHT_S) / _RIPPLE_S)
        for side in SIDES:
            moving += self._ships(landed, side, moment.unanswered)
            if moment.is_running or sea.winner is not None:  # a countdown's banner stands in their place
                self._draw_fleet(app, landed, side)
        return Props((*art.water(self._trays[0]), *art.water(self._trays[1])), moving, glows)

    def status(self, state: Sea) -> Status:
        awaited = [side for side in SIDES if self.duel.may_act(state, side)]
        if state.winner is not None:
            return Status(f"{self.whose(1 - state.winner)} fleet is sunk", self.color_of(state.winner))
        if state.is_placing and self.own_side in awaited:
            return Status("Move your ships if you like, then press Ready", theme.GOLD_BRIGHT)
        if state.is_placing:
            return Status(
                f"Waiting for {' and '.join(self.bout.names[side] for side in awaited)} to place the ships"
            )
        if self.own_side in awaited:
            return Status(f"Fire into {self.whose(1 - self.own_side)} waters", self.color_of(self.own_side))
        if len(awaited) == 1:
            return Status(f"{self.whose(awaited[0])} shot", self.color_of(awaited[0]))
        return Status("Each fires into the other’s waters")

    def hear(self, app: App, before: Sea, after: Sea) -> None:
        if volley := after.shells[len(before.shells) :][-len(SIDES) :]:
            self._volley, self._volley_at = len(volley), app.now
        for each in volley:
            app.speaker.play(_SOUNDS[each.effect], "duel", pan=self._trays[1 - each.side].middle[0] / 4)

    def _ships(self, sea: Sea, side: int, unanswered: tuple[str, ...]) -> Iterator[Thing]:
        """Another's shows only once the shell that sinks it has landed."""
        tray, yard, sunk = self._trays[side], self._yard, sea.sunk(side)
        fleet = yard.fleet_of(sea, side, unanswered) if side == self.own_side else sunk
        is_editing = side == self.own_side and sea.is_placing and not sea.is_ready[side]
        for ship in fleet:
            if is_editing and yard.carried and ship == yard.lifted:
                yield from art.vessel(tray, yard.carried, lift=_LIFT)
            else:
                yield from art.vessel(tray, ship, ship in sunk)

    def _marks(self, app: App, moment: TurnMoment[Sea]) -> Iterator[Thing]:
        sea, yard = moment.state, self._yard
        for side in SIDES if moment.is_running and sea.winner is None else ():
            is_here = self.bout.audience == "couch" or side == self.own_side
            tray = self._trays[side if sea.is_placing else 1 - side]
            if (aim := sea.aims[side]) and self.own_side in (side, None):
                yield art.frame(tray, aim, theme.ARROW, 0.35)
            if is_here and sea.is_placing and yard.carried and not sea.is_ready[side]:
                color = theme.GOOD if yard.fits(yard.fleet_of(sea, side, moment.unanswered)) else theme.ARROW
                yield from (art.frame(tray, each, color) for each in yard.carried.squares)
            elif is_here and not (sea.is_placing and sea.is_ready[side]):
                self._draw_cursor(app, tray, side, 1.0 if self.duel.may_act(sea, side) else 0.4)

    def _draw_cursor(self, app: App, tray: art.Tray, side: int, opacity: float) -> None:
        """In its player's colour, between a dark line and a light one: Black's blue is also the water's."""
        x, y, z = tray.place_of(self._cursors[side])
        centre, edge = (self.on_screen(app, (x + aside, y, z)) for aside in (0, tray.cell / 2))
        radius = math.dist(centre, edge)
        for color, beyond, width in ((theme.INK, 5, 10), (self.color_of(side), 3, 6), (theme.TEXT, -1, 2)):
            app.ui.canvas.disc(centre, radius + beyond, theme.faded(color, opacity), width)

    def _draw_fleet(self, app: App, sea: Sea, side: int) -> None:
        """Behind its waters: whose they are, and a bar for each ship."""
        canvas, (x, y, z), lengths = app.ui.canvas, self._trays[side].middle, self.duel.setup.fleets[side]
        centre, foot = self.on_screen(app, (x * _INWARDS, y, z - art.WIDTH / 2 - 0.15))
        afloat, width = sea.afloat(side, lengths), _PIP * (sum(lengths) + len(lengths) - 1)
        label, top = canvas.shortened(f"{self.whose(side)} fleet", theme.STRONG, 190), foot - _PANEL_HEIGHT
        room = max(width, canvas.width(label, theme.STRONG)) + 24
        canvas.box(Rect(centre - room / 2, top, room, _PANEL_HEIGHT), theme.PANEL, 8)
        canvas.text(label, (centre, top + 16), theme.STRONG, self.color_of(side), "centre")
        left = centre - width / 2
        for length in lengths:
            color = theme.TEXT if length in afloat else theme.faded(theme.BAD, 0.45)
            canvas.box(Rect(left, top + 32, _PIP * length, _PIP), color, _PIP / 2)
            left += _PIP * (length + 1)
            if length in afloat:
                afloat.remove(length)
