"""Quick draw on the screen. The lamp also spells its colour, for eyes that cannot tell them apart."""

from battle.duel import SIDES
from battle.quick_draw.duel import QuickDraw
from battle.quick_draw.state import FIRE, Round, Standoff
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Thing
from fpschess.render.things.turns import quick_draw as art
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.report import DuelReport, ReportRow
from fpschess.ui.duel.turns.view import Framing, PlayerTurn, Props, Status, TurnView, choosing_name
from netcode.turns import TurnMoment

_KICK_S, _TRACER_S = 0.25, 0.5


class DrawView(TurnView[QuickDraw, Standoff]):
    framing = Framing((0, 4.6, 12), (0, 1.5, 0), 4.3, 3.1, ((-2.9, 0, 1.0), (2.9, 0, 1.0)))
    deed, has_timer = "fire", False

    def __init__(self, duel: QuickDraw, side: int, bout: Bout) -> None:
        super().__init__(duel, side, bout)
        self.advice = (
            f"Fire when the lamp turns {duel.setup.wanted}. Too early, or on another colour, loses the round."
        )
        self._fired_at: dict[int, tuple[int, float]] = {}
        """By side: in which round it last fired, and when this screen showed that."""

    @staticmethod
    def report(duel: QuickDraw, state: Standoff) -> DuelReport:
        def best(side: int) -> str:
            draws = (each.draws[side] for each in state.rounds)
            times = [duel.time_ms(each, side) for each in draws if each and each.lamp == duel.setup.wanted]
            return f"{min(times)} ms" if times else "–"

        wins = sorted(map(state.wins, SIDES))
        return DuelReport(
            f"Settled by {wins[1]} to {wins[0]}" if wins[0] < wins[1] else "Undecided: the defender holds",
            [
                ReportRow("Rounds", [str(state.wins(side)) for side in SIDES]),
                ReportRow("Best time", list(map(best, SIDES))),
            ],
        )

    def keys_of(self, actions: Actions) -> str:
        return actions.name("choose")

    def own_controls(self, actions: Actions) -> list[hints.Hint]:
        return [(choosing_name(actions), f"fire on {self.duel.setup.wanted}")]

    def forget(self) -> None:
        super().forget()
        self._fired_at = {}

    def reaction_s(self, app: App) -> float:
        """The key went down at some time in the last frame, which is longer on a slow computer."""
        return self.age_s - app.step_s / 2

    def play(self, app: App, turn: PlayerTurn[Standoff]) -> None:
        if (turn.gesture.is_confirming or turn.gesture.is_clicking) and turn.may_act and not turn.unanswered:
            turn.act(FIRE)
            self._fire(app, turn.side, len(turn.state.rounds))

    def props(self, app: App, moment: TurnMoment[Standoff]) -> Props:
        state, lamp = moment.state, moment.state.lamp if moment.is_running else "dark"
        moving, glows = [art.globe(lamp)], list(art.light(lamp))
        for side in (side for side in SIDES if state.winner != 1 - side):
            fired_s = app.now - self._fired_at[side][1] if side in self._fired_at else _KICK_S
            moving += art.pistol(self.place_of(side), max(0.0, 1 - fired_s / _KICK_S))
        if lamp != "dark":
            app.ui.canvas.text(lamp.upper(), self.on_screen(app, art.GLOBE), theme.TITLE, theme.INK, "centre")
        if state.rounds and not state.lamps:
            glows += self._show_round(app, state.rounds[-1])
        return Props(art.lamp_post(), moving, glows)

    def status(self, state: Standoff) -> Status:
        wanted = self.duel.setup.wanted
        if state.lamps or not state.rounds:
            return Status(f"Fire on {wanted.upper()}", (*art.COLORS[wanted], 1.0))
        winner = state.rounds[-1].winner
        return (
            Status("Nobody won that round")
            if winner is None
            else Status(f"{self.who(winner)} won that round", self.color_of(winner))
        )

    def figure(self, state: Standoff, side: int) -> str:
        return str(state.wins(side))

    def hear(self, app: App, before: Standoff, after: Standoff) -> None:
        """Every colour sounds alike."""
        if len(after.rounds) > len(before.rounds):
            for side in (side for side in SIDES if after.rounds[-1].draws[side]):
                self._fire(app, side, len(before.rounds))
        elif after.cue != before.cue and after.lamp != "dark":
            app.speaker.play("lamp", "duel")

    def _fire(self, app: App, side: int, number: int) -> None:
        if side not in self._fired_at or self._fired_at[side][0] != number:
            self._fired_at[side] = number, app.now
            app.speaker.play("revolver", "duel", pan=self.place_of(side)[0] / 4)

    def _show_round(self, app: App, last: Round) -> list[Thing]:
        """Each one's time over its piece. Returns the tracers."""
        canvas, tracers = app.ui.canvas, []
        for side, draw in enumerate(last.draws):
            x, y, z = place = self.place_of(side)
            text, at = (
                self.duel.verdict(draw, side) if draw else "no shot",
                self.on_screen(app, (x, y + 2.1, z)),
            )
            canvas.box(Rect(*at, 0, 0).centred(canvas.width(text, theme.HEADING) + 28, 38), theme.PANEL, 10)
            canvas.text(text, at, theme.HEADING, theme.GOOD if side == last.winner else theme.BAD, "centre")
            if draw and self.age_s < _TRACER_S:
                is_true = side == last.winner and draw.lamp == self.duel.setup.wanted
                tracers.append(art.tracer(place, 1 - self.age_s / _TRACER_S, is_true))
        return tracers
