"""A duel's last tick can leave its winner in the air. In the ending it comes down on what is under it."""

from msgspec.structs import replace

from battle.arena.duel import ArenaDuel
from battle.arena.geometry import angles_to
from battle.arena.movement import travel
from battle.arena.sight import chest, eye
from battle.arena.state import Fighter
from battle.duel import ATTACKER, MAX_PITCH, TICKS_PER_S, Command

_LONGEST_S = 2


class Landing:
    def __init__(self, duel: ArenaDuel, side: int, winner: Fighter) -> None:
        self._side = side
        self._path = [replace(winner, vx=0.0, vy=min(0.0, winner.vy), vz=0.0)]
        for _ in range(_LONGEST_S * TICKS_PER_S):
            last = self._path[-1]
            x, y, z, _, vy, _ = travel(duel.terrain, duel.setup.kits[side], last, Command(0, 0.0), 0)
            self._path.append(replace(last, x=x, y=y, z=z, vy=vy))
            if not vy:
                break

    @property
    def at_rest(self) -> Fighter:
        return self._path[-1]

    def applied(self, fighters: tuple[Fighter, Fighter], fallen_s: float) -> tuple[Fighter, Fighter]:
        """Both fighters, with the winner as far down as it has come by then. Its gaze stays on the loser."""
        at = self._path[min(round(fallen_s * TICKS_PER_S), len(self._path) - 1)]
        winner, loser = fighters[self._side], chest(fighters[1 - self._side])
        raised = angles_to(eye(at), loser)[1] - angles_to(eye(self._path[0]), loser)[1]
        pitch = max(-MAX_PITCH, min(MAX_PITCH, winner.pitch + raised))
        winner = replace(winner, x=at.x, y=at.y, z=at.z, vy=at.vy, pitch=pitch)
        return (winner, fighters[1]) if self._side == ATTACKER else (fighters[0], winner)
