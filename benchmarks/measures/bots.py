"""Each level of bot against the one below, at chess and in duels apart; and what each tactic is worth."""

import random
import time
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import chess

from battle.arena import tuning
from benchmarks.figures import Figure
from benchmarks.simulated.kinds import level_figures
from benchmarks.simulated.sparring import CHAMPIONS, Barred, Gamer, bots_for, fight, matchup_at, play_game
from chess_rules.search import STRENGTHS
from fpschess.match.kinds.registry import USUAL
from fpschess.match.options import Options
from fpschess.match.state import Ply
from fpschess.players.chess_bot import MAX_THOUGHT_S, think
from fpschess.wiring.arenas import load_arenas
from simulator.duels import LEVEL

UNDER_HALF = 49.99


def chess_game(level: int, seed: int) -> tuple[bool, float]:
    """Whether that level beat the one below (a draw is no win), and the longest thought in seconds."""
    thoughts_s = []

    def choose(level: int, options: Options, plies: tuple[Ply, ...], seed: int) -> str:
        began = time.time()
        move = think(options, plies, level, seed, began + MAX_THOUGHT_S)
        thoughts_s.append(time.time() - began)
        return move

    is_white = seed % 2 == 0
    white, black = (Gamer(partial(choose, level - (is_white != each)), 1) for each in (True, False))
    return play_game(Options(duel="off"), white, black, seed).winner == is_white, max(thoughts_s)


def duel(level: int, seed: int) -> tuple[bool, bool]:
    """Whether that level beat the one below, and whether either was stuck. Arenas and loadouts take turns."""
    arenas, side, kind = list(load_arenas()), seed % 2, random.Random(seed).choice(chess.PIECE_TYPES)
    options = CHAMPIONS if seed // 6 % 2 else Options()
    staged = matchup_at(arenas[seed // 2 % len(arenas)], (kind, kind), (100, 100), seed, options)
    bout = fight(staged, bots_for(staged, (level - side, level - 1 + side), seed))
    return bout.winner == side, bout.was_stuck


def barred_wins(kind: chess.PieceType, seed: int) -> bool:
    """Like against like on the board. Each position is fought twice, with the barred bot on either side."""
    staged, side = matchup_at("board", (kind, kind), (100, 100), seed // 2), seed % 2
    bots = bots_for(staged, (LEVEL, LEVEL), seed)
    bots[side] = Barred(staged.setup, staged.terrain, side, tuning.SKILLS[LEVEL], 2 * seed + side)
    return fight(staged, bots).winner == side


def measure(call: Namespace) -> Iterator[Figure]:
    for name in call.kinds:
        if name == USUAL:
            yield from _arena_figures(call)
        else:
            with ProcessPoolExecutor(call.jobs) as pool:
                yield from level_figures(pool, name, call.duels)


def _arena_figures(call: Namespace) -> Iterator[Figure]:
    """And those of chess."""
    games, stuck, longest_s = max(2, call.duels // 10), 0, 0.0
    with ProcessPoolExecutor(call.jobs) as pool:
        for level in list(STRENGTHS)[1:]:
            wins, stalls = zip(*pool.map(partial(duel, level), range(call.duels), chunksize=8), strict=True)
            stuck += sum(stalls)
            yield Figure(
                f"Level {level} beats {level - 1} in duels", 100 * sum(wins) / len(wins), "%", at_least=65
            )
        yield Figure(f"Duels with a bot stuck, of {4 * call.duels}", stuck, "", at_most=0)
        for kind in chess.PIECE_TYPES:
            piece, duels = chess.piece_name(kind), 2 * call.duels
            won = sum(pool.map(partial(barred_wins, kind), range(duels), chunksize=8))
            name = f"Wins of a {piece} barred from its {tuning.TACTICS[piece].name}, of {duels}"
            yield Figure(name, 100 * won / duels, "%", at_most=UNDER_HALF)
        for level in list(STRENGTHS)[1:]:
            wins, thoughts_s = zip(*pool.map(partial(chess_game, level), range(games)), strict=True)
            longest_s = max(longest_s, *thoughts_s)
            name = f"Level {level} beats {level - 1} at chess, of {games} games"
            yield Figure(name, 100 * sum(wins) / games, "%", at_least=65)
    yield Figure("Longest thought", longest_s, "s", at_most=3)
