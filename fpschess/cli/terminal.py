"""Attends a table from a terminal, until its game or its party is over."""

import os
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

from fpschess.cli import console
from fpschess.failure import FailureError, FaultError
from fpschess.match.seat.intents import Typed
from fpschess.match.seat.party_lines import PARTY_WORDS
from fpschess.match.seat.view import View
from fpschess.store.decoding import decoded
from fpschess.wiring.launcher import Launcher
from fpschess.wiring.table import Table, Whereabouts
from signaling.addresses import Address
from signaling.codes import spaced
from signaling.invites import IncompleteError, InviteError, Kind, has_marker, read_letter

_POLL_S = 0.02
_IDLE_S = 0.1  # a line ends this wait at once
_MAX_LINE_BYTES = 16 * 1024
_MAX_HELD = 1000
_PASTE_S = 3.0  # with no further line for this long, an unfinished paste is all there is
ACKNOWLEDGEMENT_S = 10.0
HOST_LEFT = "The host has left. The game goes on by itself if they continue it soon."
NO_SERVERS = (
    "No STUN or TURN server is set, so this works only where one of you can reach the other directly. "
    "Add --public-stun to ask Google's servers for your outside address, or --turn-config FILE for your own."
)


class Terminal:
    def __init__(
        self,
        launcher: Launcher,
        table: Table,
        say: Callable[[str], None] | None,
        is_handing_over: bool = False,
    ) -> None:
        """`say` is None where standard output is not for people. A host that is there only to hand an ending
        over waits for its guest as long as any host does."""
        self._is_handing_over = is_handing_over
        self._launcher, self._table, self._say = launcher, table, say
        self._lines: queue.Queue[str] = queue.Queue(_MAX_HELD)
        self._held: deque[str] = deque(maxlen=_MAX_HELD)  # typed before the game or the duel had begun
        self._is_passed_on = threading.Event()  # the table's thread has taken the last line
        self._is_passed_on.set()
        self._paste, self._pasted_at = "", 0.0
        self._is_reading = self._has_greeted = self._has_prompted = self._was_left = False

    def attend(self, check: Callable[[], None]) -> None:
        """Raises FailureError unless the game ends with a result. `check` may raise it too."""
        table, over_at = self._table, None
        while True:
            has_ended, view = table.has_ended or table.failure, table.view
            self._greet()
            self._tell_if_host_left(view)
            if view and view.stage == "over":
                over_at = over_at or time.monotonic()
            if isinstance(table.failure, FaultError):
                raise table.failure
            if view and over_at and (has_ended or not self._awaits_acknowledgement(view, over_at)):
                return
            if has_ended:
                raise table.failure or FailureError("The table has closed.")
            if over_at and not table.exchange:
                time.sleep(_POLL_S)
            else:
                check()
                self._take_line()

    def _awaits_acknowledgement(self, view: View, over_at: float) -> bool:
        """A host that left at once could leave its guest without the ending."""
        is_owed = view.is_host and bool(
            view.party.owed if view.party else view.phase == "over" and view.game.owed
        )
        return is_owed and (self._is_handing_over or time.monotonic() - over_at < ACKNOWLEDGEMENT_S)

    def _greet(self) -> None:
        table = self._table
        if table.whereabouts and table.view and not self._has_greeted:
            self._has_greeted = True
            if self._say and not table.exchange:
                self._say(
                    _invitation(
                        table.whereabouts, bool(table.view.party), bool(table.sharing and table.sharing.gift)
                    )
                )
            if warning := self._launcher.firewall_warning(table):
                console.warn(warning)
        if table.exchange and self._say and not self._has_prompted:
            self._has_prompted = True
            if not self._launcher.ice.name:
                self._say(NO_SERVERS)
            if table.exchange.awaited == "invite":
                self._say("Paste the host's invite here.")

    def _tell_if_host_left(self, view: View | None) -> None:
        is_left = view is not None and _is_left(view) and not view.member.by_invite
        if is_left and not self._was_left:
            console.warn(HOST_LEFT)
        self._was_left = is_left

    def _take_line(self) -> None:
        table, takes_moves = self._table, not self._launcher.bot_level
        is_open = _is_under_way(table.view)
        if not self._is_reading and (table.exchange or (takes_moves and table.view)):
            self._is_reading = True
            threading.Thread(target=self._read, name="input", daemon=True).start()
        if self._is_turn_in_doubt():
            time.sleep(_POLL_S)
            return
        try:
            line = (
                self._held.popleft()
                if self._held and is_open
                else self._lines.get(timeout=_POLL_S if self._held else _IDLE_S)
            )
        except queue.Empty:
            if self._paste and time.monotonic() - self._pasted_at > _PASTE_S:
                self._hand_over()
            return
        if (awaited := _awaited_letter(table)) and (self._paste or has_marker(line)):
            self._collect(awaited, line)
        elif not (is_open or (table.view and _needs_no_game(line))):
            self._held.append(line)
        elif line.lower().startswith("/play") and any(map(_awaits_countdown, table.views.values())):
            self._held.appendleft(line)
            time.sleep(_POLL_S)
        elif takes_moves:
            self._is_passed_on.clear()
            table.submit(Typed(line))
            table.call(self._is_passed_on.set)
            time.sleep(_POLL_S)  # a pasted file must not run into the referee's limit on requests

    def _is_turn_in_doubt(self) -> bool:
        """The answer to the last line decides which cue the next one answers and, on a couch, whose it is."""
        is_passed_on, view = self._is_passed_on.is_set(), self._table.view  # in this order
        if any(each.turn_duel and each.turn_duel.world.unanswered for each in self._table.views.values()):
            return True
        return bool(view and view.room.is_couch and (view.is_awaiting_answer or not is_passed_on))

    def _collect(self, awaited: Kind, line: str) -> None:
        """A chat program may have broken the text into lines."""
        self._paste, self._pasted_at = self._paste + line, time.monotonic()
        try:
            read_letter(awaited, self._paste)
        except IncompleteError:
            return
        except InviteError:
            pass  # the table says what is wrong
        self._hand_over()

    def _hand_over(self) -> None:
        self._table.paste(self._paste)
        self._paste = ""

    def _read(self) -> None:
        for line in _lines():
            self._lines.put(line)


def _awaited_letter(table: Table) -> Kind | None:
    """A guest who is cut off may have the next invite before the table asks for it."""
    exchange, view = table.exchange, table.view
    if exchange:
        return exchange.awaited
    return "invite" if view and view.member.by_invite and view.host_lost_at is not None else None


def _is_left(view: View) -> bool:
    if view.party:
        return view.party.stage == "running" and view.host_lost_at is not None
    return view.phase == "suspended" and not view.is_watching


def _is_under_way(view: View | None) -> bool:
    if view and view.party:
        return view.phase == "playing" and not view.is_watching
    return view is not None and view.phase != "lobby" and not view.is_settling


def _awaits_countdown(view: View) -> bool:
    """Whether a duel of turns is about to begin, or may be."""
    if view.phase != "playing" or view.is_paused:
        return False
    if view.turn_duel:
        return not view.turn_duel.world.is_running
    return view.is_awaiting_answer or bool(view.options.duels_only and not view.game.next_kind.is_timed)


def _needs_no_game(line: str) -> bool:
    return line.lower().startswith(("/say ", "/mute", "/unmute", "/sit", "/help", *PARTY_WORDS))


def _invitation(whereabouts: Whereabouts, is_party: bool, shares: bool) -> str:
    awaited = "the players" if is_party else "the other player"
    lines = [f"Waiting for {awaited}, who can join with the code {spaced(whereabouts.code)}, or at:"]
    for index, (address, name) in enumerate(whereabouts.interfaces):
        lines.append(f"  {' ' if index else '*'} {Address(address, whereabouts.port)}  ({name})")
    lines += [f"A friend who lacks the game gets it at {whereabouts.link}"] if shares else []
    return "\n".join([*lines, whereabouts.remark]).rstrip()


def _typed(line: bytes) -> str:
    """A Windows console has a code page of its own. A pipe may bring a file in any encoding."""
    encoding = os.device_encoding(0) if sys.platform == "win32" else None
    return line.decode(encoding, errors="replace") if encoding else decoded(line)


def _lines() -> Iterator[str]:
    # Not through sys.stdin: a thread that waits there holds a lock which the interpreter needs to exit.
    pending = b""
    while True:
        try:
            chunk = os.read(sys.stdin.fileno(), _MAX_LINE_BYTES)
        except (OSError, AttributeError, ValueError):
            chunk = b""
        *lines, pending = (pending[:_MAX_LINE_BYTES] + (chunk or b"\n")).replace(b"\r", b"\n").split(b"\n")
        yield from filter(None, (_typed(line).strip() for line in lines))
        if not chunk:
            return
