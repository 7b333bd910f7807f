import asyncio
from types import SimpleNamespace

from fpschess.wiring.runners.slow_lane import SlowLane
from fpschess.wiring.runtime import clock
from tests.support.network.event_loop import run_async


def test_frames_wait_keep_their_order_and_all_leave_once_overdue_or_closed(monkeypatch):
    async def send():
        lane, sent, now = SlowLane(), [], [0.0]
        one, other = (SimpleNamespace(send=sent.append) for _ in range(2))
        monkeypatch.setattr(clock, "now", lambda: now[0])
        for number in range(6):
            lane.send(other if number == 3 else one, number)
        assert sent == []
        lane.flush(other)
        assert sent == [3]
        now[0] = 0.2
        lane.send(one, 6)
        assert sent == [3, 0, 1, 2, 4, 5]
        async with asyncio.timeout(20):
            while sent[-1] != 6:
                await asyncio.sleep(0.001)

    run_async(send())
