"""One tick of what the two fighters share: the blows that their acts deal, and the ring's toll."""

from collections.abc import Iterator

from battle.arena import tuning
from battle.arena.abilities import share_let_through
from battle.arena.kit import Tactic
from battle.arena.ring import is_outside_ring, ring_age_s, ring_damage
from battle.arena.setup import ArenaSetup
from battle.arena.sight import see_each_other
from battle.arena.state import STEPS_PER_M, Fighter, World
from battle.arena.tactics import strikes
from battle.arena.tactics.phases import age_ticks, tactic_at_work
from battle.arena.terrain import Terrain
from battle.arena.weapons import Blow, blow_of
from battle.duel import SIDES, Act, Means, Shot
from battle.layout import quantised

_SIGHT_CHECK_TICKS = 6
_NO_SPOT = (0.0, 0.0)


class Exchange:
    def __init__(
        self, setup: ArenaSetup, terrain: Terrain, world: World, fighters: tuple[Fighter, Fighter]
    ) -> None:
        """`fighters` are where the two really are on this tick."""
        self.shots: list[Shot] = []
        self._arena, self._kits, self._terrain = setup.arena, setup.kits, terrain
        self._before, self._fighters = world, fighters
        self._health = [world.attacker_health, world.defender_health]
        self._bursts = [world.attacker_burst, world.defender_burst]
        self._spots = [world.rally_spot(side) or _NO_SPOT for side in SIDES]

    def take(self, act: Act[Fighter]) -> None:
        kit = self._kits[act.side]
        if act.after.shell_ticks or act.after.reload_ticks == kit.weapon.reload_ticks:
            self._fire(act)
        if kit.tactic and age_ticks(kit.tactic, act.after) == 0:
            self._begin(kit.tactic, act)
        if kit.tactic and age_ticks(kit.tactic, act.after) == kit.tactic.warning_ticks:
            for means, strike in self._strikes(kit.tactic, act):
                damage = kit.tactic.damage * strike.is_hit * (kit.head_factor if strike.is_head else 1)
                self._deal(act, Blow(damage, strike.is_head), means)

    def world(self) -> World:
        """Once every act of the tick is taken."""
        age, health, unseen = self._before.age_ticks + 1, list(self._health), self._before.unseen_ticks
        if ring_age_s(self._arena, age) > 0:
            for side in SIDES:
                if is_outside_ring(self._arena, self._fighters[side], age):
                    health[side] = max(0, health[side] - ring_damage(self._kits[side].health, age))
        if age % _SIGHT_CHECK_TICKS == 0:
            unseen = 0 if see_each_other(self._terrain, *self._fighters) else unseen + _SIGHT_CHECK_TICKS
        bursts, spots = self._bursts, self._spots
        return World(health[0], health[1], age, unseen, bursts[0], bursts[1], *spots[0], *spots[1])

    def _fire(self, act: Act[Fighter]) -> None:
        kit, is_shell = self._kits[act.side], act.after.shell_ticks > 0
        if is_shell and self._bursts[act.side] == act.after.shots:
            return
        if blow := blow_of(self._terrain, kit, act):
            self._bursts[act.side] = act.after.shots if is_shell else 0
            factor = tuning.SACRIFICE_FACTOR if tactic_at_work(kit, act.after) == "sacrifice" else 1
            self._deal(act, Blow(blow.damage * factor, blow.is_head), "weapon")

    def _begin(self, tactic: Tactic, act: Act[Fighter]) -> None:
        health = self._health[act.side]
        if tactic.name == "sacrifice":
            self._health[act.side] = max(min(1, health), health - tactic.damage)
        elif tactic.name == "rally":  # an x of zero stands for no spot
            x, z = (quantised(each, STEPS_PER_M) for each in (act.target.x, act.target.z))
            self._spots[act.side] = x or 1 / STEPS_PER_M, z

    def _strikes(self, tactic: Tactic, act: Act[Fighter]) -> Iterator[tuple[Means, strikes.Strike]]:
        """A fork and a skewer are judged by what their user saw. A rally's pieces are not aimed by hand,
        so there it counts where the target really is, which is where it sees itself."""
        terrain, spot = self._terrain, self._spots[act.side]
        if tactic.name == "fork":
            yield "fork", strikes.fork(terrain, tactic, act.after, act.target)
        elif tactic.name == "skewer":
            yield "skewer", strikes.skewer(terrain, act.actor, act.command.yaw, act.command.pitch, act.target)
        elif tactic.name == "rally" and spot != _NO_SPOT:
            self._spots[act.side] = _NO_SPOT
            for strike in strikes.rally(terrain, tactic, spot, self._fighters[1 - act.side]):
                yield "rally", strike

    def _deal(self, act: Act[Fighter], blow: Blow, means: Means) -> None:
        """Whatever is multiplied together, a champion at full health outlives the tick."""
        other, kit = 1 - act.side, self._kits[act.side]
        share = 1 if kit.weapon.pierces else share_let_through(self._kits[other], act.target)
        if not (damage := round(blow.damage * share)):
            self.shots.append(Shot(act.side, None))
            return
        is_spared = kit.tactic is not None and self._before.health(other) == self._kits[other].health
        health, self._health[other] = self._health[other], max(int(is_spared), self._health[other] - damage)
        self.shots.append(
            Shot(act.side, self._health[other], health - self._health[other], blow.is_head, means)
        )
