"""Runs a referee: gives it its links' frames and the time, and carries out what it returns."""

import asyncio
import itertools
from functools import partial

from fpschess.match.referee.connection import Arrival
from fpschess.match.referee.outbox import Outbox
from fpschess.match.referee.referee import Referee
from fpschess.wiring.runners.recording_saver import RecordingSaver
from fpschess.wiring.runners.saver import Saver
from fpschess.wiring.runners.seat import SeatRunner
from fpschess.wiring.runners.slow_lane import SlowLane
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.alarm import Alarm
from fpschess.wiring.runtime.background import Background
from netcode.link import Channel, Frame, Link
from netcode.memory_link import MemoryLink


class RefereeRunner:
    def __init__(
        self, referee: Referee, saver: Saver, recordings: RecordingSaver, is_kept: bool = True
    ) -> None:
        self.referee = referee
        self._saver, self._is_kept, self.recordings = saver, is_kept, recordings
        recordings.on_packed, recordings.is_kept = referee.deliver, is_kept
        self._links: dict[int, Link] = {}
        self._local: set[int] = set()
        self._spectators: set[int] = set()
        self._slow_lane = SlowLane()
        self._numbers = itertools.count(1)
        self._closing, self._is_closed = Background(), False
        self._alarm = Alarm(lambda: self.carry_out(referee.advance(clock.now())))

    def admit(self, link: Link, arrival: Arrival) -> None:
        number = next(self._numbers)
        self._links[number] = link
        if arrival.is_local:
            self._local.add(number)
        self.carry_out(self.referee.connect(number, arrival, clock.now()))
        link.attach(partial(self._on_frame, number), partial(self._on_close, number))

    def link_up(self, seat: SeatRunner, arrival: Arrival) -> None:
        """For a seat in this program."""
        near, far = MemoryLink.pair(asyncio.get_running_loop().call_soon)
        self.admit(far, arrival)
        seat.attach(near)

    def carry_out(self, outbox: Outbox) -> None:
        for number, is_watching in outbox.watching.items():
            self._set_lane(number, is_watching)
        reliable = []
        for number, frame in outbox.frames:
            if frame.channel is Channel.STATE:
                reliable.append((number, frame))
            else:
                self._send(number, frame)
        if keeps := outbox.keeps:
            self._slow_lane.give_way()
        if keeps or reliable or outbox.closed:
            self._saver.after(
                keeps if self._is_kept else (), partial(self._announce, reliable, outbox.closed)
            )
        self.recordings.add(outbox.to_record)
        self._alarm.set(self.referee.next_due(clock.now()))

    async def close(self) -> None:
        self._alarm.stop()
        self._is_closed = True
        await self._saver.close()
        self._announce([], list(self._links))
        await self._closing.finish()
        await self.recordings.close()

    def _on_frame(self, number: int, frame: Frame) -> None:
        if not self._is_closed:
            self.carry_out(self.referee.handle(number, frame, clock.now()))

    def _on_close(self, number: int) -> None:
        if not self._is_closed:
            self.carry_out(self.referee.disconnect(number, clock.now()))

    def _announce(self, frames: list[tuple[int, Frame]], closed: list[int]) -> None:
        # Those with a way to go leave first: a seat in this program would do its work before they had.
        for number, frame in sorted(frames, key=lambda each: each[0] in self._local):
            self._send(number, frame)
        for number in closed:
            self._set_lane(number, is_watching=False)
            if link := self._links.pop(number, None):
                self._closing.start(link.close())

    def _set_lane(self, number: int, is_watching: bool) -> None:
        if is_watching:
            self._spectators.add(number)
        elif link := self._links.get(number):
            self._spectators.discard(number)
            self._slow_lane.flush(link)

    def _send(self, number: int, frame: Frame) -> None:
        if (link := self._links.get(number)) and number in self._spectators:
            self._slow_lane.send(link, frame)
        elif link:
            link.send(frame)
