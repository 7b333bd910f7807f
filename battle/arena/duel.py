"""The arena as a kind of duel."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.bot.tactics import ArenaBot
from battle.arena.geometry import angles_to
from battle.arena.ring import is_outside_ring, ring_damage
from battle.arena.setup import ArenaSetup
from battle.arena.sight import see_each_other
from battle.arena.state import FIGHTER_LAYOUT, STEPS_PER_M, WORLD_LAYOUT, Fighter, World
from battle.arena.step import step
from battle.arena.terrain import Terrain
from battle.arena.weapons import damage_of
from battle.duel import ATTACKER, DEFENDER, SIDES, TICKS_PER_S, Act, Command, Shot, Standing, wrapped
from battle.layout import quantised

_SIGHT_CHECK_TICKS = 6
_BLINK_M = 2.5  # a leap as long as this between two updates does not go on


class ArenaDuel:
    fighter_layout = FIGHTER_LAYOUT
    world_layout = WORLD_LAYOUT
    foresight = None

    def __init__(self, setup: ArenaSetup) -> None:
        self.setup = setup
        self.terrain = Terrain(setup.arena)

    def opening(self) -> Standing[Fighter, World]:
        attacker, defender = self.setup.kits
        return Standing(
            World(attacker.health, defender.health), (self._spawn(ATTACKER), self._spawn(DEFENDER))
        )

    def _spawn(self, side: int) -> Fighter:
        here, there = self.setup.arena.spawns[side], self.setup.arena.spawns[1 - side]
        facing = Command.of(0, *angles_to((here.x, 0, here.z), (there.x, 0, there.z)))
        return Fighter(quantised(here.x, STEPS_PER_M), 0.0, quantised(here.z, STEPS_PER_M), yaw=facing.yaw)

    def rest(self, fighter: Fighter) -> Command:
        return Command.of(0, fighter.yaw, fighter.pitch)

    def hold(self, fighter: Fighter, command: Command) -> Fighter:
        return replace(fighter, yaw=command.yaw, pitch=command.pitch)

    def move(self, side: int, fighter: Fighter, command: Command) -> Fighter:
        return step(self.terrain, self.setup.kits[side], fighter, command)

    def has_acted(self, before: Fighter, after: Fighter) -> bool:
        return before.shots != after.shots or after.shell_ticks > 0

    def blend(self, earlier: Fighter, later: Fighter, fraction: float) -> Fighter:
        if fraction > 1 and math.hypot(later.x - earlier.x, later.z - earlier.z) > _BLINK_M:
            return later
        return replace(
            later,
            x=earlier.x + (later.x - earlier.x) * fraction,
            y=max(0.0, earlier.y + (later.y - earlier.y) * fraction),
            z=earlier.z + (later.z - earlier.z) * fraction,
            yaw=earlier.yaw + wrapped(later.yaw - earlier.yaw) * min(fraction, 1.0),
            pitch=earlier.pitch + (later.pitch - earlier.pitch) * min(fraction, 1.0),
        )

    def resolve(
        self, world: World, fighters: tuple[Fighter, Fighter], acts: Sequence[Act[Fighter]]
    ) -> tuple[World, list[Shot]]:
        health = [world.attacker_health, world.defender_health]
        kits, bursts, shots = self.setup.kits, [world.attacker_burst, world.defender_burst], []
        for act in acts:
            side, is_shell = act.side, act.after.shell_ticks > 0
            if is_shell and bursts[side] == act.after.shots:
                continue
            if (damage := damage_of(self.terrain, kits[side].weapon, act, kits[1 - side])) is not None:
                bursts[side] = act.after.shots if is_shell else 0
                health[1 - side] = max(0, health[1 - side] - damage)
                shots.append(Shot(side, health[1 - side] if damage else None))
        age = world.age_ticks + 1
        if age > tuning.RING_STARTS_S * TICKS_PER_S:
            for side in SIDES:
                if is_outside_ring(self.setup.arena, fighters[side], age):
                    health[side] = max(0, health[side] - ring_damage(kits[side].health, age))
        unseen = world.unseen_ticks
        if age % _SIGHT_CHECK_TICKS == 0:
            unseen = 0 if see_each_other(self.terrain, *fighters) else unseen + _SIGHT_CHECK_TICKS
        return World(health[ATTACKER], health[DEFENDER], age, unseen, *bursts), shots

    def winner(self, world: World) -> int | None:
        if world.attacker_health == 0:
            return DEFENDER  # also when both fall
        return ATTACKER if world.defender_health == 0 else None

    def bot(self, side: int, level: int, seed: int) -> ArenaBot:
        return ArenaBot(self.setup, self.terrain, side, tuning.SKILLS[level], seed)
