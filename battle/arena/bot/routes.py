"""Finds a way across an arena, stairs included: A* over a grid of metres, looked at only where needed."""

import heapq
import math

from battle.arena import tuning
from battle.arena.geometry import Point, clearance
from battle.arena.terrain import Terrain

_CLIMB_M = 1.25  # a jump reaches higher, but not with a run-up of one metre
_CLIMB_COST = 2.0
_HASTE = 1.6  # overrating the distance that is left finds a good way far sooner than the best one
_MAX_PLACES = 700  # then it settles for the nearest that it has found
_STEPS = [(x, z, math.hypot(x, z)) for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z]


class Routes:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._footholds: dict[Point, float | None] = {}

    def foothold(self, x: float, y: float, z: float) -> float | None:
        """The floor on which a body that comes from the height `y` would stand there, if it can."""
        if max(abs(x), abs(z)) > self._terrain.half_size - tuning.BODY_RADIUS_M:
            return None
        near = self._terrain.solids_near(x, z)
        touched = [solid for solid in near if clearance(solid, x, z)[0] < tuning.BODY_RADIUS_M]
        floor = max((solid.top for solid in touched if solid.top <= y + _CLIMB_M), default=0.0)
        head = max(y, floor) + tuning.BODY_HEIGHT_M
        return None if any(solid.top > floor and solid.bottom < head for solid in touched) else floor

    def between(self, start: Point, goal: Point) -> list[Point]:
        """Places for the feet, from the last to the first."""
        first = nearest = (float(round(start[0])), start[1], float(round(start[2])))
        came_from: dict[Point, Point] = {first: first}
        frontier = [(0.0, 0.0, first)]
        for _ in range(_MAX_PLACES):
            if not frontier or math.dist(nearest, goal) < 1:
                break
            _, walked, here = heapq.heappop(frontier)
            nearest = here if math.dist(here, goal) < math.dist(nearest, goal) else nearest
            for there, cost in self._steps_from(here):
                if there not in came_from:
                    came_from[there] = here
                    estimate = walked + cost + _HASTE * math.dist(there, goal)
                    heapq.heappush(frontier, (estimate, walked + cost, there))
        route = [nearest]
        while route[-1] != first:
            route.append(came_from[route[-1]])
        return route

    def _steps_from(self, here: Point) -> list[tuple[Point, float]]:
        steps = []
        for step_x, step_z, length in _STEPS:
            x, y, z = arrival = here[0] + step_x, here[1], here[2] + step_z
            if arrival not in self._footholds:
                self._footholds[arrival] = self.foothold(*arrival)
            if (floor := self._footholds[arrival]) is not None:
                steps.append(((x, floor, z), length + _CLIMB_COST * max(0.0, floor - y)))
        return steps
