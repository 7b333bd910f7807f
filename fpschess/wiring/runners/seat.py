"""Runs a seat: gives it its link's frames, its players' intents and the time, and publishes the result."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from fpschess.match.events import Event
from fpschess.match.seat.intents import Intent
from fpschess.match.seat.seat import Report, Seat
from fpschess.match.seat.view import View
from fpschess.players.player import Player
from fpschess.wiring.runners.saver import Saver
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.alarm import Alarm
from netcode.link import Frame, Link


class SeatRunner:
    def __init__(
        self,
        seat: Seat,
        players: Sequence[Player],
        publish: Callable[[View | None, list[Event]], None],
        saver: Saver | None = None,
    ) -> None:
        self.seat = seat
        self.link: Link | None = None
        self._players, self._publish, self._saver = players, publish, saver
        self._alarm = Alarm(self._advance)
        self._changed = asyncio.Event()

    def attach(self, link: Link) -> None:
        """From now on nothing from an earlier link counts, its closing included."""
        self.link = link
        self._carry_out(self.seat.connect(link.binding, clock.now()))
        link.attach(partial(self._on_frame, link), partial(self._on_close, link))

    def intend(self, intent: Intent) -> None:
        self._carry_out(self.seat.intend(intent, clock.now()))

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    def stop(self) -> None:
        self._alarm.stop()

    def _advance(self) -> None:
        now = clock.now()
        if self._players and (view := self.seat.view):
            for player in self._players:
                for intent in player.play(view, now):
                    self._carry_out(self.seat.intend(intent, now))
        self._carry_out(self.seat.advance(now))

    def _on_frame(self, link: Link, frame: Frame) -> None:
        if link is self.link:
            self._carry_out(self.seat.handle(frame, clock.now()))

    def _on_close(self, link: Link) -> None:
        if link is self.link:
            self._carry_out(self.seat.disconnect(clock.now()))

    def _carry_out(self, report: Report) -> None:
        for frame in report.frames:
            if self.link:
                self.link.send(frame)
        if self._saver and (report.record or report.events):
            self._saver.after(report.record, lambda: self._publish(self.seat.view, report.events))
            self._publish(self.seat.view, [])
        else:
            self._publish(self.seat.view, report.events)
        self._changed.set()
        self._alarm.set(self.seat.next_due(clock.now()))
