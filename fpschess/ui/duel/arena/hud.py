"""What is drawn flat over an arena: the crosshair, health, the weapon and the ability, and warnings."""

import itertools
import math

import chess

from battle.arena import tuning
from battle.arena.abilities import at_work
from battle.arena.kit import Kit, Weapon
from battle.arena.ring import is_outside_ring, ring_radius
from battle.arena.setup import Arena
from battle.arena.sight import shows_through_cover
from battle.arena.state import Fighter, World
from battle.duel import TICKS_PER_S
from fpschess.render.flat.canvas import Canvas, Rect, Style
from fpschess.render.scene import Rgba
from fpschess.render.things.arena import RING_COLOR
from fpschess.render.things.fighters import GUARD_COLOR
from fpschess.ui import theme
from fpschess.ui.duel.hud import EDGE, draw_warning
from fpschess.ui.widgets import Ui

_BAR_WIDTH = 300
_RING_NOTICE_S = 3
_SLOW_RELOAD_TICKS = 30


def _spoke(
    canvas: Canvas,
    centre: tuple[float, float],
    angle: float,
    reach: tuple[float, float],
    color: Rgba,
    width: float,
) -> None:
    start, end = ((centre[0] + far * math.sin(angle), centre[1] - far * math.cos(angle)) for far in reach)
    canvas.line(start, end, theme.faded(EDGE, color[3]), width + 2)
    canvas.line(start, end, color, width)


def draw_hit_marker(ui: Ui, strength: float) -> None:
    for quarter in range(4):
        reach = 20 - 6 * strength, 30 - 6 * strength
        _spoke(
            ui.canvas,
            ui.screen.centre,
            (quarter + 0.5) * math.pi / 2,
            reach,
            theme.faded(theme.GOLD_BRIGHT, 2 * strength),
            3,
        )


def draw_damage_arc(ui: Ui, bearing: float, strength: float) -> None:
    """`bearing` is clockwise from straight ahead."""
    (x, y), radius = ui.screen.centre, 130
    angles = [bearing + (step - 4) * 0.09 for step in range(9)]
    points = [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]
    for step, (start, end) in enumerate(itertools.pairwise(points)):
        ui.canvas.line(
            start, end, theme.faded((1.0, 0.16, 0.1, 1.0), 1.6 * strength), 12 - 2.4 * abs(step - 3.5)
        )


def draw_tint(ui: Ui, color: Rgba) -> None:
    """Colours the screen's edges. Four strips cost a slow machine far less than the whole screen."""
    width, height = ui.screen[2:]
    for strip in (
        (-60, -60, width + 120, 60),
        (-60, height, width + 120, 60),
        (-60, 0, 60, height),
        (width, 0, 60, height),
    ):
        ui.canvas.box(Rect(*strip), color, blur=160)


def draw_health(ui: Ui, is_own: bool, piece: chess.Piece, name: str, health: int, full: int) -> None:
    """One's own stands at the bottom left, and the other's at the top."""
    canvas, screen = ui.canvas, ui.screen
    rect = (
        Rect(16, screen.height - 78, _BAR_WIDTH, 62)
        if is_own
        else Rect((screen.width - _BAR_WIDTH) / 2, 14, _BAR_WIDTH, 62)
    )
    canvas.box(rect, theme.GLASS, 10)
    ui.piece(piece, (rect.x + 30, rect.centre[1]), 22)
    bar = Rect(rect.x + 58, rect.y + 38, rect.width - 74, 11)
    label = canvas.shortened(name, theme.STRONG, bar.width - 56)
    canvas.text(label, (bar.x, rect.y + 21), theme.STRONG, theme.TEXT)
    canvas.text(str(health), (bar.right, rect.y + 20), Style(26, "black"), theme.TEXT, "right")
    canvas.box(bar, theme.RAISED_HOVER, 3)
    color = theme.BAD if not is_own else theme.GOOD if health * 4 > full else theme.GOLD
    canvas.box(bar._replace(width=bar.width * min(1.0, health / full)), color, 3)


def draw_sights(ui: Ui, weapon: Weapon, fighter: Fighter, fov: float, zoom: float) -> None:
    """What a weapon adds to the crosshair: its spread, its reload, its scope."""
    canvas, (x, y) = ui.canvas, ui.screen.centre
    if weapon.pellets > 1:
        radius = math.tan(weapon.spread_rad) / math.tan(fov / 2) * y
        canvas.disc((x, y), radius, theme.faded(theme.TEXT, 0.55), outline=1.5)
    if weapon.reload_ticks > _SLOW_RELOAD_TICKS and fighter.reload_ticks:
        bar = Rect(x - 20, y + 42, 40, 4)
        canvas.box(bar.inset(-1), EDGE, 3)
        canvas.box(bar._replace(width=40 * (1 - fighter.reload_ticks / weapon.reload_ticks)), theme.TEXT, 2)
    if zoom > 1:
        for quarter in range(4):
            _spoke(canvas, (x, y), quarter * math.pi / 2, (40, y), theme.INK, 1)
        draw_tint(ui, (0.0, 0.0, 0.0, 1.0))


def draw_kit(ui: Ui, kit: Kit, fighter: Fighter, key: str) -> None:
    """At the bottom right, for a fighter with an ability."""
    if kit.ability is None:
        return
    canvas, rect = ui.canvas, Rect(ui.screen.width - 256, ui.screen.height - 78, 240, 62)
    is_ready, cap = not fighter.cooldown_ticks, Rect(rect.x + 11, rect.y + 11, 40, 40)
    canvas.box(rect, theme.GLASS, 10)
    canvas.box(cap, theme.GOLD if is_ready else theme.RAISED_HOVER, theme.RADIUS)
    label = key if is_ready else str(math.ceil(fighter.cooldown_ticks / TICKS_PER_S))
    style = theme.HEADING if len(label) < 3 else theme.CAPTION
    color = theme.INK if is_ready else theme.TEXT
    canvas.text(canvas.shortened(label, style, cap.width), cap.centre, style, color, "centre")
    bar = Rect(cap.right + 11, rect.y + 41, rect.right - cap.right - 25, 7)
    canvas.text(kit.ability.name.title(), (bar.x, rect.y + 22), theme.STRONG, theme.TEXT)
    canvas.text(kit.weapon.name.capitalize(), (bar.right, rect.y + 23), theme.SMALL, theme.QUIET, "right")
    canvas.box(bar, theme.RAISED_HOVER, 3)
    charged = 1 - fighter.cooldown_ticks / kit.ability.cooldown_ticks
    canvas.box(bar._replace(width=bar.width * charged), theme.GOLD if is_ready else theme.QUIET, 3)
    if at_work(kit, fighter.cooldown_ticks) == "shield":
        draw_tint(ui, (*GUARD_COLOR, 0.7))


def draw_urgings(ui: Ui, arena: Arena, fighter: Fighter, world: World) -> None:
    """The ring, and the end of hiding."""
    until_ring_s = tuning.RING_STARTS_S - world.age_ticks / TICKS_PER_S
    if until_ring_s < 0 and is_outside_ring(arena, fighter, world.age_ticks):
        draw_tint(ui, (*RING_COLOR, 0.8))
        is_gone = not ring_radius(arena, world.age_ticks)
        draw_warning(
            ui, "The ring is gone. Finish it!" if is_gone else "Outside the ring! Get in", theme.RING
        )
    elif -_RING_NOTICE_S < until_ring_s < _RING_NOTICE_S:
        text = f"The ring closes in {math.ceil(until_ring_s)}" if until_ring_s > 0 else "The ring is closing"
        draw_warning(ui, text, theme.RING)
    elif shows_through_cover(world):
        draw_warning(ui, "No more hiding: you both show through cover", theme.GOLD)
