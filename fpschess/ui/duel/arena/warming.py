"""Draws an arena once, unseen, while the board is up: a duel's first frame then has nothing to prepare."""

import gc
from typing import get_args

import chess

from battle.arena.kit import WeaponName
from battle.arena.sight import Trace
from battle.arena.state import Fighter
from fpschess.match.options import Options
from fpschess.render.camera import Camera
from fpschess.render.scene import Scene
from fpschess.render.things import effects, fighters, guns, tactics
from fpschess.render.things.arena import ring_wall, setting_of
from fpschess.render.things.board import IVORY
from fpschess.ui.app import App
from fpschess.ui.duel.arena.hud import markers, panels
from fpschess.ui.widgets import Ui
from fpschess.wiring.arenas import load_arenas

_OFF_SCREEN = (-100, -100)


def warm_up(app: App, options: Options) -> None:
    # A table that has closed leaves its referee in cycles, too old for any but Python's rare full
    # collection. Many would pile up before one came, and it could come in a duel.
    gc.collect()
    arena = load_arenas().get(options.arena)
    if arena is None or not options.has_arena:
        return
    _paint_icons(app.ui)
    camera, fighter = Camera.looking((0, 9, 14), (0, 0, 0), 70), Fighter(0, 0, 8)
    bodies = (
        fighters.fighter_body(fighter, chess.Piece(kind, True), (0, 0, 0), 0)[0] for kind in chess.PIECE_TYPES
    )
    actors = (
        *bodies,
        *effects.shards((0, 0, 0), IVORY, 0.0),
        *(part for name in get_args(WeaponName) for part in guns.gun(name, guns.held_gun_placement(fighter))),
    )
    glows = (
        fighters.blob_shadow(0, 0, 8),
        ring_wall(arena, 5),
        *(fighters.silhouette(fighter, name, 1.0) for name in chess.PIECE_NAMES[1:] if name),
        *effects.contested_square(arena, 1.0),
        *effects.ShotEffect((Trace((0, 0, 0), 9, True),), 0.0, True).glows(camera, (0, 1, 8), 0.0),
        *tactics.fork_lane(camera, ((0, 1, 8), (0, 1, 0)), 1.0, tactics.THREAT_COLOR, 1.0),
        *tactics.rally_circle((0, 0), 1.0, 1.0, tactics.THREAT_COLOR, 1.0),
    )
    app.renderer.warm_up(Scene(camera, *setting_of(arena), actors, glows, glows), app.window.size)


def _paint_icons(ui: Ui) -> None:
    """Each is traced from its piece's mesh, which takes milliseconds."""
    for piece in (chess.Piece(kind, chess.WHITE) for kind in chess.PIECE_TYPES):
        ui.piece(piece, _OFF_SCREEN, panels.PIECE_RADIUS)
        markers.draw_badge(ui.canvas, _OFF_SCREEN, piece, 1.0)
