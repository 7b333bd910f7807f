"""Four in a row on the screen."""

import math

from battle.duel import SIDES
from battle.four_in_a_row import bits
from battle.four_in_a_row.duel import FourInARow
from battle.four_in_a_row.state import Rack
from battle.four_in_a_row.tuning import COLUMNS
from fpschess.render.scene import Thing
from fpschess.render.things.turns import four_in_a_row as art
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.report import DuelReport, ReportRow
from fpschess.ui.duel.turns.view import Framing, PlayerTurn, Props, Status, TurnView
from netcode.turns import TurnMoment

_FALL_S = 0.28
_DIMMED, _PULSES_PER_S = 0.3, 2


class RackView(TurnView[FourInARow, Rack]):
    framing = Framing((0, 5.6, 14), (0, 2.95, 0), 4.7, 4.1, ((-3.5, 0, 1.5), (3.5, 0, 1.5)))
    deed = "drop"

    def __init__(self, duel: FourInARow, side: int, bout: Bout) -> None:
        super().__init__(duel, side, bout)
        turns = " or ".join(dict.fromkeys(f"{each / 1000:g} s" for each in sorted(duel.setup.turn_ms)))
        self.advice = f"Across, up or aslant. A turn has {turns}: after that, the disc falls anywhere."
        self._columns = [COLUMNS // 2 for _ in SIDES]

    @staticmethod
    def report(duel: FourInARow, rack: Rack) -> DuelReport:
        has_line = any(map(bits.lined_up, bits.discs_of(rack.columns)))
        return DuelReport(
            "Four in a row" if has_line else "A full rack: the defender holds",
            [
                ReportRow("Discs", [str(len(rack.drops[side::2])) for side in SIDES]),
                ReportRow(
                    "Out of time",
                    [str(sum(each.is_forced for each in rack.drops[side::2])) for side in SIDES],
                ),
                ReportRow("A turn", [f"{each / 1000:g} s" for each in duel.setup.turn_ms]),
            ],
        )

    def own_controls(self, actions: Actions) -> list[hints.Hint]:
        return super().own_controls(actions) + [(f"1 to {COLUMNS}", "drop there")] * (not actions.pad)

    def play(self, app: App, turn: PlayerTurn[Rack]) -> None:
        gesture, column = turn.gesture, self._columns[turn.side]
        pointed = None if gesture.pointer is None else self._column_at(app, gesture.pointer)
        typed = gesture.number - 1 if 0 < gesture.number <= COLUMNS else None
        column = max(0, min(COLUMNS - 1, column + (gesture.step[0] if gesture.step else 0)))
        self._columns[turn.side] = column = next(
            each for each in (typed, pointed, column) if each is not None
        )
        is_dropping = (
            gesture.is_confirming or typed is not None or (gesture.is_clicking and pointed is not None)
        )
        if is_dropping and turn.may_act and not turn.unanswered:
            turn.act(str(column + 1))

    def props(self, app: App, moment: TurnMoment[Rack]) -> Props:
        rack, moving = moment.state, list[Thing]()
        line = 0 if rack.winner is None else bits.lined_up(bits.discs_of(rack.columns)[rack.winner])
        fallen = min(1.0, (app.now - moment.changed_at) / _FALL_S) if moment.is_running else 1.0
        pulse = round(1.5 + 0.5 * math.sin(app.now * math.tau * _PULSES_PER_S), 1)
        for number, (side, column, row) in enumerate(rack.discs(), 1):
            height = row + (art.HOVER_ROW - row) * (1 - fallen**2) * (number == len(rack.drops))
            light = 1.0 if not line or fallen < 1 else pulse if bits.has_bit(line, column, row) else _DIMMED
            moving += art.disc(self.bout.pieces[side].color, column, height, light)
        holder = rack.turn if self.bout.audience == "couch" else self.own_side
        if holder is not None and moment.is_running and rack.winner is None:
            column, is_due = self._columns[holder], holder == rack.turn
            moving += art.disc(
                self.bout.pieces[holder].color, column, art.HOVER_ROW, 1.0 if is_due else _DIMMED
            )
            moving += [art.lit_column(column)] * is_due
        for column in range(COLUMNS):
            at = self.on_screen(app, (art.slot(column, 0)[0], art.FOOT / 2, 0.55))
            app.ui.canvas.text(str(column + 1), at, theme.CAPTION, theme.GOLD_BRIGHT, "centre")
        return Props(art.rack(), moving)

    def status(self, state: Rack) -> Status:
        if state.winner is not None:
            return Status(self.report(self.duel, state).cause, self.color_of(state.winner))
        was_forced = bool(state.drops) and state.drops[-1].is_forced
        text = "Time ran out, so that disc fell anywhere. " * was_forced + f"{self.whose(state.turn)} turn"
        return Status(text, self.color_of(state.turn))

    def hear(self, app: App, before: Rack, after: Rack) -> None:
        if len(after.drops) > len(before.drops):
            app.speaker.play("disc", "duel", pan=after.drops[-1].column / (COLUMNS - 1) - 0.5)
        if after.winner is not None:
            app.speaker.play("point", "duel")

    def _column_at(self, app: App, pointer: tuple[float, float]) -> int | None:
        (x, _, z), way = self.ray(app, pointer)
        column = math.floor((x - way[0] * z / way[2]) / art.PITCH + COLUMNS / 2)
        return column if 0 <= column < COLUMNS else None
