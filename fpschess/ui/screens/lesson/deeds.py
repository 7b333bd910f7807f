"""What the player has done in one chapter of the lesson, as the game itself shows it."""

from battle.arena.tuning import ABILITIES_WAIT_TICKS
from fpschess.match.seat.view import View
from fpschess.match.state import DuelResult
from fpschess.players.tutor import are_in_sight, is_hurt
from fpschess.ui.board.stakes import Stakes

_POINTED_S = 0.5


class Deeds:
    def __init__(self) -> None:
        self.moves: list[str] = []
        """Both sides', in UCI, with a capture that is still being fought for."""
        self.duel: DuelResult | None = None
        self.hidden_s = 0.0
        """For how long the fighter has been out of sight, after it was hit."""
        self.has_used_ability = False
        """In this very frame."""
        self.weighed: dict[tuple[str, int], str] = {}
        """The attacker's health at each capture that was pointed at, by its UCI and the plies before it."""
        self._pointed_s, self._cooldown_ticks = 0.0, 0

    def has_weighed(self, uci: str, after_plies: int = 0) -> bool:
        return (uci, after_plies) in self.weighed

    def follow(self, view: View, stakes: Stakes | None, step_s: float) -> None:
        game = view.game
        self.moves = [each.uci for each in (*game.plies, game.duel) if each]
        self.duel = next((ply.duel for ply in game.plies if ply.duel), None)
        self._pointed_s = self._pointed_s + step_s if stakes else 0.0
        if stakes and self._pointed_s >= _POINTED_S:
            self.weighed[stakes.capture.uci(), len(game.plies)] = stakes.strengths[0]
        if (samples := view.timed_duel) and not view.is_paused:
            before, self._cooldown_ticks = self._cooldown_ticks, samples.own[-1].cooldown_ticks
            self.has_used_ability = self._cooldown_ticks > before + ABILITIES_WAIT_TICKS
            is_hidden = is_hurt(samples, samples.side) and not are_in_sight(samples)
            self.hidden_s = self.hidden_s + step_s if is_hidden else 0.0
