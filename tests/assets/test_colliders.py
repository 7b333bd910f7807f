"""Rays are cast at each piece's drawn mesh and at its colliders, at the size that it has in the arena."""

import random

import chess
import numpy as np
import pytest

from assets.pieces import FINE, PIECE_NAMES, piece_mesh
from battle.arena import tuning
from battle.arena.geometry import clearance, direction
from battle.arena.setup import Arena, Spawn, Statue
from battle.arena.terrain import Terrain
from fpschess.wiring.arenas import load_arenas

BOARD = load_arenas()["board"]
SLACK_M = 0.1


def terrain_of(name, facing):
    return Terrain(
        Arena(20, (Spawn(9, 9),) * 2, (), shapes=BOARD.shapes, statues=(Statue(name, 0, 0, facing, ""),))
    )


def is_drawn(flat, point):
    """Whether any triangle, as seen along the rays, holds that point."""
    edges, ways = np.roll(flat, -1, axis=1) - flat, point - flat
    turns = edges[..., 0] * ways[..., 1] - edges[..., 1] * ways[..., 0]
    return ((turns > 0).all(axis=1) | (turns < 0).all(axis=1)).any()


@pytest.mark.parametrize("name", PIECE_NAMES)
def test_a_shot_stops_where_a_piece_is_drawn_and_nowhere_else(name):
    chance, hits, wrong = random.Random(chess.PIECE_NAMES.index(name)), 0, []
    for facing in (1, -1) * 5:
        mesh = piece_mesh(name, FINE).placed(scale=BOARD.square_m, yaw=0 if facing > 0 else np.pi)
        terrain, way = (
            terrain_of(name, facing),
            np.array(direction(chance.uniform(0, 7), chance.uniform(-0.5, 0.2))),
        )
        across = np.cross(way, (0, 1, 0)) / np.hypot(way[0], way[2])
        axes = np.array([across, np.cross(across, way)])
        flat = (mesh.positions @ axes.T)[mesh.triangles]
        for _ in range(60):
            through = np.array(
                [chance.uniform(-1.3, 1.3), chance.uniform(0.7, mesh.height + 0.3), chance.uniform(-1.3, 1.3)]
            )
            origin = through - 3 * way
            length = terrain.trace(tuple(origin), tuple(way), 6)
            is_stopped, point = length < 6 and (origin + way * length)[1] > 1e-6, axes @ through
            hits += is_stopped
            near = (
                (0, 0),
                *(SLACK_M * np.array([np.cos(turn), np.sin(turn)]) for turn in np.arange(8) * np.pi / 4),
            )
            if not any(is_drawn(flat, point + off) == is_stopped for off in near):
                wrong.append((through, way))
    assert 150 < hits < 450
    assert wrong == []


@pytest.mark.parametrize("name", PIECE_NAMES)
def test_a_body_stops_near_what_is_drawn_and_its_eyes_are_never_inside(name):
    terrain, points = terrain_of(name, 1), piece_mesh(name, FINE).positions * BOARD.square_m
    columns = [solid for solid in terrain.solids_near(0, 0) if solid.top > tuning.STEP_HEIGHT_M]
    outside = [min(clearance(solid, x, z)[0] for solid in columns) for x, y, z in points if y > 1.2]
    assert -0.1 < max(outside) < tuning.BODY_RADIUS_M - 0.15
