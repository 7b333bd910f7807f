"""Where the loser's camera goes when a duel ends: to a clear place from which the winner is in sight."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point, ahead_of, angles_to, direction
from battle.arena.sight import chest, eye
from battle.arena.state import Fighter
from battle.arena.terrain import Terrain
from fpschess.render.camera import Camera, eased

_GLIDE_S = 0.6
_FOV_DEGREES = 50
_STANDS_M = ((5.5, 2.6), (3.8, 2.4), (4.0, 4.6), (2.4, 2.6), (1.2, 4.6))
"""How far from the winner and how high above its feet, the best first."""
_TURNS = 12
_COMPARED = 6
_ROOM_M, _PASSAGE_M = 0.6, 0.2
_FROM_DEBRIS_M, _FROM_WINNER_M = 2.5, 1.5
_AXES: tuple[Point, ...] = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))


class Ending(NamedTuple):
    eyes: Camera
    vantage: Camera
    has_way: bool
    """Nothing stands between the two. Otherwise the camera cuts."""

    @classmethod
    def of(cls, duel: ArenaDuel, eyes: Camera, winner: Fighter) -> "Ending":
        """Of the first few good places, the best to which there is a way. Failing all, overhead."""
        places = []
        for place in itertools.islice(_good_places(duel, eyes.position, winner), _COMPARED):
            places.append(Camera.looking(place, chest(winner), _FOV_DEGREES))
            if _is_open(duel.terrain, eyes.position, place, winner):
                return cls(eyes, places[-1], True)
        overhead = Camera.looking(ahead_of(eye(winner), (0, 1, 0), 8), chest(winner), _FOV_DEGREES)
        return cls(eyes, places[0] if places else overhead, False)

    def camera(self, fallen_s: float, is_calm: bool) -> Camera:
        if is_calm or not self.has_way:
            return self.vantage
        return self.eyes.towards(self.vantage, eased(fallen_s / _GLIDE_S))


def _good_places(duel: ArenaDuel, fallen_at: Point, winner: Fighter) -> Iterator[Point]:
    """Round the winner, beginning on the side where the loser fell."""
    yaw, _ = angles_to(eye(winner), fallen_at)
    turns = sorted(range(1 - _TURNS // 2, 1 + _TURNS // 2), key=abs)
    for (away_m, up_m), turn in itertools.product(_STANDS_M, turns):
        way = direction(yaw + turn * math.tau / _TURNS, 0.0)
        place = ahead_of((winner.x, winner.y + up_m, winner.z), way, away_m)
        is_clear_of_debris = math.dist(place, fallen_at) > _FROM_DEBRIS_M
        if is_clear_of_debris and _shows(duel.terrain, place, winner) and _has_room(duel, place):
            yield place


def _shows(terrain: Terrain, place: Point, winner: Fighter) -> bool:
    """Its head, its chest from side to side, and its foot."""
    aside = direction(angles_to(place, eye(winner))[0] + math.pi / 2, 0.0)
    sides = (ahead_of(chest(winner), aside, by) for by in (-0.45, 0.0, 0.45))
    parts = eye(winner), *sides, (winner.x, winner.y + 0.5, winner.z)
    return all(terrain.is_clear(place, part) for part in parts)


def _has_room(duel: ArenaDuel, place: Point) -> bool:
    """No trace finds an ornament, nor anything of the room round the arena."""
    (x, y, z), arena = place, duel.setup.arena
    return (
        max(abs(x), abs(z)) < arena.half_size
        and not any(
            y > each.y - _ROOM_M and math.hypot(x - each.x, z - each.z) < each.scale
            for each in arena.ornaments
        )
        and all(duel.terrain.trace(place, axis, _ROOM_M) >= _ROOM_M for axis in _AXES)
    )


def _is_open(terrain: Terrain, start: Point, end: Point, winner: Fighter) -> bool:
    """With room for the lens on every side, and not through the winner."""
    way, length = direction(*angles_to(start, end)), math.dist(start, end)
    along = sum((there - here) * each for there, here, each in zip(chest(winner), start, way, strict=True))
    if math.dist(ahead_of(start, way, max(0.0, min(length, along))), chest(winner)) < _FROM_WINNER_M:
        return False
    origins = start, *(ahead_of(start, axis, _PASSAGE_M) for axis in _AXES)
    return all(terrain.trace(origin, way, length) >= length for origin in origins)
