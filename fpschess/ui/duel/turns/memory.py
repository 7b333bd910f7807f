"""Memory on the screen. On a couch no pad lights up for a press, or the other could copy it."""

import math

from battle.duel import SIDES
from battle.memory import tuning
from battle.memory.duel import Memory
from battle.memory.state import Recital
from fpschess.render.flat.canvas import Rect
from fpschess.render.things.turns import memory as art
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.repeating import STEPS
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.report import DuelReport, ReportRow
from fpschess.ui.duel.turns.view import Framing, PlayerTurn, Props, Status, TurnView, ways_name
from netcode.turns import TurnMoment

_PADS = range(len(tuning.SQUARES))
_LIT_SHARE, _PRESS_S, _BLINK_S = 0.75, 0.22, 0.2
_REACH = 0.62  # from a pad's middle, a little beyond its edge
_PIP, _PIPS_IN_ROW = 17, 10


class MemoryView(TurnView[Memory, Recital]):
    framing = Framing((-0.5, 10, 7.2), (-0.5, 0, 0.1), 3.6, 2.55, ((-3.1, 0, 0.5), (2.1, 0, 0.5)))
    advice = "Watch the squares light up, then repeat them in order. Each round adds one."
    after_freeze = "After a break, there is a new sequence"
    deed = "repeat"

    def __init__(self, duel: Memory, side: int, bout: Bout) -> None:
        super().__init__(duel, side, bout)
        self._shown: tuple[int, int] | None = None
        self._pressed: dict[int, tuple[int, int, float]] = {}
        """By side, its last press: the cue, the pad, and when."""

    @staticmethod
    def report(duel: Memory, state: Recital) -> DuelReport:
        last = state.rounds[-1] if state.rounds else None
        cause = "Neither slipped: the defender holds"
        if last and last.loser is not None:
            right, slip, _ = last.attempts[last.loser]
            cause = (
                f"{'Out of time' if slip is None else 'A slip'} at square {right + 1} of {len(last.sequence)}"
            )
        longest = [max((each.attempts[side].right for each in state.rounds), default=0) for side in SIDES]
        lives = [f"{duel.lives(state, side)} of {duel.setup.lives[side]}" for side in SIDES]
        return DuelReport(
            cause, [ReportRow("Longest run", list(map(str, longest))), ReportRow("Lives left", lives)]
        )

    def keys_of(self, actions: Actions) -> str:
        return actions.stepping_name

    def own_controls(self, actions: Actions) -> list[hints.Hint]:
        return [(ways_name(actions, "Click"), "repeat the squares")]

    def play(self, app: App, turn: PlayerTurn[Recital]) -> None:
        pad, state = self._pad_of(app, turn), turn.state
        is_left = state.attempts[turn.side].right + len(turn.unanswered) < len(state.sequence)
        if pad is None or not (turn.may_act and is_left) or self._is_showing(state):
            return
        if self._pressed.get(turn.side, (0, 0, 0.0))[:2] != (state.cue, pad):
            self._pressed[turn.side] = state.cue, pad, app.now
            app.speaker.play("click" if self.own_side is None else f"pad {pad + 1}", "duel")
            turn.act(tuning.SQUARES[pad])

    def props(self, app: App, moment: TurnMoment[Recital]) -> Props:
        lit = self._lit(app, moment.state) if moment.is_running else None
        for side in SIDES:
            self._draw_progress(app, moment.state, side)
        for pad, step in zip(_PADS, STEPS, strict=True):
            x, _, z = art.place_of(pad)
            _draw_chevron(app, self.on_screen(app, (x, art.HEIGHT, z)), step)
        return Props(
            art.mounts(),
            [art.pad_of(pad, pad == lit) for pad in _PADS],
            [] if lit is None else [art.halo(lit)],
        )

    def status(self, state: Recital) -> Status:
        if self._is_showing(state):
            return Status(f"Watch {len(state.sequence)} squares", theme.GOLD_BRIGHT)
        if state.sequence and (self.own_side is None or self.duel.may_act(state, self.own_side)):
            return Status("Now repeat them", theme.GOOD)
        if state.sequence and self.own_side is not None:
            has_slipped, other = (
                state.attempts[self.own_side].slip is not None,
                self.bout.names[1 - self.own_side],
            )
            return Status(f"{'A slip' if has_slipped else 'All right'}. Waiting for {other}")
        loser = state.rounds[-1].loser if state.rounds else None
        if loser is None:
            return Status("Both had it right")
        slip = "ran out of time" if state.rounds[-1].attempts[loser].slip is None else "slipped first"
        return Status(f"{self.who(loser)} {slip}. The right square blinks", theme.BAD)

    def figure(self, state: Recital, side: int) -> str:
        """Its lives, where there are spare ones."""
        return str(self.duel.lives(state, side)) if max(self.duel.setup.lives) > 1 else ""

    def watching_ms(self, state: Recital) -> int:
        return state.showing_ms

    def acted_ms(self, state: Recital) -> int:
        return state.showing_ms if state.sequence and any(each.right for each in state.attempts) else 0

    def hear(self, app: App, before: Recital, after: Recital) -> None:
        if len(after.rounds) > len(before.rounds):
            app.speaker.play("point" if after.rounds[-1].loser is None else "slip", "duel")

    def _is_showing(self, state: Recital) -> bool:
        return bool(state.sequence) and 1000 * self.age_s < state.showing_ms

    def _pad_of(self, app: App, turn: PlayerTurn[Recital]) -> int | None:
        gesture = turn.gesture
        if gesture.step and not gesture.is_repeat:
            return STEPS.index(gesture.step)
        if (
            gesture.is_clicking
            and gesture.pointer
            and (point := self.pointed(app, gesture.pointer, art.HEIGHT))
        ):
            nearest = min(_PADS, key=lambda pad: math.dist(point, art.place_of(pad)))
            offsets = (abs(at - middle) for at, middle in zip(point, art.place_of(nearest), strict=True))
            return nearest if max(offsets) <= _REACH else None
        return None

    def _lit(self, app: App, state: Recital) -> int | None:
        """The square that is being shown, the one just pressed or, blinking, the one that was missed."""
        if self._is_showing(state):
            place, share = divmod((1000 * self.age_s - tuning.LEAD_IN_MS) / tuning.STEP_MS, 1)
            if place < 0 or share > _LIT_SHARE:
                return None
            if self._shown != (state.cue, int(place)):
                self._shown = state.cue, int(place)
                app.speaker.play(f"pad {state.sequence[int(place)] + 1}", "duel")
            return state.sequence[int(place)]
        if self.own_side in self._pressed and app.now - self._pressed[self.own_side][2] < _PRESS_S:
            return self._pressed[self.own_side][1]
        if state.sequence or not state.rounds or (loser := state.rounds[-1].loser) is None:
            return None
        missed = state.rounds[-1].sequence[state.rounds[-1].attempts[loser].right :]
        return missed[0] if missed and self.age_s % (3 * _BLINK_S) > _BLINK_S else None

    def _draw_progress(self, app: App, state: Recital, side: int) -> None:
        """In front of its piece, a dot for each square."""
        shown = state if state.sequence or not state.rounds else state.rounds[-1]
        (right, slip, _), count, (x, y, z) = shown.attempts[side], len(shown.sequence), self.place_of(side)
        if not count:
            return
        canvas, (centre, top) = app.ui.canvas, self.on_screen(app, (x, y, z + 0.85))
        width, rows = _PIP * min(count, _PIPS_IN_ROW), math.ceil(count / _PIPS_IN_ROW)
        canvas.box(Rect(centre - width / 2 - 6, top - 6, width + 12, _PIP * rows + 12), theme.PANEL, 10)
        for place in range(count):
            color = (
                theme.GOOD
                if place < right
                else theme.BAD
                if place == right and slip is not None
                else theme.DISABLED
            )
            row, column = divmod(place, _PIPS_IN_ROW)
            canvas.disc((centre - width / 2 + (column + 0.5) * _PIP, top + (row + 0.5) * _PIP), 6, color)


def _draw_chevron(app: App, at: tuple[float, float], step: tuple[int, int]) -> None:
    """It points the way of the pad's key."""
    (x, y), (across, up), size = at, step, 11
    tip = x + across * size / 2, y - up * size / 2
    for way in (-1, 1):
        tail = x - across * size / 2 + way * up * size, y + up * size / 2 + way * across * size
        app.ui.canvas.line(tail, tip, theme.faded(theme.TEXT, 0.8), 3)
