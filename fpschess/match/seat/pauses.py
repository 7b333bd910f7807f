"""Reports when a seat's game stops and goes on, whether the referee said so or fell silent."""

from fpschess.match import events as e
from fpschess.match.game.absence import GRACE_S
from fpschess.match.seat.view import View


class Pauses:
    def __init__(self) -> None:
        self._reason: e.PauseReason | None = None

    def note_absence(self) -> None:
        """This program has started again in mid-game, so it was itself away."""
        self._reason = "absence"

    def follow(self, view: View) -> list[e.Event]:
        old = self._reason
        if view.phase != "playing":
            self._reason = "absence" if view.phase == "suspended" else None
            return []
        self._reason = "absence" if view.is_interrupted else "agreed" if view.is_paused else None
        if self._reason == old:
            return []
        if self._reason is None:
            return [e.Resumed(view.fen)]
        return [
            e.Paused(GRACE_S if self._reason == "absence" and _has_countdown(view) else None, self._reason)
        ]


def _has_countdown(view: View) -> bool:
    if absences := view.game.absences:
        return any(each.until is not None for each in absences)
    return not view.member.by_invite
