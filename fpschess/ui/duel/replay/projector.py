"""Draws a recorded duel through the view that a live one has, at whatever pace it is asked to."""

import functools
import itertools
import math

from battle.duel import ATTACKER, SIDES, TICKS_PER_S, Shot
from fpschess.match.events import Event, Hit
from fpschess.match.game.timing import AFTERMATH_S
from fpschess.match.kinds.registry import kind_of
from fpschess.match.options import color_of
from fpschess.match.recording.packed import Recording
from fpschess.match.recording.playback import Playback, TimedShot
from fpschess.match.state import Tally
from fpschess.render.scene import Scene
from fpschess.ui.app import App
from fpschess.ui.duel.bout import EYES, Bout, Vantage
from fpschess.ui.duel.ending.report import Evidence
from fpschess.ui.duel.ending.verdict import draw_verdict
from fpschess.ui.duel.views import report_on, view_for

_JUST_FALLEN_S = 1e-3


class Projector:
    def __init__(self, recording: Recording, bout: Bout) -> None:
        """Raises UnreadableError."""
        self.recording, self.playback = recording, Playback.of(recording)
        self.bout = bout.staged_as(self.playback.setup)._replace(audience="spectator", is_replayed=True)
        self.view = view_for(self.playback.duel, ATTACKER, self.bout)
        self.time_s, self.length_s = 0.0, recording.seconds + AFTERMATH_S

    @functools.cached_property
    def blows(self) -> list[TimedShot]:
        """The hits or, in a timed duel that has no guns, the points."""
        playback, kind = self.playback, kind_of(self.playback.setup)
        if kind.is_first_person or not kind.is_timed:
            return playback.hits
        return [
            TimedShot(tick / TICKS_PER_S, Shot(side, left, had - left))
            for side in SIDES
            for tick, (had, left) in enumerate(itertools.pairwise(self._percents_left(1 - side)), 1)
            if left < had
        ]

    @property
    def winners_eyes(self) -> Vantage:
        return EYES[self.playback.winner]

    @property
    def has_ended(self) -> bool:
        return self.time_s >= self.length_s

    @property
    def fallen_s(self) -> float:
        """For how long the loser has been down."""
        past_s = self.time_s - self.playback.seconds
        return max(_JUST_FALLEN_S, past_s) if past_s > -1e-9 else 0.0

    def look_from(self, vantage: Vantage) -> None:
        """A kind of duel that lacks it is shown from its first."""
        offered = self.view.vantages
        self.view.look_from(vantage if vantage in offered else offered[0], self.playback.at(self.time_s))

    def seek(self, time_s: float) -> None:
        if (time_s := max(0.0, min(time_s, self.length_s))) != self.time_s:
            self.time_s = time_s
            self.view.forget()

    def frame(self, app: App, step_s: float) -> Scene:
        """Goes on by so much of the duel's own time, with its sounds."""
        before_s, was_fallen, vantage = self.time_s, self.fallen_s, self.view.vantage
        self.time_s = min(self.length_s, before_s + step_s)
        if self.fallen_s and not was_fallen:
            app.speaker.play("shatter", "duel")
        events: list[Event] = [*map(self._hit_of, self.playback.hits_between(before_s, self.time_s))]
        seen = self.playback.at(self.time_s, EYES.index(vantage) if vantage in EYES else None)
        with app.replaying(self.time_s, self.time_s - before_s, events):
            return self.view.frame(app, seen, 1.0, self.fallen_s)

    def draw_verdict(self, app: App) -> None:
        """Once the loser has fallen."""
        if not self.fallen_s:
            return
        playback, winner = self.playback, self.playback.winner
        landed = [[self._hit_of(shot) for _, shot in playback.hits if shot.side == side] for side in SIDES]
        evidence = Evidence(
            winner, self.recording.played.tallies or (Tally(), Tally()), (landed[0], landed[1])
        )
        report = report_on(playback.duel, playback.at(math.inf).world, evidence)
        draw_verdict(app.ui, self.bout, report, winner, ATTACKER, self.view)

    def _percents_left(self, side: int) -> list[int]:
        return [round(100 * self.playback.duel.reserve(world, side)) for world in self.playback.worlds]

    def _hit_of(self, shot: Shot) -> Hit:
        target = color_of(self.bout.pieces[1 - shot.side].color)
        return Hit(target, shot.health_left or 0, shot.damage, shot.is_head, shot.means)
