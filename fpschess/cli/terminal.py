"""Attends a table from a terminal, until its game is over."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator

from fpschess.failure import FailureError
from fpschess.match.intents import Typed
from fpschess.store.decoding import decoded
from fpschess.wiring.table import Table, Whereabouts
from signaling.addresses import Address

_POLL_S = 0.02
_MAX_LINE_BYTES = 4096
KEPT = "The game is kept. To go on, the host runs `fpschess host --resume` and the guest joins again."


def attend(
    table: Table, takes_moves: bool, say: Callable[[str], None] | None, check: Callable[[], None]
) -> None:
    """Raises FailureError unless the game ends with a result. `check` may raise it too."""
    if takes_moves:
        threading.Thread(target=_pass_lines, args=(table,), name="input", daemon=True).start()
    while True:
        has_ended, view = table.has_ended or table.failure, table.view
        if say and table.whereabouts:
            say(_invitation(table.whereabouts))
            say = None
        if view and view.state.phase == "over":
            return
        if view and view.state.phase == "suspended":
            raise FailureError(f"The host has left. {KEPT}")
        if has_ended:
            raise FailureError(table.failure or "The table has closed.")
        check()
        time.sleep(_POLL_S)


def _invitation(whereabouts: Whereabouts) -> str:
    lines = ["Waiting for the other player, who can join at:"]
    for index, (address, name) in enumerate(whereabouts.interfaces):
        lines.append(f"  {' ' if index else '*'} {Address(address, whereabouts.port)}  ({name})")
    return "\n".join([*lines, whereabouts.remark]).rstrip()


def _pass_lines(table: Table) -> None:
    """A line that comes before the game has begun waits for it."""
    for line in _lines():
        while not (table.has_ended or (table.view and table.view.state.phase != "lobby")):
            time.sleep(_POLL_S)
        table.submit(Typed(line))
        time.sleep(_POLL_S)  # a pasted file must not run into the referee's limit on requests


def _lines() -> Iterator[str]:
    # Not through sys.stdin: a thread that waits there holds a lock which the interpreter needs to exit.
    pending = b""
    while True:
        try:
            chunk = os.read(sys.stdin.fileno(), _MAX_LINE_BYTES)
        except (OSError, AttributeError, ValueError):
            chunk = b""
        *lines, pending = (pending[:_MAX_LINE_BYTES] + (chunk or b"\n")).replace(b"\r", b"\n").split(b"\n")
        yield from filter(None, (decoded(line).strip() for line in lines))
        if not chunk:
            return
