"""One tick of a fighter's tactic, as far as it depends on that fighter alone. So a seat predicts it."""

from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.kit import Kit, Tactic
from battle.arena.movement import heading_of, run_on
from battle.arena.state import STEPS_PER_M, Fighter
from battle.arena.tactics.phases import may_swap, spent_ticks, tactic_at_work
from battle.arena.terrain import Terrain
from battle.duel import TACTIC, Command
from battle.layout import quantised

_NO_MARK = dict.fromkeys(("mark_x", "mark_y", "mark_z", "mark_yaw", "mark_pitch"), 0.0)
_NO_DOUBLE = dict.fromkeys(("double_x", "double_y", "double_z", "double_heading"), 0.0)


def step_tactic(terrain: Terrain, kit: Kit, tactic: Tactic, fighter: Fighter, command: Command) -> Fighter:
    """`fighter` has already moved on this tick."""
    is_pressed = command.buttons & TACTIC
    if fighter.tactic_ticks <= 1 and is_pressed:
        return _begun(tactic, fighter, command)
    if not fighter.tactic_ticks:
        return fighter
    fighter = replace(
        fighter, tactic_ticks=fighter.tactic_ticks - 1, warning_ticks=max(0, fighter.warning_ticks - 1)
    )
    if is_pressed and may_swap(kit, fighter):
        return _swapped(kit, tactic, fighter)
    if fighter.double_ticks:
        return _with_double_run_on(terrain, kit, fighter)
    return fighter if fighter.warning_ticks or tactic_at_work(kit, fighter) else replace(fighter, **_NO_MARK)


def _begun(tactic: Tactic, fighter: Fighter, command: Command) -> Fighter:
    fighter = replace(fighter, tactic_ticks=tactic.cooldown_ticks, warning_ticks=tactic.warning_ticks)
    x, y, z = fighter.x, fighter.y, fighter.z
    match tactic.name:
        case "decoy":
            heading = Command.of(0, heading_of(command), 0).yaw
            return replace(
                fighter,
                double_x=x,
                double_y=y,
                double_z=z,
                double_heading=heading,
                double_ticks=tactic.lasts_ticks,
            )
        case "fork" | "castle":
            return replace(
                fighter, mark_x=x, mark_y=y, mark_z=z, mark_yaw=command.yaw, mark_pitch=command.pitch
            )
    return fighter


def _swapped(kit: Kit, tactic: Tactic, fighter: Fighter) -> Fighter:
    """It arrives standing, with its reload cut short. A shell still in the air is lost."""
    reload_ticks = max(0, fighter.reload_ticks - kit.weapon.reload_ticks + tuning.CASTLE_RELOAD_TICKS)
    place = {"x": fighter.mark_x, "y": fighter.mark_y, "z": fighter.mark_z, "vx": 0.0, "vy": 0.0, "vz": 0.0}
    no_shell = dict.fromkeys(("shell_x", "shell_y", "shell_z", "shell_yaw", "shell_pitch"), 0.0)
    return replace(
        fighter,
        **place,
        **no_shell,
        **_NO_MARK,
        shell_ticks=0,
        reload_ticks=reload_ticks,
        tactic_ticks=spent_ticks(tactic),
    )


def _with_double_run_on(terrain: Terrain, kit: Kit, fighter: Fighter) -> Fighter:
    if fighter.double_ticks == 1:
        return replace(fighter, **_NO_DOUBLE, double_ticks=0)
    place = fighter.double_x, fighter.double_y, fighter.double_z
    x, y, z = (
        quantised(each, STEPS_PER_M) for each in run_on(terrain, place, fighter.double_heading, kit.speed_m_s)
    )
    return replace(fighter, double_x=x, double_y=y, double_z=z, double_ticks=fighter.double_ticks - 1)
