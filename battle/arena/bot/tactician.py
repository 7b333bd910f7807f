"""When a bot uses its own tactic, and how it answers the other's."""

import math

from battle.arena import tuning
from battle.arena.bot.senses import Senses
from battle.arena.geometry import Point, ahead_of, angles_to, direction
from battle.arena.kit import Tactic
from battle.arena.setup import ArenaSetup
from battle.arena.sight import eye
from battle.arena.state import Fighter, World
from battle.arena.tactics.phases import age_ticks, may_swap, tactic_at_work, warning_of
from battle.arena.terrain import Terrain
from battle.duel import TICKS_PER_S, Sighting, wrapped

_FRESH_TICKS = 60  # for so long the other is taken to be about where it was lost
_SWAP_RELOAD_TICKS = (24, 50)  # the shell has landed, and the next is still a while off
_SACRIFICE_M = 14.0
_ON_LINE_RAD = 0.08


class Tactician:
    def __init__(
        self, setup: ArenaSetup, terrain: Terrain, side: int, skill: tuning.Skill, senses: Senses
    ) -> None:
        self._kit, self._other_kit = setup.kits[side], setup.kits[1 - side]
        self._terrain, self._side, self._senses = terrain, side, senses
        self._reaction_ticks = skill.reaction_s * TICKS_PER_S

    def has_chance(self, scene: Sighting[Fighter, World], believed: Point) -> bool:
        """`believed` is where it takes the other's eyes to be."""
        own, tactic, senses = scene.own, self._kit.tactic, self._senses
        if may_swap(self._kit, own):
            return _SWAP_RELOAD_TICKS[0] < own.reload_ticks < _SWAP_RELOAD_TICKS[1]
        if tactic is None or own.tactic_ticks or not self._is_on_trail:
            return False
        match tactic.name:
            case "decoy":
                return senses.sees
            case "fork":
                past = believed if senses.sees else self.way_past_cover(own, believed)
                return (
                    past is not None and abs(wrapped(angles_to(eye(own), past)[0] - own.yaw)) < _ON_LINE_RAD
                )
            case "skewer":
                way = direction(*angles_to(eye(own), believed))
                return self._terrain.trace_through_cover(eye(own), way) > math.dist(eye(own), believed)
            case "sacrifice":
                can_pay = scene.world.health(self._side) > 2 * tactic.damage
                return can_pay and senses.sees and math.dist(eye(own), believed) < _SACRIFICE_M
        return True

    def way_past_cover(self, own: Fighter, believed: Point) -> Point | None:
        """Where to aim a fork that is ready, for it to turn in behind the other's cover."""
        tactic = self._kit.tactic
        if tactic is None or tactic.name != "fork" or own.tactic_ticks or not self._is_on_trail:
            return None
        across = direction(angles_to(eye(own), believed)[0] + math.pi / 2, 0.0)
        corners = (ahead_of(believed, across, side * tactic.reach_m / 2) for side in (1, -1))
        return next((each for each in corners if self._terrain.is_clear(eye(own), each)), None)

    def escape(self, scene: Sighting[Fighter, World]) -> float | None:
        """The heading that leads out of a fork's or a rally's reach, once it has had time to see the tell."""
        (own, other, world), tactic = scene, self._other_kit.tactic
        if not (tactic and other.warning_ticks and self._has_reacted(tactic, other)):
            return None
        if tactic.name == "rally" and (spot := world.rally_spot(1 - self._side)):
            return angles_to((spot[0], 0.0, spot[1]), eye(own))[0]
        if tactic.name == "fork":
            bearing = wrapped(angles_to((other.mark_x, 0.0, other.mark_z), eye(own))[0] - other.mark_yaw)
            return other.mark_yaw + math.copysign(math.pi / 2, bearing)
        return None

    def fears(self, other: Fighter) -> bool:
        """A queen that has paid for double damage is best waited out."""
        tactic = self._other_kit.tactic
        is_ablaze = tactic_at_work(self._other_kit, other) == "sacrifice"
        return tactic is not None and is_ablaze and self._has_reacted(tactic, other)

    def must_keep_moving(self, other: Fighter) -> bool:
        """Cover is no help against a skewer."""
        return warning_of(self._other_kit, other) == "skewer"

    @property
    def _is_on_trail(self) -> bool:
        return self._senses.has_met and self._senses.lost_ticks < _FRESH_TICKS

    def _has_reacted(self, tactic: Tactic, other: Fighter) -> bool:
        return age_ticks(tactic, other) >= self._reaction_ticks
