"""All that was promised to the players of one game, to which their stores are held in the end."""

from chess_rules.outcome import Outcome
from fpschess.match import events as e
from fpschess.match.options import COLORS, Color, opposite
from fpschess.match.record import Record
from fpschess.match.state import DuelResult, Game


class SoakError(AssertionError):
    pass


class Ledger:
    def __init__(self, seed: int) -> None:
        self.warnings: list[str] = []
        """The stores'. One comes when a copy had to be set aside, which no mishap here excuses."""
        self._seed = seed
        self._moves: set[tuple[str, int, str, DuelResult | None]] = set()
        self._outcomes: set[tuple[str, Outcome]] = set()
        self._healths: dict[tuple[str, int, Color], int] = {}

    def error(self, failure: str) -> SoakError:
        return SoakError(f"seed {self._seed}: {failure}")

    def note_shown(self, game: Game, event: e.Event) -> None:
        """By a program whose disk works."""
        if isinstance(event, e.Move):
            self._moves.add((game.id, event.ply, event.uci, event.duel))
        elif isinstance(event, e.Over):
            self._outcomes.add((game.id, Outcome(event.result, event.reason)))

    def note_hit(self, game: Game, hit: e.Hit) -> None:
        key = game.id, len(game.plies), hit.target
        if hit.health > self._healths.get(key, hit.health):
            raise self.error("health came back")
        self._healths[key] = hit.health

    def forgive_hits(self) -> None:
        """Only the host's disk holds a duel, so one that has failed may give health back."""
        self._healths.clear()

    def check_health(self, game: Game) -> None:
        """`game` is the referee's, at rest. White had its first move."""
        attacker = COLORS[len(game.plies) % 2]
        for color, field in ((attacker, "attacker_health"), (opposite(attacker), "defender_health")):
            shown = self._healths.get((game.id, len(game.plies), color))
            if shown is None or game.outcome:
                continue
            if game.duel is None or game.duel.checkpoint.world[field] > shown:
                raise self.error("health came back")

    def check_kept(self, game_id: str, record: Record | None) -> None:
        plies = record.game.plies if record else ()
        stored = {(game_id, number, ply.uci, ply.duel) for number, ply in enumerate(plies, 1)}
        if any(move[0] == game_id and move not in stored for move in self._moves):
            raise self.error("an announced move is gone")
        outcome = record.game.outcome if record else None
        if any(of == game_id and shown != outcome for of, shown in self._outcomes):
            raise self.error("an announced result is gone")

    def check_copies(self, game_id: str, first: Record, second: Record) -> None:
        if (first.game.plies, first.game.outcome) != (second.game.plies, second.game.outcome):
            raise self.error("the stored copies differ")
        self.check_kept(game_id, first)
        if self.warnings:
            raise self.error(f"a store warned: {self.warnings[0]}")
