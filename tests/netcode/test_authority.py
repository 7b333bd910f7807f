"""The views that the referee will and will not redo for a shot."""

import pytest

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.setup import ArenaSetup
from battle.duel import ATTACKER, DEFENDER, FIRE, RIGHT, Command
from netcode.authority import Authority
from netcode.packets import Commands, Order, Sight, pack_commands
from netcode.schedule import Schedule
from tests.support.tables import OPEN_FIELD

SCHEDULE = Schedule(1, 0.0, 0, 20)


def after_a_run(runner, last):
    """That side runs sideways from tick 22 to 30. Says whether the attacker's last order then hits."""
    duel = ArenaDuel(ArenaSetup(OPEN_FIELD["board"], (tuning.CLASSIC,) * 2))
    authority = Authority(duel, SCHEDULE, duel.opening())

    def send(side, first, *orders):
        data = pack_commands(Commands(1, first, orders))
        return authority.receive(side, data, SCHEDULE.time_of(first + len(orders) - 1), 0.0)

    for first in range(1, 31, 3):
        for side in (ATTACKER, DEFENDER):
            send(side, first, *[Order(Command(RIGHT if side == runner and first > 21 else 0))] * 3)
    send(ATTACKER, 31, last)
    return send(DEFENDER, 31, Order(Command())).shots[0].health_left is not None


@pytest.mark.parametrize(("earlier", "later", "is_hit"), [(18, 21, True), (19, 20, False)])
def test_the_target_is_rewound_only_to_updates_that_were_really_sent(earlier, later, is_hit):
    assert after_a_run(DEFENDER, Order(Command(FIRE, 0.01), Sight(30, earlier, later, 1.0))) == is_hit


def test_the_shooter_is_rewound_100_ms_at_most():
    def hits_from(own_tick, yaw):
        return after_a_run(ATTACKER, Order(Command.of(FIRE, yaw, 0), Sight(own_tick, 27, 30, 1.0)))

    grazing = next(step / 2000 for step in range(-200, 0) if hits_from(25, step / 2000))
    assert not hits_from(30, grazing)
    assert not hits_from(23.1, grazing - 0.001)
