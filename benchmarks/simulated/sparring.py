"""Bots against bots with no referee and no network, for figures that take thousands of duels."""

import math
import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import chess

from battle.arena import tuning
from battle.arena.bot.decisions import ArenaBot
from battle.arena.duel import ArenaDuel
from battle.arena.state import Fighter, World
from battle.duel import (
    ATTACKER,
    BACK,
    FORWARD,
    LEFT,
    RIGHT,
    SIDES,
    TICKS_PER_S,
    Act,
    Bot,
    Command,
    Duel,
    Shot,
    Sighting,
)
from battle.turns import TurnDuel
from chess_rules.board import DuelBoard
from chess_rules.outcome import Outcome, outcome_on
from fpschess.match.duels.staging import stage
from fpschess.match.kinds.arena.entry import arena_setup
from fpschess.match.kinds.kind import Capture, Contender, Matchup
from fpschess.match.kinds.registry import duel_for
from fpschess.match.options import Options
from fpschess.match.state import Ply
from fpschess.wiring.arenas import load_arenas

STUCK_S, STUCK_M = 3, 0.5
CHAMPIONS = Options(loadout="champions")
_MAX_PLIES = 300


class Tick(NamedTuple):
    world: Any
    fighters: tuple[Any, Any]
    commands: list[Command]
    shots: list[Shot]


class SparringResult(NamedTuple):
    winner: int
    seconds: float
    first_hit_s: float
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


class Barred(ArenaBot):
    """Has its tactic, and never uses it."""

    def wants_tactic(self, scene: Sighting[Fighter, World]) -> bool:
        return False


def hider(duel: Any, side: int, level: int, seed: int) -> Hider:
    return Hider(duel.setup, duel.terrain, side, tuning.SKILLS[level], seed)


def duel_at(board: DuelBoard, capture: chess.Move, options: Options) -> Duel[Any, Any]:
    duel = duel_for(stage(board, capture, options, load_arenas()).setup)
    assert not isinstance(duel, TurnDuel), "these are fought tick by tick"
    return duel


def matchup_at(
    arena: str,
    kinds: Sequence[chess.PieceType],
    percents: Sequence[int],
    seed: int,
    options: Options = CHAMPIONS,
) -> ArenaDuel:
    """In the position of a random game, whichever pieces really met there."""
    attacker, defender = (
        Contender(chess.Piece(kind, chess.WHITE), chess.BB_EMPTY, False, percent)
        for kind, percent in zip(kinds, percents, strict=True)
    )
    matchup = Matchup(attacker, defender, options.loadout == "champions")
    return ArenaDuel(arena_setup(matchup, Capture(*random_capture(seed), load_arenas(), arena)))


def bots_for(duel: Duel[Any, Any], levels: Sequence[int], seed: int) -> list[Bot[Any, Any]]:
    return [duel.bot(side, levels[side], 2 * seed + side) for side in SIDES]


def ticks_of(duel: Duel[Any, Any], bots: Sequence[Bot[Any, Any]]) -> Iterator[Tick]:
    """To the duel's end."""
    world, fighters = duel.opening()
    while duel.winner(world) is None:
        commands = [bots[side].command(Sighting(fighters[side], fighters[1 - side], world)) for side in SIDES]
        before, fighters = (
            fighters,
            (duel.move(0, fighters[0], commands[0]), duel.move(1, fighters[1], commands[1])),
        )
        acts = [
            Act(side, commands[side], before[side], before[1 - side], fighters[side])
            for side in SIDES
            if duel.has_acted(before[side], fighters[side])
        ]
        world, shots = duel.resolve(world, fighters, acts)
        yield Tick(world, fighters, commands, shots)


def fight(duel: Duel[Any, Any], bots: Sequence[Bot[Any, Any]]) -> SparringResult:
    walks: list[deque[Any]] = [deque(maxlen=STUCK_S * TICKS_PER_S) for _ in SIDES]
    first_hit, was_stuck = math.inf, False
    for count, tick in enumerate(ticks_of(duel, bots), 1):
        for side in SIDES:
            was_stuck |= _is_stuck(walks[side], tick.fighters[side], tick.commands[side].buttons)
        if any(shot.damage for shot in tick.shots):
            first_hit = min(first_hit, count)
    winner = duel.winner(tick.world)
    assert winner is not None, "the ticks end with the duel"
    return SparringResult(winner, count / TICKS_PER_S, first_hit / TICKS_PER_S, was_stuck)


def _is_stuck(walk: deque[Any], fighter: Any, buttons: int) -> bool:
    if not (isinstance(fighter, Fighter) and buttons & (FORWARD | BACK | LEFT | RIGHT)):
        walk.clear()
        return False
    if walk and math.hypot(fighter.x - walk[0].x, fighter.z - walk[0].z) > STUCK_M:
        walk.clear()
    walk.append(fighter)
    return len(walk) == walk.maxlen


def play_game(options: Options, white: Gamer, black: Gamer, seed: int) -> Outcome:
    board, chance = options.variant.board(options.fen), random.Random(seed)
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
