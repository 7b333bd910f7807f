"""What a seed decides about a game before it begins, and a player who keeps to that."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

import chess

from chess_rules.board import BOARDS, DuelBoard
from chess_rules.clocks import TimeControl
from fpschess.match import messages as m
from fpschess.match.kinds.registry import USUAL
from fpschess.match.options import DuelKind, Loadout, Options
from fpschess.match.seat.view import View
from fpschess.wiring.arenas import load_arenas
from simulator.network import Conditions

Ending = Literal["resignation", "flag", "draw", "abandonment"]

_DUELS: tuple[DuelKind, ...] = (USUAL, USUAL, USUAL, *get_args(DuelKind))
_ASK_AGAIN_S = 1.0


@dataclass
class Script:
    options: Options
    link: Conditions
    ending: Ending
    """If the board has not ended the game by `late_ply`."""
    late_ply: int
    last_asked_at: int | None = None
    """How many plies there were when a player last did what may end the game."""

    @classmethod
    def drawn(cls, chance: random.Random) -> "Script":
        """The handicaps keep a duel to a few hits."""
        ending, duel = chance.choice(get_args(Ending)), chance.choice(_DUELS)
        options = Options(
            "random",
            clock=TimeControl(20, 0) if ending == "flag" else chance.choice((TimeControl(600, 2), None)),
            rules=chance.choice(list(BOARDS)),
            duel=duel,
            loadout=chance.choice(get_args(Loadout)),
            arena=chance.choice(sorted(load_arenas())),
            handicap=(chance.randint(10, 40), chance.randint(10, 40)),
        )
        link = Conditions(chance.uniform(0, 0.2), chance.uniform(0, 0.05), chance.uniform(0, 0.2), 0.05)
        return cls(options, link, ending, chance.randint(40, 200 if duel == "off" else 80))


class Woodpusher:
    """Plays at random, but misses no mate in one and no king that can be taken."""

    def __init__(self, script: Script, seed: int) -> None:
        self._script, self._chance = script, random.Random(seed)
        self._quiet_until = -float("inf")

    def play(self, view: View, now: float) -> Iterator[m.Request]:
        if view.phase != "playing" or view.is_paused or now < self._quiet_until:
            return
        script, offer = self._script, view.game.offer
        if offer and offer.by != view.color:
            yield self._last(m.Reply(offer.number, True), view, now)
        elif not view.may_move or offer:
            return
        elif len(view.entries) < script.late_ply or script.ending == "abandonment":
            yield self._move(view)
        elif script.ending == "flag":
            script.last_asked_at = len(view.entries)
        else:
            yield self._last(m.Resign() if script.ending == "resignation" else m.Propose("draw"), view, now)

    def _last(self, request: m.Request, view: View, now: float) -> m.Request:
        self._script.last_asked_at, self._quiet_until = len(view.entries), now + _ASK_AGAIN_S
        return request

    def _move(self, view: View) -> m.Move:
        board = view.options.variant.board(view.fen)
        moves = list(board.legal_moves)
        if winning := [move for move in moves if _wins(board, move)]:
            self._script.last_asked_at = len(view.entries)
        return m.Move(len(view.entries) + 1, self._chance.choice(winning or moves).uci())


def _wins(board: DuelBoard, move: chess.Move) -> bool:
    board.push(move)
    wins = board.is_variant_end() or board.is_checkmate()
    board.pop()
    return wins
