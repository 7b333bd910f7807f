"""Runs a seat: gives it its link's frames, its players' intents and the time, and publishes the result.

Another thread may read `view` and add to `controls`. All else is for the table's thread.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from fpschess.match.events import Event
from fpschess.match.seat.intents import Intent
from fpschess.match.seat.report import Report
from fpschess.match.seat.seat import Seat
from fpschess.match.seat.view import View
from fpschess.players.player import Player
from fpschess.wiring.runners.endings import EndingsRunner
from fpschess.wiring.runners.recording_saver import RecordingSaver
from fpschess.wiring.runners.saver import Saver
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.alarm import Alarm
from netcode.link import Channel, Frame, Link
from netcode.replica import Control

_MAX_CONTROLS = 512


class SeatRunner:
    def __init__(
        self,
        seat: Seat,
        players: Sequence[Player],
        emit: Callable[[Event], None] = lambda event: None,
        saver: Saver | None = None,
    ) -> None:
        """Only a guest's has a saver: the host's copy is the referee's."""
        self.seat = seat
        self.view: View | None = None
        self.controls: deque[Control] = deque(maxlen=_MAX_CONTROLS)
        """They wait for the next tick."""
        self.link: Link | None = None
        self.endings: EndingsRunner | None = None
        self.recordings: RecordingSaver | None = None
        self._players, self._emit, self._saver = players, emit, saver
        self._alarm = Alarm(self._advance)
        self._changed = asyncio.Event()
        self._is_closed = False

    def attach(self, link: Link) -> None:
        """From now on nothing from an earlier link counts, its closing included."""
        self.link = link
        self._carry_out(self.seat.connect(link.binding, clock.now()))
        link.attach(partial(self._on_frame, link), partial(self._on_close, link))

    def detach(self) -> Link | None:
        link, self.link = self.link, None
        self._carry_out(self.seat.disconnect(clock.now()))
        return link

    def intend(self, intent: Intent) -> None:
        self._carry_out(self.seat.intend(intent, clock.now()))

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def close(self) -> None:
        """What waits for the disk is still sent and shown. Nothing more is heard."""
        self._is_closed = True
        self._alarm.stop()
        if self.endings:
            await self.endings.finish()
        if self._saver:
            await self._saver.close()
        if self.recordings:
            await self.recordings.close()

    def _advance(self) -> None:
        now = clock.now()
        while self.controls:
            self.seat.control(self.controls.popleft(), now)
        if self._players and (view := self.seat.view):
            for player in self._players:
                for intent in player.play(view, now):
                    self._carry_out(self.seat.intend(intent, now))
        self._carry_out(self.seat.advance(now))

    def _on_frame(self, link: Link, frame: Frame) -> None:
        if link is self.link and not self._is_closed:
            self._carry_out(self.seat.handle(frame, clock.now()))

    def _on_close(self, link: Link) -> None:
        if link is self.link and not self._is_closed:
            self._carry_out(self.seat.disconnect(clock.now()))

    def _carry_out(self, report: Report) -> None:
        reliable = [each for each in report.frames if each.channel is Channel.STATE]
        _send(self.link, [each for each in report.frames if each.channel is Channel.BATTLE])
        if self._saver and (report.keeps or report.events or reliable):
            self._saver.after(report.keeps, partial(self._conclude, self.link, reliable, report.events))
            self.view = self.seat.view
        else:
            self._conclude(self.link, reliable, report.events)
        if self.recordings:
            self.recordings.add(report.recordings)
        if self.endings:
            self._pass_mail(self.endings, report)
        self._changed.set()
        self._alarm.set(self.seat.next_due(clock.now()))

    def _conclude(self, link: Link | None, frames: list[Frame], events: list[Event]) -> None:
        _send(link, frames)
        self.view = self.seat.view
        for event in events:
            self._emit(event)

    def _pass_mail(self, endings: EndingsRunner, report: Report) -> None:
        if report.is_new_link:
            endings.seek(self.seat.mirror.game.id if self.seat.mirror.game else "")
        for message in report.mail:
            endings.hear(message)


def _send(link: Link | None, frames: list[Frame]) -> None:
    if link:
        for frame in frames:
            link.send(frame)
