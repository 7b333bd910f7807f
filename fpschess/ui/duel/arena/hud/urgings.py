"""The few words that tell a fighter what to do about the ring, a tactic, or an enemy in cover."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import chess

from battle.arena.geometry import direction, ray_to_solid
from battle.arena.kit import TacticName
from battle.arena.ring import ring_age_s, ring_radius
from battle.arena.sight import eye, hit_shape, shows_through_cover
from battle.arena.tactics import strikes
from battle.arena.tactics.phases import may_swap, tactic_at_work, warning_of
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.arena.moment import ArenaMoment
from fpschess.ui.duel.arena.tells import skewer_of
from fpschess.ui.duel.hud import draw_warning
from fpschess.ui.widgets import Ui

_RING_NOTICE_S = 3
_CASTLE_NOTICE_S = 2
_ROW = 38
_OVER_COUNT = 302  # from the screen's foot: clear of the briefing, the count and the call to fight
_UNDER_HINTS, _OVER_TIMELINE = 84, 214
_UNDER_AIM = 30
_ALARM = (0.72, 0.07, 0.04, 0.94)


class Urging(NamedTuple):
    title: str
    text: str
    ground: Rgba = theme.GLASS


class TacticWords(NamedTuple):
    answer: str
    """To its target."""
    doing: str
    """To a spectator."""


_WORDS: dict[TacticName, TacticWords] = {
    "decoy": TacticWords("Only the real pawn fires, or casts a shadow", "sends out a double"),
    "fork": TacticWords("Keep out of the red lane", "bends a shot round cover"),
    "skewer": TacticWords("Keep out of the beam", "aims through cover"),
    "castle": TacticWords("The rook can jump back to its marker", "can jump back to its marker"),
    "sacrifice": TacticWords("She does double damage: take cover", "does double damage"),
    "rally": TacticWords("Keep out of the red circle", "calls on its pieces to fire"),
}
_ESCAPES: dict[TacticName, str] = {
    "fork": "Get out of the red lane!",
    "skewer": "Step out of the beam!",
    "rally": "Get out of the circle!",
}


def _tactic_shown(moment: ArenaMoment, side: int) -> TacticName | None:
    kit, fighter = moment.kit(side), moment.fighters[side]
    if kit.tactic and kit.tactic.name == "rally":
        return "rally" if moment.world.rally_spot(side) else None
    return warning_of(kit, fighter) or tactic_at_work(kit, fighter)


def _is_in_danger(moment: ArenaMoment) -> bool:
    """Whether these eyes stand where the other's tactic is about to strike."""
    side, own = 1 - moment.side, moment.fighters[moment.side]
    tactic, other = moment.kit(side).tactic, moment.fighters[side]
    if tactic and (spot := moment.world.rally_spot(side)):
        return math.dist(spot, (own.x, own.z)) <= tactic.reach_m
    warning = warning_of(moment.kit(side), other)
    if tactic and warning == "fork":
        return strikes.fork(moment.duel.terrain, tactic, other, own).is_hit
    return warning == "skewer" and skewer_of(moment, side).is_hit


def _aims_at_cover(moment: ArenaMoment) -> bool:
    """At a fighter that shows through it, which is easily taken for one that can be hit."""
    if not (moment.revealed and moment.is_inside):
        return False
    own, other, terrain = moment.fighters[moment.side], moment.fighters[1 - moment.side], moment.duel.terrain
    trace = terrain.trace_through_cover if _tactic_shown(moment, moment.side) == "skewer" else terrain.trace
    origin, way = eye(own), direction(own.yaw, own.pitch)
    to_other = ray_to_solid(hit_shape(other), origin, way)
    return to_other < math.inf and trace(origin, way) < to_other


def draw_advice(
    ui: Ui, moment: ArenaMoment, actions: Actions, other_begun_at: float, wastes_fire: bool
) -> None:
    """Below the crosshair, where the eyes are. A spectator's is at the foot, where it hides no fighter."""
    if moment.is_watched:
        lines, top = (
            _commentary(moment),
            ui.screen.height - (_OVER_TIMELINE if moment.bout.is_replayed else _UNDER_HINTS),
        )
    else:
        lines = _advice(moment, actions, other_begun_at, wastes_fire)
        over_count = max(ui.screen.height - _OVER_COUNT, ui.screen.height / 2 + _UNDER_AIM)
        top = over_count if moment.opening else ui.screen.height * 0.74
    for row, line in enumerate(lines):
        _draw_line(ui, top + _ROW * row, line)


def _commentary(moment: ArenaMoment) -> Iterator[Urging]:
    for side, piece in enumerate(moment.bout.pieces):
        if name := _tactic_shown(moment, side):
            who = f"{chess.COLOR_NAMES[piece.color]} {moment.bout.piece_name(side)}"
            yield Urging(name.title(), f"The {who} {_WORDS[name].doing}")


def _advice(
    moment: ArenaMoment, actions: Actions, other_begun_at: float, wastes_fire: bool
) -> Iterator[Urging]:
    if name := _tactic_shown(moment, 1 - moment.side):
        if _is_in_danger(moment):
            yield Urging(name.title(), _ESCAPES[name], _ALARM)
        elif name != "castle" or moment.now - other_begun_at < _CASTLE_NOTICE_S:
            yield Urging(name.title(), _WORDS[name].answer)
    own = _tactic_shown(moment, moment.side)
    if may_swap(moment.kit(moment.side), moment.fighters[moment.side]):
        yield Urging("Castle", f"{actions.name('tactic')} takes you back, and hurries the reload")
    elif own == "skewer":
        yield Urging(
            "Skewer", "Too much cover in the way" if _aims_at_cover(moment) else "Aim through the cover"
        )
    elif own == "sacrifice":
        yield Urging("Sacrifice", "Double damage")
    elif wastes_fire or _aims_at_cover(moment):
        yield Urging("In cover", "Go round it for a shot")


def _draw_line(ui: Ui, y: float, line: Urging) -> None:
    canvas, (title, text, ground) = ui.canvas, line
    indent = canvas.width(title, theme.STRONG) + 26
    width = indent + canvas.width(text, theme.STRONG) + 14
    rect = Rect((ui.screen.width - width) / 2, y, width, 32)
    canvas.box(rect, ground, theme.RADIUS)
    canvas.text(title, (rect.x + 14, rect.centre[1]), theme.STRONG, theme.GOLD_BRIGHT)
    canvas.text(text, (rect.x + indent, rect.centre[1]), theme.STRONG, theme.TEXT)


def draw_ring_words(ui: Ui, moment: ArenaMoment) -> None:
    """The ring, and the end of hiding."""
    world = moment.world
    until_ring_s = -ring_age_s(moment.duel.setup.arena, world.age_ticks)
    if moment.is_inside and moment.is_ringed(moment.side):
        is_gone = not ring_radius(moment.duel.setup.arena, world.age_ticks)
        draw_warning(
            ui, "The ring is gone. Finish it!" if is_gone else "Outside the ring! Get in", theme.RING
        )
    elif -_RING_NOTICE_S < until_ring_s < _RING_NOTICE_S:
        text = f"The ring closes in {math.ceil(until_ring_s)}" if until_ring_s > 0 else "The ring is closing"
        draw_warning(ui, text, theme.RING)
    elif moment.is_inside and shows_through_cover(world):
        draw_warning(ui, "No more hiding: you both show through cover", theme.GOLD)
