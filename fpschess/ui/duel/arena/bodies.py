"""The fighters in a scene: their bodies and guns, their shadows, and what shows of them through cover."""

import math
from collections.abc import Iterator

from battle.arena.geometry import Point
from battle.arena.sight import eye
from battle.arena.state import Fighter
from fpschess.render.scene import Thing, glow
from fpschess.render.things import fighters as looks
from fpschess.render.things import guns
from fpschess.render.things.board import material_of
from fpschess.render.things.effects import shards
from fpschess.ui.duel.arena.moment import ArenaMoment

_FLICKER_S, _FLICKERS_PER_S = 0.5, 6


def from_inside(moment: ArenaMoment, recoil: float, walked_m: float) -> tuple[list[Thing], Point]:
    """One's own gun, and its muzzle."""
    name = moment.kit(moment.side).weapon.name
    where = guns.own_gun_placement(moment.camera, recoil, 0.0 if moment.is_calm else walked_m * 1.4)
    return list(guns.gun(name, where)), guns.muzzle_of(name, where)


def from_outside(moment: ArenaMoment, side: int, flash: float) -> tuple[list[Thing], Point]:
    """A fighter or what is left of it, and its muzzle. `flash`, from 1 down to 0, shows a hit."""
    fighter = moment.fighters[side]
    if moment.has_lost(side):
        base, material = (fighter.x, fighter.y, fighter.z), material_of(moment.bout.pieces[side].color)
        lens, floor = moment.camera.position, _floor_under(moment, fighter)
        return list(shards(base, material, moment.fallen_s, lens, floor)), eye(fighter)
    muzzle = guns.muzzle_of(moment.kit(side).weapon.name, guns.held_gun_placement(fighter))
    return _armed(moment, side, fighter, flash), muzzle


def decoy(moment: ArenaMoment, side: int, shot_at: float) -> tuple[list[Thing], list[Thing]]:
    """Its solids and its glows. It is the pawn's very image, until a shot makes it flicker."""
    if (double := moment.lookalike(side)) is None:
        return [], []
    since_s, name = moment.now - shot_at, moment.bout.piece_name(side)
    if since_s < _FLICKER_S and (moment.is_calm or since_s * _FLICKERS_PER_S % 1 < 0.65):
        return [], [glow(name, looks.body_placement(double, name), (*looks.GUARD_COLOR, 0.3))]
    return _armed(moment, side, double, 0.0), []


def shadows_and_abilities(moment: ArenaMoment) -> Iterator[Thing]:
    for side, fighter in enumerate(moment.fighters):
        if moment.has_lost(side):
            continue
        is_inside = moment.is_inside and side == moment.side
        if moment.is_free:
            color = moment.bout.pieces[side].color
            yield from looks.side_disc(fighter.x, _floor_under(moment, fighter), fighter.z, color)
        elif not is_inside:
            yield looks.blob_shadow(fighter.x, _floor_under(moment, fighter), fighter.z)
        yield from looks.ability_glows(moment.kit(side), fighter, is_inside)


def silhouettes(moment: ArenaMoment) -> Iterator[Thing]:
    for side in moment.watched_sides if moment.revealed else ():
        color = looks.SIDE_COLORS[moment.bout.pieces[side].color] if moment.is_watched else looks.ENEMY
        for figure in moment.figures(side):
            yield looks.silhouette(figure, moment.bout.piece_name(side), moment.revealed, color)


def _floor_under(moment: ArenaMoment, fighter: Fighter) -> float:
    above = fighter.x, fighter.y + 0.1, fighter.z
    return above[1] - moment.duel.terrain.trace(above, (0, -1, 0)) if fighter.y else 0.0


def _armed(moment: ArenaMoment, side: int, figure: Fighter, flash: float) -> list[Thing]:
    piece, is_ringed = moment.bout.pieces[side], moment.is_ringed(side)
    distance = math.dist(moment.camera.position, eye(figure)) / moment.magnification
    rim = looks.rim_of(flash, is_ringed)
    body = (
        looks.watched_body(figure, piece, rim if flash or is_ringed else None, distance)
        if moment.is_watched
        else looks.fighter_body(figure, piece, rim, distance)
    )
    return [*body, *guns.gun(moment.kit(side).weapon.name, guns.held_gun_placement(figure))]
