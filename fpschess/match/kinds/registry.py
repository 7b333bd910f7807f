"""Every kind of duel. Outside its own files, only this one and the table of views name a kind."""

from typing import Literal, TypeAlias

from battle.arena.setup import ArenaSetup
from battle.four_in_a_row.state import RackSetup
from battle.mate_race.state import RaceSetup
from battle.memory.state import MemorySetup
from battle.pong.state import PongSetup
from battle.quick_draw.state import DrawSetup
from battle.sea_battle.state import SeaSetup
from fpschess.match.kinds import four_in_a_row, mate_race, memory, pong, quick_draw, sea_battle
from fpschess.match.kinds.arena import entry as arena
from fpschess.match.kinds.kind import AnyDuel, Kind

KindName = Literal["arena", "pong", "four-in-a-row", "sea-battle", "quick-draw", "memory", "mate-race"]
Setup: TypeAlias = ArenaSetup | PongSetup | RackSetup | SeaSetup | DrawSetup | MemorySetup | RaceSetup

KINDS: dict[KindName, Kind] = {
    "arena": arena.KIND,
    "pong": pong.KIND,
    "four-in-a-row": four_in_a_row.KIND,
    "sea-battle": sea_battle.KIND,
    "quick-draw": quick_draw.KIND,
    "memory": memory.KIND,
    "mate-race": mate_race.KIND,
}
USUAL: KindName = "arena"
COUCH_KINDS = tuple(name for name, kind in KINDS.items() if not kind.is_first_person)
"""Those that need no split screen. A couch has the first, or a mix of them all, unless told otherwise."""

_BY_SETUP = {kind.setup_type: kind for kind in KINDS.values()}


def kind_of(setup: Setup) -> Kind:
    return _BY_SETUP[type(setup)]


def duel_for(setup: Setup) -> AnyDuel:
    return kind_of(setup).duel(setup)
