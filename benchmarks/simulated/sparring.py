"""Bots against bots with no referee and no network, for figures that take thousands of duels."""

import math
import random
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import chess

from battle.arena import tuning
from battle.arena.bot.decisions import ArenaBot
from battle.arena.state import Fighter, World
from battle.duel import ATTACKER, BACK, FORWARD, LEFT, RIGHT, SIDES, TICKS_PER_S, Act, Bot, Sighting
from battle.registry import AnyDuel, duel_for
from chess_rules.board import BOARDS, DuelBoard
from chess_rules.outcome import Outcome, outcome_on
from fpschess.match.duels.staging import stage
from fpschess.match.options import Options
from fpschess.match.state import Ply
from fpschess.wiring.arenas import load_arenas

STUCK_S, STUCK_M = 3, 0.5
_MAX_PLIES = 300


class Fight(NamedTuple):
    winner: int
    seconds: float
    was_stuck: bool
    """A fighter kept walking, and got nowhere."""


class Gamer(NamedTuple):
    choose: Callable[[Options, tuple[Ply, ...], int], str]
    """A move, from the game so far and a seed."""
    aim: int


class Hider(ArenaBot):
    """Makes for cover whenever it is seen, and stays there. It shoots only on the way."""

    def wants_cover(self, scene: Sighting[Fighter, World]) -> bool:
        return True


def hider(duel: Any, side: int, level: int, seed: int) -> Hider:
    return Hider(duel.setup, duel.terrain, side, tuning.SKILLS[level], seed)


def duel_at(board: DuelBoard, capture: chess.Move, options: Options) -> AnyDuel:
    return duel_for(stage(board, capture, options, load_arenas()).setup)


def bots_for(duel: AnyDuel, levels: Sequence[int], seed: int) -> list[Bot[Any, Any]]:
    return [duel.bot(side, levels[side], 2 * seed + side) for side in SIDES]


def fight(duel: AnyDuel, bots: Sequence[Bot[Any, Any]]) -> Fight:
    (world, fighters), ticks, was_stuck = duel.opening(), 0, False
    walks: list[deque[Any]] = [deque(maxlen=STUCK_S * TICKS_PER_S) for _ in SIDES]
    while (winner := duel.winner(world)) is None:
        moved, acts, ticks = [], [], ticks + 1
        for side in SIDES:
            own, other = fighters[side], fighters[1 - side]
            command = bots[side].command(Sighting(own, other, world))
            moved.append(after := duel.move(side, own, command))
            if duel.has_acted(own, after):
                acts.append(Act(side, command, own, other, after))
            was_stuck |= _is_stuck(walks[side], after, command.buttons)
        fighters = moved[0], moved[1]
        world, _ = duel.resolve(world, fighters, acts)
    return Fight(winner, ticks / TICKS_PER_S, was_stuck)


def _is_stuck(walk: deque[Any], fighter: Any, buttons: int) -> bool:
    if not (isinstance(fighter, Fighter) and buttons & (FORWARD | BACK | LEFT | RIGHT)):
        walk.clear()
        return False
    if walk and math.hypot(fighter.x - walk[0].x, fighter.z - walk[0].z) > STUCK_M:
        walk.clear()
    walk.append(fighter)
    return len(walk) == walk.maxlen


def play_game(options: Options, white: Gamer, black: Gamer, seed: int) -> Outcome:
    board, chance = BOARDS[options.rules](options.fen), random.Random(seed)
    plies: tuple[Ply, ...] = ()
    while not (outcome := outcome_on(board)) and len(plies) < _MAX_PLIES:
        mover, other = (white, black) if board.turn == chess.WHITE else (black, white)
        ply = Ply(mover.choose(options, plies, chance.getrandbits(32)))
        if options.duel != "off" and board.is_capture(ply.move):
            duel = duel_at(board, ply.move, options)
            bout = fight(duel, bots_for(duel, (mover.aim, other.aim), chance.getrandbits(30)))
            ply = Ply(ply.uci, "won" if bout.winner == ATTACKER else "lost")
        board.push(ply.move)
        plies += (ply,)
    return outcome or Outcome.draw("too long")


def random_capture(seed: int) -> tuple[DuelBoard, chess.Move]:
    """From a game of random moves, anywhere from its opening to its end."""
    chance, board = random.Random(seed), DuelBoard()
    plies = chance.randrange(6, 120)
    while True:  # most positions have a capture
        moves = list(board.legal_moves)
        captures = [move for move in moves if board.is_capture(move)]
        if captures and plies <= 0:
            return board, chance.choice(captures)
        board.push(chance.choice(captures if captures and chance.random() < 0.2 else moves))
        plies -= 1
        if not any(board.legal_moves) or board.is_insufficient_material():
            board.reset()
