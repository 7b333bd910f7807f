"""Stages a game's duels, and opens each of their stretches."""

import random
from collections.abc import Callable, Collection, Mapping
from typing import Any

import chess
from msgspec.structs import replace

from battle.arena.setup import Arena
from battle.duel import TICKS_PER_S
from battle.turns import TurnDuel
from chess_rules.board import DuelBoard
from fpschess.match.duels.checkpoints import standing_of
from fpschess.match.duels.matchup import matchup_of, with_pieces
from fpschess.match.duels.staging import pending_in
from fpschess.match.duels.stretch import BRIEFING_S, CHOOSING_S, COUNTDOWN_S, LAST_CHOICE_S, Occasion, Stretch
from fpschess.match.duels.timed import TimedStretch, without_tactics
from fpschess.match.duels.turns import TurnStretch
from fpschess.match.kinds.kind import Capture, Kind, Matchup
from fpschess.match.kinds.registry import Setup, duel_for, kind_of
from fpschess.match.options import COLORS, Color, color_of, opposite, turn_of
from fpschess.match.refusals import RefusedError
from fpschess.match.state import Game, PendingDuel
from netcode.authority import Authority
from netcode.schedule import Schedule


class Stretches:
    """One for a room, so that no packet of one game's duel is taken for another's."""

    def __init__(
        self,
        arenas: Mapping[str, Arena],
        authority_type: type[Authority[Any, Any]] = Authority,
        setup: Setup | None = None,
    ) -> None:
        """`setup` takes the place of the one that a capture would bring."""
        self.arenas, self.authority_type, self._setup = arenas, authority_type, setup
        self._serial = 0

    def set_up(self, kind: Kind, matchup: Matchup, capture: Capture) -> Setup:
        return self._setup or kind.set_up(matchup, capture)

    def next_serial(self) -> int:
        self._serial = (self._serial + 1) % 0x10000
        return self._serial


class Stager:
    """One for a game."""

    def __init__(
        self,
        stretches: Stretches,
        chance: random.Random,
        has_tactics: Callable[[Game], bool],
        is_couch: bool,
        unbriefed: Collection[tuple[Color, str]],
    ) -> None:
        """`has_tactics` says whether both fighters' programs have that feature just then. `unbriefed` get
        time to read the controls before their first duel of that kind."""
        self._stretches, self._chance, self._has_tactics = stretches, chance, has_tactics
        self._is_couch, self._unbriefed = is_couch, set(unbriefed)
        self._chosen: dict[chess.Color, chess.PieceType] = {}

    def stage(self, game: Game, board: DuelBoard, capture: chess.Move) -> PendingDuel:
        pending = pending_in(self._setup_for(game, board, capture), capture)
        briefings = {(color, kind_of(pending.setup).name) for color in COLORS} & self._unbriefed
        self._unbriefed -= briefings
        return replace(pending, unready=tuple(each for each in COLORS if each in dict(briefings)))

    def choose(self, game: Game, color: Color, piece: str) -> None:
        """It holds from now on. Raises RefusedError."""
        if not game.offers_pieces:
            raise RefusedError(
                "phase", "Pieces are chosen only in a game of duels only, before an arena duel."
            )
        self._chosen[turn_of(color)] = chess.PIECE_NAMES.index(piece)

    def recast(self, stretch: Stretch, game: Game, board: DuelBoard, now: float) -> Stretch:
        """With the pieces that are now chosen, if there is time. The fight begins when it would have."""
        left_s, capture = stretch.countdown_s(now), chess.Move.from_uci(stretch.duel.uci)
        if left_s < LAST_CHOICE_S or (setup := self._setup_for(game, board, capture)) == stretch.duel.setup:
            return stretch
        pending = replace(pending_in(setup, capture), unready=stretch.duel.unready)
        return self._opened(pending, game, board, now, left_s)

    def open(self, game: Game, board: DuelBoard, now: float, lead_s: float) -> Stretch:
        """`lead_s` passes before the countdown. Release 0.1.0 would take it for a briefing."""
        assert game.duel, "only a duel that has been staged is opened"
        pending, lead_s = (
            (game.duel, lead_s) if self._has_tactics(game) else (without_tactics(game.duel), 0.0)
        )
        lead_s += BRIEFING_S if pending.unready else CHOOSING_S * bool(lead_s and game.offers_pieces)
        return self._opened(pending, game, board, now, lead_s + COUNTDOWN_S)

    def _opened(
        self, pending: PendingDuel, game: Game, board: DuelBoard, now: float, countdown_s: float
    ) -> Stretch:
        self._recall_choices(pending, board)
        ticks, attacker = round(countdown_s * TICKS_PER_S), color_of(board.turn)
        schedule = Schedule(self._stretches.next_serial(), now, ticks, game.options.rate)
        occasion = Occasion(len(game.plies) + 1, (attacker, opposite(attacker)), schedule)
        pending, duel = replace(pending, schedule=schedule), duel_for(pending.setup)
        if isinstance(duel, TurnDuel):
            return TurnStretch(pending, occasion, duel, self._chance.getrandbits(64))
        standing = standing_of(pending.checkpoint, duel)
        return TimedStretch(pending, occasion, self._stretches.authority_type(duel, schedule, standing))

    def _setup_for(self, game: Game, board: DuelBoard, capture: chess.Move) -> Setup:
        kind, seed = game.next_kind, self._chance.getrandbits(32)
        matchup = matchup_of(board, capture, game.options, self._has_tactics(game))
        return self._stretches.set_up(
            kind,
            with_pieces(matchup, self._chosen) if kind.chosen_pieces else matchup,
            Capture(board, capture, self._stretches.arenas, game.options.arena, seed, self._is_couch),
        )

    def _recall_choices(self, pending: PendingDuel, board: DuelBoard) -> None:
        """For a game that goes on from the store."""
        for color, name in zip((board.turn, not board.turn), pending.pieces, strict=False):
            self._chosen.setdefault(color, chess.PIECE_NAMES.index(name))
