"""Flat marks that follow things in the arena: the enemy, the contested square, and the damage of a hit."""

import math

import chess
from pyglm import glm

from battle.arena import tuning
from battle.arena.geometry import Point
from battle.arena.sight import chest, eye
from battle.arena.state import Fighter
from fpschess.render.camera import Camera
from fpschess.render.flat.canvas import Canvas, Rect, Style
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.duel.arena.moment import Moment
from fpschess.ui.duel.arena.wounds import NUMBER_LIFE_S, Wound
from fpschess.ui.widgets import Ui

Spot = tuple[float, float]

_BLACK = (0.0, 0.0, 0.0, 0.9)
_ENEMY = (1.0, 0.34, 0.28, 1.0)
_OVER_HEAD_M = tuning.BODY_HEIGHT_M + 0.15
_MARGINS = 60, 150  # what is off the screen is pointed at from within these, clear of the bars
_BADGE_RADIUS = 17


def draw_fighter_markers(ui: Ui, moment: Moment) -> None:
    """A small one for a fighter in plain sight; one with its piece while it shows through cover."""
    for side in moment.watched_sides:
        for figure in moment.figures(side):
            over = figure.x, figure.y + _OVER_HEAD_M, figure.z
            (x, y), pointing = pinned(moment.camera, over, ui.screen)
            if pointing is None and (moment.revealed == 1 or _is_in_sight(moment, figure)):
                _draw_arrow(ui.canvas, (x, y - 6), math.pi / 2, 1.0)
            elif moment.revealed:
                angle = math.pi / 2 if pointing is None else pointing
                _draw_arrow(ui.canvas, (x, y - 6), angle, moment.revealed)
            if moment.revealed:
                way_x, way_y = (0, 1) if pointing is None else (math.cos(pointing), math.sin(pointing))
                centre = x - 30 * way_x, y - 6 - 30 * way_y
                _draw_badge(ui.canvas, centre, moment.bout.pieces[side], moment.revealed)


def draw_square_marker(ui: Ui, moment: Moment) -> None:
    arena, canvas, strength = moment.duel.setup.arena, ui.canvas, moment.opening
    if strength and (at := moment.camera.project((arena.ring_x, 0.3, arena.ring_z), ui.screen[2:])):
        rect = Rect(at[0] - 22, at[1] - 14, 44, 28)
        canvas.box(rect.inset(-2), theme.faded(_BLACK, strength), 8)
        canvas.box(rect, theme.faded(theme.GOLD, strength), 6)
        name = chess.square_name(moment.bout.capture.to_square)
        canvas.text(name, rect.centre, theme.HEADING, theme.faded(theme.INK, strength), "centre")


def draw_damage(ui: Ui, moment: Moment, wound: Wound) -> None:
    """Beside the place of the hit, so that it hides no aim."""
    age = (moment.now - wound.at) / NUMBER_LIFE_S
    (x, y), _ = pinned(moment.camera, wound.place, ui.screen)
    at = x + 36, y - 30 - (0 if moment.is_calm else 46 * age)
    style, color = (
        (Style(34, "black"), theme.GOLD_BRIGHT) if wound.is_head else (Style(26, "black"), theme.TEXT)
    )
    width = draw_edged(ui.canvas, str(wound.damage), at, style, theme.faded(color, 3 * (1 - age)))
    if wound.is_head:
        draw_edged(
            ui.canvas,
            "HEAD",
            (at[0] + width + 5, at[1] + 3),
            theme.CAPTION,
            theme.faded(color, 3 * (1 - age)),
        )


def draw_edged(canvas: Canvas, text: str, at: Spot, style: Style, color: Rgba) -> float:
    """Text that reads on any background. Returns its width."""
    edge, by = theme.faded(_BLACK, color[3] ** 2), 1.5 if style.size > 20 else 1.0
    for across, down in ((-by, -by), (by, -by), (-by, by), (by, by)):
        canvas.text(text, (at[0] + across, at[1] + down), style, edge)
    return canvas.text(text, at, style, color)


def pinned(camera: Camera, point: Point, screen: Rect) -> tuple[Spot, float | None]:
    """Where it is on the screen. If it is not: a place near the edge, and the angle that points at it."""
    if (at := camera.project(point, screen[2:])) and screen.contains(at):
        return at, None
    aside, above, behind = glm.vec3(glm.affineInverse(camera.placement()) @ glm.vec4(*point, 1)).to_tuple()
    angle = math.atan2(max(0.0, behind) / 2 - above, aside)  # what is behind lies towards the bottom
    (x, y), way_x, way_y = screen.centre, math.cos(angle), math.sin(angle)
    return (x + (x - _MARGINS[0]) * way_x, y + (y - _MARGINS[1]) * way_y), angle


def _is_in_sight(moment: Moment, figure: Fighter) -> bool:
    return any(moment.duel.terrain.is_clear(moment.camera.position, part(figure)) for part in (eye, chest))


def _draw_arrow(canvas: Canvas, tip: Spot, angle: float, strength: float) -> None:
    ends = [
        (tip[0] - 9 * math.cos(angle + turn), tip[1] - 9 * math.sin(angle + turn)) for turn in (-0.75, 0.75)
    ]
    for color, width in ((_BLACK, 7), (_ENEMY, 4)):
        for end in ends:
            canvas.line(tip, end, theme.faded(color, strength), width)


def _draw_badge(canvas: Canvas, centre: Spot, piece: chess.Piece, strength: float) -> None:
    ink, ground = (theme.TEXT, theme.PANEL) if piece.color == chess.WHITE else (theme.INK, theme.TEXT)
    for grown, color in ((1.5, _BLACK), (0, _ENEMY), (-3, ground)):
        canvas.disc(centre, _BADGE_RADIUS + grown, theme.faded(color, strength))
    canvas.icon(chess.piece_name(piece.piece_type), centre, 22, theme.faded(ink, strength))
