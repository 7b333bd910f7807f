"""Gets a bot where it wants to be: along a route, or aside for as long as the ground allows."""

import math
import random

from battle.arena import tuning
from battle.arena.bot.routes import Routes
from battle.arena.geometry import Point, angles_to
from battle.arena.state import Fighter
from battle.arena.terrain import Terrain

_REACHED_M = 0.9
_STRAYED_M = 2.5
_FEELER_M = 1.1
_STALLED_THOUGHTS, _STALLED_M = 8, 0.5
_DETOUR_THOUGHTS = 6


def feet(fighter: Fighter) -> Point:
    return fighter.x, fighter.y, fighter.z


class Legs:
    def __init__(self, terrain: Terrain, chance: random.Random) -> None:
        self.routes = Routes(terrain)
        self._chance = chance
        self._route: list[Point] = []
        self._goal: Point = (0.0, 0.0, 0.0)
        self._stalled_at: Point = (0.0, 0.0, 0.0)
        self._stalled = self._detour_left = 0
        self._detour = 0.0

    def towards(self, own: Fighter, goal: Point) -> float:
        """The heading of the next step on the way."""
        route, here = self._route, (own.x, own.z)
        has_strayed = not route or math.dist(here, route[-1][::2]) > _STRAYED_M
        if has_strayed or math.dist(goal, self._goal) > _STRAYED_M:
            route = self._route = self.routes.between(feet(own), goal)
            self._goal = goal
        while len(route) > 1 and math.dist(here, route[-1][::2]) < _REACHED_M:
            route.pop()
        return angles_to(feet(own), route[-1] if len(route) > 1 else goal)[0]

    def is_open(self, own: Fighter, heading: float) -> bool:
        x, z = own.x - math.sin(heading) * _FEELER_M, own.z - math.cos(heading) * _FEELER_M
        floor = self.routes.foothold(x, own.y, z)
        return floor is not None and floor <= own.y + tuning.STEP_HEIGHT_M

    def unstuck(self, own: Fighter, heading: float) -> float:
        """That heading or, if walking has got the bot nowhere for half a second, a way out."""
        if math.dist(self._stalled_at[::2], (own.x, own.z)) > _STALLED_M:
            self._stalled_at, self._stalled = feet(own), 0
        self._stalled += 1
        if self._stalled % _STALLED_THOUGHTS == 0:
            turns = [self._chance.uniform(0, math.tau) for _ in range(8)]
            self._detour = next((each for each in turns if self.is_open(own, each)), turns[0])
            self._detour_left, self._route = _DETOUR_THOUGHTS, []
        self._detour_left -= 1
        return self._detour if self._detour_left >= 0 else heading
