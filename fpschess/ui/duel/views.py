"""The view of each kind of duel, and the report on its end."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from battle.arena.duel import ArenaDuel
from battle.duel import Sighting
from battle.four_in_a_row.duel import FourInARow
from battle.mate_race.duel import MateRace
from battle.memory.duel import Memory
from battle.pong.duel import PongDuel
from battle.quick_draw.duel import QuickDraw
from battle.sea_battle.duel import SeaBattle
from fpschess.match.kinds.kind import AnyDuel
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.arena.report import arena_report
from fpschess.ui.duel.arena.view import ArenaView
from fpschess.ui.duel.bout import Bout, Vantage
from fpschess.ui.duel.ending.report import DuelReport, Evidence
from fpschess.ui.duel.pong.view import PongView, pong_report
from fpschess.ui.duel.turns.four_in_a_row import RackView
from fpschess.ui.duel.turns.mate_race import RaceView
from fpschess.ui.duel.turns.memory import MemoryView
from fpschess.ui.duel.turns.quick_draw import DrawView
from fpschess.ui.duel.turns.sea_battle import SeaView
from fpschess.ui.duel.turns.view import TurnView
from fpschess.ui.hints import Hint
from fpschess.wiring.table import Table
from netcode.samples import Glimpse


class DuelView(Protocol):
    advice: str
    """One line, for a player's first duel."""
    is_first_person: bool
    """If so, the board's camera dives into the piece first."""
    stands_aside: bool
    """Whether its scene makes room for the ending's card."""
    vantages: tuple[Vantage, ...]
    """Those that it offers to one who does not fight."""

    @property
    def vantage(self) -> Vantage: ...

    def look_from(self, vantage: Vantage, seen: Sighting[Any, Any]) -> None: ...

    def fly(self, app: App, actions: Actions) -> None:
        """Moves a free camera."""

    def forget(self) -> None:
        """The next frame does not follow from the last."""

    def controls(self, app: App) -> list[Hint]: ...

    def steer(self, app: App, table: Table, seat: View, glimpse: Glimpse[Any, Any], is_live: bool) -> bool:
        """Hands this frame's input to the seat, unless it is meant for something else. Says whether the
        player did what tells that they are ready."""

    def frame(self, app: App, seen: Sighting[Any, Any], arrival: float, fallen_s: float) -> Scene:
        """`arrival` runs from 0 to 1 as the camera comes in; `fallen_s` is the time since the loser fell."""


class _Entry(NamedTuple):
    view: Callable[[Any, int, Bout], DuelView]
    report: Callable[[Any, Any, Evidence], DuelReport]


def _of_turns(view: type[TurnView[Any, Any]]) -> _Entry:
    return _Entry(view, lambda duel, moment, evidence: view.report(duel, moment.state))


_ENTRIES: dict[type, _Entry] = {
    ArenaDuel: _Entry(ArenaView, arena_report),
    PongDuel: _Entry(PongView, pong_report),
    FourInARow: _of_turns(RackView),
    SeaBattle: _of_turns(SeaView),
    QuickDraw: _of_turns(DrawView),
    Memory: _of_turns(MemoryView),
    MateRace: _of_turns(RaceView),
}


def view_for(duel: AnyDuel, side: int, bout: Bout) -> DuelView:
    return _ENTRIES[type(duel)].view(duel, side, bout)


def report_on(duel: AnyDuel, world: object, evidence: Evidence) -> DuelReport:
    return _ENTRIES[type(duel)].report(duel, world, evidence)
