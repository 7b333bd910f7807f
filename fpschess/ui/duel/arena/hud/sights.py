"""What a fighter's own eyes have round their aim: the sights, a hit given or taken, and a coloured edge."""

import itertools
import math

from battle.arena.abilities import at_work
from battle.arena.sight import eye
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.render.things.arena import RING_COLOR
from fpschess.render.things.effects import FIRE_COLOR
from fpschess.render.things.fighters import GUARD_COLOR
from fpschess.ui import theme
from fpschess.ui.duel.arena.hearing import bearing
from fpschess.ui.duel.arena.moment import ArenaMoment
from fpschess.ui.duel.arena.tells import is_blazing
from fpschess.ui.duel.arena.wounds import Wounds, is_low
from fpschess.ui.widgets import Ui

_EDGE = (0.0, 0.0, 0.0, 0.75)
_BLOOD, _HOT = (0.75, 0.0, 0.0), (1.0, 0.16, 0.1, 1.0)
_SLOW_RELOAD_TICKS = 30
_MARKER_S, _HURT_S = 0.3, 0.7
_DEEP, _SHALLOW = 80, 32


def draw_edges(ui: Ui, moment: ArenaMoment, wounds: Wounds, zoom: float) -> None:
    """Only the most pressing: a slow machine pays for each, and mixed they would say nothing."""
    side = moment.side
    if hurt := wounds.freshness(moment, side, _HURT_S / 2):
        _draw_tint(ui, (*_BLOOD, (0.6 if moment.is_calm else 1.2) * hurt), _DEEP)
    elif moment.is_ringed(side):
        _draw_tint(ui, (*RING_COLOR, 1.0), _DEEP)
    elif at_work(moment.kit(side), moment.fighters[side].cooldown_ticks) == "shield":
        _draw_tint(ui, (*GUARD_COLOR, 1.2), _SHALLOW)
    elif is_blazing(moment, side):
        _draw_tint(ui, (*FIRE_COLOR, 1.6), _SHALLOW)
    elif is_low(moment, side):
        _draw_tint(ui, (*_BLOOD, 0.8 + 1.1 * wounds.pulse(moment)), _SHALLOW)
    elif zoom > 1:
        _draw_tint(ui, (0.0, 0.0, 0.0, 1.0), _DEEP)


def _draw_tint(ui: Ui, color: Rgba, depth: float) -> None:
    """Half as opaque as the colour at the very edge. Four strips cost far less than the whole screen."""
    width, height = ui.screen[2:]
    for strip in (
        (-depth, -2 * depth, width + 2 * depth, 2 * depth),
        (-depth, height, width + 2 * depth, 2 * depth),
        (-2 * depth, -depth, 2 * depth, height + 2 * depth),
        (width, -depth, 2 * depth, height + 2 * depth),
    ):
        ui.canvas.box(Rect(*strip), color, blur=2 * depth)


def draw_hit_marker(ui: Ui, moment: ArenaMoment, wounds: Wounds) -> None:
    """A head hit's is red, longer and doubled, so that it does not rest on colour."""
    wound, strength = wounds.latest(1 - moment.side), wounds.freshness(moment, 1 - moment.side, _MARKER_S)
    if not (wound and strength):
        return
    near = 20 - 6 * strength
    for quarter in range(4):
        angle = (quarter + 0.5) * math.pi / 2
        if wound.is_head:
            for turn in (-0.15, 0.15):
                _draw_spoke(ui, angle + turn, (near + 4, near + 18), theme.faded(_HOT, 2 * strength), 3)
        else:
            _draw_spoke(ui, angle, (near, near + 10), theme.faded(theme.GOLD_BRIGHT, 2 * strength), 3)


def draw_hurt_arc(ui: Ui, moment: ArenaMoment, wounds: Wounds) -> None:
    """On the side that a shot came from."""
    wound, strength = wounds.latest(moment.side), wounds.freshness(moment, moment.side, _HURT_S)
    if not (wound and wound.is_aimed and strength):
        return
    (x, y), radius, middle = (
        ui.screen.centre,
        130,
        bearing(moment.camera, eye(moment.fighters[1 - moment.side])),
    )
    angles = [middle + (step - 4) * 0.09 for step in range(9)]
    points = [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]
    for step, (start, end) in enumerate(itertools.pairwise(points)):
        ui.canvas.line(start, end, theme.faded(_HOT, 1.6 * strength), 12 - 2.4 * abs(step - 3.5))


def draw_sights(ui: Ui, moment: ArenaMoment, zoom: float) -> None:
    """What a weapon adds to the crosshair: its spread, its reload, its scope."""
    canvas, (x, y) = ui.canvas, ui.screen.centre
    weapon, reload_ticks = moment.kit(moment.side).weapon, moment.fighters[moment.side].reload_ticks
    if weapon.pellets > 1:
        radius = math.tan(weapon.spread_rad) / math.tan(moment.camera.fov / 2) * y
        canvas.disc((x, y), radius + 1, theme.faded(_EDGE, 0.5), outline=3.5)
        canvas.disc((x, y), radius, theme.faded(theme.TEXT, 0.8), outline=1.5)
    if weapon.reload_ticks > _SLOW_RELOAD_TICKS and reload_ticks:
        bar = Rect(x - 20, y + 42, 40, 4)
        canvas.box(bar.inset(-1), _EDGE, 3)
        canvas.box(bar._replace(width=40 * (1 - reload_ticks / weapon.reload_ticks)), theme.TEXT, 2)
    if zoom > 1:
        for quarter in range(4):
            _draw_spoke(ui, quarter * math.pi / 2, (40, y), theme.INK, 1)


def _draw_spoke(ui: Ui, angle: float, reach: tuple[float, float], color: Rgba, width: float) -> None:
    x, y = ui.screen.centre
    start, end = ((x + far * math.sin(angle), y - far * math.cos(angle)) for far in reach)
    ui.canvas.line(start, end, theme.faded(_EDGE, color[3]), width + 2)
    ui.canvas.line(start, end, color, width)
