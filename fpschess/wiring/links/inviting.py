"""Links made by hand: the host's invite and the guest's reply travel through the players' own chat."""

import asyncio
import secrets
from collections.abc import Callable

from fpschess import __version__
from fpschess.match import events as e
from fpschess.match.messages import PROTOCOL
from fpschess.match.protocol import versions
from fpschess.match.referee.connection import Arrival
from fpschess.match.room import spectators
from fpschess.wiring.links.maker import LinkMaker
from fpschess.wiring.runners.referee import RefereeRunner
from fpschess.wiring.runtime import clock
from fpschess.wiring.runtime.background import Background
from fpschess.wiring.table import InviteExchange, Table
from netcode.webrtc.link import WebRtcLink
from signaling.greeting import JoinError
from signaling.invites import InviteError, Kind, Letter, read_letter, write_letter

ROUTE_S = 20.0
REPLY_LIFE_S = 3600.0

_WATCH_S = 0.1
_RETRY_S = 3.0
_HELLO_S = 2.0  # in which the hello of one who has answered arrives


async def invite_guests(table: Table, runner: RefereeRunner, links: LinkMaker) -> None:
    """Until cancelled: keeps an invite ready whenever a seat is empty, or a spectator may come."""
    referee = runner.referee

    def is_wanted() -> bool:
        return referee.awaits_player(clock.now()) or spectators.places_left(referee.room.state) > 0

    while True:
        await _until(is_wanted)
        inviting = asyncio.create_task(_invite(table, runner, links))
        filled = Background().start(_until(lambda: not is_wanted()))
        try:
            await asyncio.wait([inviting, filled], return_when=asyncio.FIRST_COMPLETED)
            if inviting.done():
                await _outlast(
                    inviting, table, bool(referee.room.games) or len(referee.room.state.members) > 1
                )
                await asyncio.wait([filled], timeout=_HELLO_S)
        finally:
            inviting.cancel()
            filled.cancel()
            table.exchange = None


async def _outlast(inviting: "asyncio.Task[None]", table: Table, has_company: bool) -> None:
    """Once someone has come, a silent relay may be our own outage, and must not end the table."""
    try:
        inviting.result()
    except JoinError as error:
        if not has_company:
            raise
        table.exchange = InviteExchange("reply", is_busy=True, trouble=str(error))
        await asyncio.sleep(_RETRY_S)


async def _invite(table: Table, runner: RefereeRunner, links: LinkMaker) -> None:
    """Makes one invite after another, until one becomes a link."""
    trouble = ""
    while True:
        table.exchange = InviteExchange("reply", is_busy=True, trouble=trouble)
        async with links.making(links.new(None, asks_servers=True)) as link, links.waiting(link):
            state, offer = runner.referee.room.state, await link.offer()
            invite = Letter(PROTOCOL, __version__, state.code, secrets.token_hex(3), offer, state.is_locked)
            _show(table, "reply", write_letter("invite", invite), trouble or " ".join(link.complaints()))
            reply = await _pasted(table, "reply", invite.id)
            table.exchange = InviteExchange("reply", is_busy=True)
            try:
                await link.accept(reply.sdp)
                await asyncio.wait_for(link.opened(), ROUTE_S)
            except (TimeoutError, ConnectionError, ValueError):
                trouble = str(links.no_route(link))
                table.warn(trouble)
                await link.close()
            else:
                runner.admit(link, Arrival(link.route, link.binding, "invite", link.local_address))
                return


async def answer_invite(table: Table, links: LinkMaker, check: Callable[[Letter], object]) -> WebRtcLink:
    """Waits for an invite to be pasted, and then for the host. `check` refuses one by raising JoinError."""
    table.exchange = InviteExchange("invite")
    pasting = asyncio.create_task(_pasted(table, "invite"))
    try:
        while True:  # a newer invite replaces the one that was answered
            invite = await pasting
            check(invite)
            pasting = asyncio.create_task(_pasted(table, "invite"))
            if link := await _answer(table, links, invite, pasting):
                return link
    finally:
        pasting.cancel()
        table.exchange = None


async def _answer(
    table: Table, links: LinkMaker, invite: Letter, replaced: "asyncio.Task[Letter]"
) -> WebRtcLink | None:
    table.exchange = InviteExchange("invite", is_busy=True)
    async with links.making(links.new(None, asks_servers=True)) as link, links.waiting(link):
        answer = await link.answer(invite.sdp, is_patient=True)
        reply = write_letter("reply", Letter(PROTOCOL, __version__, invite.code, invite.id, answer))
        _show(table, "invite", reply, " ".join(link.complaints()))
        opening = asyncio.ensure_future(link.opened())
        try:
            await asyncio.wait([opening, replaced], timeout=REPLY_LIFE_S, return_when=asyncio.FIRST_COMPLETED)
            if opening.done() and not opening.exception():
                return link
        finally:
            opening.cancel()
        if not replaced.done():
            raise links.no_route(link)
    await link.close()
    return None


def _show(table: Table, awaited: Kind, to_send: str, trouble: str) -> None:
    table.exchange = InviteExchange(awaited, to_send, trouble=trouble)
    table.emit(e.Invite(to_send) if awaited == "reply" else e.InviteReply(to_send))


async def _pasted(table: Table, kind: Kind, invite_id: str | None = None) -> Letter:
    """The next good one. What is wrong with the others is shown to the player."""
    while True:
        try:
            letter = read_letter(kind, await table.pasted.get())
            if letter.protocol != PROTOCOL:
                raise InviteError(versions.mismatch_here(letter.protocol, letter.version))
            if invite_id not in (None, letter.id):
                raise InviteError(
                    "That reply is to an earlier invite. Send the present one, and paste its reply."
                )
        except InviteError as error:
            table.exchange = table.exchange and table.exchange._replace(trouble=str(error))
            table.emit(e.Rejected(str(error), "letter"))
        else:
            return letter


async def _until(condition: Callable[[], bool]) -> None:
    while not condition():
        await asyncio.sleep(_WATCH_S)
