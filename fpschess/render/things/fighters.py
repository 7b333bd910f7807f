"""A fighter as it is drawn: its piece, fitted to the shape that shots hit, and its ability at work."""

import functools
import math
from collections.abc import Iterator

import chess
from pyglm import glm

from assets.pieces import FINE, piece_mesh
from battle.arena import tuning
from battle.arena.abilities import at_work
from battle.arena.geometry import Point
from battle.arena.kit import Kit
from battle.arena.state import Fighter
from fpschess.render.scene import Pattern, Rgb, Thing, glow, outline, placement, solid
from fpschess.render.things.board import material_of

OUTLINE = (3.0, 0.02, 0.008)
ENEMY = (1.0, 0.2, 0.12)
GUARD_COLOR = (0.35, 0.75, 1.0)
SIDE_COLORS: dict[chess.Color, Rgb] = {chess.WHITE: (1.0, 0.8, 0.1), chess.BLACK: (0.15, 0.55, 1.0)}
"""For a spectator, as shown. Yellow and blue stay apart for the colour-blind, and differ in lightness too."""

_KEYLINE = (0.002, 0.002, 0.004)
_RINGED = (3.0, 0.5, 6.0)
_LEAN_PER_M_S = 0.012
_MOST_LEAN = 0.12


@functools.cache
def fit_to_hit_shape(name: str) -> Point:
    mesh = piece_mesh(name, FINE)
    return (
        tuning.BODY_RADIUS_M / mesh.radius,
        tuning.BODY_HEIGHT_M / mesh.height,
        tuning.BODY_RADIUS_M / mesh.radius,
    )


def body_placement(fighter: Fighter, name: str) -> glm.mat4x4:
    """It leans into its run, about its middle, so that it stays where shots find it."""
    middle = tuning.BODY_HEIGHT_M / 2
    where = glm.translate(glm.vec3(fighter.x, fighter.y + middle, fighter.z))
    if speed := math.hypot(fighter.vx, fighter.vz):
        where = glm.rotate(
            where, min(_MOST_LEAN, speed * _LEAN_PER_M_S), glm.vec3(fighter.vz, 0, -fighter.vx)
        )
    return glm.mat4(where @ placement((0, -middle, 0), fit_to_hit_shape(name), fighter.yaw))


def rim_of(flash: float, is_ringed: bool) -> Rgb:
    """`flash`, from 1 down to 0, shows a hit. The ring's toll is a steady violet instead."""
    return _RINGED if is_ringed and not flash else (0.6 + 7 * flash, 0.1 + 4 * flash, 0.1 + flash)


def fighter_body(fighter: Fighter, piece: chess.Piece, rim: Rgb, distance: float) -> tuple[Thing, Thing]:
    """The outline is as clear from afar as from near by."""
    name = chess.piece_name(piece.piece_type)
    where, material = body_placement(fighter, name), material_of(piece.color)._replace(rim=rim)
    return solid(name, where, material), outline(name, where, OUTLINE, 0.012 + 0.006 * distance)


def side_light(color: chess.Color) -> Rgb:
    """The light that the screen shows as about that side's colour."""
    red, green, blue = (0.75 * each**2 / (1.25 - each**2) for each in SIDE_COLORS[color])
    return red, green, blue


def watched_body(fighter: Fighter, piece: chess.Piece, rim: Rgb | None, distance: float) -> tuple[Thing, ...]:
    """In its side's colour. A dark line round that sets it off from a light square."""
    name, light = chess.piece_name(piece.piece_type), side_light(piece.color)
    rim = rim or (light[0] / 4, light[1] / 4, light[2] / 4)
    where, material = body_placement(fighter, name), material_of(piece.color)._replace(rim=rim)
    width = 0.025 + 0.008 * distance
    edges = outline(name, where, light, width), outline(name, where, _KEYLINE, 1.35 * width)
    return solid(name, where, material), *edges


def silhouette(fighter: Fighter, name: str, strength: float, color: Rgb = ENEMY) -> Thing:
    return glow(name, body_placement(fighter, name), (*color, 0.85 * strength))


def blob_shadow(x: float, floor: float, z: float) -> Thing:
    """Wide and dark, since it is what tells a pawn from its decoy."""
    return glow("square", placement((x, floor + 0.02, z), 1.4), (0.02, 0.02, 0.05, 1.1), Pattern.HAZE)


def side_disc(x: float, floor: float, z: float, color: chess.Color) -> tuple[Thing, Thing]:
    """Under a watched fighter. From above, it tells that from the pieces that stand as cover."""
    return (
        glow("square", placement((x, floor + 0.02, z), 1.08), (0.02, 0.02, 0.05, 0.85), Pattern.DISC),
        glow("square", placement((x, floor + 0.04, z), 0.95), (*SIDE_COLORS[color], 0.95), Pattern.DISC),
    )


def ability_glows(kit: Kit, fighter: Fighter, is_from_inside: bool) -> Iterator[Thing]:
    if fighter.wall_top:
        middle = fighter.wall_x, fighter.wall_top - tuning.WALL_HEIGHT_M / 2, fighter.wall_z
        upright = glm.rotate(placement(middle, 1.0, fighter.wall_yaw), math.pi / 2, glm.vec3(1, 0, 0))
        where = glm.scale(upright, glm.vec3(tuning.WALL_WIDTH_M / 2, 1, tuning.WALL_HEIGHT_M / 2))
        yield glow("square", where, (*GUARD_COLOR, 0.4 if is_from_inside else 0.85), Pattern.BRICKS)
    working = None if is_from_inside else at_work(kit, fighter.cooldown_ticks)
    if working == "shield":
        yield glow(
            "ball", placement((fighter.x, fighter.y + 1, fighter.z), (0.95, 1.3, 0.95)), (*GUARD_COLOR, 0.22)
        )
    elif working == "flight":
        where = placement((fighter.x, fighter.y, fighter.z), (0.45, -1.4, 0.45))
        yield glow("tube", where, (1.0, 0.8, 0.4, 0.8), Pattern.CURTAIN)
