import pytest

from netcode.link import Channel
from simulator.network import Conditions, SimulatedPath

BAD = Conditions(0.1, jitter_s=0.03, loss=0.2, duplication=0.1, outages=((20, 22),))


def arrivals(channel, seed=1):
    path = SimulatedPath(BAD, seed)
    return [path.arrivals(channel, step / 100) for step in range(3000)]


def test_the_unreliable_channel_loses_repeats_and_reorders():
    fates = arrivals(Channel.BATTLE)
    times = [time for fate in fates for time in fate]
    assert sum(map(len, fates[:2000])) / 2000 == pytest.approx(1.1 * 0.8, abs=0.03)
    assert any(len(fate) == 2 for fate in fates)
    assert not any(fates[2000:2200])
    assert times != sorted(times)
    assert all(0.05 <= time - step / 100 <= 0.08 for step, fate in enumerate(fates) for time in fate)


def test_the_reliable_channel_delivers_everything_once_and_in_order():
    times = [time for (time,) in arrivals(Channel.STATE)]
    assert times == sorted(times)
    assert times[2000] > 22


def test_a_seed_repeats_it():
    assert arrivals(Channel.BATTLE, 1) == arrivals(Channel.BATTLE, 1) != arrivals(Channel.BATTLE, 2)
