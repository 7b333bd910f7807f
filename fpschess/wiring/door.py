"""Stands behind the host's HTTP routes: makes each join an offer of its own, and lets it expire."""

import asyncio
import secrets
from typing import NamedTuple

from fpschess import __version__
from fpschess.match import versions
from fpschess.match.messages import PROTOCOL
from fpschess.match.referee import FULL
from fpschess.wiring import clock
from fpschess.wiring.background import Background
from fpschess.wiring.referee_runner import RefereeRunner
from netcode.link import PeerError
from netcode.webrtc import WebRtcLink
from signaling.endpoint import Caller
from signaling.greeting import GAME, Description, Info, JoinError, OfferRequest
from signaling.interfaces import ice_addresses

OFFER_LIFE_S = 20.0
MAX_PENDING = 16
MAX_PENDING_PER_ADDRESS = 4

_VERSION_NOTICE_S = 5.0


class _Pending(NamedTuple):
    link: WebRtcLink
    caller: str
    task: "asyncio.Task[None]"


class Door:
    def __init__(self, runner: RefereeRunner, bind: str | None) -> None:
        self._runner, self._bind = runner, bind
        self._pending: dict[str, _Pending] = {}
        self._unanswered: set[str] = set()
        self._admissions = Background()
        self._noticed_at = -_VERSION_NOTICE_S

    def info(self) -> Info:
        state = self._runner.referee.match.state
        name = state.host.name if state.host else ""
        return Info(
            GAME, PROTOCOL, __version__, name, state.id, state.code, state.options.rules, int(not state.guest)
        )

    async def offer(self, request: OfferRequest, caller: Caller) -> Description:
        if request.protocol != PROTOCOL:
            self._tell_host(versions.mismatch_here(request.protocol, request.version))
            raise JoinError("version", versions.mismatch_there(request.protocol, request.version))
        if not self._runner.referee.has_seat_for(request.ticket, clock.now()):
            raise JoinError("full", FULL)
        self._make_room(caller.address)
        link, offer_id = WebRtcLink(ice_addresses(caller.reached, self._bind)), secrets.token_hex(16)
        task = self._admissions.start(self._admit_when_open(offer_id, link))
        self._pending[offer_id] = _Pending(link, caller.address, task)
        self._unanswered.add(offer_id)
        return Description(offer_id, await link.offer())

    async def answer(self, answer: Description) -> None:
        if answer.id not in self._unanswered:
            raise JoinError("refused", "That offer has expired. Join again.")
        self._unanswered.remove(answer.id)
        try:
            await self._pending[answer.id].link.accept(answer.sdp)
        except PeerError as error:
            self._withdraw(answer.id)
            raise JoinError("refused", f"The host received {error}.") from error

    async def close(self) -> None:
        for offer_id in list(self._pending):
            self._withdraw(offer_id)
        await self._admissions.finish()

    def _make_room(self, address: str) -> None:
        """The oldest offer gives way, so that whoever fetches some and goes silent blocks nobody."""
        own = [offer_id for offer_id, pending in self._pending.items() if pending.caller == address]
        if len(own) >= MAX_PENDING_PER_ADDRESS:
            self._withdraw(own[0])
        elif len(self._pending) >= MAX_PENDING:
            self._withdraw(next(iter(self._pending)))

    def _withdraw(self, offer_id: str) -> None:
        self._unanswered.discard(offer_id)
        if pending := self._pending.pop(offer_id, None):
            # Soon rather than now: a task cancelled before its first step never closes its link.
            asyncio.get_running_loop().call_soon(pending.task.cancel)

    async def _admit_when_open(self, offer_id: str, link: WebRtcLink) -> None:
        try:
            async with asyncio.timeout(OFFER_LIFE_S):
                await link.opened()
        except (TimeoutError, ConnectionError, asyncio.CancelledError):
            self._pending.pop(offer_id, None)
            self._unanswered.discard(offer_id)
            await link.close()
        else:
            self._pending.pop(offer_id, None)
            self._runner.admit(link)

    def _tell_host(self, text: str) -> None:
        now = clock.now()
        if now - self._noticed_at >= _VERSION_NOTICE_S:
            self._noticed_at = now
            self._runner.carry_out(self._runner.referee.notify_host(f"Someone could not join. {text}", now))
