"""Whether chess still matters under `champions`: what each matchup is worth, with equal bots."""

import math
import statistics
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial

import chess

from battle.arena import tuning
from battle.duel import ATTACKER, DEFENDER
from benchmarks.figures import Figure
from benchmarks.simulated.kinds import balance_figures
from benchmarks.simulated.sparring import (
    CHAMPIONS,
    Gamer,
    SparringResult,
    bots_for,
    fight,
    hider,
    matchup_at,
    play_game,
)
from chess_rules.evaluation import VALUES
from fpschess.match.game.scoresheet import board_after
from fpschess.match.kinds.registry import USUAL
from fpschess.match.options import Options
from fpschess.match.state import Ply
from fpschess.players.chess_bot import think
from simulator.duels import LEVEL

Pieces = tuple[chess.PieceType, chess.PieceType]

WORTH = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 4), strict=True))
GUARDED = (100 + tuning.SUPPORT_PERCENT,) * 2
UNGUARDED = (100, tuning.ALONE_PERCENT)
DUELS_FOR_TOLERANCE = 1000
"""With fewer duels a matchup, the tolerances widen with the square root."""
GRABBER_CHESS, GRABBER_AIM = 1, 3


def matchup_bout(
    matchup: Pieces, percents: tuple[int, int], seed: int, hides: bool = False
) -> SparringResult:
    seed += 100_000 * (6 * matchup[0] + matchup[1])
    duel = matchup_at("board", matchup, percents, seed)
    bots = bots_for(duel, (LEVEL, LEVEL), seed)
    return fight(duel, [bots[ATTACKER], hider(duel, DEFENDER, LEVEL, seed) if hides else bots[DEFENDER]])


def grab(options: Options, plies: tuple[Ply, ...], seed: int) -> str:
    """The richest victim, by the cheapest attacker. With nothing to take, it plays chess."""
    board = board_after(options, plies)

    def greed(move: chess.Move) -> tuple[int, int]:
        squares = board.defender_square(move), move.from_square
        victim, attacker = (VALUES.get(board.piece_type_at(each) or 0, 10_000) for each in squares)
        return victim, -attacker

    best = max(board.generate_legal_captures(), key=greed, default=None)
    return best.uci() if best else think(options, plies, GRABBER_CHESS, seed)


def thinker_wins(seed: int) -> bool:
    thinker = Gamer(
        lambda options, plies, seed: think(options, plies, GRABBER_CHESS + 2, seed), GRABBER_AIM - 1
    )
    gamers, is_white = (thinker, Gamer(grab, GRABBER_AIM)), seed % 2 == 0
    return play_game(CHAMPIONS, *(gamers if is_white else gamers[::-1]), seed).winner == is_white


def measure(call: Namespace) -> Iterator[Figure]:
    for name in call.kinds:
        if name == USUAL:
            yield from _arena_figures(call)
        else:
            with ProcessPoolExecutor(call.jobs) as pool:
                yield from balance_figures(pool, name, call.duels)


def _arena_figures(call: Namespace) -> Iterator[Figure]:
    matchups = [(attacker, defender) for attacker in chess.PIECE_TYPES for defender in chess.PIECE_TYPES]
    with ProcessPoolExecutor(call.jobs) as pool:
        even = {each: _bouts(pool, each, GUARDED, call.duels) for each in matchups}
        yield from _even_figures({each: _share(bouts) for each, bouts in even.items()}, call.duels)
        seconds = statistics.median(bout.seconds for bouts in even.values() for bout in bouts)
        yield Figure("Median duel", seconds, "s", at_most=15)
        hidden = [
            bout for each in matchups for bout in _bouts(pool, each, GUARDED, call.duels // 16 + 1, True)
        ]
        yield Figure(
            "Median duel against a bot that hides",
            statistics.median(b.seconds for b in hidden),
            "s",
            at_most=15,
        )
        for attacker in set(chess.PIECE_TYPES) - {chess.KING}:
            gains = {
                defender: _gain(
                    (attacker, defender), _bouts(pool, (attacker, defender), UNGUARDED, call.duels // 2)
                )
                for defender in set(chess.PIECE_TYPES) - {chess.KING}
            }
            worst = min(gains, key=gains.__getitem__)
            name = f"Pawns gained by taking unguarded, least: {_named((attacker, worst))}"
            yield Figure(name, gains[worst], "", at_least=0)
        games = max(4, call.duels // 4)
        share = 100 * sum(pool.map(thinker_wins, range(games))) / games
        yield Figure(f"Games won by better chess with worse aim, of {games}", share, "%", at_least=50)


def _bouts(
    pool: Executor, matchup: Pieces, percents: tuple[int, int], count: int, hides: bool = False
) -> list[SparringResult]:
    return list(pool.map(partial(matchup_bout, matchup, percents, hides=hides), range(count), chunksize=8))


def _share(bouts: list[SparringResult]) -> float:
    return 100 * sum(bout.winner == ATTACKER for bout in bouts) / len(bouts)


def _gain(matchup: Pieces, bouts: list[SparringResult]) -> float:
    won = _share(bouts) / 100
    return won * WORTH[matchup[1]] - (1 - won) * WORTH[matchup[0]]


def _even_figures(shares: dict[Pieces, float], duels: int) -> Iterator[Figure]:
    slack = 5 * (math.sqrt(max(1, DUELS_FOR_TOLERANCE / duels)) - 1)
    for (attacker, defender), share in shares.items():
        least, most = (45, 55) if attacker == defender else (15, 85)
        if WORTH[attacker] != WORTH[defender]:
            least, most = (50, most) if WORTH[attacker] > WORTH[defender] else (least, 50)
        yield Figure(
            f"Attacker's wins, {_named((attacker, defender))}", share, "%", least - slack, most + slack
        )


def _named(matchup: Pieces) -> str:
    return " on ".join(map(chess.piece_name, matchup))
