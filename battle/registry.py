"""Every kind of duel. A set-up's type says which kind it is for."""

from collections.abc import Callable
from typing import Any, TypeAlias

from battle.arena.duel import ArenaDuel
from battle.arena.setup import ArenaSetup
from battle.duel import Duel

Setup: TypeAlias = ArenaSetup
AnyDuel: TypeAlias = Duel[Any, Any]

_KINDS: dict[type[Setup], Callable[[Any], AnyDuel]] = {ArenaSetup: ArenaDuel}


def duel_for(setup: Setup) -> AnyDuel:
    return _KINDS[type(setup)](setup)
