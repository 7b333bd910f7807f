"""Flat marks that follow things in the arena: the enemy, the contested square, and the damage of a hit."""

import itertools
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
from fpschess.ui.duel.arena.moment import ArenaMoment
from fpschess.ui.duel.arena.wounds import NUMBER_LIFE_S, Wound
from fpschess.ui.duel.hud import side_color
from fpschess.ui.widgets import Ui

Spot = tuple[float, float]

ENEMY_COLOR = (1.0, 0.38, 0.32, 1.0)

_BLACK = (0.0, 0.0, 0.0, 0.9)
_NUMBER = Style(28, "black")
_OVER_HEAD_M = tuning.BODY_HEIGHT_M + 0.15
_MARGINS = 60, 150  # what is off the screen is pointed at from within these, clear of the bars
_BADGE_RADIUS = 17


def draw_fighter_markers(ui: Ui, moment: ArenaMoment) -> None:
    for side in moment.watched_sides:
        for figure in moment.figures(side):
            _draw_fighter_marker(ui, moment, figure, moment.bout.pieces[side])


def _draw_fighter_marker(ui: Ui, moment: ArenaMoment, figure: Fighter, piece: chess.Piece) -> None:
    """An arrow over one in plain sight. While it shows through cover, also its piece, wherever it is."""
    (x, y), pointing = pinned(moment.camera, (figure.x, figure.y + _OVER_HEAD_M, figure.z), ui.screen)
    angle, revealed = math.pi / 2 if pointing is None else pointing, moment.revealed
    color = side_color(piece) if moment.is_watched else ENEMY_COLOR
    if strength := 1.0 if pointing is None and _is_in_sight(moment, figure) else revealed:
        _draw_arrow(ui.canvas, (x, y - 6), angle, theme.faded(color, strength))
    badge = x - 30 * math.cos(angle), y - 6 - 30 * math.sin(angle)
    if revealed and moment.is_watched:
        ui.canvas.disc(badge, _BADGE_RADIUS + 3, theme.faded(_BLACK, revealed))
        ui.canvas.disc(badge, _BADGE_RADIUS + 1, theme.faded(color, revealed))
        ui.symbol(piece, badge, 28, revealed)
    elif revealed:
        draw_badge(ui.canvas, badge, piece, revealed)


def draw_square_marker(ui: Ui, moment: ArenaMoment) -> None:
    arena, canvas, strength = moment.duel.setup.arena, ui.canvas, moment.opening
    if not strength:
        return
    (x, y), pointing = pinned(moment.camera, (arena.ring_x, 0.3, arena.ring_z), ui.screen)
    if pointing is not None:
        _draw_arrow(canvas, (x, y), pointing, theme.faded(theme.GOLD, strength))
        x, y = x - 38 * math.cos(pointing), y - 30 * math.sin(pointing)
    rect, name = Rect(x - 22, y - 14, 44, 28), chess.square_name(moment.bout.capture.to_square)
    canvas.box(rect.inset(-2), theme.faded(_BLACK, strength), 8)
    canvas.box(rect, theme.faded(theme.GOLD, strength), 6)
    canvas.text(name, rect.centre, theme.HEADING, theme.faded(theme.INK, strength), "centre")


def draw_damage(ui: Ui, moment: ArenaMoment, wound: Wound) -> None:
    """Beside the place of the hit, so that it hides no aim."""
    age = (moment.now - wound.at) / NUMBER_LIFE_S
    (x, y), _ = pinned(moment.camera, wound.place, ui.screen)
    at = min(x + 40, ui.screen.width - 130), y - 30 - (0 if moment.is_calm else 46 * age)
    text, color = (
        (f"{wound.damage} head", theme.GOLD_BRIGHT) if wound.is_head else (str(wound.damage), theme.TEXT)
    )
    _draw_edged(ui.canvas, text, at, theme.faded(color, 3 * (1 - age)))


def pinned(camera: Camera, point: Point, screen: Rect) -> tuple[Spot, float | None]:
    """Where it is on the screen. If it is not: a place near the edge, and the angle that points at it."""
    if (at := camera.project(point, screen[2:])) and screen.inset(_BADGE_RADIUS).contains(at):
        return at, None
    aside, above, behind = glm.vec3(glm.affineInverse(camera.placement()) @ glm.vec4(*point, 1)).to_tuple()
    angle = math.atan2(max(0.0, behind) / 2 - above, aside)  # what is behind lies towards the bottom
    (x, y), way_x, way_y = screen.centre, math.cos(angle), math.sin(angle)
    return (x + (x - _MARGINS[0]) * way_x, y + (y - _MARGINS[1]) * way_y), angle


def _draw_edged(canvas: Canvas, text: str, at: Spot, color: Rgba) -> None:
    for across, down in itertools.product((-1.5, 1.5), repeat=2):
        canvas.text(text, (at[0] + across, at[1] + down), _NUMBER, theme.faded(_BLACK, color[3] ** 2))
    canvas.text(text, at, _NUMBER, color)


def _is_in_sight(moment: ArenaMoment, figure: Fighter) -> bool:
    return any(moment.duel.terrain.is_clear(moment.camera.position, part(figure)) for part in (eye, chest))


def _draw_arrow(canvas: Canvas, tip: Spot, angle: float, color: Rgba) -> None:
    ends = [
        (tip[0] - 9 * math.cos(angle + turn), tip[1] - 9 * math.sin(angle + turn)) for turn in (-0.75, 0.75)
    ]
    for ink, width in ((theme.faded(_BLACK, color[3]), 7), (color, 4)):
        for end in ends:
            canvas.line(tip, end, ink, width)


def draw_badge(canvas: Canvas, centre: Spot, piece: chess.Piece, strength: float) -> None:
    ink, ground = (theme.TEXT, theme.PANEL) if piece.color == chess.WHITE else (theme.INK, theme.TEXT)
    for grown, color in ((1.5, _BLACK), (0, ENEMY_COLOR), (-3, ground)):
        canvas.disc(centre, _BADGE_RADIUS + grown, theme.faded(color, strength))
    canvas.icon(chess.piece_name(piece.piece_type), centre, 22, theme.faded(ink, strength))
