"""The view of each kind of duel, and the report on its end."""

from collections.abc import Callable
from typing import Any, Protocol

from battle.arena.duel import ArenaDuel
from battle.duel import Sighting
from battle.pong.duel import PongDuel
from battle.registry import AnyDuel
from fpschess.render.scene import Scene
from fpschess.store.settings import Keys
from fpschess.ui.app import App
from fpschess.ui.duel.arena.view import ArenaView
from fpschess.ui.duel.bout import Bout, Vantage
from fpschess.ui.duel.ending.report import Evidence, Report, arena_report, pong_report
from fpschess.ui.duel.pong_view import PongView
from fpschess.ui.hints import Hint
from fpschess.wiring.table import Table
from netcode.samples import Glimpse


class DuelView(Protocol):
    advice: str
    """One line, for a player's first duel."""
    is_first_person: bool
    """If so, the board's camera dives into the piece first."""
    vantages: tuple[Vantage, ...]
    """Those that it offers to one who does not fight."""

    @property
    def vantage(self) -> Vantage: ...

    def look_from(self, vantage: Vantage, seen: Sighting[Any, Any]) -> None: ...

    def fly(self, app: App, keys: Keys) -> None:
        """Moves a free camera."""

    def forget(self) -> None:
        """The next frame does not follow from the last."""

    def controls(self, keys: Keys) -> list[Hint]: ...

    def steer(self, app: App, table: Table, serial: int, glimpse: Glimpse[Any, Any], is_live: bool) -> bool:
        """Hands this frame's input to the seat, unless it is meant for something else. Says whether the
        player did what tells that they are ready."""

    def frame(self, app: App, seen: Sighting[Any, Any], arrival: float, fallen_s: float) -> Scene:
        """`arrival` runs from 0 to 1 as the camera comes in; `fallen_s` is the time since the loser fell."""


_VIEWS: dict[type, Callable[[Any, int, Bout], DuelView]] = {ArenaDuel: ArenaView, PongDuel: PongView}
_REPORTS: dict[type, Callable[[Any, Any, Evidence], Report]] = {
    ArenaDuel: arena_report,
    PongDuel: pong_report,
}


def view_for(duel: AnyDuel, side: int, bout: Bout) -> DuelView:
    return _VIEWS[type(duel)](duel, side, bout)


def report_on(duel: AnyDuel, world: object, evidence: Evidence) -> Report:
    return _REPORTS[type(duel)](duel, world, evidence)
