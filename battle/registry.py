"""Every kind of duel. A set-up's type says which kind it is for."""

from collections.abc import Callable
from typing import Any, TypeAlias

from battle.arena.duel import ArenaDuel
from battle.arena.setup import ArenaSetup
from battle.duel import Duel
from battle.pong.duel import PongDuel
from battle.pong.state import PongSetup

Setup: TypeAlias = ArenaSetup | PongSetup
AnyDuel: TypeAlias = Duel[Any, Any]

_KINDS: dict[type[Setup], Callable[[Any], AnyDuel]] = {ArenaSetup: ArenaDuel, PongSetup: PongDuel}


def kind_of(setup: Setup) -> str:
    return str(setup.__struct_config__.tag)


def duel_for(setup: Setup) -> AnyDuel:
    return _KINDS[type(setup)](setup)
