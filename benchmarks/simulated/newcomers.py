"""Players who do what people do in their first duel, which no bot does."""

from battle.arena.state import Fighter, World
from battle.duel import FIRE, FORWARD, TICKS_PER_S, Bot, Command, Sighting

HESITATION_S = 2


class Presser:
    """Holds those buttons, and never touches the mouse."""

    def __init__(self, buttons: int) -> None:
        self._buttons = buttons

    def command(self, scene: Sighting[Fighter, World]) -> Command:
        return Command.of(self._buttons, scene.own.yaw, scene.own.pitch)


class Hesitator:
    """Does nothing at first, and then plays as that bot does."""

    def __init__(self, later: Bot[Fighter, World]) -> None:
        self._later = later

    def command(self, scene: Sighting[Fighter, World]) -> Command:
        is_awake = scene.world.age_ticks >= HESITATION_S * TICKS_PER_S
        return (self._later if is_awake else Presser(0)).command(scene)


HOLDS_FIRE, RUNS_AHEAD = Presser(FIRE), Presser(FORWARD)
