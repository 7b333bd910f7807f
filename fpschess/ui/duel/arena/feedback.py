"""Notices what the fighters do from frame to frame, and answers with sound and effects."""

import math
from collections.abc import Iterator

from battle.arena import tuning
from battle.arena.geometry import Point, ahead_of
from battle.arena.sight import Trace, chest, eye, trace_ray, trace_shot
from battle.arena.state import STEPS_PER_M, Fighter
from battle.arena.tactics.phases import tactic_at_work
from battle.arena.weapons import pellet_aims, shell_ray
from battle.duel import ATTACKER, SIDES, TICKS_PER_S
from fpschess.match.events import Hit
from fpschess.match.options import turn_of
from fpschess.render.scene import Thing
from fpschess.render.things.effects import EFFECT_LIFE_S, Blast, Flight, ShotEffect, Wake
from fpschess.render.things.tactics import beam
from fpschess.ui.app import App
from fpschess.ui.duel.arena.hearing import play_from
from fpschess.ui.duel.arena.moment import ArenaMoment
from fpschess.ui.duel.arena.tells import color_of, has_castled

_STRIDE_M = 2.3
_PULL_S = 0.35
_RECOIL_S = 0.22
_TRACER_S, _TRACER_RAD = 0.25, 0.005


class Feedback:
    """Its lists have the attacker first."""

    def __init__(self) -> None:
        self.walked_m = [0.0, 0.0]
        self.double_shot_at = [-math.inf] * 2
        """When a shot last ended in that side's decoy."""
        self._fired_at, self._pulled_at = [-math.inf] * 2, [-math.inf] * 2
        self._shots: list[tuple[int, ShotEffect]] = []
        self._effects: list[Blast | Wake] = []
        self._flights: dict[int, Flight] = {}

    def follow(self, app: App, before: ArenaMoment, moment: ArenaMoment) -> None:
        self._shots = [each for each in self._shots if app.now - each[1].at < EFFECT_LIFE_S]
        self._effects = [each for each in self._effects if app.now - each.at < EFFECT_LIFE_S]
        for side in SIDES:
            earlier, fighter, kit = before.fighters[side], moment.fighters[side], moment.kit(side)
            if has_castled(before, moment, side):
                self._flights.pop(side, None)
            if 0 < (fighter.shots - earlier.shots) % 256 < 128:
                self._fire(moment, side)
                play_from(app, kit.weapon.name, moment.ears, eye(fighter))
            if (
                kit.ability
                and fighter.cooldown_ticks > earlier.cooldown_ticks + kit.ability.cooldown_ticks / 2
            ):
                self._effects.append(Wake(eye(earlier), app.now))
                play_from(app, kit.ability.name, moment.ears, eye(fighter))
            if self._has_stepped(side, earlier, fighter):
                play_from(app, "step", moment.ears, eye(fighter), 0.4 if side == moment.side else 1.0)
            if _is_climbing(kit.climb_m_s, earlier, fighter) and app.now - self._pulled_at[side] > _PULL_S:
                self._pulled_at[side] = app.now
                play_from(app, "climb", moment.ears, eye(fighter))
            if flight := self._flights.get(side):
                self._fly(app, moment, side, flight)
        for hit in app.events if moment.bout.is_replayed else ():
            if isinstance(hit, Hit) and hit.means == "weapon":
                self._land(app, moment, int(turn_of(hit.target) == moment.bout.pieces[ATTACKER].color), hit)

    def recoil(self, moment: ArenaMoment, side: int) -> float:
        """A harder hitter kicks harder."""
        kick = math.sqrt(moment.kit(side).weapon.full_damage / tuning.CLASSIC.weapon.damage)
        return kick * max(0.0, 1 - (moment.now - self._fired_at[side]) / _RECOIL_S / kick) ** 2

    def glows(self, moment: ArenaMoment, muzzles: list[Point]) -> Iterator[Thing]:
        for side, shot in self._shots:
            yield from shot.glows(moment.camera, muzzles[side], moment.now)
            yield from _tracers(moment, side, shot, muzzles[side]) if moment.is_free else ()
        for side, flight in self._flights.items():
            yield from flight.glows(moment.camera, muzzles[side], moment.now)
        for effect in self._effects:
            yield from effect.glows(moment.camera, moment.now)

    def _fire(self, moment: ArenaMoment, side: int) -> None:
        fighter, target, kit = moment.fighters[side], moment.fighters[1 - side], moment.kit(side)
        self._fired_at[side], weapon, traces = moment.now, kit.weapon, []
        if not weapon.shell_m_s:
            aims = pellet_aims(weapon, fighter.yaw, fighter.pitch, fighter.shots)
            traces = [trace_shot(moment.duel.terrain, fighter, *aim, target, weapon.pierces) for aim in aims]
        elif fighter.shell_ticks:
            range_m = fighter.shell_ticks * weapon.shell_m_s / TICKS_PER_S
            self._flights[side] = Flight(*shell_ray(weapon, fighter), weapon.shell_m_s, range_m, moment.now)
        if any(trace.is_double for trace in traces):
            self.double_shot_at[1 - side] = moment.now
        is_fiery = tactic_at_work(kit, fighter) == "sacrifice"
        self._shots.append((side, ShotEffect(tuple(traces), moment.now, side == moment.side, is_fiery)))

    def _land(self, app: App, moment: ArenaMoment, side: int, hit: Hit) -> None:
        """The referee judged that side's shot by where its shooter saw the target, which has moved on since.
        So a shot that seems to have missed is bent onto it."""
        shooter, target = moment.fighters[side], moment.fighters[1 - side]
        place = eye(target) if hit.head else chest(target)
        if self._flights.pop(side, None):
            self._effects.append(Blast(place, moment.kit(side).weapon.splash_m, app.now))
            play_from(app, "burst", moment.ears, place)
        latest = next((at for at in reversed(range(len(self._shots))) if self._shots[at][0] == side), None)
        if latest is None or not (traces := (shot := self._shots[latest][1]).traces):
            return
        if not any(trace.is_hit for trace in traces):
            bent = Trace(place, math.dist(eye(shooter), place), is_hit=True)
            self._shots[latest] = side, shot._replace(traces=(bent, *traces[1:]))

    def _fly(self, app: App, moment: ArenaMoment, side: int, flight: Flight) -> None:
        """A shell bursts on what this screen shows in its way, as the referee will find for one's own."""
        weapon, target = moment.kit(side).weapon, moment.fighters[1 - side]
        start = flight.place(max(flight.at, app.now - app.step_s))
        stride_m = math.dist(start, flight.place(app.now))
        trace = trace_ray(moment.duel.terrain, start, flight.way, target, weapon.pierces, stride_m)
        if trace.length < stride_m or flight.has_landed(app.now):
            del self._flights[side]
            self._effects.append(Blast(ahead_of(trace.end, flight.way, -0.4), weapon.splash_m, app.now))
            play_from(app, "burst", moment.ears, trace.end)
        if trace.is_double:
            self.double_shot_at[1 - side] = app.now

    def _has_stepped(self, side: int, earlier: Fighter, later: Fighter) -> bool:
        before = self.walked_m[side]
        if later.vy == 0:
            self.walked_m[side] += math.hypot(later.x - earlier.x, later.z - earlier.z)
        return before // _STRIDE_M != self.walked_m[side] // _STRIDE_M


def _tracers(moment: ArenaMoment, side: int, shot: ShotEffect, muzzle: Point) -> Iterator[Thing]:
    """In the shooter's colour, and bold: a fighter's own would be lost from a spectator's distance."""
    if (left := 1 - (moment.now - shot.at) / _TRACER_S) > 0:
        width_rad = _TRACER_RAD / moment.magnification / math.sqrt(len(shot.traces) or 1)
        for trace in shot.traces:
            yield from beam(moment.camera, muzzle, trace.end, (*color_of(moment, side), left), width_rad)


def _is_climbing(climb_m_s: float, earlier: Fighter, later: Fighter) -> bool:
    """Nothing else rises steadily at just that speed."""
    return later.y > earlier.y and earlier.vy == later.vy and abs(later.vy - climb_m_s) < 1 / STEPS_PER_M
