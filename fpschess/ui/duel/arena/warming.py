"""Draws an arena once, unseen, while the board is up: a duel's first frame then has nothing to prepare."""

import chess

from battle.arena.state import Fighter
from fpschess.match.options import Options
from fpschess.render.camera import Camera
from fpschess.render.scene import Scene
from fpschess.render.things import fighters, guns
from fpschess.render.things.arena import ring_wall, setting_of
from fpschess.ui.app import App
from fpschess.wiring.arenas import load_arenas


def warm_up(app: App, options: Options) -> None:
    arena = load_arenas().get(options.arena)
    if options.duel != "arena" or arena is None:
        return
    camera, fighter = Camera.looking((0, 9, 14), (0, 0, 0), 70), Fighter(0, 0, 8)
    bodies = (fighters.fighter_body(fighter, chess.Piece(kind, True), 0, 0)[0] for kind in chess.PIECE_TYPES)
    actors = (*bodies, *guns.gun("blaster", guns.held_gun_placement(fighter)))
    glows = fighters.blob_shadow(0, 0, 8), ring_wall(arena, 5)
    app.renderer.warm_up(Scene(camera, *setting_of(arena), actors, glows, glows), app.window.size)
