"""Duels of the kinds that need no arena, between bots and with no network: their lengths, odds and levels."""

import math
import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial

import chess

from battle.duel import ATTACKER, DEFENDER
from battle.sea_battle import fleets, tuning
from battle.sea_battle.duel import SeaBattle
from battle.sea_battle.state import Sea, SeaSetup
from battle.turns import Plan, TurnDuel
from benchmarks.figures import Figure
from benchmarks.simulated.sparring import bots_for, fight
from chess_rules.board import DuelBoard
from fpschess.match.duels.turns import LINGER_S
from fpschess.match.kinds.kind import Capture, Contender, Matchup
from fpschess.match.kinds.registry import KINDS, KindName
from simulator.duels import LEVEL
from simulator.turns import played_out, steps_of

SHORTEST_SHARE = 0.75
"""Of the length that a kind is meant to have. Much less would not be that game."""
ODDS_SLACK = 5
"""In points, beside what chance allows."""
MOST_SHOTS, RANDOM_SHOTS = 48, 97


def matchup_between(attacker: chess.PieceType, defender: chess.PieceType, percent: int = 100) -> Matchup:
    """`percent` is the defender's."""
    pieces = (chess.Piece(attacker, chess.WHITE), 100), (chess.Piece(defender, chess.BLACK), percent)
    first, second = (Contender(piece, chess.BB_EMPTY, False, each) for piece, each in pieces)
    return Matchup(first, second, is_champions=True)


EVEN = matchup_between(chess.KNIGHT, chess.KNIGHT)
UNEVEN = {
    "rook on knight": matchup_between(chess.ROOK, chess.KNIGHT),
    "pawn on queen": matchup_between(chess.PAWN, chess.QUEEN),
    "pawn on unguarded pawn": matchup_between(chess.PAWN, chess.PAWN, 60),
}


def settled(name: KindName, matchup: Matchup, levels: Sequence[int], seed: int) -> tuple[int, float]:
    """The winner, and the seconds from the countdown's end."""
    kind = KINDS[name]
    duel = kind.duel(kind.set_up(matchup, Capture(DuelBoard(), chess.Move.null(), {}, "", seed)))
    if isinstance(duel, TurnDuel):
        last = played_out(duel, levels, seed)
        return last.state.winner, last.at_ms / 1000 + LINGER_S
    bout = fight(duel, bots_for(duel, levels, seed))
    return bout.winner, bout.seconds


def higher_wins(name: KindName, level: int, seed: int) -> bool:
    side = seed % 2
    return settled(name, EVEN, (level - side, level - 1 + side), seed)[0] == side


def balance_figures(pool: Executor, name: KindName, duels: int) -> Iterator[Figure]:
    """With under 1000 duels, the attacker's tolerance widens with the square root."""
    kind, title = KINDS[name], KINDS[name].words.title

    def play(matchup: Matchup) -> tuple[float, float]:
        results = pool.map(partial(settled, name, matchup, (LEVEL, LEVEL)), range(duels), chunksize=8)
        winners, seconds = zip(*results, strict=True)
        return 100 * winners.count(ATTACKER) / duels, statistics.median(seconds)

    (share, seconds), slack = play(EVEN), 5 * (math.sqrt(max(1, 1000 / duels)) - 1)
    yield Figure(
        f"{title}: median duel", seconds, "s", kind.median_s and SHORTEST_SHARE * kind.median_s, kind.median_s
    )
    yield Figure(f"{title}: attacker's wins, equal pieces", share, "%", 45 - slack, 60 + slack)
    for label, matchup in UNEVEN.items():
        expected, slack = 100 / (1 + math.exp(-kind.log_odds(matchup))), ODDS_SLACK + 100 / math.sqrt(duels)
        words = f"{title}: attacker's wins, {label} (its odds say {expected:.0f}%)"
        yield Figure(words, play(matchup)[0], "%", expected - slack, expected + slack)


def level_figures(pool: Executor, name: KindName, duels: int) -> Iterator[Figure]:
    for level in range(2, 6):
        wins = sum(pool.map(partial(higher_wins, name, level), range(duels), chunksize=8))
        yield Figure(
            f"{KINDS[name].words.title}: level {level} beats {level - 1}",
            100 * wins / duels,
            "%",
            at_least=65,
        )
    if KINDS[name].setup_type is SeaSetup:
        best, blind = (
            statistics.median(pool.map(partial(shots_to_sink, each), range(duels), chunksize=8))
            for each in (5, 1)
        )
        yield Figure("Shots in which level 5 sinks a full fleet, median", best, "", at_most=MOST_SHOTS)
        yield Figure("Control: the same with random fire", blind, "", RANDOM_SHOTS - 3, RANDOM_SHOTS + 3)


class _Harmless:
    """It is told where the other's ships are, and fires at them last, so it never ends the battle."""

    def __init__(self) -> None:
        self.ships: set[fleets.Square] = set()

    def plan(self, seen: Sea) -> Plan:
        untried = set(fleets.squares_of(tuning.FULL.size)) - seen.tried_by(DEFENDER)
        return Plan(str(min(untried - self.ships or untried)), 0)


def shots_to_sink(level: int, seed: int) -> int:
    full, other = tuning.FULL, _Harmless()
    duel = SeaBattle(SeaSetup(full.size, (full.fleet, full.fleet), 0, full.round_ms, is_alternate=True))
    for _, sea in steps_of(duel, [duel.bot(ATTACKER, level, 2 * seed + 1), other], seed):
        other.ships = fleets.covered(sea.fleets[ATTACKER])
    return len(sea.fired_by(ATTACKER))
