"""Opens tables for a program, as its command line and its settings ask."""

import getpass
import importlib
import itertools
import random
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial

from fpschess.match.events import Event
from fpschess.match.seat.seat import Identity
from fpschess.match.state import AVATARS
from fpschess.match.text import clean_name
from fpschess.players.board_chooser import BoardChooser
from fpschess.players.chess_bot import ChessBot
from fpschess.players.duel_bot import DuelBot
from fpschess.players.player import Player
from fpschess.players.thinker import running_thinker
from fpschess.players.unattended import Unattended
from fpschess.store.folders import Folders
from fpschess.store.settings_file import SettingsFile
from fpschess.wiring.guest.joining import JoinPlan, join
from fpschess.wiring.host.hosting import HostPlan, host
from fpschess.wiring.links.ice_source import IceSource
from fpschess.wiring.local import LocalPlan, play_here
from fpschess.wiring.table import Arrangements, Table
from signaling.addresses import is_loopback
from signaling.remedies import first_hosting_warning

Plan = HostPlan | JoinPlan | LocalPlan

BOT_AVATAR = AVATARS - 1

_BOT_PAUSE_S = 0.6  # so that a person sees one move land before the next


@dataclass
class Launcher:
    folders: Folders
    settings: SettingsFile
    name: str | None = None
    seed: int | None = None
    bind: str | None = None
    bot_level: int | None = None
    is_headless: bool = False
    turn_file: str | None = None
    may_use_public_stun: bool = False
    party_size: int = 0
    """For how many players a party's host waits, if nobody attends it."""
    players: list[Player] = field(default_factory=list)
    stand_in: DuelBot | None = None
    """One of the players, which fights while the window does not have the focus."""
    listeners: list[Callable[[Event], None]] = field(default_factory=list)
    _tables: list[Table] = field(default_factory=list)
    _bot_numbers: Iterator[int] = field(default_factory=itertools.count)
    _has_played: bool = False
    _thinker: Executor | None = None

    @property
    def identity(self) -> Identity:
        profile = self.settings.current.profile
        default = f"Bot {self.bot_level}" if self.bot_level else profile.name or _user_name()
        return Identity(
            clean_name(self.name or default),
            profile.avatar,
            wants_briefing=not (self.is_headless or self.bot_level),
        )

    @property
    def has_played(self) -> bool:
        return self._has_played or any(table.view for table in self._tables)

    @property
    def is_busy(self) -> bool:
        return not all(table.has_ended for table in self._tables)

    @property
    def is_in_room(self) -> bool:
        return not all(table.has_ended or table.is_leaving for table in self._tables)

    @property
    def ice(self) -> IceSource:
        return IceSource.find(self.turn_file, self.settings.current.network.turn, self.may_use_public_stun)

    def firewall_warning(self, table: Table) -> str:
        """Only the first time that someone hosts on a real network."""
        where = table.whereabouts
        if self.settings.current.network.has_hosted or where is None or is_loopback(where.address.host):
            return ""
        self.settings.change("network", has_hosted=True)
        self.settings.save()
        return first_hosting_warning(where.port)

    def open(self, plan: Plan) -> Table:
        if isinstance(plan, LocalPlan):
            return self.play_here(plan)
        return self.host(plan) if isinstance(plan, HostPlan) else self.join(plan)

    def host(self, plan: HostPlan) -> Table:
        return self._opened(Table(self._arrangements("host"), partial(host, plan)))

    def join(self, plan: JoinPlan) -> Table:
        arrangements = self._arrangements("guest")
        identity = self.identity._replace(watches=plan.watches)
        identity = identity._replace(name="TV") if plan.is_tv and not self.name else identity
        arrangements = replace(
            arrangements,
            identity=identity,
            players=[BoardChooser()] if plan.is_tv else arrangements.players,
        )
        return self._opened(Table(arrangements, partial(join, plan)))

    def play_here(self, plan: LocalPlan) -> Table:
        arrangements, company = self._arrangements("host"), plan.company
        own = arrangements.identity
        own = own._replace(
            name=plan.names[0] or own.name, wants_briefing=own.wants_briefing and not plan.is_briefed
        )
        first = [
            *(each for each in arrangements.players if not isinstance(each, Unattended)),
            Unattended(claims=False),
        ]
        second: list[Player] = [Unattended(claims=False)]
        if plan.opponent:
            identity = Identity(plan.names[1], BOT_AVATAR)
            second.append(plan.opponent)
        elif company.kind == "couch":
            identity = Identity(plan.names[1] or "Friend", (own.avatar + 1) % AVATARS, own.wants_briefing)
            second += self._bots(self.bot_level, self.bot_level, "guest")
        else:
            levels = dict.fromkeys((company.chess, company.aim))
            identity = Identity(f"Bot {'/'.join(map(str, levels))}", BOT_AVATAR)
            second += self._bots(None if plan.is_practice else company.chess, company.aim, "guest")
        job = partial(play_here, plan, identity, second)
        return self._opened(Table(replace(arrangements, identity=own, players=first), job))

    def close(self) -> None:
        for table in self._tables:
            table.close()
        if self._thinker:
            self._thinker.shutdown(cancel_futures=True)

    def _opened(self, table: Table) -> Table:
        self._has_played = self.has_played
        self._tables = [*(each for each in self._tables if not each.has_ended), table]
        return table

    def _chance(self, purpose: str) -> random.Random:
        return random.Random(None if self.seed is None else f"{self.seed} {purpose}")

    def _bots(self, chess: int | None, aim: int | None, role: str) -> list[Player]:
        chance, bots = self._chance(f"{role} bot"), list[Player]()
        if chess:
            self._thinker = running_thinker(self._thinker, waits=self.is_headless)
            bots.append(
                ChessBot(
                    chess, chance.getrandbits(32), self._thinker, 0 if self.is_headless else _BOT_PAUSE_S
                )
            )
        return [*bots, DuelBot(aim, chance.getrandbits(32))] if aim else bots

    def _arrangements(self, role: str) -> Arrangements:
        players = [*self.players, *self._bots(self.bot_level, self.bot_level, role)]
        if self.bot_level or self.is_headless:
            players.append(Unattended(self.is_headless, self.party_size))
        seed = self._chance(role).getrandbits(32)
        return Arrangements(
            self.identity,
            self.folders,
            seed,
            self.ice,
            self.bind,
            players,
            self.listeners,
            self._party_bot,
            lambda: self.settings.current.replays.space_mb,
        )

    def _party_bot(self, level: int) -> list[Player]:
        return [*self._bots(level, level, f"party {next(self._bot_numbers)}"), Unattended(claims=False)]


def preload_network() -> None:
    """Imports WebRTC in the background, so that it is there by the time a player presses Join."""

    def load() -> None:
        for module in (
            "fpschess.wiring.guest.dialing",
            "fpschess.wiring.host.pending_joins",
            "fpschess.wiring.links.inviting",
            "signaling.discovery",
        ):
            importlib.import_module(module)

    threading.Thread(target=load, name="preload").start()


def _user_name() -> str:
    try:
        return getpass.getuser().title()
    except (KeyError, OSError, ImportError):
        return "Player"
