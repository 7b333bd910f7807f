import pytest

from netcode.link import Channel
from simulator.network import PACKET_BYTES, Conditions, SimulatedPath

BAD = Conditions(0.1, jitter_s=0.03, loss=0.2, duplication=0.1, outages=((20, 22),))


def arrivals(channel, seed=1, size=60):
    path = SimulatedPath(BAD, seed)
    return [path.arrivals(channel, step / 100, size) for step in range(3000)]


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


@pytest.mark.parametrize(("size", "packets"), [(0, 1), (1200, 1), (1201, 2), (13_000, 11)])
def test_an_unreliable_frame_is_lost_with_any_of_its_packets(size, packets):
    path = SimulatedPath(Conditions(0.1, loss=0.1), 1)
    arrived = sum(len(path.arrivals(Channel.BATTLE, step, size)) for step in range(4000))
    assert arrived / 4000 == pytest.approx(0.9**packets, abs=0.02)


@pytest.mark.parametrize(("size", "packets"), [(1200, 1), (1201, 2), (13_000, 11)])
def test_each_packet_of_a_reliable_frame_is_sent_again_by_itself(size, packets):
    path = SimulatedPath(Conditions(0.1, loss=0.1), 1)
    delays = [path.arrivals(Channel.STATE, now, size)[0] - now for now in range(0, 40_000, 10)]
    for tries in (1, 2):
        share = sum(delay < 0.06 + 0.25 * (tries - 1) for delay in delays) / len(delays)
        assert share == pytest.approx((1 - 0.1**tries) ** packets, abs=0.02)


@pytest.mark.parametrize("channel", Channel)
def test_frames_that_fit_one_packet_share_their_fate_whatever_their_size(channel):
    assert arrivals(channel, size=1) == arrivals(channel, size=PACKET_BYTES)
    assert arrivals(channel, size=1) != arrivals(channel, size=PACKET_BYTES + 1)
