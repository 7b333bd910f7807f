"""Stands behind the host's HTTP routes: makes each join an offer of its own, and lets it expire."""

import asyncio
import secrets
from typing import NamedTuple

from fpschess import __version__
from fpschess.match.allowance import Allowance
from fpschess.match.messages import PROTOCOL
from fpschess.match.party.formats.registry import format_of
from fpschess.match.presets import clock_name, game_name
from fpschess.match.protocol import versions
from fpschess.match.protocol.features import FEATURES
from fpschess.match.referee.connection import Arrival
from fpschess.match.room import spectators
from fpschess.match.room.members import why_full
from fpschess.match.state import HOST
from fpschess.wiring.links.maker import LinkMaker
from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import Background
from netcode.link import PeerError
from netcode.webrtc.link import WebRtcLink
from signaling.endpoint import Caller
from signaling.greeting import GAME, Description, Info, JoinError, OfferRequest

OFFER_LIFE_S = 20.0
OFFERS_PER_S = 20
MAX_PENDING = 32
MAX_PENDING_PER_ADDRESS = 18
"""A whole room may come from behind one router, and each may need a second try."""

_NOTICE_S = 5.0


class _Pending(NamedTuple):
    link: WebRtcLink
    caller: str
    task: "asyncio.Task[None]"


class PendingJoins:
    def __init__(self, runner: RefereeRunner, links: LinkMaker) -> None:
        self._runner, self._links = runner, links
        self._offers = Allowance(per_s=OFFERS_PER_S, burst=2 * MAX_PENDING)
        self._pending: dict[str, _Pending] = {}
        self._unanswered: set[str] = set()
        self._admissions = Background()
        self._noticed_at = -_NOTICE_S

    def info(self) -> Info:
        room = self._runner.referee.room
        state, host = room.state, room.state.find(HOST)
        return Info(
            GAME,
            PROTOCOL,
            __version__,
            host.name if host else "",
            "" if room.party else next(iter(room.games), ""),
            state.code,
            state.options.rules,
            state.free_seats,
            state.is_locked,
            spectators.places_left(state),
            FEATURES,
            game_name(state.options),
            clock_name(state.options.clock),
            tuple(each.name for each in state.players),
            len(state.spectators),
            format_of(room.party).title if room.party else "",
        )

    async def offer(self, request: OfferRequest, caller: Caller) -> Description:
        if request.protocol != PROTOCOL:
            self._tell_host(versions.mismatch_here(request.protocol, request.version))
            raise JoinError("version", versions.mismatch_there(request.protocol, request.version))
        referee = self._runner.referee
        room = referee.room.state
        if request.watches and (reason := spectators.refusal(room)):
            raise JoinError("full", reason)
        if not (request.watches or referee.has_seat_for(request.ticket, clock.now())):
            full = why_full(referee.room.party)
            raise JoinError("full", f"{full} You can watch it." if spectators.places_left(room) else full)
        if not self._offers.take(clock.now()):
            raise JoinError("busy", "The host is being asked too often. Try again in a moment.")
        self._make_room(caller.address)
        link, offer_id = self._links.new(caller.reached, request.asks_servers), secrets.token_hex(16)
        task = self._admissions.start(self._admit_when_open(offer_id, link, caller.address))
        self._pending[offer_id] = _Pending(link, caller.address, task)
        self._unanswered.add(offer_id)
        try:
            async with self._links.making(link):
                return Description(offer_id, await link.offer())
        except JoinError as error:
            self._tell_host(str(error))
            raise JoinError(
                "turn", "The host may use only its TURN server, which does not work. Its screen says why."
            ) from None

    async def answer(self, answer: Description) -> None:
        if answer.id not in self._unanswered:
            raise JoinError("refused", "That offer has expired. Join again.")
        self._unanswered.remove(answer.id)
        try:
            await self._pending[answer.id].link.accept(answer.sdp)
        except PeerError as error:
            self._withdraw(answer.id)
            raise JoinError("refused", f"The host received {error}.") from error

    async def aclose(self) -> None:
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

    def _forget(self, offer_id: str) -> _Pending | None:
        self._unanswered.discard(offer_id)
        return self._pending.pop(offer_id, None)

    def _withdraw(self, offer_id: str) -> None:
        if pending := self._forget(offer_id):
            # Soon rather than now: a task cancelled before its first step never closes its link.
            asyncio.get_running_loop().call_soon(pending.task.cancel)

    async def _admit_when_open(self, offer_id: str, link: WebRtcLink, caller: str) -> None:
        try:
            async with asyncio.timeout(OFFER_LIFE_S):
                await link.opened()
        except (TimeoutError, ConnectionError, asyncio.CancelledError):
            self._forget(offer_id)
            await link.close()
        else:
            self._forget(offer_id)
            self._runner.admit(link, Arrival(link.route, link.binding, caller, link.local_address))

    def _tell_host(self, text: str) -> None:
        now = clock.now()
        if now - self._noticed_at >= _NOTICE_S:
            self._noticed_at = now
            self._runner.carry_out(self._runner.referee.notify_host(f"Someone could not join. {text}", now))
