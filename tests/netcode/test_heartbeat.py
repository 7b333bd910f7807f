import pytest

from netcode.heartbeat import Heartbeat


def test_a_pulse_gives_way_to_a_move_but_not_for_long():
    heartbeat = Heartbeat(0.0)
    assert heartbeat.pulse(0.0, 0.05)
    heartbeat.give_way(0.01)
    assert heartbeat.next_pulse_at == 0.05
    heartbeat.give_way(0.048)
    assert heartbeat.pulse(0.055, 0.05) is None
    heartbeat.give_way(0.058)
    assert heartbeat.pulse(0.061, 0.05)
    assert heartbeat.next_pulse_at == pytest.approx(0.101)
