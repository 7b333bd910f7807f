"""How duels open, over the captures of played games: for bots, and for newcomers who do little."""

import itertools
import math
import statistics
from argparse import Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple, get_args

import chess

from battle.arena.duel import ArenaDuel
from battle.arena.sight import see_each_other
from battle.arena.state import Fighter, World
from battle.duel import SIDES, TICKS_PER_S, Bot
from benchmarks.figures import Figure
from benchmarks.simulated.newcomers import HESITATION_S, HOLDS_FIRE, RUNS_AHEAD, Hesitator
from benchmarks.simulated.sparring import bots_for, duel_at, fight, ticks_of
from chess_rules.board import DuelBoard
from chess_rules.outcome import outcome_on
from fpschess.match.options import Loadout, Options
from fpschess.match.state import Ply
from fpschess.players.chess_bot import think
from fpschess.wiring.arenas import load_arenas
from simulator.duels import LEVEL

Capture = tuple[str, str]
"""A FEN, and the move."""

CAPTURES_PER_DUEL = 5
"""So the default of 200 duels is 1,000 captures. An arena that is no board takes a fifth of them."""
CHESS_LEVEL, MOST_PLIES = 2, 160
HOLDS_FIRE_S, RUNS_S, GETS_CLEAR_M = 3, 2, 6.0


class OpeningTrial(NamedTuple):
    is_in_sight: bool
    held_fire_hits: bool
    first_hit_s: float
    seconds: float
    is_hesitator_unhurt: bool
    gets_clear: bool


def captures_of_game(seed: int) -> list[Capture]:
    """The chess bot against itself."""
    board, options, captures = DuelBoard(), Options(duel="off"), []
    plies: tuple[Ply, ...] = ()
    while not outcome_on(board) and len(plies) < MOST_PLIES:
        ply = Ply(think(options, plies, CHESS_LEVEL, seed * MOST_PLIES + len(plies)))
        if board.is_capture(ply.move):
            captures.append((board.fen(), ply.uci))
        board.push(ply.move)
        plies += (ply,)
    return captures


def opening_of(options: Options, seed: int, capture: Capture) -> OpeningTrial:
    duel = duel_at(DuelBoard(capture[0]), chess.Move.from_uci(capture[1]), options)
    assert isinstance(duel, ArenaDuel), "only an arena has an opening"
    (start, places), side = duel.opening(), seed % 2

    def after(seconds: float, players: Sequence[Bot[Fighter, World]]) -> tuple[list[bool], list[float]]:
        """Who is hurt by then, and how far each has come."""
        *_, (world, fighters, _, _) = itertools.islice(ticks_of(duel, players), round(seconds * TICKS_PER_S))
        hurt = [world.health(each) < start.health(each) for each in SIDES]
        return hurt, [
            math.hypot(now.x - then.x, now.z - then.z) for now, then in zip(fighters, places, strict=True)
        ]

    bout, pair = fight(duel, bots_for(duel, (LEVEL, LEVEL), seed)), bots_for(duel, (LEVEL, LEVEL), seed)
    pair[side] = Hesitator(pair[side])
    return OpeningTrial(
        see_each_other(duel.terrain, *places),
        any(after(HOLDS_FIRE_S, [HOLDS_FIRE, HOLDS_FIRE])[0]),
        bout.first_hit_s,
        bout.seconds,
        not after(HESITATION_S, pair)[0][side],
        after(RUNS_S, [RUNS_AHEAD, RUNS_AHEAD])[1][side] > GETS_CLEAR_M,
    )


def measure(call: Namespace) -> Iterator[Figure]:
    count = CAPTURES_PER_DUEL * call.duels
    played = itertools.chain.from_iterable(map(captures_of_game, range(count)))
    captures = list(itertools.islice(played, count))
    with ProcessPoolExecutor(call.jobs) as pool:
        for (name, arena), loadout in itertools.product(load_arenas().items(), get_args(Loadout)):
            some = captures if arena.square_m else captures[::CAPTURES_PER_DUEL]
            play = partial(opening_of, Options(arena=name, loadout=loadout))
            openings = list(pool.map(play, itertools.count(), some, chunksize=8))
            yield from _figures(
                f"{name.title()}, {loadout}, {len(some)} captures", openings, bool(arena.square_m)
            )


def _figures(name: str, openings: list[OpeningTrial], is_board: bool) -> Iterator[Figure]:
    """The pace has targets on the board alone: the other arenas are there to be different."""
    first_hit, length = ((1.5, 4), (6, 15)) if is_board else ((None, None), (None, 15))
    in_sight, held_fire_hits, first_hits_s, seconds, unhurt, gets_clear = zip(*openings, strict=True)
    yield Figure(f"{name}: start in sight", sum(in_sight), "", at_most=0)
    yield Figure(f"{name}: two who hold fire hit", sum(held_fire_hits), "", at_most=0)
    yield Figure(f"{name}: bots' first hit, median", statistics.median(first_hits_s), "s", *first_hit)
    yield Figure(f"{name}: bots' duel, median", statistics.median(seconds), "s", *length)
    yield Figure(f"{name}: unhurt after hesitating {HESITATION_S} s", 100 * statistics.mean(unhurt), "%", 90)
    yield Figure(
        f"{name}: running ahead goes {GETS_CLEAR_M:.0f} m", 100 * statistics.mean(gets_clear), "%", 90
    )
