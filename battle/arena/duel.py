"""The arena as a kind of duel."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from battle.arena import state, tuning
from battle.arena.bot.decisions import ArenaBot
from battle.arena.exchange import Exchange
from battle.arena.geometry import angles_to
from battle.arena.setup import ArenaSetup
from battle.arena.state import STEPS_PER_M, Fighter, World
from battle.arena.step import step
from battle.arena.tactics.phases import cooling_down
from battle.arena.terrain import Terrain
from battle.duel import ATTACKER, DEFENDER, Act, Command, Shot, Standing, wrapped
from battle.layout import quantised

_BLINK_M = 2.5  # a leap as long as this between two updates does not go on


class ArenaDuel:
    foresight = None

    def __init__(self, setup: ArenaSetup) -> None:
        self.setup = setup
        self.terrain = Terrain(setup.arena)
        self.fighter_layout = state.TACTICS_FIGHTER_LAYOUT if setup.has_tactics else state.FIGHTER_LAYOUT
        self.world_layout = state.TACTICS_WORLD_LAYOUT if setup.has_tactics else state.WORLD_LAYOUT

    def opening(self) -> Standing[Fighter, World]:
        attacker, defender = self.setup.kits
        return Standing(
            World(attacker.health, defender.health), (self._spawn(ATTACKER), self._spawn(DEFENDER))
        )

    def _spawn(self, side: int) -> Fighter:
        here, there = self.setup.arena.spawns[side], self.setup.arena.spawns[1 - side]
        facing = Command.of(0, *angles_to((here.x, 0, here.z), (there.x, 0, there.z)))
        x, z = quantised(here.x, STEPS_PER_M), quantised(here.z, STEPS_PER_M)
        return cooling_down(self.setup.kits[side], Fighter(x, 0.0, z, yaw=facing.yaw))

    def rest(self, fighter: Fighter) -> Command:
        return Command.of(0, fighter.yaw, fighter.pitch)

    def hold(self, fighter: Fighter, command: Command) -> Fighter:
        return replace(fighter, yaw=command.yaw, pitch=command.pitch)

    def move(self, side: int, fighter: Fighter, command: Command) -> Fighter:
        return step(self.terrain, self.setup.kits[side], fighter, command)

    def has_acted(self, before: Fighter, after: Fighter) -> bool:
        begins, strikes = after.tactic_ticks > before.tactic_ticks, before.warning_ticks == 1
        return before.shots != after.shots or after.shell_ticks > 0 or begins or strikes

    def blend(self, earlier: Fighter, later: Fighter, fraction: float) -> Fighter:
        if fraction > 1 and math.hypot(later.x - earlier.x, later.z - earlier.z) > _BLINK_M:
            return later
        if earlier.double_ticks and later.double_ticks:
            later = replace(
                later,
                double_x=earlier.double_x + (later.double_x - earlier.double_x) * fraction,
                double_y=max(0.0, earlier.double_y + (later.double_y - earlier.double_y) * fraction),
                double_z=earlier.double_z + (later.double_z - earlier.double_z) * fraction,
            )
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
        exchange = Exchange(self.setup, self.terrain, world, fighters)
        for act in acts:
            exchange.take(act)
        return exchange.world(), exchange.shots

    def winner(self, world: World) -> int | None:
        if world.attacker_health == 0:
            return DEFENDER  # also when both fall
        return ATTACKER if world.defender_health == 0 else None

    def reserve(self, world: World, side: int) -> float:
        return min(1.0, world.health(side) / self.setup.kits[side].health)

    def bot(self, side: int, level: int, seed: int) -> ArenaBot:
        return ArenaBot(self.setup, self.terrain, side, tuning.SKILLS[level], seed)
