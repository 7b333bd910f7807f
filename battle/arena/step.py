"""One fighter, one command, one tick. The referee and prediction share this, and so agree."""

from msgspec.structs import astuple

from battle.arena import tuning
from battle.arena.abilities import NO_WALL, Wall, at_work, raised_wall
from battle.arena.kit import Kit
from battle.arena.movement import travel
from battle.arena.state import STEPS_PER_M, Fighter
from battle.arena.tactics.step import step_tactic
from battle.arena.terrain import Terrain
from battle.arena.weapons import NO_SHELL, Shell, launched
from battle.duel import ABILITY, FIRE, Command

_TACTIC_FIELDS = slice(Fighter.__struct_fields__.index("tactic_ticks"), None)


def step(terrain: Terrain, kit: Kit, fighter: Fighter, command: Command) -> Fighter:
    cooldown_ticks = max(0, fighter.cooldown_ticks - 1)
    if kit.ability and command.buttons & ABILITY and cooldown_ticks == 0:
        cooldown_ticks = kit.ability.cooldown_ticks
    body = travel(terrain, kit, fighter, command, cooldown_ticks)
    x, y, z, vx, vy, vz = [round(value * STEPS_PER_M) / STEPS_PER_M for value in body]

    reload_ticks, shots, shell = max(0, fighter.reload_ticks - 1), fighter.shots, _flown(fighter)
    if command.buttons & FIRE and reload_ticks == 0:
        reload_ticks, shots = kit.weapon.reload_ticks, (shots + 1) % 256
        if kit.weapon.shell_m_s:
            shell = launched(terrain, kit.weapon, (x, y + tuning.EYE_HEIGHT_M, z), command)
    wall = _wall(kit, fighter, command, cooldown_ticks)
    rest = reload_ticks, shots, cooldown_ticks, *wall, *shell
    moved = Fighter(x, y, z, vx, vy, vz, command.yaw, command.pitch, *rest, *astuple(fighter)[_TACTIC_FIELDS])
    return step_tactic(terrain, kit, kit.tactic, moved, command) if kit.tactic else moved


def _flown(fighter: Fighter) -> Shell:
    if fighter.shell_ticks <= 1:
        return NO_SHELL
    origin = fighter.shell_x, fighter.shell_y, fighter.shell_z
    return *origin, fighter.shell_yaw, fighter.shell_pitch, fighter.shell_ticks - 1


def _wall(kit: Kit, fighter: Fighter, command: Command, cooldown_ticks: int) -> Wall:
    if not kit.ability or at_work(kit, cooldown_ticks) != "wall":
        return NO_WALL
    if cooldown_ticks == kit.ability.cooldown_ticks:
        return raised_wall(fighter, command.yaw, kit.ability.strength)
    return fighter.wall_x, fighter.wall_top, fighter.wall_z, fighter.wall_yaw
