"""A paddle's command is the place that it is to go to, carried in the yaw. Keys and a mouse both give one."""

from battle.duel import Command

_SQUARES_PER_RAD = 1.5


def heading_for(x: float) -> Command:
    return Command.of(0, x / _SQUARES_PER_RAD, 0.0)


def wanted_x(command: Command) -> float:
    return command.yaw * _SQUARES_PER_RAD
