"""How a duel opens: out of sight, evenly, with ways out, and safe for a moment."""

import itertools
import math

import chess
import pytest

from battle.arena import tuning
from battle.arena.bot.routes import Routes
from battle.arena.geometry import ahead_of, clearance, direction
from battle.arena.sight import eye
from battle.duel import FIRE, JUMP, SIDES, TICKS_PER_S
from benchmarks.simulated.newcomers import HESITATION_S, RUNS_AHEAD, Hesitator, Presser
from benchmarks.simulated.sparring import bots_for, duel_at, random_capture, ticks_of
from chess_rules.board import DuelBoard, RegicideBoard
from fpschess.match.options import Options
from fpschess.wiring.arenas import load_arenas


def crowded(square):
    """A capture there, with a queen on every other square that is not a king's."""
    board, start = RegicideBoard(None), square ^ 1
    for each in chess.SQUARES:
        board.set_piece_at(each, chess.Piece(chess.QUEEN, each == start))
    return board, chess.Move(start, square)


def bare(square):
    board, capture = crowded(square)
    board.set_piece_map({each: board.piece_at(each) for each in (square, square ^ 1)})
    return board, capture


def duels_on_the_board(position):
    return (duel_at(*position(seed), Options()) for seed in range(64))


def duels_elsewhere():
    return (duel_at(*random_capture(0), Options(arena=name)) for name in load_arenas() if name != "board")


def after(seconds, duel, players):
    return list(itertools.islice(ticks_of(duel, players), seconds * TICKS_PER_S))[-1]


each_position = pytest.mark.parametrize("position", [random_capture, crowded, bare])


@each_position
def test_spawns_are_apart_equally_far_from_the_square_and_inside_nothing(position):
    for duel in duels_on_the_board(position):
        arena, terrain = duel.setup.arena, duel.terrain
        one, other = ((each.x, each.z) for each in arena.spawns)
        assert 15 < math.dist(one, other) < 32
        square = arena.ring_x, arena.ring_z
        assert math.dist(one, square) == pytest.approx(math.dist(other, square))
        for place in (one, other):
            assert all(
                clearance(each, *place)[0] > tuning.BODY_RADIUS_M for each in terrain.solids_near(*place)
            )


@each_position
def test_neither_sees_any_part_of_the_other(position):
    for duel in (*duels_on_the_board(position), *duels_elsewhere()):
        for own, other in itertools.permutations(duel.opening().fighters):
            across = direction(own.yaw + math.pi / 2, 0)
            for height, aside in itertools.product((0.1, 1, tuning.BODY_HEIGHT_M), (-1, 0, 1)):
                part = ahead_of((other.x, height, other.z), across, aside * tuning.BODY_RADIUS_M)
                assert not duel.terrain.is_clear(eye(own), part)


@each_position
def test_each_has_a_way_out_to_the_left_and_to_the_right(position):
    """A short walk ends four metres ahead, beside what hid it."""
    for duel in (*duels_on_the_board(position), *duels_elsewhere()):
        routes = Routes(duel.terrain)
        for fighter, hand in itertools.product(duel.opening().fighters, (-1, 1)):
            start = fighter.x, 0.0, fighter.z
            ahead = ahead_of(start, direction(fighter.yaw, 0), 4)
            goal = ahead_of(ahead, direction(fighter.yaw + math.pi / 2, 0), 2.6 * hand)
            route = routes.between(start, goal)
            assert math.dist(route[0][::2], goal[::2]) < 1.8


def test_in_a_real_game_no_piece_gives_way_to_a_screen():
    for seed in range(200):
        board, capture = random_capture(seed)
        assert len(duel_at(board, capture, Options()).setup.arena.statues) == len(board.piece_map()) - 2


@pytest.mark.parametrize("loadout", ["classic", "champions"])
@pytest.mark.parametrize("arena", load_arenas())
def test_two_who_hold_fire_and_jump_where_they_stand_hit_nothing(arena, loadout):
    board = DuelBoard("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2")
    for position in ((board, board.parse_san("exd5")), *map(random_capture, range(6))):
        duel = duel_at(*position, Options(arena=arena, loadout=loadout))
        world = after(3, duel, [Presser(FIRE | JUMP), Presser(FIRE)]).world
        assert [world.health(side) for side in SIDES] == [kit.health for kit in duel.setup.kits]


def test_one_who_hesitates_is_seldom_hurt_by_then():
    hurt = 0
    for seed in range(40):
        duel = duel_at(*random_capture(seed), Options(loadout="champions"))
        eager, slow = bots_for(duel, (3, 3), seed)
        hurt += (
            after(HESITATION_S, duel, [eager, Hesitator(slow)]).world.health(1) < duel.setup.kits[1].health
        )
    assert hurt <= 4


def test_one_who_runs_straight_ahead_slides_past_the_screen():
    for duel in itertools.islice(duels_on_the_board(random_capture), 20):
        (_, starts), ends = duel.opening(), after(2, duel, [RUNS_AHEAD] * 2).fighters
        assert all(
            math.hypot(end.x - start.x, end.z - start.z) > 5 for start, end in zip(starts, ends, strict=True)
        )
