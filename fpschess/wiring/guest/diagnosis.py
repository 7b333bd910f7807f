"""Finds out which step of getting into a game fails, and what mends it."""

from collections.abc import AsyncIterator
from typing import Literal, NamedTuple

from fpschess.failure import FailureError
from fpschess.match.text import clean
from fpschess.wiring.links.ice_source import IceSource
from signaling.addresses import Address
from signaling.codes import Code
from signaling.greeting import JoinError
from signaling.interfaces import list_interfaces, shown_interfaces
from signaling.remedies import STEPS, remedy

_JOIN_STEPS = ("Name", "TCP port", "Version", "UDP")
_PASSED = (
    "The host was found.",
    "FPS Chess answers there.",
    "Both speak the same protocol.",
    "The game's own traffic gets through.",
)


_SILENT_SERVER = " Check that it runs, and that its port is open. Where UDP is blocked, add ?transport=tcp."


class Finding(NamedTuple):
    step: str
    verdict: Literal["ok", "note", "failed"]
    text: str


class JoinFailureError(FailureError):
    def __init__(self, error: JoinError, has_spectator_seats: bool = False) -> None:
        super().__init__("\n".join(filter(None, (clean(str(error), 900), remedy(error.cause)))))
        self.cause = error.cause
        self.may_watch = error.cause == "full" and has_spectator_seats


def check_network() -> Finding:
    if interfaces := list_interfaces():
        return Finding("Network", "ok", ", ".join(f"{address} ({name})" for address, name in interfaces))
    return Finding(
        "Network", "note", "This computer is on no network, so only two windows here can play each other."
    )


async def check_servers(source: IceSource, bind: str | None) -> AsyncIterator[Finding]:
    from fpschess.wiring.links.maker import LinkMaker  # WebRTC is slow to load, and the menu needs this
    from netcode.webrtc.gathering import NO_ANSWER
    from netcode.webrtc.link import try_servers

    try:
        config = LinkMaker(source, bind).config
    except FailureError as error:
        yield Finding("TURN", "failed", str(error))
        return
    if not config.servers:
        yield Finding("TURN", "note", "No server is set. None is needed on one network.")
    for server, fault in (await try_servers([shown_interfaces(bind)[0].address], config)).items():
        advice = (
            _SILENT_SERVER
            if fault == NO_ANSWER
            else " Check the entry with whoever runs it."
            if fault
            else ""
        )
        yield Finding(
            server.kind.upper(), "failed" if fault else "ok", f"The {server} {fault or 'works'}.{advice}"
        )


async def check_host(target: Address | Code, source: IceSource, bind: str | None) -> AsyncIterator[Finding]:
    """Goes through a real join, and stops short of asking for the seat."""
    from fpschess.wiring.guest.dialing import dial, find
    from fpschess.wiring.links.maker import LinkMaker

    failure = None
    try:
        address = await find(target, bind) if isinstance(target, Code) else target
        await (await dial(address, LinkMaker(source, bind), lambda info: "", lambda progress: None)).close()
    except JoinError as error:
        failure = error
    step = failure and STEPS.get(failure.cause, "UDP")
    passed = len(_JOIN_STEPS) if step is None else _JOIN_STEPS.index(step if step in _JOIN_STEPS else "UDP")
    for name, text in zip(_JOIN_STEPS[:passed], _PASSED, strict=False):
        yield Finding(name, "ok", text)
    if failure and failure.cause == "full":
        yield Finding("UDP", "note", "Not tried, because that game is full.")
    elif failure and step:
        yield Finding(step, "failed", str(JoinFailureError(failure)))
