"""Shows and sounds each tactic: its warning, its work, and the shot of those that fire."""

import math
from collections.abc import Iterator

from battle.arena.geometry import Point
from battle.arena.kit import Tactic
from battle.arena.sight import eye
from battle.arena.state import Fighter
from battle.arena.tactics import strikes
from battle.arena.tactics.phases import double_of, may_swap, spent_ticks, tactic_at_work, warning_of
from battle.duel import SIDES, TICKS_PER_S
from fpschess.render.scene import Rgb, Thing
from fpschess.render.things import tactics as looks
from fpschess.render.things.effects import EFFECT_LIFE_S, Wake
from fpschess.render.things.fighters import SIDE_COLORS
from fpschess.ui.app import App
from fpschess.ui.duel.arena.hearing import play_from, warn_from
from fpschess.ui.duel.arena.moment import ArenaMoment

_SLACK_TICKS = 6  # the other's count arrives in steps, and one's own may be corrected
_RALLY_WALL_M = 2.4


class Tells:
    def __init__(self) -> None:
        self.begun_at = [-math.inf] * 2
        """The attacker first."""
        self._effects: list[looks.Bolt | Wake] = []

    def follow(self, app: App, before: ArenaMoment, moment: ArenaMoment, muzzles: list[Point]) -> None:
        self._effects = [each for each in self._effects if app.now - each.at < EFFECT_LIFE_S]
        for side in SIDES:
            if (tactic := moment.kit(side).tactic) is None:
                continue
            earlier, fighter = before.fighters[side], moment.fighters[side]
            if fighter.tactic_ticks > earlier.tactic_ticks + tactic.cooldown_ticks / 2:
                self.begun_at[side] = app.now
                warn_from(app, tactic.name, moment.ears, eye(fighter))
            if has_castled(before, moment, side):
                self._effects += [Wake(eye(each), app.now) for each in (earlier, _marker_of(earlier))]
                play_from(app, "swap", moment.ears, eye(_marker_of(earlier)))
            if paths := _paths_fired(before, moment, side, tactic, muzzles[side]):
                self._effects += [looks.Bolt(path, color_of(moment, side), app.now) for path in paths]
                warn_from(app, "strike", moment.ears, paths[0][0])

    def glows(self, moment: ArenaMoment) -> Iterator[Thing]:
        for effect in self._effects:
            yield from effect.glows(moment.camera, moment.now)
        for side in SIDES:
            if (tactic := moment.kit(side).tactic) and not moment.is_over:
                yield from _tell(moment, side, tactic)


def through_cover(moment: ArenaMoment, muzzles: list[Point]) -> Iterator[Thing]:
    """A skewer's aim, which no cover hides."""
    for side, bishop in enumerate(moment.fighters):
        kit = moment.kit(side)
        if kit.tactic and warning_of(kit, bishop) == "skewer" and not moment.is_over:
            end, share = skewer_of(moment, side).path[-1], _share_warned(kit.tactic, bishop)
            yield from looks.skewer_aim(moment.camera, muzzles[side], end, color_of(moment, side), share)


def color_of(moment: ArenaMoment, side: int) -> Rgb:
    if moment.is_watched:
        return SIDE_COLORS[moment.bout.pieces[side].color]
    return looks.FRIENDLY_COLOR if side == moment.side else looks.THREAT_COLOR


def skewer_of(moment: ArenaMoment, side: int) -> strikes.Strike:
    """If it were fired now."""
    bishop, target = moment.fighters[side], moment.fighters[1 - side]
    return strikes.skewer(moment.duel.terrain, bishop, bishop.yaw, bishop.pitch, target)


def castle_marker(moment: ArenaMoment, side: int) -> Fighter | None:
    kit, rook = moment.kit(side), moment.fighters[side]
    return _marker_of(rook) if warning_of(kit, rook) == "castle" or may_swap(kit, rook) else None


def has_castled(before: ArenaMoment, moment: ArenaMoment, side: int) -> bool:
    """Its marker is gone sooner than the time between the two frames accounts for."""
    tactic = moment.kit(side).tactic
    if not (tactic and castle_marker(before, side)) or castle_marker(moment, side):
        return False
    left_ticks = before.fighters[side].tactic_ticks - spent_ticks(tactic)
    return left_ticks > (moment.now - before.now) * TICKS_PER_S + _SLACK_TICKS


def _marker_of(rook: Fighter) -> Fighter:
    return Fighter(rook.mark_x, rook.mark_y, rook.mark_z, yaw=rook.mark_yaw)


def _share_warned(tactic: Tactic, fighter: Fighter) -> float:
    """A rally's spot can be told before its king is seen to call it."""
    if fighter.warning_ticks:
        return 1 - fighter.warning_ticks / tactic.warning_ticks
    return float(fighter.tactic_ticks > tactic.cooldown_ticks / 2)


def _paths_fired(
    before: ArenaMoment, moment: ArenaMoment, side: int, tactic: Tactic, muzzle: Point
) -> list[tuple[Point, ...]]:
    """The mark of a fork and the spot of a rally are gone by now, so they are those of the frame before."""
    terrain, earlier, target = moment.duel.terrain, before.fighters[side], moment.fighters[1 - side]
    if (spot := before.world.rally_spot(side)) and not moment.world.rally_spot(side):
        return [strike.path for strike in strikes.rally(terrain, tactic, spot, target)]
    if earlier.warning_ticks and not moment.fighters[side].warning_ticks:
        if tactic.name == "fork":
            return [strikes.fork(terrain, tactic, earlier, target).path]
        if tactic.name == "skewer":
            return [(muzzle, skewer_of(moment, side).path[-1])]
    return []


def _tell(moment: ArenaMoment, side: int, tactic: Tactic) -> Iterator[Thing]:
    kit, fighter, camera = moment.kit(side), moment.fighters[side], moment.camera
    color, share, name = color_of(moment, side), _share_warned(tactic, fighter), moment.bout.piece_name(side)
    if warning_of(kit, fighter) == "fork":
        line = strikes.fork_line(moment.duel.terrain, fighter)
        yield from looks.fork_lane(camera, line, tactic.reach_m, color, share)
    elif marker := castle_marker(moment, side):
        yield from looks.ghost(camera, name, marker)
    elif (double := double_of(kit, fighter)) and not moment.lookalike(side):
        yield from looks.ghost(camera, name, double)
    elif spot := moment.world.rally_spot(side):
        top_m = moment.fighters[1 - side].y + _RALLY_WALL_M
        yield from looks.rally_circle(spot, tactic.reach_m, top_m, color, share)
        for post in tactic.posts:
            yield from looks.rally_post(camera, post, spot, color, share)
    elif is_blazing(moment, side) and not (moment.is_inside and side == moment.side):
        growth = share if fighter.warning_ticks else 1.0
        yield from looks.blaze(camera, fighter, growth, 0.0 if moment.is_calm else moment.now)


def is_blazing(moment: ArenaMoment, side: int) -> bool:
    kit, queen = moment.kit(side), moment.fighters[side]
    return "sacrifice" in (warning_of(kit, queen), tactic_at_work(kit, queen))
